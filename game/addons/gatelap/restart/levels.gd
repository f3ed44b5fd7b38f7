extends RefCounted
## Finds the node that a restart has to make again.

const Worlds := preload("worlds.gd")


## The trial's level, or null if no scene file holds it or its racer.
static func find(trial: Node) -> Node:
	if not trial.level.is_empty():
		return _named_by(trial)
	var racer := _expected_racer(trial)
	var level := _outermost_scene(trial, racer)
	if level:
		return _nearest_scene(trial, racer, level)
	# The trial stays, as one in an autoload does, and its racer's level is reloaded.
	if racer and racer.is_inside_tree():
		return _outermost_scene(racer.get_parent(), racer)
	return null


## Why [method find] found nothing.
static func explain_lack(trial: Node) -> String:
	if trial.level.is_empty():
		return "neither it nor its racer is part of a scene file"
	return "its level property does not name a node below the root of the tree"


static func _named_by(trial: Node) -> Node:
	var level := trial.get_node_or_null(trial.level)
	if level and level.is_inside_tree() and level.get_parent():
		return level
	return null


## Goes up through scenes that are saved in one another. It stops at one that was added at run
## time, since whatever added that, such as a menu, is no part of the level.
static func _outermost_scene(from: Node, racer: Node) -> Node:
	var node := from
	var found: Node = null
	while node and not _is_autoload(node):
		if _has_scene_file(node) and not _is_saved_in_scene(node):
			if not found or found == from:
				found = node
			# A scene of gates alone has been added to its level.
			if _holds_anything_solid(node) or racer and node.is_ancestor_of(racer):
				return node
		node = node.get_parent()
	return null if found == from else found


static func _nearest_scene(trial: Node, racer: Node, outermost: Node) -> Node:
	if not racer or not outermost.is_ancestor_of(racer):
		return outermost
	var node := trial
	while node != outermost:
		if _has_scene_file(node) and node.is_ancestor_of(racer) and _is_saved_with(racer, node):
			return node
		node = node.get_parent()
	return outermost


## Whether the racer is not one that a scene further out has put into [param scene].
static func _is_saved_with(racer: Node, scene: Node) -> bool:
	var node := racer
	while node != scene:
		if node.owner and node.owner.is_ancestor_of(scene):
			return false
		node = node.get_parent()
	return true


static func _expected_racer(trial: Node) -> Node:
	if trial.racer:
		return trial.racer
	if trial.racer_path.is_empty():
		return null
	return trial.get_node_or_null(trial.racer_path)


static func _has_scene_file(node: Node) -> bool:
	return not node.scene_file_path.is_empty() and ResourceLoader.exists(node.scene_file_path)


static func _is_saved_in_scene(node: Node) -> bool:
	return node.owner != null and _has_scene_file(node.owner) and not _is_autoload(node.owner)


static func _is_autoload(node: Node) -> bool:
	var is_top := node.get_parent() == node.get_tree().root
	return is_top and ProjectSettings.has_setting("autoload/" + node.name)


static func _holds_anything_solid(node: Node) -> bool:
	return Worlds.is_solid(node) or node.get_children().any(_holds_anything_solid)
