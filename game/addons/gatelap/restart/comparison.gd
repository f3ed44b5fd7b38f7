extends RefCounted
## Finds how nodes differ from a new instance of their scene, and writes that down as a setup.

const Members := preload("members.gd")
const NodeIndex := preload("node_index.gd")
const Outsiders := preload("outsiders.gd")
const Setup := preload("setup.gd")
const Trials := preload("../parts/trials.gd")
const Values := preload("values.gd")
## How many objects deep the variables of a node's own objects are compared.
const DEEPEST_OBJECT := 3

var setup := Setup.new()
## The nodes have run already, so most of their variables are their own doing. Only what a game
## would set is then noted.
var has_run := false

var _index: NodeIndex
var _outsiders: Outsiders


func _init(index: NodeIndex, outsiders: Outsiders) -> void:
	_index = index
	_outsiders = outsiders


## Notes a node that the scene file lacks, with everything under it.
func add(node: Node) -> void:
	var addition := Setup.Addition.new(node, _index)
	setup.additions.append(addition)
	compare(node, addition)


## Notes how [param node] differs from what [param recipe] builds.
func compare(node: Node, recipe: Setup.Addition) -> void:
	if recipe.get_problem():
		setup.problem = recipe.get_problem()
		return
	var model := recipe.build()
	var model_index := NodeIndex.new(model, recipe.key)
	_compare_trees(node, model_index, recipe.scene_path.is_empty())
	for other in model_index.nodes():
		var key := model_index.key_of(other)
		if not has_run and not _index.node_at(key):
			setup.removals.append(key)
		_free_strays(other, _index.node_at(key), model)
	model.free()


func _compare_trees(node: Node, model_index: NodeIndex, is_built_in_code: bool) -> void:
	var key := _index.key_of(node)
	var model := model_index.node_at(key)
	var is_top := model.get_parent() == null
	if node.get_script() != model.get_script():
		_note(key, [&"script"], node.get_script())
	for property in _names_to_compare(node, is_built_in_code, is_top):
		var value: Variant = node.get(property)
		var usual: Variant = model.get(property)
		if not is_same(value, usual):
			_compare_values(key, [property], value, usual, model_index)
	if not has_run or is_built_in_code or is_top:
		_compare_groups(node, model)
	for child in node.get_children():
		if model_index.node_at(_index.key_of(child)):
			_compare_trees(child, model_index, false)
		elif not has_run or is_built_in_code or Trials.is_trial(node):
			add(child)


func _names_to_compare(node: Node, is_built_in_code: bool, is_top: bool) -> Array[StringName]:
	var members := Members.of(node)
	# Variables come first, since their setters may change properties.
	var names: Array[StringName] = []
	for variable in members.variables:
		if not has_run or variable in members.exported or _refers_to_node(node, variable):
			names.append(variable)
	if Trials.is_trial(node):
		names.append_array(Members.settings_of(node))
	if not has_run or is_built_in_code or is_top:
		names.append_array(members.properties)
		names.append_array(Members.extras_of(node, is_built_in_code))
	return names


func _refers_to_node(node: Node, variable: StringName) -> bool:
	var value: Variant = node.get(variable)
	return is_instance_valid(value) and value is Node


func _compare_values(
	key: String, path: Array[StringName], value: Variant, usual: Variant, model_index: NodeIndex
) -> void:
	if _outsiders.holds(value):
		_note(key, path, value).is_shared = Values.is_container(value)
	elif _are_counterparts(value, usual):
		if value is not Node and path.size() <= DEEPEST_OBJECT:
			_compare_objects(key, path, value, usual, model_index)
	elif not _holds_counterparts(value, usual):
		var packed: Variant = Values.pack(value, _index)
		var is_usual := Values.are_equal(packed, Values.pack(usual, model_index))
		if not is_usual and not Values.is_lost(packed):
			_note(key, path, packed)


func _compare_objects(
	key: String, path: Array[StringName], object: Object, model: Object, model_index: NodeIndex
) -> void:
	for variable in Members.of(object).variables:
		var value: Variant = object.get(variable)
		var usual: Variant = model.get(variable)
		if not is_same(value, usual):
			var longer := path.duplicate()
			longer.append(variable)
			_compare_values(key, longer, value, usual, model_index)


## Whether these are objects that each instance of the scene makes for itself.
func _are_counterparts(value: Variant, usual: Variant) -> bool:
	if not is_instance_valid(value) or not is_instance_valid(usual):
		return false
	if value.get_class() != usual.get_class() or value.get_script() != usual.get_script():
		return false
	if value is Resource:
		return value.resource_path == usual.resource_path
	return value is not Node or value.get_parent() == null and not _index.holds(value)


## Whether these are containers of such objects.
func _holds_counterparts(value: Variant, usual: Variant) -> bool:
	if not Values.is_container(value) or typeof(value) != typeof(usual):
		return false
	var items: Array = value if value is Array else value.values()
	var usual_items: Array = usual if usual is Array else usual.values()
	if items.size() != usual_items.size():
		return false
	for place in items.size():
		var item: Variant = items[place]
		if not is_same(item, usual_items[place]) and _are_counterparts(item, usual_items[place]):
			return true
	return false


func _compare_groups(node: Node, model: Node) -> void:
	var added: Array[StringName] = []
	for group in node.get_groups():
		# Godot's own groups begin with an underscore.
		if not group.begins_with("_") and not model.is_in_group(group):
			added.append(group)
	if added:
		setup.groups[_index.key_of(node)] = added


func _note(key: String, path: Array[StringName], packed: Variant) -> Setup.Change:
	var change := Setup.Change.new()
	change.key = key
	change.path = path
	change.packed = packed
	change.is_variable = path[0] in Members.of(_index.node_at(key)).variables
	setup.changes.append(change)
	return change


## A script may make a node in its initialiser and add it in _ready(), which the model never gets.
func _free_strays(model_node: Node, live: Node, model: Node) -> void:
	for variable in Members.of(model_node).variables:
		var value: Variant = model_node.get(variable)
		if not is_instance_valid(value) or value is not Node or value == model:
			continue
		var is_shared := live != null and is_same(live.get(variable), value)
		if not is_shared and not value.get_parent() and not value.is_inside_tree():
			value.free()
