@tool
extends RefCounted
## Holds a trial against the scene's colliders. The legs and the layout's faults come from Rust.

const Colliders := preload("colliders.gd")
const GateNodes := preload("gate_nodes.gd")
const Road := preload("road.gd")
const Sweep := preload("sweep.gd")

## The share of a gate's half height at which its centre stands above the ground. Part of the gate
## is sunk, so that a racer whose origin is at its feet is well inside the opening.
const LIFT_3D := 0.5
const LIFT_2D := 0.8
## A line has no height of its own.
const HALF_HEIGHT_OF_LINE := 1.0
## The ground is looked for from the gate, and then from this many half heights above a buried one.
const HEADROOMS: Array[float] = [0.0, 4.0, 200.0]
const DEEPEST_GROUND := 1e4
## A route lies on the road's surface or just under it, so rays are also cast from this far above.
const CLEARANCE_3D := Vector3(0, 0.5, 0)
const CLEARANCE_2D := Vector2(0, -25)
const KINDS: Dictionary[int, TimeTrialCourseFault.Kind] = {
	TimeTrialFault.RULE_OVERLAP: TimeTrialCourseFault.Kind.OVERLAP,
	TimeTrialFault.RULE_BACKWARDS: TimeTrialCourseFault.Kind.BACKWARDS,
	TimeTrialFault.RULE_OFF_ROUTE: TimeTrialCourseFault.Kind.OFF_ROUTE,
	TimeTrialFault.RULE_UNSURE_FACING: TimeTrialCourseFault.Kind.UNSURE_FACING,
	TimeTrialFault.RULE_GRID: TimeTrialCourseFault.Kind.GRID,
}
const REMEDIES: Dictionary[int, String] = {
	TimeTrialFault.RULE_OVERLAP: "Move them apart.",
	TimeTrialFault.RULE_BACKWARDS: "Turn it round.",
	TimeTrialFault.RULE_OFF_ROUTE: "Move the gate or the route.",
	TimeTrialFault.RULE_UNSURE_FACING: "Turn off its face_along_course, and aim it.",
	TimeTrialFault.RULE_GRID: "Move the start line back.",
}


## Every fault, in the order of the gates.
static func faults(trial: Node) -> Array[TimeTrialCourseFault]:
	# The path may have been moved since the trial last looked at it.
	trial.get_route_error()
	var found := _layout_faults(trial)
	found.append_array(_collider_faults(trial))
	found.sort_custom(_comes_before)
	return found


## The global position at which a gate stands on the ground, or null if there is none near.
static func on_ground(gate: Node, trial: Node) -> Variant:
	var up: Variant = Vector3.UP if gate is Node3D else Vector2.UP
	var half_height := _half_height(gate)
	var lift := half_height * (LIFT_3D if gate is Node3D else LIFT_2D)
	var top: Variant = trial.to_global(GateNodes.rest_of(gate).origin)
	var bottom: Variant = top - up * DEEPEST_GROUND
	# From exactly on a bridge, a ray could miss it and find the ground below.
	if trial.route:
		top += _clearance(trial)
	for headroom in HEADROOMS:
		var hit := Colliders.cast(trial, top + up * headroom * half_height, bottom)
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
		fault.kind = KINDS[source.rule]
		fault.message = "%s. %s" % [sentence, REMEDIES[source.rule]]
		found.append(fault)
	return found


## At most one for each gate or alternative.
static func _collider_faults(trial: Node) -> Array[TimeTrialCourseFault]:
	var by_way: Dictionary[Vector2i, TimeTrialCourseFault] = {}
	var to_world: Variant = trial.get_course_transform()
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		var fault := _burial_of(trial, gate, to_world)
		if fault:
			by_way[Vector2i(gate.index, gate.via)] = fault
	# Gates in any order have no set way between them.
	var legs: Array = [] if trial.get_rules_info().any_order else trial.get_legs()
	for leg: TimeTrialLeg in legs:
		var way := Vector2i(leg.gate, leg.via)
		# A start marker often lies on the floor, where a ray would hit at once.
		if leg.is_run_up or way in by_way:
			continue
		var fault := _blockage_of(trial, leg, to_world)
		if fault:
			by_way[way] = fault
	var found: Array[TimeTrialCourseFault] = []
	found.assign(by_way.values())
	return found


static func _burial_of(
	trial: Node, gate: TimeTrialGateInfo, to_world: Variant
) -> TimeTrialCourseFault:
	var centre: Variant = to_world * gate.transform.origin
	var body := Colliders.body_at(trial, centre)
	if body:
		return _buried(gate, centre, body, "%s is inside %s. Move it out.")
	if not Sweep.has_stated_motion(gate):
		return null
	var track := []
	for point: Variant in Sweep.track(trial, gate):
		track.append(to_world * point)
	var hit := _hit_above_ground(trial, track)
	if not hit:
		return null
	return _buried(gate, hit.position, hit.collider, "%s moves into %s. Change its motion.")


static func _blockage_of(trial: Node, leg: TimeTrialLeg, to_world: Variant) -> TimeTrialCourseFault:
	var from: Variant = to_world * leg.from
	var to: Variant = to_world * leg.to
	if trial.get_route_source() != TimeTrialProgress.ROUTE_ROAD:
		var template := "%s has %s in the straight way to it. Move it, or add a gate between."
		return _blocked(leg, Colliders.cast(trial, from, to), template)
	var line := _at_height_of_gates(Array(to_world * leg.points), from, to)
	var hit := _hit_above_ground(trial, line)
	return _blocked(leg, hit, "%s has %s on the route to it. Move that, or the route.")


## Raises a stretch of the route so that its ends are level with two gates.
static func _at_height_of_gates(line: Array, from: Variant, to: Variant) -> Array:
	var distances := Road.distances_along(line)
	var raised := []
	for index in line.size():
		var share := distances[index] / distances[-1] if distances[-1] > 0.0 else 0.0
		var point: Variant = line[index]
		point.y += lerpf(from.y - line[0].y, to.y - line[-1].y, share)
		raised.append(point)
	return raised


## A line that only grazes the ground is not blocked, since it is clear a little higher up.
static func _hit_above_ground(trial: Node, line: Array) -> Dictionary:
	if not Colliders.cast_along(trial, line):
		return {}
	var raised := []
	for point: Variant in line:
		raised.append(point + _clearance(trial))
	return Colliders.cast_along(trial, raised)


static func _clearance(trial: Node) -> Variant:
	return CLEARANCE_3D if trial is Node3D else CLEARANCE_2D


static func _buried(
	gate: TimeTrialGateInfo, place: Variant, body: Object, template: String
) -> TimeTrialCourseFault:
	var fault := TimeTrialCourseFault.new()
	fault.kind = TimeTrialCourseFault.Kind.BURIED
	fault.gate = gate.index
	fault.via = gate.via
	fault.position = place
	fault.collider = body
	fault.message = template % [_gate_name(fault), _name_of(body)]
	return fault


## Returns null if there is no hit.
static func _blocked(leg: TimeTrialLeg, hit: Dictionary, template: String) -> TimeTrialCourseFault:
	if not hit:
		return null
	var fault := TimeTrialCourseFault.new()
	fault.kind = TimeTrialCourseFault.Kind.BLOCKED
	fault.gate = leg.gate
	fault.via = leg.via
	fault.position = hit.position
	fault.collider = hit.collider
	fault.message = template % [_gate_name(fault), _name_of(hit.collider)]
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
