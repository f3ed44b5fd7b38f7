extends RefCounted
## Puts back the resources that a level has changed.
##
## Every instance of a scene shares its resources, so a shape that a crouch has shrunk would stay
## shrunk in the next one. What a script outside the level holds is left alone, as is the player's
## own data in user://.

const Members := preload("members.gd")
const NodeIndex := preload("node_index.gd")
const Outsiders := preload("outsiders.gd")
const Values := preload("values.gd")
## Besides scripted objects, these are put back. Meshes, textures and sounds are too large to copy.
const CLASSES: Array[String] = [
	"Shape2D",
	"Shape3D",
	"PhysicsMaterial",
	"Curve",
	"Curve2D",
	"Curve3D",
	"Material",
	"PrimitiveMesh",
]
const SHADER_PARAMETER := "shader_parameter/"

## The first values of each object, by its id.
var _first_values: Dictionary[int, Dictionary] = {}


func _init(index: NodeIndex) -> void:
	for node in index.nodes():
		_note_held_by(node, 0)


func restore(outsiders: Outsiders) -> void:
	for id in _first_values:
		var object := instance_from_id(id)
		if not object or outsiders.holds(object):
			continue
		for property: StringName in _first_values[id]:
			Values.assign(object, property, Values.copy_of(_first_values[id][property]))


func _note_held_by(object: Object, depth: int) -> void:
	for name in Members.of(object).holders:
		_note_value(object.get(name), depth + 1)


func _note_value(value: Variant, depth: int) -> void:
	if depth > Values.DEEPEST:
		return
	if Values.is_container(value):
		for item: Variant in value if value is Array else value.values():
			_note_value(item, depth + 1)
	elif is_instance_valid(value) and _is_to_note(value):
		_note_object(value)
		_note_held_by(value, depth)


func _is_to_note(object: Object) -> bool:
	if object is not RefCounted or _first_values.has(object.get_instance_id()):
		return false
	if object is Resource and object.resource_path.begins_with("user://"):
		# What is built into a level that was saved there is still the level's.
		if "::" not in object.resource_path:
			return false
	return object.get_script() != null or CLASSES.any(object.is_class)


func _note_object(object: Object) -> void:
	var members := Members.of(object)
	var names := members.variables + members.properties
	if object is ShaderMaterial and object.shader:
		for uniform: Dictionary in object.shader.get_shader_uniform_list():
			names.append(SHADER_PARAMETER + uniform.name)
	var values: Dictionary[StringName, Variant] = {}
	for name: StringName in names:
		var value: Variant = object.get(name)
		if Values.is_plain(value):
			values[name] = Values.copy_of(value)
	_first_values[object.get_instance_id()] = values
