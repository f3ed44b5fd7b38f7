extends Camera3D
## The view behind the title screen, which drifts over the village.

var _settings: Settings
var _time := 0.0


func _init(game: Game) -> void:
	_settings = game.settings
	far = game.camera.far
	fov = 50.0
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _ready() -> void:
	make_current()


func _process(delta: float) -> void:
	if not _settings.read("reduced_motion"):
		_time += delta
	var village := Island.place(&"village")
	var eye := village + Vector3(56, 21, 60).rotated(Vector3.UP, 0.3 * sin(_time * 0.06))
	look_at_from_position(eye, village + Vector3(-34, 9, 2))
