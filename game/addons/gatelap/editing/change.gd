@tool
extends RefCounted
## One edit of a trial, which can be applied and reverted.
##
## Describe the edit first and commit it afterwards. Nothing changes while it is being described.


## A property or a piece of metadata, and the value to give it.
class Assignment:
	var target: Object
	var name: StringName
	var value: Variant
	var is_metadata := false

	func _init(of: Object, property: StringName, new_value: Variant) -> void:
		target = of
		name = property
		value = new_value

	func make() -> void:
		if not is_instance_valid(target):
			return
		if is_metadata:
			target.set_meta(name, value)
		else:
			target.set(name, value)


var _trial: Node
var _added: Array[Node] = []
## The children to remove, by the index that each has before the edit.
var _removed: Dictionary[int, Node] = {}
## Where the gates that are placed will rest, in the trial's space.
var _placed: Dictionary[Node, Variant] = {}
var _new_values: Array[Assignment] = []
var _old_values: Array[Assignment] = []


## The editor's class is named in a string, since an exported game does not have it.
static func can_record_in(history: Variant) -> bool:
	if typeof(history) == TYPE_NIL:
		return true
	if not is_instance_valid(history):
		return false
	return history is UndoRedo or history.is_class("EditorUndoRedoManager")


func _init(trial: Node) -> void:
	_trial = trial


## Adds a new node as the trial's last child. It is saved with the scene, and so are its children.
func add_node(node: Node) -> void:
	_added.append(node)
	for part in _with_descendants(node):
		_new_values.append(Assignment.new(part, &"owner", _scene_root()))


## Removes a child of the trial.
func remove_node(node: Node) -> void:
	_removed[node.get_index()] = node
	# A node forgets its owner when it leaves the scene.
	for part in _with_descendants(node):
		_old_values.append(Assignment.new(part, &"owner", part.owner))


## Makes a gate or an alternative rest at [param pose], in the trial's space. Place a gate before
## its alternatives.
func place_gate(gate: Node, pose: Variant) -> void:
	_placed[gate] = pose
	var parent := gate.get_parent()
	if parent != _trial:
		pose = _placed.get(parent, parent.rest_transform).affine_inverse() * pose
	set_property(gate, &"rest_transform", pose)
	# A 2D node is saved as these, and working them out from a transform would round them.
	if gate is Node2D and gate.transform == gate.rest_transform:
		for property: StringName in [&"rotation", &"scale", &"skew"]:
			_old_values.append(Assignment.new(gate, property, gate.get(property)))


func set_property(target: Object, property: StringName, value: Variant) -> void:
	_new_values.append(Assignment.new(target, property, value))
	_old_values.append(Assignment.new(target, property, target.get(property)))


## Sets properties of the trial, by their names.
func set_properties(values: Dictionary) -> void:
	for property: StringName in values:
		set_property(_trial, property, values[property])


## Sets metadata of the trial. A null value removes it.
func set_metadata(key: StringName, value: Variant) -> void:
	var old_value: Variant = _trial.get_meta(key) if _trial.has_meta(key) else null
	_new_values.append(Assignment.new(_trial, key, value))
	_new_values[-1].is_metadata = true
	_old_values.append(Assignment.new(_trial, key, old_value))
	_old_values[-1].is_metadata = true


## Calls [param question] while the edit is applied, reverts the edit, and returns the answer.
func preview(question: Callable) -> Variant:
	apply()
	var answer: Variant = question.call()
	revert()
	return answer


## Frees the new nodes of an edit that will not be committed.
func discard() -> void:
	for node in _added:
		node.free()


## Applies the edit, as one action of [param history] unless that is null.
func commit(action: String, history: Object) -> void:
	if not history:
		apply()
		for node: Node in _removed.values():
			node.queue_free()
		return
	if history is UndoRedo:
		history.create_action(action)
		history.add_do_method(apply)
		history.add_undo_method(revert)
	else:
		history.create_action(action, UndoRedo.MERGE_DISABLE, _trial)
		history.add_do_method(self, &"apply")
		history.add_undo_method(self, &"revert")
	# The history frees these once no undo or redo can bring them back.
	for node in _added:
		history.add_do_reference(node)
	for node: Node in _removed.values():
		history.add_undo_reference(node)
	history.commit_action()


func apply() -> void:
	if not is_instance_valid(_trial):
		return
	for node: Variant in _removed.values():
		_detach(node)
	for node: Variant in _added:
		if is_instance_valid(node):
			_trial.add_child(node, true)
	for assignment in _new_values:
		assignment.make()


func revert() -> void:
	if not is_instance_valid(_trial):
		return
	for node: Variant in _added:
		_detach(node)
	var indices := _removed.keys()
	indices.sort()
	for index: int in indices:
		if is_instance_valid(_removed[index]):
			_trial.add_child(_removed[index], true)
			_trial.move_child(_removed[index], mini(index, _trial.get_child_count() - 1))
	for assignment in _old_values:
		assignment.make()


## A game may have freed the node since the edit was made.
func _detach(node: Variant) -> void:
	if is_instance_valid(node) and node.get_parent() == _trial:
		_trial.remove_child(node)


func _scene_root() -> Node:
	var edited_scene := _trial.get_tree().edited_scene_root
	if edited_scene and edited_scene.is_ancestor_of(_trial):
		return edited_scene
	return _trial.owner if _trial.owner else _trial


func _with_descendants(node: Node) -> Array[Node]:
	var nodes: Array[Node] = [node]
	for child in node.get_children():
		nodes.append_array(_with_descendants(child))
	return nodes
