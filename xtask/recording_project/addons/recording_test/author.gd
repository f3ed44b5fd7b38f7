extends Node
## Plays the example with its driver, in the game that the editor starts.

const Cases := preload("cases.gd")

const IDLE_TICKS := 40

var _driver: Node


func _ready() -> void:
	if not EngineDebugger.is_active():
		return
	# A plane cannot wait.
	if Cases.current().racer != "Plane":
		await _idle()
	_driver = load("res://tools/driver.gd").new()
	_driver.finished.connect(_end, CONNECT_ONE_SHOT)
	add_child(_driver)
	if "jumps_gaps" in _driver:
		_driver.jumps_gaps = false
		await get_tree().current_scene.tree_exited
		_driver.jumps_gaps = true


func _idle() -> void:
	for tick in IDLE_TICKS:
		await get_tree().physics_frame


func _end() -> void:
	match Cases.current().ending:
		Cases.Ending.KEY:
			await _idle()
			var key := InputEventKey.new()
			key.keycode = KEY_F4
			key.pressed = true
			Input.parse_input_event(key)
		Cases.Ending.WINDOW:
			get_tree().quit()
		Cases.Ending.EDITOR_STOP:
			await _idle()
			FileAccess.open(Cases.AT_GOAL, FileAccess.WRITE)
			# The game hangs, so only what it has already written can count.
			OS.delay_msec(60_000)
