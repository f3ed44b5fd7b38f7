extends RefCounted
## What the pilot knows of a course: where to head, and how fast each gate can be taken.
##
## It works in metres in 3D. A 2D scene is seen from above.

const PIXELS_PER_METRE := 50.0
## A careful first guess at a vehicle's grip and brakes, in metres a second squared.
const GRIP := 4.0
## In metres a second.
const SLOWEST := 3.0
const CAREFUL_SPEED := SLOWEST * 1.5
## A straight counts as a turn of this many radians, so that its speed is finite.
const SLIGHTEST_TURN := 0.05
## A racer that points this many radians away from its gate keeps the speed of the gate before.
const ERROR_AT_GATE_SPEED := 0.7
const SLIGHTEST_ERROR := 0.01
## The pilot looks through a gate from this many metres, and this many seconds, before it.
const LOOK_THROUGH_METRES := 0.5
const LOOK_THROUGH_SECONDS := 0.4
## A racer that has gone by a gate heads for a place this many of its widths before it.
const RETURN_WIDTHS := 2.0
const AFTER_TROUBLE := 0.75
const AFTER_SUCCESS := 1.25


## One gate, and what the tries so far have shown about it.
class Waypoint:
	var centre: Vector3
	## It is zero for a gate that counts from any side.
	var forward: Vector3
	var width: float
	## The speed to take it at.
	var speed: float
	## The speed at which it last went wrong.
	var too_fast := INF
	## The highest speed at which it was passed in this try.
	var reached := 0.0
	var had_trouble := false


## The gate that was last headed for.
var latest_due := 0

var _waypoints: Array[Waypoint] = []
## The gate that was last passed in this try, or null.
var _passed: Waypoint
## The gate that the racer has gone by and is turning back for, or null.
var _returning_to: Waypoint


static func metres(point: Variant) -> Vector3:
	if point is Vector2:
		return Vector3(point.x, 0.0, point.y) / PIXELS_PER_METRE
	return point


func _init(trial: Node) -> void:
	var to_world: Variant = trial.get_course_transform()
	var is_any_order: bool = trial.get_rules_info().any_order
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		if gate.via == 0:
			_waypoints.append(_waypoint_for(gate, to_world * gate.transform, is_any_order))
	_guess_speeds(trial.get_legs(), to_world)


## From the racer to where it should head: the gate, or a place before it if it has gone by.
func way(due: int, place: Vector3, velocity: Vector3) -> Vector3:
	latest_due = due
	var gate := _waypoints[due]
	var to_gate := gate.centre - place
	var past := -to_gate.dot(gate.forward)
	var is_still_returning := _returning_to == gate and past > -gate.width
	if past > 0.0 or is_still_returning:
		_returning_to = gate
		return gate.centre - gate.forward * RETURN_WIDTHS * gate.width - place
	_returning_to = null
	# Near the gate it looks through it, so that the last metres need no swerve.
	var look_ahead := LOOK_THROUGH_METRES + velocity.length() * LOOK_THROUGH_SECONDS
	var near := minf(gate.width / 2.0, look_ahead)
	return to_gate + gate.forward * maxf(near - to_gate.length(), 0.0)


## The highest speed from which the racer can brake for the gate. It is less while the racer points
## [param error] radians away from it.
func speed_for(due: int, distance: float, error: float) -> float:
	var gate := _waypoints[due]
	if _returning_to == gate:
		return CAREFUL_SPEED
	var approaching := sqrt(gate.speed ** 2 + 2.0 * GRIP * distance)
	var before := _passed if _passed else gate
	var leaving := maxf(before.speed, SLOWEST) / maxf(error, SLIGHTEST_ERROR) * ERROR_AT_GATE_SPEED
	return maxf(minf(approaching, leaving), SLOWEST)


func note_pass(index: int, speed: float) -> void:
	_passed = _waypoints[index]
	_passed.reached = maxf(_passed.reached, speed)


## Trouble on the way to a gate is blamed on the speed at it and at the one before.
func note_trouble(index: int) -> void:
	_waypoints[index].had_trouble = true
	if _passed:
		_passed.had_trouble = true


## Ends a try. The next is slower at the gates that went wrong, and faster at the others.
func learn() -> void:
	for gate in _waypoints:
		if gate.had_trouble:
			var driven := minf(gate.speed, gate.reached) if gate.reached > 0.0 else gate.speed
			gate.too_fast = maxf(driven, CAREFUL_SPEED)
			gate.speed = maxf(driven * AFTER_TROUBLE, SLOWEST)
		else:
			gate.speed = minf(gate.speed * AFTER_SUCCESS, (gate.speed + gate.too_fast) / 2.0)
		gate.had_trouble = false
		gate.reached = 0.0
	_passed = null
	_returning_to = null


func _waypoint_for(gate: TimeTrialGateInfo, pose: Variant, is_any_order: bool) -> Waypoint:
	var is_flat := pose is Transform2D
	var waypoint := Waypoint.new()
	waypoint.centre = metres(pose.origin)
	waypoint.width = gate.size.x / PIXELS_PER_METRE if is_flat else gate.size.x
	if not is_any_order and gate.shape != TimeTrialGateInfo.SHAPE_SPHERE:
		waypoint.forward = metres(pose.x if is_flat else -pose.basis.z).normalized()
	return waypoint


## A gate's first speed comes from the sharpest turn between a leg to it and one from it.
func _guess_speeds(legs: Array[TimeTrialLeg], to_world: Variant) -> void:
	var ways_out: Dictionary[Variant, Vector3] = {}
	for leg in legs:
		if leg.via == 0 and not leg.is_run_up:
			ways_out[leg.from] = _way_of(leg, to_world)
	var turns := PackedFloat64Array()
	turns.resize(_waypoints.size())
	turns.fill(SLIGHTEST_TURN)
	for leg in legs:
		if leg.via == 0 and leg.to in ways_out:
			var turn := _way_of(leg, to_world).angle_to(ways_out[leg.to])
			turns[leg.gate] = maxf(turns[leg.gate], turn)
	for index in _waypoints.size():
		var radius := _waypoints[index].width / turns[index]
		_waypoints[index].speed = maxf(sqrt(GRIP * radius), SLOWEST)


func _way_of(leg: TimeTrialLeg, to_world: Variant) -> Vector3:
	return metres(to_world * leg.to) - metres(to_world * leg.from)
