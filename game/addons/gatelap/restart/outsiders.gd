extends RefCounted
## What the scripts outside a level hold, and where they point into it.
##
## It looks at the variables of every other node and of the main loop, and at the arrays,
## dictionaries and scripted objects in them.

const Members := preload("members.gd")
const NodeIndex := preload("node_index.gd")
const Trials := preload("../parts/trials.gd")
const Values := preload("values.gd")
## How many containers and objects deep it looks.
const DEEPEST := 8

var _slots: Array[Slot] = []
var _object_ids: Dictionary[int, bool] = {}
## Only those that are variables themselves, since each has to be compared by identity.
var _containers := []


## One place outside that points at a node of the level.
class Slot:
	var key: String
	## An array or a dictionary, or else null for a variable of the object [member holder_id].
	var container: Variant
	var holder_id: int
	## The variable's name, the place in the array or the dictionary's key.
	var where: Variant
	## The node is the dictionary's key, and [member where] is its value.
	var is_dictionary_key := false
	var old_id: int

	func empty() -> void:
		var old := instance_from_id(old_id)
		if container is Array or is_dictionary_key:
			container.erase(old)

	func fill(node: Node) -> void:
		if container is Array:
			_fill_array(node)
		elif is_dictionary_key:
			container.get_or_add(node, where)
		elif container is Dictionary:
			if _is_stale(container.get(where)):
				container[where] = node
		elif is_instance_id_valid(holder_id):
			var holder := instance_from_id(holder_id)
			if _is_stale(holder.get(where)):
				holder.set(where, node)

	func _fill_array(node: Node) -> void:
		# The new node may have put itself there.
		if not container.has(node):
			container.insert(mini(where, container.size()), node)

	func _is_stale(value: Variant) -> bool:
		if is_instance_valid(value):
			return value.get_instance_id() == old_id
		return typeof(value) == TYPE_OBJECT or value == null


func _init(tree: SceneTree, index: NodeIndex) -> void:
	_scan_object(tree, index, 0)
	_scan_tree(tree.root, index)


## Whether a script outside the level holds that very object or container.
func holds(value: Variant) -> bool:
	if Values.is_container(value):
		return _containers.any(func(known: Variant) -> bool: return is_same(known, value))
	return is_instance_valid(value) and _object_ids.has(value.get_instance_id())


## Forgets the places that point at any node but those with these keys.
func keep_only(keys: PackedStringArray) -> void:
	_slots = _slots.filter(func(slot: Slot) -> bool: return slot.key in keys)


## Takes the old nodes out of arrays, where they could not be told apart once they are freed.
func let_go() -> void:
	for slot in _slots:
		slot.empty()


## Points the variables for these keys at a level that is not in the tree yet.
func repoint_early(index: NodeIndex, keys: PackedStringArray) -> void:
	for slot in _slots:
		var node := index.node_at(slot.key)
		if node and slot.container == null and slot.key in keys:
			slot.fill(node)


## Points each place at the new node, once there is one, unless the game has done so itself.
func repoint(index: NodeIndex) -> void:
	var waiting: Array[Slot] = []
	for slot in _slots:
		var node := index.node_at(slot.key)
		if node:
			slot.fill(node)
		else:
			waiting.append(slot)
	_slots = waiting


## A node that the game has moved to another place in the tree is not freed with its level.
func _is_replaced(object: Object, index: NodeIndex) -> bool:
	if not index.key_of(object):
		return false
	return index.holds(object) or not object.is_inside_tree()


func _scan_tree(node: Node, index: NodeIndex) -> void:
	if _is_replaced(node, index):
		return
	_scan_object(node, index, 0)
	for child in node.get_children():
		_scan_tree(child, index)


func _scan_object(object: Object, index: NodeIndex, depth: int) -> void:
	var names: Array[StringName] = []
	if object.get_script():
		names.append_array(Members.of(object).variables)
	if Trials.is_trial(object):
		names.append_array(Members.settings_of(object))
	for name in names:
		var value: Variant = object.get(name)
		if Values.is_container(value):
			_containers.append(value)
		var slot := _scan_value(value, index, depth)
		if slot:
			slot.holder_id = object.get_instance_id()
			slot.where = name


## Returns a slot for the caller to complete if the value is a node of the level, or else null.
func _scan_value(value: Variant, index: NodeIndex, depth: int) -> Slot:
	if depth > DEEPEST:
		return null
	if Values.is_container(value):
		_scan_container(value, index, depth + 1)
	if not is_instance_valid(value):
		return null
	var id: int = value.get_instance_id()
	if _is_replaced(value, index):
		var slot := Slot.new()
		slot.key = index.key_of(value)
		slot.old_id = id
		_slots.append(slot)
		return slot
	if not _object_ids.has(id) and not index.holds(value):
		_object_ids[id] = true
		if value is not Node and value is not MainLoop:
			_scan_object(value, index, depth + 1)
	return null


func _scan_container(container: Variant, index: NodeIndex, depth: int) -> void:
	if container.is_read_only():
		return
	if container is Array:
		_scan_array(container, index, depth)
		return
	for key: Variant in container:
		var as_value := _scan_value(container[key], index, depth)
		if as_value:
			as_value.container = container
			as_value.where = key
		var as_key := _scan_value(key, index, depth)
		if as_key:
			as_key.container = container
			as_key.where = container[key]
			as_key.is_dictionary_key = true


func _scan_array(array: Array, index: NodeIndex, depth: int) -> void:
	if array.get_typed_builtin() not in [TYPE_NIL, TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]:
		return
	for place in array.size():
		var slot := _scan_value(array[place], index, depth)
		if slot:
			slot.container = array
			slot.where = place
