@tool
extends RefCounted
## Changes to one trial. Each is one step of undo, and returns a line to show.

const Survey := preload("survey.gd")
const SHAPES_3D: Array[StringName] = [&"ring", &"rectangle", &"line", &"sphere"]

var _trial: Node
var _history := EditorInterface.get_editor_undo_redo()


func _init(trial: Node) -> void:
	_trial = trial


## A copy of the last gate, further along; or a first gate just ahead of the racer.
func add_gate() -> String:
	var gates := _gates()
	var gate := _new_gate()
	var stride: Variant = Vector3(0, 0, -20) if _trial is Node3D else Vector2(300, 0)
	if gates:
		gate.position = (
			gates[-1].position
			+ (gates[-1].position - gates[-2].position if gates.size() > 1 else stride)
		)
	elif _trial.racer:
		var nose: Variant = (
			_trial.racer.global_transform
			* (stride * (-0.5 if _trial.racer is VehicleBody3D else 0.5))
		)
		gate.position = _trial.to_local(nose)
	_begin("Add gate")
	_swap_gates([], [gate])
	_history.commit_action()
	EditorInterface.edit_node.call_deferred(gate)
	return ""


## Replaces the gates with [param count] of them along a path. A closed path makes a circuit.
func lay_along(path: Node, count: int) -> String:
	var length: float = path.curve.get_baked_length() if path.curve else 0.0
	if length == 0.0:
		return "%s has no curve yet." % path.name
	var is_closed: bool = (
		path.curve.sample_baked(0.0).distance_to(path.curve.sample_baked(length)) < length * 0.01
	)
	var gates: Array[Node] = []
	for index in count:
		gates.append(_new_gate())
		var point: Variant = path.curve.sample_baked(
			length * index / (count if is_closed else count - 1)
		)
		gates[-1].position = _trial.to_local(path.to_global(point))
	_begin("Lay gates along path")
	_swap_gates(_gates(), gates)
	_change({"circuit": is_closed})
	_history.commit_action()
	return "Laid %d gates along %s." % [count, path.name]


func snap_to_ground(gates: Array) -> String:
	var missed := 0
	_begin("Snap gates to ground")
	for gate: Node in gates:
		var place: Variant = Survey.on_ground(gate, _trial)
		missed += int(place == null)
		if place != null:
			_history.add_do_property(gate, &"position", gate.get_parent().to_local(place))
			_history.add_undo_property(gate, &"position", gate.position)
	_history.commit_action()
	return (
		"%d of the gates have no collider under them." % missed
		if missed
		else "Snapped to the ground."
	)


func set_medals(times: Dictionary) -> String:
	var values := {
		"gold_time": times.gold, "silver_time": times.silver, "bronze_time": times.bronze
	}
	var limit: float = _trial.get_rules().time_limit
	if limit > 0.0 and limit < times.bronze:
		values["time_limit"] = times.bronze
	_begin("Set medal times")
	_change(values)
	_history.commit_action()
	return "Set the medal times."


## Moves the gates and rules into a course file. Undo brings the nodes back and leaves the file.
func to_file(path: String) -> String:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_string(_trial.get_course_text()):
		return "Cannot write %s." % path
	file.close()
	var values := {"course_file": path, "reverse": false}
	for rule: String in _trial.get_rules():
		if rule in _trial:
			values[rule] = ClassDB.class_get_property_default_value(_trial.get_class(), rule)
	return _convert("Convert gates to course file", _gates(), [], values)


func to_nodes() -> String:
	var gates: Array[Node] = []
	for entry: Dictionary in _trial.get_gates():
		var gate := _gate_from(entry)
		if entry.via == 0:
			gates.append(gate)
		else:
			gate.transform = gates[-1].transform.affine_inverse() * gate.transform
			gates[-1].add_child(gate, true)
	var values: Dictionary = _trial.get_rules()
	if values.has_start and not _trial.start_line:
		var start: Node = ClassDB.instantiate(&"Marker3D" if _trial is Node3D else &"Marker2D")
		start.name = &"StartLine"
		start.transform = _trial.global_transform.affine_inverse() * _trial.get_start_transform()
		gates.append(start)
		values["start_line"] = start
	values.erase("has_start")
	values.merge({"course_file": "", "reverse": false})
	return _convert("Convert course file to gates", [], gates, values)


func _convert(action: String, old: Array[Node], new: Array[Node], values: Dictionary) -> String:
	var fingerprint: String = _trial.get_fingerprint()
	_begin(action)
	_swap_gates(old, new)
	_change(values)
	_history.commit_action()
	if _trial.get_fingerprint() == fingerprint:
		return "Converted. The records still hold."
	return "Converted, but the course is not exactly the same, so its records start anew."


func _gate_from(entry: Dictionary) -> Node:
	var gate := _new_gate()
	gate.transform = entry.transform
	gate.label = entry.label
	gate.extension = entry.extension
	gate.face_along_course = entry.faces_along_course
	gate.shape = SHAPES_3D.find(entry.shape) if gate is Node3D else int(entry.shape == &"sphere")
	if gate is Node2D or entry.shape in [&"ring", &"sphere"]:
		gate.radius = snappedf(entry.size.x / 2.0, 0.0001)
	else:
		gate.width = snappedf(entry.size.x, 0.0001)
		gate.height = snappedf(entry.size.y, 0.0001) if is_finite(entry.size.y) else gate.height
	return gate


func _gates() -> Array[Node]:
	return _trial.get_children().filter(
		func(it: Node) -> bool: return it is TimeTrialGate3D or it is TimeTrialGate2D
	)


func _new_gate() -> Node:
	var gate: Node = ClassDB.instantiate(
		&"TimeTrialGate3D" if _trial is Node3D else &"TimeTrialGate2D"
	)
	gate.name = &"Gate0"
	for last: Node in _gates().slice(-1):
		for size: StringName in [&"shape", &"radius", &"width", &"height"]:
			gate.set(size, last.get(size))
	return gate


func _begin(action: String) -> void:
	_history.create_action(action, UndoRedo.MERGE_DISABLE, _trial)


func _change(values: Dictionary) -> void:
	for property: String in values:
		_history.add_do_property(_trial, property, values[property])
		_history.add_undo_property(_trial, property, _trial.get(property))


func _swap_gates(old: Array[Node], new: Array[Node]) -> void:
	for node in old:
		_history.add_do_method(_trial, &"remove_child", node)
	for node in new:
		_history.add_do_method(_trial, &"add_child", node, true)
		_history.add_do_reference(node)
		_history.add_undo_method(_trial, &"remove_child", node)
		for part: Node in [node] + node.get_children():
			_history.add_do_property(part, &"owner", EditorInterface.get_edited_scene_root())
	for node in old:
		_history.add_undo_method(_trial, &"add_child", node, true)
		_history.add_undo_method(_trial, &"move_child", node, node.get_index())
		_history.add_undo_reference(node)
		for part: Node in [node] + node.find_children("*"):
			_history.add_undo_property(part, &"owner", part.owner)
