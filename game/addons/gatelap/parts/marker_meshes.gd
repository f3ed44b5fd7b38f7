extends RefCounted
## The meshes of the default 3D markers. A gate is crossed toward -Z.

const SIDES := 8
const SHAPES_BY_NAME: Dictionary[StringName, int] = {
	&"rectangle": TimeTrialGateInfo.SHAPE_RECTANGLE, &"line": TimeTrialGateInfo.SHAPE_LINE
}

var _tool := SurfaceTool.new()


func _init() -> void:
	_tool.begin(Mesh.PRIMITIVE_TRIANGLES)


## A gate's frame. [param weight] thickens it, and [param has_pointers] adds arrowheads that point
## in.
func gate_frame(
	shape: TimeTrialGateInfo.Shape, size: Vector2, weight: float, has_pointers: bool
) -> Mesh:
	var is_line := shape == TimeTrialGateInfo.SHAPE_LINE
	var half := Vector3(size.x, minf(size.y, size.x) if is_line else size.y, 0.0) / 2.0
	var girth := 0.06 * minf(half.x, half.y) * weight
	if is_line:
		for side: float in [-half.x, half.x]:
			_bar(Vector3(side, -half.y * 0.4, 0.0), Vector3(side, half.y * 0.6, 0.0), girth)
	elif shape == TimeTrialGateInfo.SHAPE_RECTANGLE:
		var corners: Array[Vector3] = [
			half, half * Vector3(-1, 1, 0), -half, half * Vector3(1, -1, 0)
		]
		for index in 4:
			var way := corners[index - 1].direction_to(corners[index]) * girth
			_bar(corners[index - 1] - way, corners[index] + way, girth)
	else:
		var hoop := TorusMesh.new()
		hoop.inner_radius = half.x - girth
		hoop.outer_radius = half.x + girth
		hoop.rings = 40
		hoop.ring_segments = SIDES
		_tool.append_from(hoop, 0, Transform3D(Basis(Vector3.RIGHT, PI / 2.0)))
	if has_pointers:
		for index in 4:
			var way := Vector3.RIGHT.rotated(Vector3.BACK, index * PI / 2.0)
			if not is_line or index % 2 == 0:
				var foot := way * half + way * girth * 5.5
				_bar(foot, foot - way * girth * 4.0, girth * 2.2, 0.0)
	return _tool.commit()


## @deprecated: Use [method gate_frame].
func frame(shape: StringName, size: Vector2, weight: float, has_pointers: bool) -> Mesh:
	var shape_id: TimeTrialGateInfo.Shape = SHAPES_BY_NAME.get(shape, TimeTrialGateInfo.SHAPE_RING)
	return gate_frame(shape_id, size, weight, has_pointers)


## Shards that [code]marker.gdshader[/code] throws outward.
func shards(size: float) -> Mesh:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for index in 56:
		var way := Vector3(1.0, 0.0, -random.randf_range(0.0, 1.6)).normalized()
		var spin := Basis.from_euler(Vector3(random.randf(), random.randf(), random.randf()) * TAU)
		_tool.set_normal(way.rotated(Vector3.BACK, index * TAU / 56.0))
		_tool.set_uv(Vector2(random.randf_range(0.4, 2.4), 0.0))
		for corner: Vector3 in [Vector3.UP, Vector3.LEFT, Vector3.RIGHT * 0.6]:
			_tool.add_vertex(spin * corner * size)
	return _tool.commit()


func _bar(from: Vector3, to: Vector3, girth: float, end_girth: float = girth) -> void:
	var bar := CylinderMesh.new()
	bar.bottom_radius = girth
	bar.top_radius = end_girth
	bar.height = from.distance_to(to)
	bar.radial_segments = SIDES
	bar.rings = 0
	var turn := Basis(Vector3.BACK, Vector3.UP.signed_angle_to(to - from, Vector3.BACK))
	_tool.append_from(bar, 0, Transform3D(turn, (from + to) / 2.0))
