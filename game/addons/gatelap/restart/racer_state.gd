extends RefCounted
## How a racer that no reload makes again first was, so that it can be put back to that.

const Members := preload("members.gd")
const Values := preload("values.gd")
const MOTION: Array[StringName] = [
	&"transform", &"velocity", &"linear_velocity", &"angular_velocity"
]

var _root_id: int
## The values of each node, by its id.
var _variables: Dictionary[int, Dictionary] = {}
var _motion: Dictionary[int, Dictionary] = {}


func _init(root: Node) -> void:
	_root_id = root.get_instance_id()
	_note(root)


func is_of(root: Node) -> bool:
	return root.get_instance_id() == _root_id


## Puts back the script variables that hold no object.
func restore_variables() -> void:
	_restore(_variables)


func restore_motion() -> void:
	_restore(_motion)
	for id in _motion:
		_tell_physics(instance_from_id(id))
	if is_instance_id_valid(_root_id):
		instance_from_id(_root_id).reset_physics_interpolation()


## Physics would otherwise put a rigid body back before it hears of the move.
func _tell_physics(node: Node) -> void:
	if not node or not node.is_inside_tree():
		return
	if node is RigidBody2D:
		var state := PhysicsServer2D.BODY_STATE_TRANSFORM
		PhysicsServer2D.body_set_state(node.get_rid(), state, node.global_transform)
	node.force_update_transform()


func _note(node: Node) -> void:
	if node.get_script():
		_variables[node.get_instance_id()] = _plain_values(node, Members.of(node).variables)
	if node is Node2D or node is Node3D:
		_motion[node.get_instance_id()] = _plain_values(node, MOTION)
	for child in node.get_children():
		_note(child)


func _plain_values(node: Node, names: Array[StringName]) -> Dictionary:
	var values := {}
	for name in names:
		var value: Variant = node.get(name)
		if value != null and Values.is_plain(value):
			values[name] = Values.copy_of(value)
	return values


func _restore(all_values: Dictionary[int, Dictionary]) -> void:
	for id in all_values:
		var node := instance_from_id(id)
		if not node:
			continue
		for name: StringName in all_values[id]:
			Values.assign(node, name, Values.copy_of(all_values[id][name]))
