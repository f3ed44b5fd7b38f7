extends "editing.gd"
## A trial whose course is converted between a file and nodes.

const PATH := "user://conversions/course.toml"
const COPY := "user://conversions/copy.toml"


func tear_down() -> void:
	DirAccess.remove_absolute(PATH)
	DirAccess.remove_absolute(COPY)
	await super()


func _use_file(text: String) -> void:
	trial.course_file = write_file(PATH, text)
	equal(trial.get_course_error(), "")


func _text_of(path: String) -> String:
	return FileAccess.get_file_as_bytes(path).get_string_from_utf8()


func _convert(conversion: Callable) -> void:
	var fingerprint: String = trial.get_fingerprint()
	var result := undone_and_redone(conversion)
	equal([trial.get_fingerprint(), result.conversion_changes_fingerprint], [fingerprint, false])


## Converts to nodes and back, and checks that neither the file nor the scene has changed.
func _there_and_back() -> void:
	var bytes := FileAccess.get_file_as_bytes(PATH)
	var scene := snapshot()
	_convert(editor.convert_to_nodes)
	equal(trial.course_file, "")
	_convert(editor.convert_to_file.bind(PATH))
	equal(FileAccess.get_file_as_bytes(PATH), bytes)
	equal(snapshot(), scene)
