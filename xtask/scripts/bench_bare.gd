extends SceneTree
## Plays race.tscn over and over without its trial, and prints how many times real time it ran at.
## Only the ticks are timed, and not the loads. Its arguments are a file of presses, and the seconds
## to go on for.

## For each tick of one run, the actions whose strengths change, and their new strengths.
var _presses: Array = []
var _microseconds_wanted := 0
var _microseconds := 0
var _ticks := 0
var _tick := 0
var _began := 0
var _scene: PackedScene


func _initialize() -> void:
	var words := OS.get_cmdline_user_args()
	_presses = JSON.parse_string(FileAccess.get_file_as_string(words[0]))
	_microseconds_wanted = words[1].to_int() * 1_000_000


func _process(_delta: float) -> bool:
	if _tick == _presses.size():
		_microseconds += Time.get_ticks_usec() - _began
		_ticks += _tick
		_tick = 0
	if _microseconds > _microseconds_wanted:
		var speed := _ticks * 1e6 / _microseconds / Engine.physics_ticks_per_second
		print(JSON.stringify({"speed": speed}))
		return true
	if _tick == 0:
		_load_level()
		_began = Time.get_ticks_usec()
	for action: String in _presses[_tick]:
		var strength: float = _presses[_tick][action]
		if strength > 0.0:
			Input.action_press(action, strength)
		else:
			Input.action_release(action)
	_tick += 1
	return false


func _load_level() -> void:
	unload_current_scene()
	for action in InputMap.get_actions():
		Input.action_release(action)
	# Its scripts cannot be compiled before the autoloads have come.
	_scene = load("res://race.tscn")
	var level := _scene.instantiate()
	for kind: String in ["TimeTrial2D", "TimeTrial3D"]:
		for trial in level.find_children("*", kind):
			trial.free()
	root.add_child(level)
	current_scene = level
