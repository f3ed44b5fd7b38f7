@tool
extends RefCounted
## Works out from the racer and the course whether the racer keeps to the ground, and can jump.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _RacerShape := preload("racer_shape.gd")
const _Scenery := preload("scenery.gd")

## A racer starts on the ground if that is within this many of its sizes, or this many metres.
const DROP_IN_SIZES := 3.0
const DROP_IN_METRES := 2.0
## A jump is taken to reach this many of the racer's heights.
const JUMP_IN_HEIGHTS_3D := 2.0
const JUMP_IN_HEIGHTS_2D := 4.0
## A body is upright if its height is at least this share of its length.
const UPRIGHT := 0.9

## Otherwise it flies, or is seen from above in 2D, and follows its line exactly.
var keeps_to_ground := false
## How high it can jump, or 0.
var jump := 0.0
## The racer stands on the ground and has weight, but most gates are in the air.
var may_be_unable_to_fly := false

var _scenery: _Scenery
var _shape: _RacerShape
var _body: Node


static func _project_has_jump_action() -> bool:
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("input/") and setting.name.containsn("jump"):
			return true
	return false


## [param start] is null if it is not known.
func _init(trial: Node, scenery: _Scenery, shape: _RacerShape, start: Variant) -> void:
	_scenery = scenery
	_shape = shape
	_body = shape.rig.body if shape.rig else null
	if _is_weightless():
		return
	var starts_on_ground := start == null or _is_on_ground(start)
	var can_jump := _can_jump()
	if scenery.is_flat:
		keeps_to_ground = _is_seen_from_the_side(trial, starts_on_ground, can_jump)
	elif _body is VehicleBody3D or (can_jump and starts_on_ground):
		keeps_to_ground = true
	elif starts_on_ground:
		keeps_to_ground = _are_most_gates_on_ground(trial)
		may_be_unable_to_fly = not keeps_to_ground and _body is PhysicsBody3D
	if keeps_to_ground and can_jump:
		jump = shape.size.y * (JUMP_IN_HEIGHTS_2D if scenery.is_flat else JUMP_IN_HEIGHTS_3D)


## The ground within [param depth] under a point that may lie on it or just in it, or nothing.
func ground_under(point: Vector3, depth: float) -> Dictionary:
	var top := point + Vector3.UP * _shape.kerb
	return _scenery.surface_between(top, point + Vector3.DOWN * depth)


func _is_on_ground(point: Vector3) -> bool:
	var drop := maxf(_shape.largest_side() * DROP_IN_SIZES, DROP_IN_METRES * _scenery.metre)
	return not ground_under(point, drop).is_empty()


func _is_weightless() -> bool:
	if _body is CharacterBody3D or _body is CharacterBody2D:
		return _body.motion_mode == _body.MOTION_MODE_FLOATING
	if _body is RigidBody3D or _body is RigidBody2D:
		var setting := "physics/%s/default_gravity" % ("2d" if _scenery.is_flat else "3d")
		var has_own_gravity: bool = _body.custom_integrator
		return (
			not has_own_gravity and _body.gravity_scale * ProjectSettings.get_setting(setting) == 0
		)
	return false


func _can_jump() -> bool:
	if _body is CharacterBody2D:
		return true
	if _body is CharacterBody3D and _shape.size.y >= _shape.size.x * UPRIGHT:
		return true
	# A racer without a body is a stand-in, and the project's actions say nothing about it.
	var has_body := _body is PhysicsBody3D or _body is PhysicsBody2D
	return has_body and _body is not VehicleBody3D and _project_has_jump_action()


## Seen from above, a wall down the screen looks like ground too. Such a course is often a circuit,
## and has gates that are crossed up or down the screen.
func _is_seen_from_the_side(trial: Node, starts_on_ground: bool, can_jump: bool) -> bool:
	if can_jump and _project_has_jump_action():
		return true
	if not starts_on_ground or trial.get_rules_info().circuit:
		return false
	var gates: Array[TimeTrialGateInfo] = trial.get_gate_infos()
	var upright_gates := 0
	for gate in gates:
		var facing: Vector2 = (trial.get_course_transform() * gate.transform_2d).x
		if absf(facing.x) >= absf(facing.y):
			upright_gates += 1
	return upright_gates * 4 > gates.size() * 3 and (can_jump or _are_most_gates_on_ground(trial))


func _are_most_gates_on_ground(trial: Node) -> bool:
	var gates: Array[TimeTrialGateInfo] = trial.get_gate_infos()
	var to_world: Variant = trial.get_course_transform()
	var on_ground := 0
	for gate in gates:
		var half_height := gate.size.y / 2.0 if is_finite(gate.size.y) else gate.size.x / 2.0
		var centre := _Scenery.lift(to_world * gate.transform.origin)
		if ground_under(centre, half_height + _shape.size.y):
			on_ground += 1
	return on_ground * 2 >= gates.size()
