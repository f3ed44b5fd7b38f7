@tool
extends RefCounted
## Sends the racer's shape from the start to gate 0, and on to every other gate.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Applying := preload("../recording/applying.gd")
const _AuthorTrail := preload("author_trail.gd")
const _Findings := preload("findings.gd")
const _Gait := preload("gait.gd")
const _RacerShape := preload("racer_shape.gd")
const _Road := preload("road.gd")
const _RunUp := preload("run_up.gd")
const _Scenery := preload("scenery.gd")
const _Walker := preload("walker.gd")

## The shape is set down at most this often in one check, which takes some seconds.
const MOST_PLACES := 200_000
## A route's height above the ground is the median of this many samples.
const HEIGHT_SAMPLES := 64
## The ground is looked for down to this many of a gate's widths.
const DEEPEST_GROUND := 50.0
## A way with less ground under it than this share may cross a level that is not built yet.
const LEAST_GROUND := 0.25
## With gates in any order, the way is tried from each gate to this many of the nearest.
const NEIGHBOURS := 6
## Two ways that stop at one collider within this many of the racer's sizes are one fault.
const SAME_FAULT := 2.0

## The height of the racer's feet at each gate that the route leads to, by index and via.
var leaps: Dictionary[Vector2i, float] = {}
## The collider that holds a gate, by index and via. Such a gate has its fault already.
var burials: Dictionary[Vector2i, Object] = {}
var walker: _Walker

var _trial: Node
var _scenery: _Scenery
var _shape: _RacerShape
var _gait: _Gait
var _findings: _Findings
var _to_world: Variant
var _has_route: bool
var _route_height := 0.0
var _places_left := float(MOST_PLACES)
var _gates: Array[TimeTrialGateInfo]
var _gate_by_way: Dictionary[Vector2i, TimeTrialGateInfo] = {}
var _blocked: Dictionary[Vector2i, TimeTrialCourseFault] = {}
## The indices of the gates whose ways could not be judged, for each cause.
var _too_far: Dictionary[int, bool] = {}
var _groundless: Dictionary[int, bool] = {}
var _scripted: Dictionary[int, bool] = {}


func _init(
	trial: Node, scenery: _Scenery, shape: _RacerShape, gait: _Gait, findings: _Findings
) -> void:
	_trial = trial
	_scenery = scenery
	_shape = shape
	_gait = gait
	_findings = findings
	_to_world = trial.get_course_transform()
	_has_route = trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD
	_gates = trial.get_gate_infos()
	for gate in _gates:
		_gate_by_way[_way_of(gate)] = gate
	var trail := _AuthorTrail.new(trial, scenery, shape, gait.keeps_to_ground)
	walker = _Walker.new(scenery, shape, gait, trail)
	if _has_route and gait.keeps_to_ground:
		_route_height = _usual_height_of_route()
		# A recorded route follows the racer's origin, however much of it is in the air.
		if trial.route and trial.route.has_meta(_Applying.IS_RECORDED) and trial.get_author_run():
			_route_height = minf(_route_height, trail.ride_height())


func check_run_up(run_up: _RunUp) -> void:
	for gate in _gates:
		if gate.index != 0:
			return
		if run_up.approach and gate.via == 0:
			var line := _lowered(run_up.approach)
			_check_way(PackedVector3Array([_feet_at(run_up.start)]) + line, true, null, gate)
		else:
			_check_way([_feet_at(run_up.start), _feet_at(_centre_of(gate))], false, null, gate)


func check_legs(legs: Array[TimeTrialLeg]) -> void:
	for leg in legs:
		if leg.is_run_up:
			continue
		var from := _gate_before(leg)
		var to := _gate_by_way[Vector2i(leg.gate, leg.via)]
		if _has_route and Array(leg.points) != [leg.from, leg.to]:
			_check_way(_lowered(_Scenery.lift_all(_to_world * leg.points)), true, from, to)
		else:
			_check_way(_straight(from, to), false, from, to)


