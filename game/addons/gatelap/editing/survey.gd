@tool
extends RefCounted
## Holds a trial against the scene's colliders. The legs and the layout's faults come from Rust.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Colliders := preload("colliders.gd")
const _Findings := preload("findings.gd")
const _Gait := preload("gait.gd")
const _GateFit := preload("gate_fit.gd")
const _GateNodes := preload("gate_nodes.gd")
const _RacerShape := preload("racer_shape.gd")
const _RunUp := preload("run_up.gd")
const _Scenery := preload("scenery.gd")
const _Ways := preload("ways.gd")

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
const SHAPE_NAMES: Dictionary[_RacerShape.Source, String] = {
	_RacerShape.Source.COLLIDERS: "the racer's collision shapes",
	_RacerShape.Source.STATED_SIZE: "a box of racer_size",
	_RacerShape.Source.LOOKS: "a box round the racer's looks",
	_RacerShape.Source.NOTHING: "a thin rod",
}
## Colliders are looked for this many metres round the gates.
const SURROUNDINGS := 1000.0


## Checks a trial that has a course.
static func check(trial: Node) -> TimeTrialEditResult:
	var findings := _Findings.new()
	# This also takes in a path that was moved since the trial last looked at it.
	var route_error: String = trial.get_route_error()
	# A route that misses a gate is among the faults. One that cannot be read at all is not.
	if route_error and trial.get_authored_route().is_empty():
		findings.problems.append(_Findings.sentence(route_error))
	findings.faults = _layout_faults(trial)
	var legs: Array[TimeTrialLeg] = trial.get_legs()
	var run_up := _RunUp.new(trial, legs)
	_check_start(trial, run_up, findings)
	# The trial's own account of a racer past gate 0 would only repeat the fault.
	var start_problem: String = trial.get_start_problem()
	if start_problem and run_up.distance_past_first_gate() == 0.0:
		findings.problems.append(_Findings.sentence("the trial cannot start: %s" % start_problem))
	if _Scenery.can_be_asked(trial):
		_check_colliders(trial, legs, run_up, findings)
	else:
		var text := "the colliders, since %s. Call check() from _physics_process."
		findings.unchecked.append(text % _Scenery.ON_ANOTHER_THREAD)
	var has_route: bool = trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD
	var way := "route" if has_route else "straight way"
	return findings.to_result("No faults: the %s to each gate is clear." % way)


## The global position at which a gate stands on the ground, or null if there is none near.
static func on_ground(gate: Node, trial: Node) -> Variant:
	var up: Variant = Vector3.UP if gate is Node3D else Vector2.UP
	var half_height := _half_height(gate)
	var lift := half_height * (LIFT_3D if gate is Node3D else LIFT_2D)
	var top: Variant = trial.to_global(_GateNodes.rest_of(gate).origin)
	var bottom: Variant = top - up * DEEPEST_GROUND
	# From exactly on a bridge, a ray could miss it and find the ground below.
	if trial.route:
		top += _clearance(trial)
	for headroom in HEADROOMS:
		var hit := _Colliders.cast(trial, top + up * headroom * half_height, bottom)
		if hit and hit.normal.dot(up) > 0.0:
			return hit.position + up * lift
	return null


static func _half_height(gate: Node) -> float:
	if gate is TimeTrialGate3D and gate.shape == TimeTrialGate3D.SHAPE_RECTANGLE:
		return gate.height / 2.0
	if gate is TimeTrialGate3D and gate.shape == TimeTrialGate3D.SHAPE_LINE:
		return HALF_HEIGHT_OF_LINE
	return gate.radius


static func _check_start(trial: Node, run_up: _RunUp, findings: _Findings) -> void:
	if run_up.start == null:
		var text := "the way to gate 0, since nothing shows where the racer starts."
		findings.unchecked.append(text + " Set the trial's start_line to a marker there.")
		return
	for fault in findings.faults:
		if fault.kind == TimeTrialCourseFault.Kind.GRID:
			return
	var past := run_up.distance_past_first_gate()
	if past > 0.0:
		var metres := past / _Scenery.metre_in(trial)
		var words := "is %.1f m behind the racer's start. Move the racer back, or the gate on."
		var place: Variant = _Scenery.lower_for(trial, run_up.start)
		findings.add_fault(TimeTrialCourseFault.Kind.BEHIND_START, 0, 0, place, words % metres)


