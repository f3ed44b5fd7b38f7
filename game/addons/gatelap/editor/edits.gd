@tool
extends RefCounted
## Keeps editor scripts working that preload this file. Each method returns a line to show.
##
## @deprecated: Use [TimeTrialCourseEditor] instead.

const Survey := preload("survey.gd")
const SHAPES_3D: Array[StringName] = [&"ring", &"rectangle", &"line", &"sphere"]

var _editor: TimeTrialCourseEditor


func _init(trial: Node) -> void:
	_editor = TimeTrialCourseEditor.new(trial, EditorInterface.get_editor_undo_redo())


func add_gate() -> String:
	var result := _editor.add_gate()
	if not result.ok:
		return result.message
	EditorInterface.edit_node.call_deferred(result.gates[0])
	return ""


func lay_along(path: Node, count: int) -> String:
	return _editor.lay_along_path(path, count).message


func snap_to_ground(gates: Array) -> String:
	# To the course editor an empty list means every gate.
	if gates.is_empty():
		return "Snapped to the ground."
	return _editor.snap_to_ground(gates).message


func set_medals(times: Dictionary) -> String:
	return _editor.set_medals(times.gold, times.silver, times.bronze).message


func to_file(path: String) -> String:
	return _editor.convert_to_file(path).message


func to_nodes() -> String:
	return _editor.convert_to_nodes(true).message
