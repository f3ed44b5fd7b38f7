extends RefCounted
## Meshes for 3D markers: a frame of one size, and the shards of a burst.
##
## A gate is crossed toward -Z.

const _FRAMES := preload("marker_frames.gd")
const SIDES := _FRAMES.SIDES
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
	var frames := _FRAMES.new()
	frames.add_frame(shape, false)
	return frames.bake(half, _FRAMES.GIRTH_OF_GATE * minf(half.x, half.y) * weight, has_pointers)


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
