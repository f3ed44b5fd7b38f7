extends SceneTree
## Writes the game's notices to the first path after [code]--[/code], and Godot's own to the second.

const Notices := preload("../core/notices.gd")


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	FileAccess.open(paths[0], FileAccess.WRITE).store_string("\f".join(Notices.sections()))
	FileAccess.open(paths[1], FileAccess.WRITE).store_string(Notices.of_godot())
	quit()
