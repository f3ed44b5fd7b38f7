@tool
extends RefCounted
## Holds a trial against the scene's colliders. The legs and the layout's faults come from Rust.

## The share of a gate's half height at which its centre stands above the ground. Part of the gate
## is sunk, so that a racer whose origin is at its feet is well inside the opening.
const LIFT_3D := 0.5
const LIFT_2D := 0.8
## A line has no height of its own.
const HALF_HEIGHT_OF_LINE := 1.0
## The ground is looked for from the gate, and then from this many half heights above a buried one.
const HEADROOMS: Array[float] = [0.0, 4.0, 200.0]
const DEEPEST_GROUND := 1e4


## Every fault, in the order of the gates.
static func faults(trial: Node) -> Array[TimeTrialCourseFault]:
	var found := _layout_faults(trial)
	found.append_array(_collider_faults(trial))
	found.sort_custom(_comes_before)
	return found


## The first collider between two global points, other than the racer's.
static func cast(trial: Node, from: Variant, to: Variant) -> Dictionary:
	if from == to:
		return {}
	var query: RefCounted
	if trial is Node3D:
		query = PhysicsRayQueryParameters3D.create(from, to)
	else:
		query = PhysicsRayQueryParameters2D.create(from, to)
	query.exclude = _racer_bodies(trial)
	return _space(trial).intersect_ray(query)


## The global position at which a gate stands on the ground, or null if there is none near.
static func on_ground(gate: Node, trial: Node) -> Variant:
	var up: Variant = Vector3.UP if gate is Node3D else Vector2.UP
	var half_height := _half_height(gate)
	var lift := half_height * (LIFT_3D if gate is Node3D else LIFT_2D)
	var bottom: Variant = gate.global_position - up * DEEPEST_GROUND
	for headroom in HEADROOMS:
		var hit := cast(trial, gate.global_position + up * headroom * half_height, bottom)
		if hit and hit.normal.dot(up) > 0.0:
			return hit.position + up * lift
	return null


static func _half_height(gate: Node) -> float:
	if gate is TimeTrialGate3D and gate.shape == TimeTrialGate3D.SHAPE_RECTANGLE:
		return gate.height / 2.0
	if gate is TimeTrialGate3D and gate.shape == TimeTrialGate3D.SHAPE_LINE:
		return HALF_HEIGHT_OF_LINE
	return gate.radius


static func _layout_faults(trial: Node) -> Array[TimeTrialCourseFault]:
	var found: Array[TimeTrialCourseFault] = []
	for source: TimeTrialFault in trial.get_layout_faults():
		var fault := TimeTrialCourseFault.new()
		fault.gate = source.gate
		fault.via = source.via
		fault.position = trial.get_course_transform() * source.position
		var sentence := source.message.left(1).to_upper() + source.message.substr(1)
		if source.rule == TimeTrialFault.RULE_BACKWARDS:
			fault.kind = TimeTrialCourseFault.Kind.BACKWARDS
			fault.message = "%s. Turn it round." % sentence
		else:
			fault.kind = TimeTrialCourseFault.Kind.OVERLAP
			fault.message = "%s. Move them apart." % sentence
		found.append(fault)
	return found


## At most one for each gate or alternative.
static func _collider_faults(trial: Node) -> Array[TimeTrialCourseFault]:
	var by_way: Dictionary[Vector2i, TimeTrialCourseFault] = {}
	var to_world: Variant = trial.get_course_transform()
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		var centre: Variant = to_world * gate.transform.origin
		var body := _body_at(trial, centre)
		if body:
			by_way[Vector2i(gate.index, gate.via)] = _buried(gate, centre, body)
	# Gates in any order have no set way between them.
	var legs: Array = [] if trial.get_rules_info().any_order else trial.get_legs()
	for leg: TimeTrialLeg in legs:
		var way := Vector2i(leg.gate, leg.via)
		# A start marker often lies on the floor, where a ray would hit at once.
		if leg.is_run_up or way in by_way:
			continue
		var hit := cast(trial, to_world * leg.from, to_world * leg.to)
		if hit:
			by_way[way] = _blocked(leg, hit.position, hit.collider)
	var found: Array[TimeTrialCourseFault] = []
	found.assign(by_way.values())
	return found


static func _buried(gate: TimeTrialGateInfo, place: Variant, body: Object) -> TimeTrialCourseFault:
	var fault := TimeTrialCourseFault.new()
	fault.kind = TimeTrialCourseFault.Kind.BURIED
	fault.gate = gate.index
	fault.via = gate.via
	fault.position = place
	fault.collider = body
	fault.message = "%s is inside %s. Move it out." % [_gate_name(fault), _name_of(body)]
	return fault


static func _blocked(leg: TimeTrialLeg, place: Variant, body: Object) -> TimeTrialCourseFault:
	var fault := TimeTrialCourseFault.new()
	fault.kind = TimeTrialCourseFault.Kind.BLOCKED
	fault.gate = leg.gate
	fault.via = leg.via
	fault.position = place
	fault.collider = body
	var template := "%s has %s in the straight way to it. Move it, or add a gate between."
	fault.message = template % [_gate_name(fault), _name_of(body)]
	return fault


static func _gate_name(fault: TimeTrialCourseFault) -> String:
	if fault.via == 0:
		return "Gate %d" % fault.gate
	return "Alternative %d of gate %d" % [fault.via, fault.gate]


## A body that was made through the physics server has no node.
static func _name_of(collider: Object) -> String:
	return String(collider.name) if collider is Node else "a collider"


static func _comes_before(a: TimeTrialCourseFault, b: TimeTrialCourseFault) -> bool:
	return Vector3i(a.gate, a.via, a.kind) < Vector3i(b.gate, b.via, b.kind)


static func _space(trial: Node) -> Object:
	if trial is Node3D:
		return trial.get_world_3d().direct_space_state
	return trial.get_world_2d().direct_space_state


static func _body_at(trial: Node, point: Variant) -> Object:
	var query: RefCounted
	if trial is Node3D:
		query = PhysicsPointQueryParameters3D.new()
	else:
		query = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.exclude = _racer_bodies(trial)
	var hits: Array[Dictionary] = _space(trial).intersect_point(query, 1)
	return hits[0].collider if hits else null


static func _racer_bodies(trial: Node) -> Array[RID]:
	var bodies: Array[RID] = []
	if not trial.racer:
		return bodies
	for node: Node in [trial.racer] + trial.racer.find_children("*", "", true, false):
		if node is CollisionObject3D or node is CollisionObject2D:
			bodies.append(node.get_rid())
	return bodies
