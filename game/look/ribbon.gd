class_name Ribbon
extends MeshInstance3D
## Two strips that are left behind something and fade away, in one draw call.
##
## Call [method lay] at each frame in which they are to grow.

const SeeThrough := preload("see_through.gd")
const SHADER := preload("ribbon.gdshader")
const POINTS := 24
## The time of a place at which nothing was laid.
const NEVER := -1000.0
## After a longer pause, in seconds, or a longer step, in metres, the strips begin afresh.
const LONGEST_PAUSE := 0.15
const LONGEST_STEP := 8.0

var _left := PackedVector4Array()
var _right := PackedVector4Array()
var _kind: Kind
var _now := 0.0
var _last_laid := NEVER
var _last_kept := NEVER


class Kind:
	var colour: Color
	## Metres from a strip's middle to its edge.
	var width: float
	var seconds: float
	## Above 0, the strips lie flat and move apart by this many metres, as a wake does.
	var spread: float

	func _init(its_colour: Color, its_width: float, its_seconds: float, its_spread := 0.0) -> void:
		colour = its_colour
		width = its_width
		seconds = its_seconds
		spread = its_spread


func _init() -> void:
	mesh = _make_strips()
	custom_aabb = AABB(Vector3.ONE * -500.0, Vector3.ONE * 1000.0)
	SeeThrough.set_up(self, SHADER)
	process_priority = 20
	_left.resize(POINTS)
	_right.resize(POINTS)


func _process(delta: float) -> void:
	visible = _kind != null and _now - _last_laid < _kind.seconds
	if visible:
		material_override.set_shader_parameter(&"points", _left + _right)
		material_override.set_shader_parameter(&"now", _now)
		_now += delta


## Carries the strips on to these two places.
func lay(kind: Kind, left: Vector3, right: Vector3) -> void:
	var newest := Vector3(_left[0].x, _left[0].y, _left[0].z)
	var is_broken := _now - _last_laid > LONGEST_PAUSE or newest.distance_to(left) > LONGEST_STEP
	if kind != _kind or is_broken:
		_begin(kind, left, right)
	if _now - _last_kept >= kind.seconds / (POINTS - 2):
		_last_kept = _now
		_shift(_left)
		_shift(_right)
	_last_laid = _now
	_left[0] = Vector4(left.x, left.y, left.z, _now)
	_right[0] = Vector4(right.x, right.y, right.z, _now)


func clear() -> void:
	_kind = null


## The kind that is showing, or null.
func get_kind() -> Kind:
	return _kind if visible else null


func _begin(kind: Kind, left: Vector3, right: Vector3) -> void:
	_kind = kind
	_left.fill(Vector4(left.x, left.y, left.z, NEVER))
	_right.fill(Vector4(right.x, right.y, right.z, NEVER))
	for property: StringName in [&"colour", &"width", &"seconds", &"spread"]:
		material_override.set_shader_parameter(property, kind.get(property))


func _shift(points: PackedVector4Array) -> void:
	points.insert(0, points[0])
	points.resize(POINTS)


func _make_strips() -> ArrayMesh:
	var places := PackedVector2Array()
	var indices := PackedInt32Array()
	for point in 2 * POINTS:
		places.append_array([Vector2(point, -1), Vector2(point, 1)])
		if point % POINTS > 0:
			var here := 2 * point
			indices.append_array([here - 2, here - 1, here, here - 1, here + 1, here])
	var corners := PackedVector3Array()
	corners.resize(places.size())
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = places
	arrays[Mesh.ARRAY_INDEX] = indices
	var strips := ArrayMesh.new()
	strips.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return strips
