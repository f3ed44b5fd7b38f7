extends RefCounted
## Makes one frame that serves every gate of its shape, whatever the gate's size and turn.
##
## Each vertex is an anchor, on a gate that reaches from -1 to 1, and an offset in girths. The
## marker's transform gives the size, and [code]marker.gdshader[/code] chooses the girth.

## The girth that the mesh has without the shader.
const MESH_GIRTH := 0.1
## A frame's girth at a weight of 1, as a share of half its gate's smaller side.
const GIRTH_OF_GATE := 0.06
## A fitted frame's girth is at most this share of the racer's radius, as in marker.gdshader.
const GIRTH_OF_RACER := 0.05
const SIDES := 8
const RING_PIECES := 40
## A bar is cut up so that its girth can follow its distance from the camera.
const BAR_PIECES := 6
## A line's posts run between these heights.
const POST_FOOT := -0.4
const POST_TOP := 0.6
## These four are in girths.
const POINTER_TIP := 1.5
const POINTER_FOOT := 5.5
const POINTER_RADIUS := 2.2
const PIN_SIZE := Vector2(4.0, 9.0)

var _anchors := PackedVector3Array()
var _offsets := PackedVector3Array()
var _normals := PackedVector3Array()
var _indices := PackedInt32Array()
## The vertices from this one on belong to the arrowheads.
var _first_pointer := 0


## Adds a frame that is crossed toward -Z. [param is_seen_from_anywhere] adds what a camera above or
## beside it would miss: a line's crossbar, and a sphere's level ring. It also leaves out the
## lowest arrowhead, which would hang under the ground.
func add_frame(shape: TimeTrialGateInfo.Shape, is_seen_from_anywhere: bool) -> void:
	var is_line := shape == TimeTrialGateInfo.SHAPE_LINE
	if is_line:
		for side: float in [-1.0, 1.0]:
			_add_bar(Vector3(side, POST_FOOT, 0.0), Vector3(side, POST_TOP, 0.0), 0.0)
		if is_seen_from_anywhere:
			_add_bar(Vector3(-1.0, POST_TOP, 0.0), Vector3(1.0, POST_TOP, 0.0), 1.0)
	elif shape == TimeTrialGateInfo.SHAPE_RECTANGLE:
		for side: float in [-1.0, 1.0]:
			_add_bar(Vector3(side, -1.0, 0.0), Vector3(side, 1.0, 0.0), 1.0)
			_add_bar(Vector3(-1.0, side, 0.0), Vector3(1.0, side, 0.0), 1.0)
	else:
		_add_ring(Vector3.BACK)
		if is_seen_from_anywhere and shape == TimeTrialGateInfo.SHAPE_SPHERE:
			_add_ring(Vector3.UP)
	_first_pointer = _anchors.size()
	for quarter in 3 if is_seen_from_anywhere else 4:
		if not is_line or quarter % 2 == 0:
			var way := Vector3.RIGHT.rotated(Vector3.BACK, quarter * PI / 2.0)
			_add_cone(way, way * POINTER_FOOT, way * POINTER_TIP, POINTER_RADIUS)


## Adds a bar for each pair of points, and one arrowhead above.
func add_lines(lines: PackedVector3Array) -> void:
	var top := -1.0
	for first in range(0, lines.size() - 1, 2):
		var from := lines[first]
		var to := lines[first + 1]
		top = maxf(top, maxf(from.y, to.y))
		if not from.is_equal_approx(to):
			_add_bar(from, to, 0.0)
	_first_pointer = _anchors.size()
	_add_cone(Vector3.UP * top, Vector3.UP * POINTER_FOOT, Vector3.UP * POINTER_TIP, POINTER_RADIUS)


## Adds a pin that points down at a place, for a gate that has no opening.
func add_pin() -> void:
	_add_cone(Vector3.UP, Vector3.UP * PIN_SIZE.y, Vector3.ZERO, PIN_SIZE.x)
	_first_pointer = _anchors.size()


