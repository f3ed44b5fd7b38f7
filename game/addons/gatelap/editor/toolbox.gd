@tool
extends VBoxContainer
## The buttons in the inspector, and a line for what they have to say.

const Edits := preload("edits.gd")
const Survey := preload("survey.gd")
const PILOT := "res://addons/gatelap/pilot/run.gd"

var _trial: Node
var _edits: Edits
var _checked: Signal
var _grid := GridContainer.new()
var _count := SpinBox.new()
var _status := Label.new()
## The pilot's process while it drives, and what it has printed.
var _pilot := {}
var _printed := ""


func _init(trial: Node, selected: Node, checked: Signal) -> void:
	_trial = trial
	_edits = Edits.new(trial)
	_checked = checked
	_grid.columns = 2
	add_child(_grid)
	add_child(_status)
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_status.hide()
	var has_nodes := func() -> bool: return not trial.course_file and not trial.course_source
	var has_course := func() -> bool: return not trial.get_course_error()
	var snap := func() -> String:
		var gates := trial.find_children(
			"*", "TimeTrialGate3D" if trial is Node3D else "TimeTrialGate2D"
		)
		return _edits.snap_to_ground(gates if selected == trial else [selected])
	_button("Add gate", "Add a gate after the last one.", _edits.add_gate, has_nodes)
	_button("Snap to ground", "Stand gates on the collider under them.", snap, has_nodes)
	if selected != trial:
		return
	_button(
		"Lay along path", "Replace the gates with this many along a path.", _pick_path, has_nodes
	)
	_count.min_value = 2
	_count.max_value = 500
	_count.value = 8
	_count.suffix = "gates"
	_grid.add_child(_count)
	_button("Check course", "Test the route against the scene's colliders.", _check, has_course)
	_button(
		"Propose medals", "Save the scene, and let the pilot drive it.", _start_pilot, has_course
	)
	_button(
		"To course file",
		"Move the gates and rules into a file.",
		_pick_file,
		func() -> bool: return has_nodes.call() and has_course.call()
	)
	_button(
		"To gate nodes",
		"Make nodes of the course file.",
		_edits.to_nodes,
		func() -> bool: return trial.course_file and has_course.call()
	)


func _process(_delta: float) -> void:
	for button in _grid.get_children():
		if button is Button and is_instance_valid(_trial) and _trial.is_inside_tree():
			button.disabled = not button.get_meta(&"applies").call() or not _pilot.is_empty()
	if _pilot:
		_follow_pilot()


func _exit_tree() -> void:
	if _pilot:
		OS.kill(_pilot.pid)


func _button(text: String, tip: String, action: Callable, applies: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tip
	button.clip_text = true
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.set_meta(&"applies", applies)
	button.pressed.connect(func() -> void: _say(action.call()))
	_grid.add_child(button)


func _say(text: String) -> void:
	_status.text = text
	_status.visible = not text.is_empty()


func _check() -> String:
	var faults := Survey.faults(_trial)
	_checked.emit(_trial, faults)
	var lines := PackedStringArray(
		faults.map(func(fault: Dictionary) -> String: return fault.message)
	)
	return "\n".join(lines) if faults else "No faults: the straight way to each gate is clear."


func _pick_path() -> String:
	var lay := func(path: NodePath) -> void:
		if path:
			_say(
				_edits.lay_along(
					EditorInterface.get_edited_scene_root().get_node(path), int(_count.value)
				)
			)
	EditorInterface.popup_node_selector(lay, [&"Path3D" if _trial is Node3D else &"Path2D"])
	return ""


func _pick_file() -> String:
	var dialog := EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	dialog.add_filter("*.toml", "Course file")
	dialog.current_file = "course.toml"
	dialog.file_selected.connect(func(path: String) -> void: _say(_edits.to_file(path)))
	add_child(dialog)
	dialog.popup_file_dialog()
	return ""


func _start_pilot() -> String:
	var scene := EditorInterface.get_edited_scene_root().scene_file_path
	if scene.is_empty():
		return "Save the scene first."
	EditorInterface.save_scene_as(scene, false)
	var rate := str(ProjectSettings.get_setting("physics/common/physics_ticks_per_second"))
	var project := ProjectSettings.globalize_path("res://")
	var words := ["--headless", "--fixed-fps", rate, "--path", project, "-s", PILOT]
	words += ["--", "--scene", scene, "--trial", _trial.name]
	_printed = ""
	_pilot = OS.execute_with_pipe(OS.get_executable_path(), words, false)
	return "The pilot is driving. Keep this node selected."


func _follow_pilot() -> void:
	var is_running := OS.is_process_running(_pilot.pid)
	_printed += _pilot.stdio.get_buffer(1 << 16).get_string_from_utf8()
	# Left unread, this pipe would fill and stop the game.
	_pilot.stderr.get_buffer(1 << 16)
	var is_ours := func(line: String) -> bool:
		return line.left(4) in ["Try:", "Prop", "The ", '{"ou']
	var lines := Array(_printed.split("\n", false)).filter(is_ours)
	var is_result := func(line: String) -> bool: return line.begins_with('{"outcome"')
	if lines:
		_say(
			"\n".join(
				lines.filter(func(line: String) -> bool: return not is_result.call(line)).slice(-12)
			)
		)
	if is_running:
		return
	_pilot = {}
	var results := lines.filter(is_result).map(JSON.parse_string)
	if results.is_empty() or results[-1].has("cause"):
		_say(
			(
				"The pilot cannot begin: %s."
				% (results[-1].cause if results else "the scene does not run")
			)
		)
	elif results[-1].has("proposed"):
		_offer(results[-1].proposed)


func _offer(times: Dictionary) -> void:
	var dialog := ConfirmationDialog.new()
	dialog.title = "Proposed medal times"
	dialog.dialog_text = (
		"Gold %.1f s, silver %.1f s, bronze %.1f s.\n" % [times.gold, times.silver, times.bronze]
	)
	dialog.dialog_text += "Gold is the pilot's best. A good player usually beats it."
	dialog.ok_button_text = "Use them"
	dialog.confirmed.connect(func() -> void: _say(_edits.set_medals(times)))
	add_child(dialog)
	dialog.popup_centered()
