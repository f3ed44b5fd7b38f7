extends RefCounted
## Gives each node of a level a key that is the same from one load to the next.
##
## A key is the node's path when it was first seen. Godot numbers unnamed nodes across the whole
## game, so those are counted by class under their parent instead. Internal nodes have no key.

const ROOT := "."

var _keys: Dictionary[int, String] = {}
var _ids: Dictionary[String, int] = {}
var _unnamed_counts: Dictionary[String, int] = {}
var _scripts: Dictionary[Script, bool] = {}
var _root_id: int


static func is_unnamed(node: Node) -> bool:
	return node.name.is_empty() or node.name.begins_with("@")


## Whether [param key] is [param top] or lies under it.
static func is_within(key: String, top: String) -> bool:
	return key == top or key.begins_with(top + "/")


func _init(root: Node, key := ROOT) -> void:
	_root_id = root.get_instance_id()
	add_tree(root, key)


## The node's key, or an empty string.
func key_of(object: Object) -> String:
	return _keys.get(object.get_instance_id(), "")


## The node with that key, or null.
func node_at(key: String) -> Node:
	return instance_from_id(_ids.get(key, 0))


## The nodes that still exist, parents first.
func nodes() -> Array[Node]:
	var found: Array[Node] = []
	for id: int in _ids.values():
		if is_instance_id_valid(id):
			found.append(instance_from_id(id))
	return found


## Whether the object is a node of the level, with a key or without.
func holds(object: Object) -> bool:
	if object is not Node:
		return false
	var root: Node = instance_from_id(_root_id)
	return object == root or root != null and root.is_ancestor_of(object)


## Whether a node of the level has that script, or one that extends it.
func has_script(script: Script) -> bool:
	return _scripts.has(script)


func script_paths() -> PackedStringArray:
	var paths := PackedStringArray()
	for script in _scripts:
		paths.append(script.resource_path)
	return paths


## Gives keys to the nodes that have appeared since it last looked.
func update() -> void:
	for node in nodes():
		if node.get_child_count() > 0 and holds(node):
			add_children(node)


func add_children(parent: Node) -> void:
	var parent_key := key_of(parent)
	for child in parent.get_children():
		if not _keys.has(child.get_instance_id()):
			add_tree(child, _new_key(parent_key, child))


func add_tree(node: Node, key: String) -> void:
	_keys[node.get_instance_id()] = key
	_ids[key] = node.get_instance_id()
	var script: Script = node.get_script()
	while script and not _scripts.has(script):
		_scripts[script] = true
		script = script.get_base_script()
	add_children(node)


func _new_key(parent_key: String, child: Node) -> String:
	if not is_unnamed(child):
		return "%s/%s" % [parent_key, child.name]
	var stem := "%s/@%s@" % [parent_key, child.get_class()]
	var count: int = _unnamed_counts.get(stem, 0)
	while _ids.has(stem + str(count)):
		count += 1
	_unnamed_counts[stem] = count + 1
	return stem + str(count)