## The mesh for [code]marker.gdshader[/code].
func commit() -> Mesh:
	var vertices := PackedVector3Array()
	var first_uvs := PackedVector2Array()
	var second_uvs := PackedVector2Array()
	for index in _anchors.size():
		var offset := _offsets[index]
		vertices.append(_anchors[index] + offset * MESH_GIRTH)
		first_uvs.append(Vector2(offset.x, offset.y))
		second_uvs.append(Vector2(offset.z, 1.0 if index >= _first_pointer else 0.0))
	var arrays := _arrays_of(vertices)
	arrays[Mesh.ARRAY_TEX_UV] = first_uvs
	arrays[Mesh.ARRAY_TEX_UV2] = second_uvs
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


## The most room that the frame takes once the shader has been given these two values.
func get_bounds(weight: float, pointers: float) -> AABB:
	var bounds := AABB(_anchors[0], Vector3.ZERO)
	for index in _anchors.size():
		var girth := GIRTH_OF_GATE * weight * (pointers if index >= _first_pointer else 1.0)
		bounds = bounds.expand(_anchors[index] + _offsets[index] * girth)
	return bounds


## A mesh of one size, for any material.
func bake(half_size: Vector3, girth: float, has_pointers: bool) -> Mesh:
	var vertices := PackedVector3Array()
	for index in _anchors.size():
		var is_shown := has_pointers or index < _first_pointer
		vertices.append(_anchors[index] * half_size + _offsets[index] * girth * float(is_shown))
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, _arrays_of(vertices))
	return mesh


func _arrays_of(vertices: PackedVector3Array) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_INDEX] = _indices
	return arrays


func _add_ring(axis: Vector3) -> void:
	for piece in RING_PIECES + 1:
		var outward := Vector3.RIGHT.rotated(axis, piece * TAU / RING_PIECES)
		_add_circle(outward, Vector3.ZERO, axis.cross(outward), outward, 1.0, piece > 0)


## [param overhang] lengthens each end by that many girths, which closes a corner.
func _add_bar(from: Vector3, to: Vector3, overhang: float) -> void:
	var along := from.direction_to(to)
	var across := _at_right_angles_to(along)
	var pieces := clampi(ceili(from.distance_to(to) * BAR_PIECES / 2.0), 1, BAR_PIECES)
	_add_circle(from, -along * overhang, along, across, 0.0, false)
	for piece in pieces + 1:
		var share := float(piece) / pieces
		var shift := along * overhang * (2.0 * share - 1.0)
		_add_circle(from.lerp(to, share), shift, along, across, 1.0, true)
	_add_circle(to, along * overhang, along, across, 0.0, true)


func _add_cone(anchor: Vector3, foot: Vector3, tip: Vector3, radius: float) -> void:
	var along := foot.direction_to(tip)
	var across := _at_right_angles_to(along)
	_add_circle(anchor, foot, along, across, 0.0, false)
	_add_circle(anchor, foot, along, across, radius, true)
	_add_circle(anchor, tip, along, across, 0.0, true)


## Adds one cross-section of a tube, and with [param is_joined] the wall back to the one before.
func _add_circle(
	anchor: Vector3, shift: Vector3, along: Vector3, across: Vector3, radius: float, is_joined: bool
) -> void:
	var first := _anchors.size()
	for side in SIDES:
		var outward := across.rotated(along, side * TAU / SIDES)
		_anchors.append(anchor)
		_offsets.append(shift + outward * radius)
		_normals.append(outward)
		if is_joined:
			var here := first + side
			var next := first + (side + 1) % SIDES
			_indices.append_array([here - SIDES, here, next, here - SIDES, next, next - SIDES])


static func _at_right_angles_to(direction: Vector3) -> Vector3:
	var other := Vector3.BACK if absf(direction.z) < 0.9 else Vector3.UP
	return direction.cross(other).normalized()