## No way is set, so it is enough that open ways join every gate to the start, which may be null.
func check_in_any_order(start: Variant) -> void:
	var open := _gates.duplicate()
	var reached: Array[Vector3] = [_centre_of(open.pop_front()) if start == null else start]
	while reached and open:
		var from: Vector3 = reached.pop_back()
		for gate in _nearest(open, from):
			if not _follow([_feet_at(from), _feet_at(_centre_of(gate))], false, null, gate):
				open.erase(gate)
				reached.append(_centre_of(gate))
	if open:
		var text := "no open straight way leads to gate %s, and gates in any order have no set way."
		var indices := open.map(func(gate: TimeTrialGateInfo) -> int: return gate.index)
		_findings.unchecked.append(text % _Findings.list(indices) + " Give the trial a route.")


func report_what_was_left_out() -> void:
	_leave_out(
		_too_far,
		"the way to gate %s, since the course is too long for a racer so small. Check it in parts."
	)
	_leave_out(
		_groundless,
		(
			"the way to gate %s has hardly any ground under it."
			+ " If the level is built at run time, call check() in the running game."
		)
	)
	_leave_out(
		_scripted,
		(
			"the way to gate %s, where a script passes a gate and the straight way is shut."
			+ " If the racer has to get there, give the trial a route."
		)
	)


func _leave_out(indices: Dictionary[int, bool], text: String) -> void:
	if indices:
		_findings.unchecked.append(text % _Findings.list(indices.keys()))


## [param from] is null for the run-up.
func _check_way(
	line: PackedVector3Array, is_route: bool, from: TimeTrialGateInfo, to: TimeTrialGateInfo
) -> void:
	var way := _way_of(to)
	if is_route:
		leaps[way] = line[-1].y
	if way in burials or way in _blocked:
		return
	var hit := _follow(line, is_route, from, to)
	if not hit:
		return
	if not is_route and (to.is_scripted or (from and from.is_scripted)):
		_scripted[to.index] = true
	elif not _is_reported(hit, from):
		_add_fault(hit, to, _words_for(is_route, from == null))


func _follow(
	line: PackedVector3Array, is_route: bool, from: TimeTrialGateInfo, to: TimeTrialGateInfo
) -> Dictionary:
	_places_left -= _Road.distances_along(line)[-1] / walker.stride()
	if _places_left < 0.0:
		_too_far[to.index] = true
		return {}
	var goals: Array[AABB] = []
	for gate: TimeTrialGateInfo in [from, to]:
		if gate and (gate.is_scripted or gate.shape == TimeTrialGateInfo.SHAPE_VOLUME):
			goals.append(_bounds_of(gate))
	_scenery.ignored = burials.get(_way_of(from)) if from else null
	var hit := walker.follow(line, is_route, goals)
	_scenery.ignored = null
	if hit or not _gait.keeps_to_ground:
		return _on_line(hit, line, from, to)
	var least_ground := LEAST_GROUND if _gait.jump == 0.0 else 0.0
	if walker.ground_share <= least_ground:
		_groundless[to.index] = true
	return {} if goals else _floor_over(to)


## The racer can end on a floor that has the gate under it.
func _floor_over(gate: TimeTrialGateInfo) -> Dictionary:
	var centre := _centre_of(gate)
	if walker.feet.y - centre.y <= gate.size.y / 2.0:
		return {}
	return _scenery.obstacle_along([walker.feet + Vector3.UP * _shape.size.y, centre])


## Moves a hit to where the line itself meets that collider, if it does so nearby.
func _on_line(
	hit: Dictionary, line: PackedVector3Array, from: TimeTrialGateInfo, to: TimeTrialGateInfo
) -> Dictionary:
	if not hit or not from or line.size() > 2:
		return hit
	var exact := _scenery.obstacle_along([_centre_of(from), _centre_of(to)])
	if exact and exact.collider == hit.collider and _is_near(exact.position, hit.position):
		return exact
	return hit


## A gate that stands against a wall stops both the way to it and the way from it.
func _is_reported(hit: Dictionary, from: TimeTrialGateInfo) -> bool:
	var fault: TimeTrialCourseFault = _blocked.get(_way_of(from)) if from else null
	if not fault or fault.collider != hit.collider:
		return false
	return _is_near(_Scenery.lift(fault.position), hit.position)


func _is_near(a: Vector3, b: Vector3) -> bool:
	return a.distance_to(b) < _shape.largest_side() * SAME_FAULT


