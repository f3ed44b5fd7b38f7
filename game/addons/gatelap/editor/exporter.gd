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
		if _is_ghost_or_course(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_add_from(folder.path_join(inner))


## Other TOML files may hold things that should not ship.
func _is_ghost_or_course(path: String) -> bool:
	var extension := path.get_extension().to_lower()
	if extension == "toml":
		return _holds_gates(FileAccess.get_file_as_bytes(path))
	return extension == "ghost"


func _holds_gates(bytes: PackedByteArray) -> bool:
	# With only its ASCII letters left, a file in UTF-16 can be searched too.
	var letters := PackedByteArray()
	for byte in bytes:
		if byte > 0 and byte < 128:
			letters.append(byte)
	var gates := RegEx.create_from_string(r"(?im)^\s*(\[\[\s*gates\s*\]\]|gates\s*=)")
	return gates.search(letters.get_string_from_ascii().replace("\r", "\n")) != null
