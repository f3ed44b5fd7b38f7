extends RefCounted
## What the pilot knows of a course: where to head, and how fast each gate can be taken.
##
## It works in metres in 3D. A 2D scene is seen from above. With an authored route the pilot
## follows that from gate to gate, and otherwise it heads straight for each.

const Leg := preload("leg.gd")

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
## On the route the pilot heads for the point this many metres, and this many seconds, ahead.
const LOOK_AHEAD_METRES := 2.5
const LOOK_AHEAD_SECONDS := 0.4
## It leaves the route for a gate that stands aside over this many times the distance aside.
const APPROACH_PER_METRE_ASIDE := 5.0
## A gate that the game moves is expected to keep its velocity for at most this many seconds.
const LONGEST_GUESS := 1.0
## These count from any side.
const SOLID_SHAPES: Array[int] = [TimeTrialGateInfo.SHAPE_SPHERE, TimeTrialGateInfo.SHAPE_VOLUME]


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
	## The route to it from the gate before, or null.
	var leg: Leg
	## The speed that was first guessed. What is learned of the gate also goes for the leg to it.
	var first_speed: float
	var info: TimeTrialGateInfo


## The gate that was last headed for.
var latest_due := 0
## Whether the racer was then further along the route to that gate than it had been before.
var has_got_further := false

var _waypoints: Array[Waypoint] = []
## The gate that was last passed in this try, or null.
var _passed: Waypoint
## The gate that the racer has gone by and is turning back for, or null.
var _returning_to: Waypoint
## The gate whose leg the racer is following, or null.
var _following: Waypoint
var _trial: Node
var _is_any_order: bool
## Where the due gate was a tick ago, and which gate that was. It is for gates that the game moves.
var _seen_at := Vector3.ZERO
var _seen: Waypoint


static func metres(point: Variant) -> Vector3:
	if point is Vector2:
		return Vector3(point.x, 0.0, point.y) / PIXELS_PER_METRE
	return point


func _init(trial: Node) -> void:
	_trial = trial
	_is_any_order = trial.get_rules_info().any_order
	var to_world: Variant = trial.get_course_transform()
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		if gate.via == 0:
			_waypoints.append(_waypoint_for(gate, to_world * gate.transform))
	if trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD:
		_read_legs(trial.get_legs(), to_world)
	else:
		_guess_speeds(trial.get_legs(), to_world)


## The level has been reloaded, and this trial has the same course.
func follow(trial: Node) -> void:
	_trial = trial


## The gate to head for, or -1. Gates in any order are taken as the route comes to them.
func due_gate() -> int:
	var due: int = _trial.get_due_gate()
	if due >= 0 and _is_any_order and _waypoints[due].leg:
		return Array(_trial.get_due_gates()).min()
	return due


## From the racer to where it should head: along the route, to the gate, or to a place before the
## gate if it has gone by.
func way(due: int, place: Vector3, velocity: Vector3) -> Vector3:
	latest_due = due
	var gate := _waypoints[due]
	has_got_further = false
	if gate.leg:
		_follow_leg(gate, place)
	if gate.info.motion != TimeTrialGateInfo.MOTION_NONE:
		_expect_at_arrival(gate, place, velocity.length())
	if not gate.leg or _returning_to == gate:
		return _way_to_gate(gate, place, velocity)
	var look_ahead := LOOK_AHEAD_METRES + velocity.length() * LOOK_AHEAD_SECONDS
	if gate.leg.metres_left() <= look_ahead:
		return _way_to_gate(gate, place, velocity)
	var aside := gate.centre - gate.leg.points[-1]
	var beyond := gate.leg.metres_left() - look_ahead
	var approach := aside.length() * APPROACH_PER_METRE_ASIDE
	var share := 1.0 - beyond / approach if beyond < approach else 0.0
	return gate.leg.point_ahead(look_ahead) + aside * share - place


