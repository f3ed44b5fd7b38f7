@tool
extends VBoxContainer
## The buttons in the inspector, and a line for their messages.
##
## [TimeTrialCourseEditor] does the work, and jobs.gd runs the recorder and the pilot.

# A class of the game would take the place of a type that had the same name.
# gdlint: disable=load-constant-name
const _Jobs := preload("jobs.gd")
const _Scenery := preload("../editing/scenery.gd")
const USUAL_GATE_COUNT := 8
const MOST_GATES := 500

var _trial: Node
## The trial, or the one of its gates that the inspector shows.
var _selected: Node
var _checked: Signal
var _editor: TimeTrialCourseEditor
var _jobs: _Jobs
var _stop := Button.new()
var _grid := GridContainer.new()
var _status := Label.new()
var _count: SpinBox
var _width: SpinBox
## For each button, the method that says whether it can be used.
var _conditions: Dictionary[Button, Callable] = {}


func _init(trial: Node, selected: Node, checked: Signal, jobs: _Jobs) -> void:
	_trial = trial
	_selected = selected
	_checked = checked
	_editor = TimeTrialCourseEditor.new(trial, EditorInterface.get_editor_undo_redo())
	_jobs = jobs
	_jobs.reported.connect(_show_job_message)
	if selected == trial:
		_add_recording_controls()
	_grid.columns = 2
	add_child(_grid)
	_status.name = &"Status"
	_status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(_status)
	_show_job_message()
	_stop.text = "Stop"
	_stop.tooltip_text = "End the recording and use it, or stop the pilot."
	_stop.visible = _jobs.is_running()
	_stop.pressed.connect(_jobs.stop)
	add_child(_stop)

	_add_button("Add gate", "Add a gate after the last one.", _add_gate, _uses_nodes)
	_add_button("Snap to ground", "Stand gates on the collider under them.", _snap, _uses_nodes)
	_add_button("Turn to route", "Turn gates to face along the route.", _face, _has_node_route)
	if selected == trial:
		_add_trial_buttons()


func _process(_delta: float) -> void:
	if not is_instance_valid(_trial) or not _trial.is_inside_tree():
		return
	_stop.visible = _jobs.is_running()
	for button in _conditions:
		button.disabled = _jobs.is_running() or not _conditions[button].call()


func _add_recording_controls() -> void:
	var tip := "Save the scene and run the game. Play the level once, and that becomes the course."
	add_child(_make_button("Record a course", tip, _jobs.record.bind(_trial), _uses_nodes))
	var layouts: Array[String] = ["Auto shape", "Circuit", "Stage"]
	_add_choice(&"layout", layouts, "What to record. By default the run shows which it is.")
	var starts: Array[String] = ["Auto scene", "This scene", "Main scene"]
	tip = "Which scene to run. By default it is this one, unless this one has no racer of its own."
	_add_choice(&"start_at", starts, tip)


## A list that sets a property of the jobs to the index of its item.
func _add_choice(property: StringName, items: Array[String], tip: String) -> void:
	var list := OptionButton.new()
	list.name = property.to_pascal_case()
	list.tooltip_text = tip
	list.clip_text = true
	list.fit_to_longest_item = false
	list.size_flags_horizontal = SIZE_EXPAND_FILL
	for item in items:
		list.add_item(item)
	list.select(_jobs.get(property))
	list.item_selected.connect(func(index: int) -> void: _jobs.set(property, index))
	_grid.add_child(list)


func _add_trial_buttons() -> void:
	_add_button(
		"Check course", "Test the gates against each other and the colliders.", _check, _has_course
	)
	_add_button(
		"Lay along path", "Replace the gates with this many along a path.", _pick_path, _uses_nodes
	)
	_add_laying_fields()
	_add_button(
		"To course file", "Move the gates and rules into a file.", _pick_file, _has_node_course
	)
	_add_button("To gate nodes", "Make nodes of the course file.", _to_nodes, _has_file_course)
	_add_button(
		"Propose medals",
		"Save the scene, and let the pilot drive it.",
		_jobs.drive.bind(_trial),
		_has_course
	)
	_add_learning_controls()


func _add_learning_controls() -> void:
	var tip := "Save the scene, and test whether the same inputs always give the same run."
	_add_button("Check replay", tip, _jobs.check_replay.bind(_trial), _has_course)
	tip = "Save the scene. The pilot searches for the fastest run, and proposes medals from it."
	_add_button("Learn course", tip, _jobs.learn.bind(_trial), _has_course)
	var minutes := SpinBox.new()
	minutes.name = &"Minutes"
	minutes.tooltip_text = "How long Learn course takes. Stop ends it sooner, and keeps the best run."
	minutes.min_value = 0.1
	minutes.step = 0.1
	minutes.custom_arrow_step = 1.0
	minutes.allow_greater = true
	minutes.suffix = "min"
	minutes.value = _jobs.minutes
	minutes.value_changed.connect(func(value: float) -> void: _jobs.minutes = value)
	_grid.add_child(minutes)


