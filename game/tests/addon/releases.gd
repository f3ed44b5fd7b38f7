extends RefCounted
## Finds the files that each release left behind. They lie outside the Godot project.


static func folder_of(version: String) -> String:
	return _top().path_join(version)


static func folders() -> PackedStringArray:
	return PackedStringArray(Array(DirAccess.get_directories_at(_top())).map(folder_of))


static func _top() -> String:
	return ProjectSettings.globalize_path("res://").path_join("../releases").simplify_path()
