@tool
extends EditorExportPlugin
## Puts course files and ghosts into exports, which would silently leave them out.


func _get_name() -> String:
	return "Gatelap"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_add_from("res://")


func _add_from(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		var kind := file.get_extension().to_lower()
		if kind == "ghost" or kind == "toml" and _holds_gates(FileAccess.get_file_as_bytes(path)):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_add_from(folder.path_join(inner))


## Other TOML files may hold things that should not ship. Dropping the zeros lets UTF-16 be
## searched too.
func _holds_gates(bytes: PackedByteArray) -> bool:
	var letters := PackedByteArray(
		Array(bytes).filter(func(byte: int) -> bool: return byte > 0 and byte < 128)
	)
	var gates := RegEx.create_from_string(r"(?im)^\s*(\[\[\s*gates\s*\]\]|gates\s*=)")
	return gates.search(letters.get_string_from_ascii().replace("\r", "\n")) != null
