@tool
extends EditorPlugin
## Builds a course with the toolbox's buttons, in 3D and in 2D, and then quits the editor.

const COURSE := "res://courses/track.toml"
const RELEASED_EDITS := "res://addons/gatelap/editor/edits.gd"
const LONGEST_WAIT_MSEC := 120_000
const SWITCHBACK: Array[Vector2] = [
	Vector2(0, 0),
	Vector2(100, 0),
	Vector2(100, 20),
	Vector2(20, 20),
	Vector2(20, 40),
	Vector2(140, 40),
	Vector2(140, 100),
	Vector2(0, 100),
	Vector2(0, 0),
]

var _passed := 0
var _failed := 0
var _trial: Node


func _ready() -> void:
	DirAccess.make_dir_absolute(COURSE.get_base_dir())
	# An editor that has no focus would sleep between frames.
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 1000)
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames()
	for scene: String in ["res://level_3d.tscn", "res://level_2d.tscn"]:
		EditorInterface.open_scene_from_path(scene)
		await _frames()
		_trial = EditorInterface.get_edited_scene_root().get_node(^"Trial")
		await _test_add_gate()
		await _test_lay_along_path()
		await _test_face_along_route()
		await _test_snap_to_ground()
		await _test_check_course()
		await _test_inputs_warning()
		await _test_conversions()
		await _test_conversion_that_needs_consent()
		if _trial is Node3D:
			await _test_stop_pilot()
			await _test_propose_medals()
			await _test_learn_course()
			await _test_check_replay()
		await _test_released_script()
		await _test_released_script_on_a_switchback()
	print("%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(1 if _failed else 0)


func _test_add_gate() -> void:
	await _select(_trial)
	_expect("Check course needs a course", _button("Check course").disabled)
	await _press("Add gate")
	var gate := _trial.get_child(0)
	_expect("the gate is saved with the scene", gate.owner == _trial.owner)
	_expect("the gate is selected", EditorInterface.get_inspector().get_edited_object() == gate)
	await _press("Add gate")
	_expect("a gate's own toolbox adds another", _trial.get_gate_count() == 2)
	await _undo()
	_expect("undo removes the gate", _trial.get_child_count() == 1)
	await _redo()
	_expect("redo brings it back", _trial.get_gate_count() == 2)


func _test_lay_along_path() -> void:
	await _select(_trial)
	var old_gates := _trial.get_children()
	_find(_toolbox(), "SpinBox").value = 3
	var width := 12.0 if _trial is Node3D else 150.0
	_toolbox().find_child("Width", true, false).value = width
	await _press("Lay along path")
	var selector := _open_dialog("SceneTreeDialog")
	selector.hide()
	selector.emit_signal(&"selected", _trial.get_node(^"../Road").get_path())
	await _frames()
	_expect("three gates are laid", _trial.get_gate_count() == 3 and "Laid 3" in _status())
	_expect("they have the given width", _trial.get_child(0).radius == width / 2.0)
	_expect("the path is the route", _trial.route == _trial.get_node(^"../Road"))
	await _undo()
	_expect("undo restores the gates", _trial.get_children() == old_gates)
	_expect("and clears the route", _trial.route == null)
	_expect("Turn to route needs one", _button("Turn to route").disabled)
	_expect("and their owner", old_gates[0].owner == _trial.owner)
	await _redo()


func _test_face_along_route() -> void:
	var gate := _trial.get_child(1)
	var laid: Variant = gate.transform
	gate.rotation += Vector3(0, PI, 0) if _trial is Node3D else PI
	await _select(gate)
	await _press("Turn to route")
	_expect("the gate is turned back", gate.transform.is_equal_approx(laid))
	await _undo()
	_expect("undo turns it round again", not gate.transform.is_equal_approx(laid))
	await _redo()


func _test_snap_to_ground() -> void:
	var height: float = _trial.get_child(0).position.y
	await _select(_trial.get_child(1))
	await _press("Snap to ground")
	_expect("the selected gate is snapped", _trial.get_child(1).position.y != height)
	_expect("and no other", _trial.get_child(0).position.y == height)
	await _select(_trial)
	await _press("Snap to ground")
	_expect("on the trial it snaps every gate", _trial.get_child(0).position.y != height)


func _test_check_course() -> void:
	await _press("Check course")
	_expect("a sound course has no faults", _status().begins_with("No faults"))
	var gate := _trial.get_child(0)
	var height: float = gate.position.y
	gate.position.y = -0.5 if _trial is Node3D else 25.0
	await _press("Check course")
	_expect("a buried gate is named", "Gate 0 is inside Ground" in _status())
	gate.position.y = height


func _test_conversions() -> void:
	DirAccess.remove_absolute(COURSE)
	var fingerprint: String = _trial.get_fingerprint()
	await _press("To course file")
	var dialog := _open_dialog("EditorFileDialog")
	dialog.current_path = COURSE
	await _confirm(dialog)
	_expect("the trial uses the file", _trial.course_file == COURSE)
	_expect("the result is shown", "records still hold" in _status())
	_expect("a file's gates cannot be added to", _button("Add gate").disabled)

	var text := '# Mine.\nname = "Track"\n' + FileAccess.get_file_as_string(COURSE)
	_write_course(text)
	await _press("To gate nodes")
	_expect("the nodes are back", _trial.get_child_count() == 3 and not _trial.course_file)
	await _press("To course file")
	dialog = _open_dialog("EditorFileDialog")
	_expect("the dialog offers the file", dialog.current_path == COURSE)
	dialog.current_file = "%s.toml" % _trial.get_class()
	await _confirm(dialog)
	_expect("the copy has another name", _trial.course_file.ends_with("D.toml"))
	_expect("and the same text", FileAccess.get_file_as_string(_trial.course_file) == text)
	await _undo()
	await _undo()
	_expect("undo returns to the first file", _trial.course_file == COURSE)
	_expect("the fingerprint never changed", _trial.get_fingerprint() == fingerprint)


func _test_conversion_that_needs_consent() -> void:
	var text := FileAccess.get_file_as_string(COURSE)
	_write_course(text + "\n[[gates]]\nposition = [45, 0, 0]\nradius = 5.0004\n")
	await _press("To gate nodes")
	_expect("nothing is converted unasked", _trial.course_file == COURSE)
	await _confirm(_open_dialog("ConfirmationDialog"))
	_expect("it is converted with consent", _trial.get_child_count() == 4)


func _test_stop_pilot() -> void:
	_expect("there is nothing to stop", not _button("Stop").visible)
	_button("Propose medals").pressed.emit()
	await _select(_trial.get_child(0))
	_expect("the pilot outlives the selection", _button("Stop").visible)
	_button("Stop").pressed.emit()
	await _select(_trial)
	_expect("the pilot is stopped", "stopped" in _status() and not _button("Stop").visible)


func _test_propose_medals() -> void:
	await _press("Propose medals")
	_expect("the buttons wait for the pilot", _button("Check course").disabled)
	var deadline := Time.get_ticks_msec() + LONGEST_WAIT_MSEC
	await _select(_trial.owner)
	while not _open_dialog("ConfirmationDialog") and Time.get_ticks_msec() < deadline:
		await _frames()
	await _select(_trial)
	_expect("the buttons work again", not _button("Check course").disabled)
	_expect("the tries are shown", "Try: 3.0" in _status())
	await _confirm(_open_dialog("ConfirmationDialog"))
	var times := [_trial.gold_time, _trial.silver_time, _trial.bronze_time]
	_expect("the medals are set", times == [3.1, 3.5, 4.3])
	_expect("and the author time", _trial.author_time >= 3.0 and _trial.author_time < 3.1)
	await _undo()
	_expect("undo clears them", _trial.gold_time == 0.0 and _trial.author_time == 0.0)


func _test_learn_course() -> void:
	await _press("Learn course")
	await _until(func() -> bool: return "The best time is 3.0" in _status())
	_expect("the best time so far is shown", "The best time is 3.0" in _status())
	_button("Stop").pressed.emit()
	await _until(func() -> bool: return _open_dialog("ConfirmationDialog") != null)
	var run := TimeTrialGhost.load_file("res://level_3d.pilot.ghost")
	_expect("a stop keeps the run", run != null and run.has_inputs())
	_expect("and says where", "saved as res://level_3d.pilot.ghost" in _status())
	await _confirm(_open_dialog("ConfirmationDialog"))
	_expect("its medals are set", _trial.gold_time >= 3.0 and _trial.silver_time > _trial.gold_time)
	await _undo()


func _test_check_replay() -> void:
	await _press("Check replay")
	await _until(func() -> bool: return not _button("Stop").visible)
	_expect("the level replays exactly", "The level replays exactly" in _status())


func _test_inputs_warning() -> void:
	var is_warned := func() -> bool: return "record_inputs needs" in _scene_dock_tooltips()
	var restart_mode: int = _trial.restart_mode
	_trial.record_inputs = true
	_trial.restart_mode = 0
	await _until(is_warned)
	_expect("inputs with no reload are warned of", is_warned.call())
	_trial.restart_mode = 1
	await _until(func() -> bool: return not is_warned.call())
	_expect("and with one they are not", not is_warned.call())
	_trial.record_inputs = false
	_trial.restart_mode = restart_mode


## The tooltips of the trial's icons in the Scene dock, one of which has its warnings.
func _scene_dock_tooltips() -> String:
	var dock := _find(EditorInterface.get_base_control(), "SceneTreeDock")
	var text := ""
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item := tree.get_root()
		while item and item.get_text(0) != _trial.name:
			item = item.get_next_in_tree()
		for button in item.get_button_count(0) if item else 0:
			text += item.get_button_tooltip_text(0, button)
	return text.replace("\n", " ")


func _until(holds: Callable) -> void:
	var deadline := Time.get_ticks_msec() + LONGEST_WAIT_MSEC
	while not holds.call() and Time.get_ticks_msec() < deadline:
		await _frames()


func _test_released_script() -> void:
	DirAccess.remove_absolute(COURSE)
	var edits: RefCounted = load(RELEASED_EDITS).new(_trial)
	edits.add_gate()
	edits.lay_along(_trial.get_node(^"../Road"), 5)
	edits.snap_to_ground(_trial.get_children())
	edits.set_medals({"gold": 5.0, "silver": 6.0, "bronze": 7.0})
	edits.to_file(COURSE)
	var message: String = edits.to_nodes()
	_expect("edits.gd still converts", message == "Converted. The records still hold.")
	_expect("and edits", _trial.get_child_count() == 5 and _trial.silver_time == 6.0)
	await _frames()


## The neighbours of the gate on the way back both lie the other way.
func _test_released_script_on_a_switchback() -> void:
	var is_solid := _trial is Node3D
	var path: Node = Path3D.new() if is_solid else Path2D.new()
	path.curve = Curve3D.new() if is_solid else Curve2D.new()
	for corner in SWITCHBACK:
		path.curve.add_point(Vector3(corner.x, 9, corner.y) if is_solid else corner * 50.0)
	_trial.add_sibling(path)
	load(RELEASED_EDITS).new(_trial).lay_along(path, 4)
	var pose: Variant = _trial.get_gates()[1].transform
	var eastward: float = -pose.basis.z.x if is_solid else pose.x.x
	_expect("the gate on the way back faces along the path", eastward < -0.99)
	_expect("a closed path makes a circuit", _trial.circuit and _trial.get_gate_count() == 4)
	await _undo()
	_expect("it is one step of undo", not _trial.circuit and _trial.get_gate_count() == 5)
	path.free()


func _expect(what: String, holds: bool) -> void:
	if holds:
		_passed += 1
	else:
		_failed += 1
		print("FAILED in %s: %s. The toolbox says: %s" % [_trial.get_class(), what, _status()])


func _write_course(text: String) -> void:
	FileAccess.open(COURSE, FileAccess.WRITE).store_string(text)
	_trial.reload_course()


func _frames() -> void:
	for frame in 3:
		await get_tree().process_frame


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(node)
	await _frames()


func _find(parent: Node, kind: String) -> Node:
	return parent.find_children("*", kind, true, false)[0]


func _toolbox() -> Node:
	return EditorInterface.get_inspector().find_child("Status", true, false).get_parent()


func _status() -> String:
	return _toolbox().get_node(^"Status").text


func _button(text: String) -> Button:
	for button: Button in _toolbox().find_children("*", "Button", true, false):
		if button.text == text:
			return button
	return null


func _press(text: String) -> void:
	await _frames()
	_expect("%s can be pressed" % text, not _button(text).disabled)
	_button(text).pressed.emit()
	await _frames()


func _open_dialog(kind: String) -> AcceptDialog:
	for dialog: AcceptDialog in get_tree().root.find_children("*", kind, true, false):
		if dialog.visible:
			return dialog
	return null


func _confirm(dialog: AcceptDialog) -> void:
	dialog.get_ok_button().pressed.emit()
	await _frames()


func _undo() -> void:
	await _press_shortcut(false)


func _redo() -> void:
	await _press_shortcut(true)


func _press_shortcut(with_shift: bool) -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_Z
	key.pressed = true
	key.command_or_control_autoremap = true
	key.shift_pressed = with_shift
	get_viewport().push_input(key)
	await _frames()
