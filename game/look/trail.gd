class_name Trail
extends MultiMeshInstance3D
## Small solid spheres that are left behind and shrink away.
##
## @deprecated: The game draws with [Puffs] and [Ribbon]. This stays for the mods that use it.
## Not particles: in the Compatibility renderer, those that have yet to spawn pile up as a black
## ball.

var _seconds: float
var _next := 0
var _alive := 0.0
var _places := PackedVector3Array()
var _drifts := PackedVector3Array()
var _turns: Array[Basis] = []
## The share of each one's life that is left.
var _lives := PackedFloat64Array()


func _init(colour: Color, radii: Vector3, count: int, seconds: float) -> void:
	var kit := MeshKit.new()
	kit.ball(Vector3.ZERO, radii, colour, 8)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = kit.mesh()
	multimesh.instance_count = count
	material_override = Model.shared_material()
	top_level = true
	visible = false
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_seconds = seconds
	_places.resize(count)
	_drifts.resize(count)
	_turns.resize(count)
	_lives.resize(count)
	# So that each is shrunk to nothing before it is first drawn.
	_lives.fill(1e-9)


func _process(delta: float) -> void:
	visible = _alive > 0.0
	_alive -= delta
	for index in _lives.size() if visible else 0:
		if _lives[index] > 0.0:
			var left := maxf(_lives[index] - delta / _seconds, 0.0)
			var size := _turns[index] * minf(left * 1.4, (1.0 - left) * 12.0)
			_lives[index] = left
			_places[index] += _drifts[index] * (delta * left)
			multimesh.set_instance_transform(index, Transform3D(size, _places[index]))


func drop(place: Vector3, drift: Vector3, turn := Basis.IDENTITY) -> void:
	_turns[_next] = turn
	_places[_next] = place
	_drifts[_next] = drift
	_lives[_next] = 1.0
	_next = (_next + 1) % _lives.size()
	_alive = _seconds + 0.1


static func scatter(speed: float) -> Vector3:
	return Puffs.scatter(speed)
