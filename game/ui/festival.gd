extends Node3D
## The ending: a camera that circles the village, under fireworks.

const BURST_SECONDS := 0.5
const SPARKS := 80
const COLOURS: Array[Color] = [Color("ffe066"), Color("8ff5ea"), Color.WHITE, Color("ff8f70")]

var _game: Game
var _camera := Camera3D.new()
var _camera_before: Camera3D
var _fireworks := Puffs.new()
var _time := 0.0
var _bursts := 0


func _init(game: Game) -> void:
	_game = game
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_camera.far = game.camera.far
	_camera.fov = 55.0
	add_child(_camera)
	add_child(_fireworks)


func _ready() -> void:
	_camera_before = get_viewport().get_camera_3d()
	_camera.make_current()
	_game.world.set_hour(&"sunset")


func _exit_tree() -> void:
	if is_instance_valid(_camera_before):
		_camera_before.make_current()


func _process(delta: float) -> void:
	_time += delta
	var village := Island.place(&"village")
	var turn := 0.0 if _game.settings.read("reduced_motion") else _time * 0.08
	var eye := village + Vector3(30, 17, 62).rotated(Vector3.UP, turn)
	_camera.look_at_from_position(eye, village + Vector3.UP * 9.0)
	if _time > _bursts * BURST_SECONDS:
		_burst(village + Vector3.UP * 27.0 + Puffs.scatter(1.0) * Vector3(30, 5, 30))


func _burst(place: Vector3) -> void:
	_bursts += 1
	for spark in SPARKS:
		var velocity := Puffs.scatter(1.0).normalized() * 22.0
		var colour := COLOURS[_bursts % COLOURS.size()]
		_fireworks.throw(Puffs.Kind.FIREWORK, place, velocity, 1.5, colour)
	_game.ambience.play(&"sparkle", [0.5, 0.63, 0.75, 1.0][_bursts % 4])