static func _check_colliders(
	trial: Node, legs: Array[TimeTrialLeg], run_up: _RunUp, findings: _Findings
) -> void:
	var shape := _RacerShape.new(trial)
	var scenery := _Scenery.new(trial, shape.own_bodies, shape.mask)
	if not scenery.has_colliders_in(_bounds_of_course(trial).grow(SURROUNDINGS * scenery.metre)):
		findings.unchecked.append(
			(
				"the level, since it has no colliders on the layers of the racer's collision mask."
				+ " Give its ground and walls collision shapes."
				+ " If it is built at run time, call check() in the running game."
			)
		)
	var gait := _Gait.new(trial, scenery, shape, run_up.start)
	var fit := _GateFit.new(trial, scenery, shape, gait, findings)
	fit.check_burials()

	var ways := _Ways.new(trial, scenery, shape, gait, findings)
	ways.burials = fit.burials
	var has_route: bool = trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD
	if trial.get_rules_info().any_order and not has_route:
		ways.check_in_any_order(run_up.start)
	else:
		if run_up.start != null and run_up.distance_past_first_gate() == 0.0:
			ways.check_run_up(run_up)
		ways.check_legs(legs)
	ways.report_what_was_left_out()

	# A run that finished the course as it is shows that every gate can be reached and passed.
	if not trial.get_author_run():
		fit.check_openings(ways.leaps)
		if gait.may_be_unable_to_fly:
			(
				findings
				. unchecked
				. append(
					"whether the racer can fly, though most gates are in the air. Record a run to show it."
				)
			)
	if not shape.is_known():
		var text := "gaps and roofs, since the racer has no shape."
		findings.unchecked.append(text + " Set the trial's racer_size, and check again.")
	_add_notes(findings, scenery, shape, gait, ways.walker.highest_jump)


static func _add_notes(
	findings: _Findings, scenery: _Scenery, shape: _RacerShape, gait: _Gait, highest_jump: float
) -> void:
	var manner := "on the ground" if gait.keeps_to_ground else "in the air"
	if scenery.is_flat and not gait.keeps_to_ground:
		manner = "without gravity"
	var length := shape.size.x / scenery.metre
	var text := "Followed %s with %s, %.1f m long." % [manner, SHAPE_NAMES[shape.source], length]
	findings.notes.append(text)
	if highest_jump > 0.0:
		findings.notes.append("The racer has to jump %.1f m." % (highest_jump / scenery.metre))
	if scenery.passed_bodies:
		var names := _Findings.list(scenery.passed_bodies.keys())
		findings.notes.append("Bodies that move were taken to be out of the way: %s." % names)


static func _bounds_of_course(trial: Node) -> AABB:
	var to_world: Variant = trial.get_course_transform()
	var gates: Array[TimeTrialGateInfo] = trial.get_gate_infos()
	var bounds := AABB(_Scenery.lift(to_world * gates[0].transform.origin), Vector3.ZERO)
	for gate in gates:
		bounds = bounds.expand(_Scenery.lift(to_world * gate.transform.origin))
	return bounds


static func _layout_faults(trial: Node) -> Array[TimeTrialCourseFault]:
	var found: Array[TimeTrialCourseFault] = []
	for source: TimeTrialFault in trial.get_layout_faults():
		var fault := TimeTrialCourseFault.new()
		fault.gate = source.gate
		fault.via = source.via
		fault.position = trial.get_course_transform() * source.position
		fault.kind = KINDS[source.rule]
		fault.message = "%s %s" % [_Findings.sentence(source.message), REMEDIES[source.rule]]
		found.append(fault)
	return found


static func _clearance(trial: Node) -> Variant:
	return CLEARANCE_3D if trial is Node3D else CLEARANCE_2D
