extends RefCounted
## What a game has done to a level beyond its scene file, in a form that can be done again.

const NodeIndex := preload("node_index.gd")
const Values := preload("values.gd")
const Trials := preload("../parts/trials.gd")

var additions: Array[Addition] = []
var removals := PackedStringArray()
var changes: Array[Change] = []
var groups: Dictionary[String, Array] = {}
## Why it cannot be done again, or an empty string.
var problem := ""

## The additions that were last made, while the level may still turn out to make them itself.
var _copies: Array[Copy] = []


## How to make one node again, and where it goes.
class Addition:
	var key: String
	var parent_key: String
	## It is empty for an unnamed node.
	var name: StringName
	var place: int
	var scene_path: String
	var type: StringName
	var own_script: Script
	var packed_owner: Variant
	## The level has been seen to add this node by itself.
	var is_made_by_level := false

	func _init(node: Node, index: NodeIndex) -> void:
		key = index.key_of(node)
		parent_key = index.key_of(node.get_parent())
		name = &"" if NodeIndex.is_unnamed(node) else node.name
		place = node.get_index()
		if ResourceLoader.exists(node.scene_file_path):
			scene_path = node.scene_file_path
		type = node.get_class()
		own_script = node.get_script()
		packed_owner = Values.pack(node.owner, index)

	## Why it cannot be made, or an empty string.
	func get_problem() -> String:
		if scene_path or not own_script:
			return ""
		for method in own_script.get_script_method_list():
			if method.name == "_init":
				var can_build: bool = method.args.size() == method.default_args.size()
				return "" if can_build else "the _init() of the node %s takes arguments" % key
		return ""

	func build() -> Node:
		var node: Node
		if scene_path:
			node = load(scene_path).instantiate()
		else:
			node = ClassDB.instantiate(type)
		if node.get_script() != own_script:
			node.set_script(own_script)
		if name:
			node.name = name
		return node

	func describes(node: Node) -> bool:
		var is_same_scene := node.scene_file_path == scene_path
		return is_same_scene and node.get_class() == type and node.get_script() == own_script


## One value. Its path leads from a node, through objects that the node holds, to a property.
class Change:
	var key: String
	var path: Array[StringName]
	var packed: Variant
	## The value is a container that the game shares with the level, so it is not copied.
	var is_shared := false
	var is_variable := false

	func apply(index: NodeIndex) -> void:
		var holder: Variant = index.node_at(key)
		for property: StringName in path.slice(0, -1):
			if is_instance_valid(holder):
				holder = holder.get(property)
		if not is_instance_valid(holder):
			return
		if not is_shared:
			Values.assign(holder, path[-1], Values.unpack(packed, index))
		elif not is_same(holder.get(path[-1]), packed):
			holder.set(path[-1], packed)


class Copy:
	var addition: Addition
	var id: int
	## The children that its parent had when it was added.
	var sibling_ids: Dictionary[int, bool] = {}


## Does it all. A node that is there already is left as it is. Each new node is complete before
## it enters the tree.
func apply(index: NodeIndex) -> void:
	_copies.clear()
	var skipped := PackedStringArray()
	var waiting: Array[Addition] = []
	for addition in additions:
		var parent := index.node_at(addition.parent_key)
		if parent:
			index.add_children(parent)
		var is_needed := parent and not index.node_at(addition.key)
		if not is_needed or addition.is_made_by_level or _is_under(addition.key, skipped):
			skipped.append(addition.key)
			continue
		index.add_tree(addition.build(), addition.key)
		if parent.is_inside_tree():
			waiting.append(addition)
		else:
			_attach(addition, index)
	_alter(index, skipped)
	for addition in waiting:
		_attach(addition, index)
	for copy in _copies:
		_note_siblings(copy, index)


## Sets the script variables again, which undoes what an _enter_tree() has done to them twice.
func correct_variables(index: NodeIndex) -> void:
	for change in changes:
		if change.is_variable:
			change.apply(index)


## An owner has to be an ancestor, so one outside the level can be set only in the tree.
func set_owners(index: NodeIndex) -> void:
	for addition in additions:
		var node := index.node_at(addition.key)
		var owner: Variant = Values.unpack(addition.packed_owner, index)
		if node and owner is Node and owner.is_ancestor_of(node) and not node.owner:
			node.owner = owner


## The parents of the nodes that were last added.
func parents_of_copies(index: NodeIndex) -> Array[Node]:
	var parents: Array[Node] = []
	for copy in _copies:
		var parent := index.node_at(copy.addition.parent_key)
		if parent not in parents:
			parents.append(parent)
	return parents


## Takes back each added node that the level has since made for itself, and returns whether there
## was one. Nodes in the tree are looked at only if [param is_running], and then only those that
## cannot be mistaken for another.
func drop_doubles(index: NodeIndex, is_running: bool) -> bool:
	for place in range(_copies.size() - 1, -1, -1):
		var copy := _copies[place]
		var node: Node = instance_from_id(copy.id)
		if not node or node.is_inside_tree() != is_running:
			continue
		if is_running and not _is_distinctive(node):
			continue
		var double := _double_of(copy, node)
		if double:
			_copies.remove_at(place)
			_replace(node, double, copy.addition, index)
			return true
	return false


func _alter(index: NodeIndex, skipped: PackedStringArray) -> void:
	for key in removals:
		var node := index.node_at(key)
		if node and not _is_under(key, skipped):
			node.free()
	for change in changes:
		if not _is_under(change.key, skipped):
			change.apply(index)
	for key in groups:
		var node := index.node_at(key)
		if node and not _is_under(key, skipped):
			for group: StringName in groups[key]:
				node.add_to_group(group)


func _attach(addition: Addition, index: NodeIndex) -> void:
	var node := index.node_at(addition.key)
	var parent := index.node_at(addition.parent_key)
	parent.add_child(node)
	parent.move_child(node, mini(addition.place, parent.get_child_count() - 1))
	var copy := Copy.new()
	copy.addition = addition
	copy.id = node.get_instance_id()
	_copies.append(copy)


func _note_siblings(copy: Copy, index: NodeIndex) -> void:
	var parent := index.node_at(copy.addition.parent_key)
	for other in _copies:
		if other.sibling_ids and other.addition.parent_key == copy.addition.parent_key:
			copy.sibling_ids = other.sibling_ids
			return
	for child in parent.get_children():
		copy.sibling_ids[child.get_instance_id()] = true


func _double_of(copy: Copy, node: Node) -> Node:
	var parent := node.get_parent()
	# A new child is the last, so the search ends at the first that is known.
	for place in range(parent.get_child_count() - 1, -1, -1):
		var child := parent.get_child(place)
		if copy.sibling_ids.has(child.get_instance_id()):
			return null
		var is_other_course: bool = child.get(&"course_id") != node.get(&"course_id")
		if copy.addition.describes(child) and not is_other_course:
			copy.sibling_ids[child.get_instance_id()] = true
			return child
	return null


func _replace(node: Node, double: Node, addition: Addition, index: NodeIndex) -> void:
	addition.is_made_by_level = true
	node.free()
	if addition.name:
		double.name = addition.name
	index.add_tree(double, addition.key)


func _is_distinctive(node: Node) -> bool:
	return Trials.is_trial(node) or node.get_script() or not node.scene_file_path.is_empty()


func _is_under(key: String, tops: PackedStringArray) -> bool:
	for top in tops:
		if NodeIndex.is_within(key, top):
			return true
	return false