## The highest speed from which the racer can brake for the gate. It is less while the racer points
## [param error] radians away from it.
func speed_for(due: int, distance: float, error: float) -> float:
	var gate := _waypoints[due]
	if _returning_to == gate:
		return CAREFUL_SPEED
	var approaching := sqrt(gate.speed ** 2 + 2.0 * GRIP * distance)
	if gate.leg:
		var grip := GRIP * (gate.speed / gate.first_speed) ** 2
		approaching = sqrt(gate.speed ** 2 + 2.0 * GRIP * gate.leg.metres_left())
		approaching = minf(approaching, gate.leg.speed_limit(grip))
	var before := _passed if _passed else gate
	var leaving := maxf(before.speed, SLOWEST) / maxf(error, SLIGHTEST_ERROR) * ERROR_AT_GATE_SPEED
	return maxf(minf(approaching, leaving), SLOWEST)


func note_pass(index: int, speed: float) -> void:
	_passed = _waypoints[index]
	_passed.reached = maxf(_passed.reached, speed)
	_following = null
	_returning_to = null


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
	_following = null
	_seen = null


func _way_to_gate(gate: Waypoint, place: Vector3, velocity: Vector3) -> Vector3:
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


func _follow_leg(gate: Waypoint, place: Vector3) -> void:
	if _following == gate:
		has_got_further = gate.leg.follow(place)
	elif _passed == _waypoints[gate.info.index - 1]:
		gate.leg.begin_at(0)
	else:
		gate.leg.join(place)
	_following = gate
	# Leaving the road is trouble, even if nothing is there to stop the racer.
	var off_route := place - gate.leg.points[gate.leg.index]
	var room := gate.width + gate.centre.distance_to(gate.leg.points[-1])
	if _passed and Vector2(off_route.x, off_route.z).length() > room:
		gate.had_trouble = true


## Puts a moving gate's waypoint where the gate will be when the racer gets there.
func _expect_at_arrival(gate: Waypoint, place: Vector3, speed: float) -> void:
	var distance := place.distance_to(gate.centre)
	if gate.leg:
		distance = maxf(distance, gate.leg.metres_left())
	var seconds := distance / maxf(speed, SLOWEST)
	var to_world: Variant = _trial.get_course_transform()
	if gate.info.motion != TimeTrialGateInfo.MOTION_FREE:
		var arrival: float = _trial.get_elapsed() + seconds
		_place(gate, to_world * _trial.get_gate_transform_at(gate.info.index, 0, arrival))
		return
	_place(gate, to_world * _trial.get_gate_transform(gate.info.index, 0))
	var moved := gate.centre - _seen_at if _seen == gate else Vector3.ZERO
	_seen = gate
	_seen_at = gate.centre
	gate.centre += moved / _trial.get_physics_process_delta_time() * minf(seconds, LONGEST_GUESS)


func _waypoint_for(gate: TimeTrialGateInfo, pose: Variant) -> Waypoint:
	var waypoint := Waypoint.new()
	waypoint.info = gate
	waypoint.width = gate.size.x / PIXELS_PER_METRE if pose is Transform2D else gate.size.x
	_place(waypoint, pose)
	return waypoint


func _place(gate: Waypoint, pose: Variant) -> void:
	gate.centre = metres(pose.origin)
	var is_flat := gate.info.shape not in SOLID_SHAPES
	if not _is_any_order and is_flat and not gate.info.has_unsure_facing:
		gate.forward = metres(pose.x if pose is Transform2D else -pose.basis.z).normalized()


## On a route, a gate's first speed comes from the bend that it stands in and from those after it.
func _read_legs(legs: Array[TimeTrialLeg], to_world: Variant) -> void:
	for leg in legs:
		# The first leg to a gate comes from the gate before, and not from an alternative.
		if leg.via == 0 and not leg.is_run_up and not _waypoints[leg.gate].leg:
			var line := PackedVector3Array()
			for point: Variant in to_world * leg.points:
				line.append(metres(point))
			_waypoints[leg.gate].leg = Leg.new(line)
	for index in _waypoints.size():
		var gate := _waypoints[index]
		var next := _waypoints[(index + 1) % _waypoints.size()]
		gate.speed = sqrt(GRIP * gate.width / SLIGHTEST_TURN)
		if next.leg:
			gate.speed = minf(gate.speed, next.leg.speed_limit(GRIP))
		if next.leg and gate.leg:
			gate.speed = minf(gate.speed, sqrt(GRIP * gate.leg.radius_into(next.leg)))
		gate.speed = maxf(gate.speed, SLOWEST)
		gate.first_speed = gate.speed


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