func _words_for(is_route: bool, is_run_up: bool) -> String:
	if is_run_up:
		return "has %s between the start and it. Move that, or the start."
	if is_route:
		return "has %s on the route to it. Move that, or the route."
	return "has %s in the straight way to it. Move it, or add a gate between."


func _add_fault(hit: Dictionary, gate: TimeTrialGateInfo, words: String) -> void:
	words = words % _Findings.name_of(hit.collider)
	if _trial.get_author_run():
		words += " It is no fault if it breaks or opens during play."
	elif _gait.jump > 0.0:
		words += " If the racer can jump it, draw the route over it."
	var kind := TimeTrialCourseFault.Kind.BLOCKED
	var fault := _findings.add_fault(
		kind, gate.index, gate.via, _scenery.lower(hit.position), words
	)
	fault.collider = hit.collider
	_blocked[_way_of(gate)] = fault


func _gate_before(leg: TimeTrialLeg) -> TimeTrialGateInfo:
	var index := posmod(leg.gate - 1, _gates[-1].index + 1)
	var nearest := _gate_by_way[Vector2i(index, 0)]
	var via := 1
	while Vector2i(index, via) in _gate_by_way:
		var gate := _gate_by_way[Vector2i(index, via)]
		if (
			leg.from.distance_to(gate.transform.origin)
			< leg.from.distance_to(nearest.transform.origin)
		):
			nearest = gate
		via += 1
	return nearest


func _nearest(gates: Array[TimeTrialGateInfo], to: Vector3) -> Array[TimeTrialGateInfo]:
	var by_distance: Array[Vector2] = []
	for index in gates.size():
		by_distance.append(Vector2(_centre_of(gates[index]).distance_to(to), index))
	by_distance.sort()
	var nearest: Array[TimeTrialGateInfo] = []
	for entry: Vector2 in by_distance.slice(0, NEIGHBOURS):
		nearest.append(gates[int(entry.y)])
	return nearest


func _straight(from: TimeTrialGateInfo, to: TimeTrialGateInfo) -> PackedVector3Array:
	return [_feet_at(_centre_of(from)), _feet_at(_centre_of(to))]


## Where a line begins or ends for a racer at that point.
func _feet_at(point: Vector3) -> Vector3:
	if not _gait.keeps_to_ground:
		return point
	var ground := _gait.ground_under(point, _deepest_ground())
	return ground.position if ground else point


func _lowered(route: PackedVector3Array) -> PackedVector3Array:
	return Transform3D(Basis(), Vector3.DOWN * _route_height) * route


## A route may lie on the road, run through the racer's middle, or float above both. Jumps take it
## higher for a while, so this is the height that a quarter of it is below.
func _usual_height_of_route() -> float:
	var route := _Scenery.lift_all(_to_world * _trial.get_authored_route())
	var distances := _Road.distances_along(route)
	var heights := PackedFloat64Array()
	for sample in HEIGHT_SAMPLES:
		var distance := distances[-1] * (sample + 0.5) / HEIGHT_SAMPLES
		var after := clampi(distances.bsearch(distance), 1, route.size() - 1)
		var point := route[after - 1].move_toward(route[after], distance - distances[after - 1])
		var ground := _gait.ground_under(point, _deepest_ground())
		if ground:
			heights.append(point.y - ground.position.y)
	heights.sort()
	return heights[heights.size() >> 2] if heights else 0.0


func _deepest_ground() -> float:
	return _gates[0].size.x * DEEPEST_GROUND


func _bounds_of(gate: TimeTrialGateInfo) -> AABB:
	var outline: Variant = gate.lines_2d if _scenery.is_flat else gate.lines_3d
	var bounds := AABB(_centre_of(gate), Vector3.ZERO)
	if outline.is_empty():
		return bounds.grow(gate.size.x / 2.0)
	for point in _Scenery.lift_all(_to_world * gate.transform * outline):
		bounds = bounds.expand(point)
	return bounds


func _centre_of(gate: TimeTrialGateInfo) -> Vector3:
	return _Scenery.lift(_to_world * gate.transform.origin)


func _way_of(gate: TimeTrialGateInfo) -> Vector2i:
	return Vector2i(gate.index, gate.via)
