@tool
extends RefCounted
## The lines that show a trial's route in the editor, as pairs of points in the course's space.

## An arrowhead shows the route's direction at this many places on it.
const ARROWHEADS := 24
## These are shares of the first gate's width.
const ARROWHEAD_LENGTH := 0.2
const ARROWHEAD_HALF_WIDTH := 0.12


## The authored route, with the straight ways to and from any gate that it does not pass. Without a
## route, they are all straight.
static func of_trial(trial: Node) -> Array:
	return of_route(trial) + of_legs(trial)


static func of_route(trial: Node) -> Array:
	var points := Array(trial.get_authored_route())
	if points.is_empty():
		return []
	if trial.get_rules_info().circuit:
		points.append(points[0])
	return pairs_along(points) + _arrowheads(points, trial.get_gate_info(0).size.x)


## It runs whenever a gate is dragged, so it reads as little of each leg as it can.
static func of_legs(trial: Node, has_alternatives := true) -> Array:
	var has_route: bool = trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD
	# Only the legs of alternatives can leave a route that is in use.
	if has_route and not has_alternatives:
		return []
	var lines := []
	var has_run_up: bool = (
		trial.get_gate_count() > 0 and trial.get_rules_info().start_transform != null
	)
	for leg: TimeTrialLeg in trial.get_legs():
		var points := Array(leg.points)
		if has_run_up and leg.is_run_up:
			continue
		if not has_route or points == [leg.from, leg.to]:
			lines.append_array(points)
	return lines


static func pairs_along(points: Array) -> Array:
	var lines := []
	for index in range(1, points.size()):
		lines.append(points[index - 1])
		lines.append(points[index])
	return lines


static func _arrowheads(points: Array, gate_width: float) -> Array:
	var length := 0.0
	for index in range(1, points.size()):
		length += points[index].distance_to(points[index - 1])
	# They stand at least a gate's width apart.
	var spacing := maxf(length / ARROWHEADS, gate_width)
	var lines := []
	var ahead := spacing / 2.0
	for index in range(1, points.size()):
		var step: Variant = points[index] - points[index - 1]
		while ahead < step.length():
			var tip: Variant = points[index - 1] + step.normalized() * ahead
			lines.append_array(_arrowhead(tip, step.normalized() * gate_width))
			ahead += spacing
		ahead -= step.length()
	return lines


static func _arrowhead(tip: Variant, way: Variant) -> Array:
	var side: Variant = way.orthogonal() if way is Vector2 else way.cross(Vector3.UP)
	var base: Variant = tip - way * ARROWHEAD_LENGTH
	return [tip, base + side * ARROWHEAD_HALF_WIDTH, tip, base - side * ARROWHEAD_HALF_WIDTH]
