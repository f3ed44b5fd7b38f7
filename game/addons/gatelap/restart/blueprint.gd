extends RefCounted
## Everything that is needed to make a level again as the game first made it.
##
## A game sets a level up before it adds it to the tree, and in the lines that follow that. The
## blueprint notes both. What happens from the next tick or deferred call on is the level's own
## doing, and will happen again by itself. Only a racer or a trial that comes later is noted too.

const Comparison := preload("comparison.gd")
const Members := preload("members.gd")
const NodeIndex := preload("node_index.gd")
const Outsiders := preload("outsiders.gd")
const Setup := preload("setup.gd")
const Values := preload("values.gd")

## How to make the level's root.
var root: Setup.Addition
## What was done before the level entered the tree.
var before_entry := Setup.new()
## Whether the level had run already when it was first seen.
var is_late: bool

## The nodes that were added straight after the level, and the values that were then set.
var _after_entry: Array[Setup] = []
var _latecomers: Array[Latecomer] = []
## While the first level is watched: the packed values of each node when it became ready.
var _ready_values: Dictionary[String, Dictionary] = {}
var _index: NodeIndex
var _outsiders: Outsiders


## A racer or a trial that the level may or may not add by itself.
class Latecomer:
	var setup: Setup
	## The age of the level, in ticks, by which it has come.
	var age: int
	var is_due := true


func _init(level: Node, index: NodeIndex, outsiders: Outsiders) -> void:
	_index = index
	_outsiders = outsiders
	root = Setup.Addition.new(level, index)
	is_late = index.nodes().any(func(node: Node) -> bool: return node.is_node_ready())
	if is_late:
		return
	var comparison := Comparison.new(index, outsiders)
	comparison.compare(level, root)
	before_entry = comparison.setup
	level.ready.connect(_watch.bind(level.get_tree()), CONNECT_ONE_SHOT)


## Why the level cannot be made again, or an empty string.
func get_problem() -> String:
	if root.scene_path and not ResourceLoader.exists(root.scene_path):
		return "%s no longer exists" % root.scene_path
	if is_late and root.scene_path.is_empty():
		return "its level has no scene file, and was running before restart_mode was set"
	return before_entry.problem


## Call it once the code that added the level has returned.
func stop_watching(tree: SceneTree) -> void:
	if not tree.node_added.is_connected(_on_node_added):
		return
	tree.node_added.disconnect(_on_node_added)
	var adjustments := Setup.new()
	for key in _ready_values:
		if _index.node_at(key):
			_note_adjustments(key, adjustments)
	_after_entry.append(adjustments)
	_ready_values.clear()


## Notes [param node] of the first level, unless its scene file or this blueprint makes it.
func note_latecomer(node: Node, age: int) -> void:
	if not _index or not _index.holds(node):
		return
	_index.update()
	var top := _top_addition(node)
	if not top:
		return
	var comparison := Comparison.new(_index, _outsiders)
	comparison.has_run = true
	comparison.add(top)
	if comparison.setup.problem.is_empty():
		var latecomer := Latecomer.new()
		latecomer.setup = comparison.setup
		# The level gets one more tick, in which to add the node itself.
		latecomer.age = age + 1 if age > 0 else 0
		_latecomers.append(latecomer)


## The first level is going, and nothing more is noted.
func close() -> void:
	_index = null
	_outsiders = null


## Does to a level that has just become ready what the game did to the first.
func apply_after_entry(index: NodeIndex) -> void:
	for latecomer in _latecomers:
		latecomer.is_due = true
	for setup in _after_entry:
		setup.apply(index)
		setup.set_owners(index)


## Adds the latecomers of that age that the level has not added. Returns whether any was due.
func add_latecomers(index: NodeIndex, age: int) -> bool:
	var is_any_due := false
	for latecomer in _latecomers:
		if latecomer.is_due and latecomer.age <= age:
			latecomer.is_due = false
			is_any_due = true
			latecomer.setup.apply(index)
			latecomer.setup.set_owners(index)
	return is_any_due


## Takes back the latecomers that the level has added after all. Returns whether there was one.
func drop_doubles(index: NodeIndex) -> bool:
	var has_dropped := false
	for latecomer in _latecomers:
		if latecomer.setup.drop_doubles(index, true):
			has_dropped = true
	return has_dropped


## The keys of the nodes that the game itself made, and so may point at before they are ready.
func keys_made_by_game() -> PackedStringArray:
	var keys := PackedStringArray([NodeIndex.ROOT])
	for addition in before_entry.additions:
		keys.append(addition.key)
	return keys


func _watch(tree: SceneTree) -> void:
	_index.update()
	for node in _index.nodes():
		_note_ready_values(node)
	tree.node_added.connect(_on_node_added)


func _on_node_added(node: Node) -> void:
	var parent := node.get_parent()
	if _index.key_of(node) or _index.key_of(parent).is_empty():
		return
	_index.add_children(parent)
	if _index.key_of(node).is_empty():
		return
	var comparison := Comparison.new(_index, _outsiders)
	comparison.add(node)
	if comparison.setup.problem.is_empty():
		_after_entry.append(comparison.setup)
		node.ready.connect(_note_ready_tree.bind(node), CONNECT_ONE_SHOT)


func _note_ready_tree(node: Node) -> void:
	_note_ready_values(node)
	for child in node.get_children():
		if _index.key_of(child):
			_note_ready_tree(child)


func _note_ready_values(node: Node) -> void:
	var values: Dictionary[StringName, Variant] = {}
	for property in _adjustable(node):
		values[property] = Values.pack(node.get(property), _index)
	_ready_values[_index.key_of(node)] = values


## Reading every property of every node twice more would slow the load for little.
func _adjustable(node: Node) -> Array[StringName]:
	if node.get_script() or node.owner == null or node is PhysicsBody2D or node is PhysicsBody3D:
		var members := Members.of(node)
		return members.variables + members.properties
	if node is Node3D or node is Node2D:
		return [&"transform", &"visible"]
	return []


func _note_adjustments(key: String, adjustments: Setup) -> void:
	var node := _index.node_at(key)
	for property: StringName in _ready_values[key]:
		var value: Variant = node.get(property)
		var packed: Variant = Values.pack(value, _index)
		if Values.is_lost(packed) or Values.are_equal(packed, _ready_values[key][property]):
			continue
		var change := Setup.Change.new()
		change.key = key
		change.path = [property]
		change.packed = packed
		adjustments.changes.append(change)


## The highest node from [param node] upward that no scene file or setup makes, or null.
func _top_addition(node: Node) -> Node:
	var top: Node = null
	while _index.key_of(node) != NodeIndex.ROOT:
		var key := _index.key_of(node)
		if node.owner == null and key and not _is_noted(key):
			top = node
		node = node.get_parent()
	return top


func _is_noted(key: String) -> bool:
	var setups := _after_entry.duplicate()
	setups.append(before_entry)
	for latecomer in _latecomers:
		setups.append(latecomer.setup)
	for setup: Setup in setups:
		for addition in setup.additions:
			if addition.key == key:
				return true
	return false
