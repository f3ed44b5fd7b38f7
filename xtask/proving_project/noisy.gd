extends SceneTree
## Plays the level with random keys, sticks, mouse motion, presses by a script and pauses, and saves
## each run. Its arguments are a folder, the number of runs, a seed, and maybe a scene.
##
## The seed also chooses when the level first comes: at once, within a tick, or after a frame.

const LEVEL := "res://level.tscn"
const OTHER_KEYS: Array[Key] = [KEY_A, KEY_D, KEY_SPACE, KEY_E]

var _random := RandomNumberGenerator.new()
var _trial: TimeTrial3D
## Only in the plain level, since another may pause itself.
var _uses_pause_key := true


## Presses an action within a tick, as a game's own bot or touch controls may.
class Thumb:
	extends Node
	var random: RandomNumberGenerator

	func _physics_process(_delta: float) -> void:
		if random.randf() < 0.03:
			Input.action_press(&"back", random.randf_range(0.05, 0.4))
		elif random.randf() < 0.1:
			Input.action_release(&"back")


func _initialize() -> void:
	var words := OS.get_cmdline_user_args()
	_random.seed = words[2].to_int()
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	var thumb := Thumb.new()
	thumb.random = _random
	root.add_child(thumb)
	var scene := words[3] if words.size() > 3 else LEVEL
	_uses_pause_key = scene == LEVEL
	_play(scene, words[0], words[1].to_int(), words[2].to_int() % 3)


func _play(scene: String, folder: String, runs: int, arrival: int) -> void:
	await process_frame
	await physics_frame
	if arrival == 1:
		await create_timer(0.0, true, true).timeout
	elif arrival == 2:
		await create_timer(0.0).timeout
	var level: Node = load(scene).instantiate()
	root.add_child(level)
	current_scene = level
	_trial = level.get_node(^"Trial")
	_press_key(KEY_W, true)
	for run in runs:
		var result: TimeTrialResult = await _trial.finished
		result.ghost.save_file(folder.path_join("%d.ghost" % run))
		_trial.restart()
		_trial = await _trial.reloaded
	quit()


func _process(_delta: float) -> bool:
	if not is_instance_valid(_trial):
		return false
	for event in _random.randi_range(0, 3):
		_make_noise()
	if _uses_pause_key:
		_pause_at_times()
	return false


func _pause_at_times() -> void:
	if _random.randf() < (0.2 if paused else 0.004):
		_tap_key(KEY_P)
	elif not paused and _random.randf() < 0.002:
		# In a long frame a whole pause may come between two ticks.
		for key: Key in [KEY_SPACE, KEY_P, KEY_P]:
			_tap_key(key)


func _make_noise() -> void:
	var choice := _random.randf()
	if choice < 0.15:
		# A tape cannot tell whether a press came just before the end of a pause or just after it.
		var keys := OTHER_KEYS.size() - int(paused)
		_press_key(OTHER_KEYS[_random.randi() % keys], _random.randf() < 0.4)
	elif choice < 0.3:
		var stick := InputEventJoypadMotion.new()
		stick.axis = JOY_AXIS_LEFT_X
		stick.axis_value = _random.randf_range(-0.6, 0.6)
		Input.parse_input_event(stick)
	elif choice < 0.45:
		var motion := InputEventMouseMotion.new()
		motion.relative = Vector2(_random.randfn(0.0, 3.0), _random.randfn())
		motion.screen_relative = motion.relative
		Input.parse_input_event(motion)


func _tap_key(key: Key) -> void:
	_press_key(key, true)
	_press_key(key, false)


func _press_key(key: Key, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)
