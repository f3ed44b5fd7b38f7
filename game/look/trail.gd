class_name Trail
extends MultiMeshInstance3D
## Small solid spheres that are left behind and shrink away.
##
## Not particles: in the Compatibility renderer, those that have yet to spawn pile up as a black ball.

var _seconds: float
var _next := 0
var _alive := 0.0
var _motes: Array[Dictionary] = []


func _init(colour: Color, radii: Vector3, count: int, seconds: float) -> void:
	var kit := MeshKit.new()
	kit.ball(Vector3.ZERO, radii, colour, 6)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = kit.mesh()
	multimesh.instance_count = count
	material_override = Model.shared_material()
	top_level = true
	visible = false
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_seconds = seconds
	for index in count:
		_motes.append({"place": Vector3.ZERO, "drift": Vector3.ZERO, "left": 0.0})


func _process(delta: float) -> void:
	visible = _alive > 0.0
	_alive -= delta
	for index in _motes.size() if visible else 0:
		var mote := _motes[index]
		mote.left = maxf(mote.left - delta / _seconds, 0.0)
		mote.place += mote.drift * delta * mote.left
		var size: float = minf(mote.left * 1.4, (1.0 - mote.left) * 12.0)
		multimesh.set_instance_transform(index, Transform3D(Basis().scaled(Vector3.ONE * size), mote.place))


func drop(place: Vector3, drift: Vector3) -> void:
	_motes[_next] = {"place": place, "drift": drift, "left": 1.0}
	_next = (_next + 1) % _motes.size()
	_alive = _seconds


static func scatter(speed: float) -> Vector3:
	return Vector3(randf_range(-1, 1), randf_range(-1, 1), randf_range(-1, 1)) * speed