func _add_laying_fields() -> void:
	_count = SpinBox.new()
	_count.min_value = 1
	_count.max_value = MOST_GATES
	_count.value = USUAL_GATE_COUNT
	_count.suffix = "gates"
	_grid.add_child(_count)
	var label := Label.new()
	label.text = "with width"
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_grid.add_child(label)
	_width = SpinBox.new()
	_width.name = &"Width"
	_width.step = 0.1 if _trial is Node3D else 1.0
	_width.allow_greater = true
	_width.tooltip_text = "How wide Lay along path makes the gates. At 0 they take the road's width."
	_width.value_changed.connect(_label_width)
	_label_width(0.0)
	_grid.add_child(_width)


func _label_width(width: float) -> void:
	var unit := "m" if _trial is Node3D else "px"
	_width.suffix = unit if width > 0.0 else "(auto)"


func _add_button(text: String, tip: String, action: Callable, condition: Callable) -> void:
	_grid.add_child(_make_button(text, tip, action, condition))


func _make_button(text: String, tip: String, action: Callable, condition: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tip
	button.clip_text = true
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(_jobs.forget_message)
	button.pressed.connect(action)
	_conditions[button] = condition
	return button


func _uses_nodes() -> bool:
	return not _trial.course_file and not _trial.course_source


func _has_course() -> bool:
	return not _trial.get_course_error()


func _has_node_course() -> bool:
	return _uses_nodes() and _has_course()


func _has_node_route() -> bool:
	return _has_node_course() and _trial.route != null


func _has_file_course() -> bool:
	return _trial.course_file and _has_course()


func _show_message(text: String) -> void:
	_status.text = text
	_status.visible = not text.is_empty()


func _show_job_message() -> void:
	_show_message(_jobs.message_for(_trial))


func _add_dialog(dialog: AcceptDialog) -> void:
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)


func _until_physics_answers() -> void:
	if not _Scenery.can_be_asked(_trial):
		await get_tree().physics_frame


func _add_gate() -> void:
	await _until_physics_answers()
	var result := _editor.add_gate()
	_show_message(result.message)
	if result.ok:
		EditorInterface.edit_node.call_deferred(result.gates[0])


func _snap() -> void:
	await _until_physics_answers()
	_show_message(_editor.snap_to_ground(_chosen_gates()).message)


func _face() -> void:
	_show_message(_editor.face_along_route(_chosen_gates()).message)


## An empty list stands for every gate.
func _chosen_gates() -> Array:
	return [] if _selected == _trial else [_selected]


func _check() -> void:
	await _until_physics_answers()
	var result := _editor.check()
	_checked.emit(_trial, result.faults)
	_show_message(result.message)


func _pick_path() -> void:
	var path_class := &"Path3D" if _trial is Node3D else &"Path2D"
	EditorInterface.popup_node_selector(_lay_along, [path_class], _trial.route)


func _lay_along(node_path: NodePath) -> void:
	if node_path.is_empty():
		return
	await _until_physics_answers()
	var path := EditorInterface.get_edited_scene_root().get_node(node_path)
	var result := _editor.lay_along_path_with_width(path, int(_count.value), _width.value)
	_show_message(result.message)


func _pick_file() -> void:
	var dialog := EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
	dialog.add_filter("*.toml", "Course file")
	dialog.file_selected.connect(_to_file.bind(dialog))
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	if _editor.get_original_path():
		dialog.current_path = _editor.get_original_path()
	else:
		dialog.current_file = "course.toml"
	dialog.popup_file_dialog()


func _to_file(path: String, dialog: EditorFileDialog) -> void:
	dialog.queue_free()
	_show_message(_editor.convert_to_file(path).message)


func _to_nodes() -> void:
	var result := _editor.convert_to_nodes()
	_show_message(result.message)
	if result.ok or not result.conversion_changes_fingerprint:
		return
	var dialog := ConfirmationDialog.new()
	dialog.title = "Convert to gate nodes"
	dialog.dialog_text = result.message
	dialog.ok_button_text = "Convert anyway"
	dialog.confirmed.connect(_to_nodes_anyway)
	_add_dialog(dialog)
	dialog.popup_centered()


func _to_nodes_anyway() -> void:
	_show_message(_editor.convert_to_nodes(true).message)
