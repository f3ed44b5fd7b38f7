@tool
extends EditorPlugin
## Presses "Check course" on levels of CSG, grid maps and tiles, and then quits the editor.
##
## The editor never steps physics, and this project runs physics on its own thread.

var _passed := 0
var _failed := 0


func _ready() -> void:
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 1000)
	await _ticks()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _ticks()
	for scene: String in ["res://level_3d.tscn", "res://level_2d.tscn"]:
		EditorInterface.open_scene_from_path(scene)
		await _test_level(EditorInterface.get_edited_scene_root())
	print("%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(1 if _failed else 0)


func _test_level(level: Node) -> void:
	var trial := level.get_node(^"Trial")
	EditorInterface.edit_node(trial)
	var message := await _check()
	_expect(message, message.begins_with("No faults"))

	if level is Node3D:
		level.get_node(^"Map").set_cell_item(Vector3i(10, 0, 0), 0)
	else:
		level.get_node(^"Map").set_cell(Vector2i(10, -1), 0, Vector2i.ZERO)
	message = await _check()
	_expect(message, message.begins_with("Gate 1 has Map in the straight way"))

	var drawing := get_tree().root.find_child("TimeTrialDrawing", true, false)
	var picture: Object = drawing.picture_of(trial)
	drawing.redraw_what_changed()
	_expect("the fault stays marked", picture.faults.size() == 1)
	var gate := trial.get_child(1)
	gate.position.x *= 2.0
	drawing.redraw_what_changed()
	_expect("a change clears the mark", picture.faults.is_empty())
	_expect("the leg follows the gate", picture.legs[1].is_equal_approx(gate.position))
	_expect("the gate's node finds its place", picture.place_of(gate) == 1)


## Presses the button, and returns its message.
func _check() -> String:
	await _ticks()
	var inspector := EditorInterface.get_inspector()
	for button: Button in inspector.find_children("*", "Button", true, false):
		if button.text == "Check course":
			button.pressed.emit()
	await _ticks()
	return inspector.find_child("Status", true, false).text


func _expect(what: String, holds: bool) -> void:
	if holds:
		_passed += 1
	else:
		_failed += 1
		print("FAILED: ", what)


## It ends outside a physics tick, as a click does.
func _ticks() -> void:
	for tick in 3:
		await get_tree().physics_frame
		await get_tree().process_frame
