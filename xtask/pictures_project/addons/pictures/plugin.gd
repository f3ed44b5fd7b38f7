@tool
extends EditorPlugin
## Follows the tutorial in the editor, takes its pictures, and saves the level.

const Album := preload("album.gd")

const LEVEL := "res://level.tscn"
const EYE := Vector3(-3, 15, 20)
const MIDDLE_OF_TRACK := Vector3(9, 0, 1)


func _ready() -> void:
	# The import starts the editor too.
	if DisplayServer.get_name() == "headless":
		return
	await _wait(4.0)
	EditorInterface.open_scene_from_path(LEVEL)
	await _wait(1.0)
	var level := EditorInterface.get_edited_scene_root()
	level.get_node(^"Trees").set_display_folded(true)
	var trial := TimeTrial3D.new()
	level.add_child(trial, true)
	trial.owner = level
	await _show(trial)
	await Album.save(get_viewport(), "tutorial-button")

	for button: Button in EditorInterface.get_inspector().find_children("*", "Button", true, false):
		if button.text == "Record a course":
			button.pressed.emit()
	await _wait(1.0)
	while EditorInterface.is_playing_scene():
		await _wait(0.5)
	await _wait(2.0)
	await _show(trial)
	await Album.save(get_viewport(), "tutorial-editor")
	EditorInterface.save_scene_as(LEVEL, false)
	get_tree().quit()


func _show(trial: Node) -> void:
	hide_bottom_panel()
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.get_selection().clear()
	EditorInterface.edit_node(trial)
	await _wait(2.0)
	var camera := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(EYE, MIDDLE_OF_TRACK)
	await _wait(1.0)
	# An idle editor draws nothing.
	OS.low_processor_usage_mode = false


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
