@tool
extends EditorPlugin
## Adds a bare trial to an example's level, records a course with the toolbox, and saves the level.

const Cases := preload("cases.gd")

const LEVEL := "res://level.tscn"
const RECORDING_PROCESS := "res://addons/gatelap/editor/recording_process.gd"
const LONGEST_WAIT_MSEC := 120_000

var _passed := 0
var _failed := 0
var _case := Cases.current()
var _level: Node
var _trial: Node


func _ready() -> void:
	# An editor that has no focus would sleep between frames.
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 1000)
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames()
	EditorInterface.open_scene_from_path(LEVEL)
	await _frames()
	_level = EditorInterface.get_edited_scene_root()
	_trial = ClassDB.instantiate("TimeTrial3D" if _level is Node3D else "TimeTrial2D")
	_level.add_child(_trial, true)
	_trial.owner = _level
	_test_choice_of_scene()
	await _record()
	_test_result()
	await _test_undo_and_redo()
	await _test_check()
	EditorInterface.save_scene_as(LEVEL, false)
	print("%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(1 if _failed else 0)


func _test_choice_of_scene() -> void:
	var recording_process: GDScript = load(RECORDING_PROCESS)
	_expect("the level can be played alone", recording_process.has_own_racer(_trial, _level))
	var without_racer: Node = load(LEVEL).instantiate()
	without_racer.get_node(_case.racer).free()
	_expect("but not without its racer", not recording_process.has_own_racer(_trial, without_racer))
	without_racer.free()


func _record() -> void:
	await _select(_trial)
	_expect("Record a course comes first", _buttons()[0] == _button("Record a course"))
	_button("Record a course").pressed.emit()
	await _frames()
	_expect("the buttons wait for the game", _button("Add gate").disabled)
	var deadline := Time.get_ticks_msec() + LONGEST_WAIT_MSEC
	if _case.ending == Cases.Ending.EDITOR_STOP:
		while not FileAccess.file_exists(Cases.AT_GOAL) and Time.get_ticks_msec() < deadline:
			await _frames()
		_button("Stop").pressed.emit()
	await _select(_level)
	while EditorInterface.is_playing_scene() and Time.get_ticks_msec() < deadline:
		await _frames()
	await _frames()
	await _frames()


func _test_result() -> void:
	var is_circuit: bool = _case.ending == Cases.Ending.BY_ITSELF
	var opening := "Recorded a circuit" if is_circuit else "Recorded a stage"
	_expect("the trial is selected again, with the result", _status().begins_with(opening))
	_expect("the buttons work again", not _button("Add gate").disabled)
	_expect("the run shows the layout", _trial.circuit == is_circuit)
	_expect("the racer is found", _trial.racer == _level.get_node(_case.racer))
	_expect("and its nose", _trial.racer_nose == _case.nose)
	_expect("there are gates on a route", _trial.get_gate_count() >= 4 and _trial.route != null)
	_expect("a restart reloads", _trial.restart_mode == 1)
	_expect("a countdown would hold the racer", _trial.hold_racer)
	_expect("the course has an id", _trial.course_id == "level")
	_expect("the ghost is beside the scene", _trial.author_ghost == "res://level_author.ghost")
	var ghost: TimeTrialGhost = _trial.get_author_run()
	_expect("it has the author time", ghost != null and ghost.get_time() == _trial.author_time)
	_expect("no record was saved", not FileAccess.file_exists("user://gatelap/records.json"))
	print(_status())


func _test_undo_and_redo() -> void:
	var fingerprint: String = _trial.get_fingerprint()
	await _press_shortcut(false)
	_expect("one undo removes the course", _trial.get_child_count() == 0 and not _trial.racer)
	_expect("and its settings", _trial.restart_mode == 0 and not _trial.author_ghost)
	await _press_shortcut(true)
	_expect("redo brings it back", _trial.get_fingerprint() == fingerprint)
	_expect("with its ghost", _trial.get_author_run() != null)


func _test_check() -> void:
	_button("Check course").pressed.emit()
	await get_tree().physics_frame
	await _frames()
	_expect("Check course finds no fault", _status().begins_with("No faults"))


func _expect(what: String, holds: bool) -> void:
	if holds:
		_passed += 1
	else:
		_failed += 1
		print("FAILED: %s. The toolbox says: %s" % [what, _status()])


func _frames() -> void:
	for frame in 3:
		await get_tree().process_frame


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(node)
	await _frames()


func _status_label() -> Label:
	return EditorInterface.get_inspector().find_child("Status", true, false)


func _status() -> String:
	return _status_label().text if _status_label() else ""


func _buttons() -> Array[Node]:
	return _status_label().get_parent().find_children("*", "Button", true, false)


func _button(text: String) -> Button:
	for button: Button in _buttons():
		if button.text == text:
			return button
	return null


## Undoes, or with shift redoes.
func _press_shortcut(with_shift: bool) -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.pressed = true
	key.command_or_control_autoremap = true
	key.shift_pressed = with_shift
	get_viewport().push_input(key)
	await _frames()
