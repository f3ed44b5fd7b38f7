@tool
extends EditorPlugin
## Does nothing unless the editor was started with [code]-- --pictures FOLDER[/code].


func _ready() -> void:
	if "--pictures" not in OS.get_cmdline_user_args():
		return
	await get_tree().create_timer(6.0).timeout
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root().get_node(^"TimeTrial3D"))
	await get_tree().create_timer(2.0).timeout
	EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(
		Vector3(16, 30, 30), Vector3(-24, 0, 0)
	)
	await get_tree().create_timer(1.0).timeout
	var path := OS.get_cmdline_user_args()[-1].path_join("tutorial-editor.webp")
	get_viewport().get_texture().get_image().save_webp(path, true, 0.9)
	get_tree().quit()
