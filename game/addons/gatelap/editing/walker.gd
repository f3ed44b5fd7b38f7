@tool
extends RefCounted
## Takes the racer's shape along one line, and finds the first place that it cannot get past.
##
## The shape may move aside by a little over half its size, so a
## line that only brushes a wall is open. A racer that keeps to the ground follows the ground, and
## leaves it only where the line does, off an edge, or in a jump. Where the shape is stopped,
## the author's run may still show that the racer gets through.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _AuthorTrail := preload("author_trail.gd")
const _Gait := preload("gait.gd")
const _RacerShape := preload("racer_shape.gd")
const _Scenery := preload("scenery.gd")

## The shape advances by this share of its length, so its nose meets a wall before its middle does.
const STRIDE := 0.45
## How far the shape may move aside, as shares of its size, nearest first.
const SHIFTS: Array[float] = [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.4, -0.4, 0.5, -0.5, 0.6, -0.6]
const COARSE_SHIFTS: Array[float] = [0, 0.3, -0.3, 0.6, -0.6]
## On a route the shape may also hang back by this share of its length, as a racer does that is
## pressed against a wall. With a stride, this is under one length, so no wall is stepped over.
const SETBACK := 0.3
## The shape floats this share of its height above the ground, so as not to touch it.
const SKIN := 0.04
## The steepest slope, as its rise over its run and as the height of its unit normal.
const STEEPEST_RISE := 1.43
const STEEPEST_NORMAL := 0.57
## The ground is felt in this many steps from the racer's middle to its outline.
const FEELS := 4
## A jump is at most this many of the racer's sizes long.
const LONGEST_JUMP := 8.0
## A jumper hops over anything that is this share of its height.
const HURDLE := 0.75
## A higher obstacle is a step, and not a wall, if its top goes on for this many sizes.
const SHORTEST_TERRACE := 3.0
## Ground that is more than this many sizes below the racer and its line does not carry it.
const DEEPEST_DROP := 20.0

## The highest jump that any line has needed so far.
var highest_jump := 0.0
## The share of the latest line that had ground under it.
var ground_share := 0.0
## Where the racer's feet were at the end of the latest line.
var feet: Vector3

var _scenery: _Scenery
var _shape: _RacerShape
var _gait: _Gait
var _trail: _AuthorTrail
var _is_route := false
var _end: Vector3
var _heading := Vector3.RIGHT
## The last edge that the racer went over, which a jump can begin from.
var _edge := Vector3.INF
## The rise over the run of the ground under the racer.
var _slope := 0.0
var _last_shift := 0.0
var _has_ground := false
## What the shape touched first at the current place.
var _obstacle := {}


func _init(scenery: _Scenery, shape: _RacerShape, gait: _Gait, trail: _AuthorTrail) -> void:
	_scenery = scenery
	_shape = shape
	_gait = gait
	_trail = trail


func stride() -> float:
	return _shape.size.x * STRIDE


## Returns the collider that stops the racer and its position, or nothing. On the ground the line is
## that of the racer's feet, and otherwise that of its middle. A route's height is believed, and
## that of a straight line is not. Obstacles within the boxes of [param goals] do not count.
func follow(line: PackedVector3Array, is_route: bool, goals: Array[AABB]) -> Dictionary:
	var places := _places_along(line)
	_is_route = is_route
	_end = line[-1]
	_edge = Vector3.INF
	_slope = 0.0
	feet = line[0]
	var grounded := 0
	for index in places.size():
		var direction := places[mini(index + 1, places.size() - 1)] - places[maxi(index - 1, 0)]
		_obstacle = {}
		_has_ground = false
		if not _reach(places[index], direction.normalized()) and not _is_in(goals, places[index]):
			return _obstacle
		# The shape keeps to the ground, so it would miss a floor across a climb or a drop.
		var across := _obstacle_in_run(places[maxi(index - 1, 0)], places[index])
		if across and not _is_in(goals, places[index]):
			return across
		grounded += int(_has_ground)
	ground_share = float(grounded) / places.size()
	# The shape can stay on a floor that the racer dropped past.
	if is_route and feet.y - _end.y > _shape.kerb and _was_run_along(places):
		feet = _end
	return {}


func _places_along(line: PackedVector3Array) -> PackedVector3Array:
	var places := PackedVector3Array()
	var ahead := 0.0
	for index in range(1, line.size()):
		var length := line[index - 1].distance_to(line[index])
		while ahead < length:
			places.append(line[index - 1].lerp(line[index], ahead / length))
			ahead += stride()
		ahead -= length
	places.append(line[-1])
	return places


func _is_in(goals: Array[AABB], place: Vector3) -> bool:
	for goal in goals:
		if goal.grow(_shape.largest_side()).has_point(place):
			return true
	return false


func _reach(place: Vector3, direction: Vector3) -> bool:
	if _advance(place, direction):
		return true
	if _is_route and _advance(place - _heading * _shape.size.x * SETBACK, direction):
		return true
	if not _was_run_along([place]):
		return false
	feet = place
	_slope = 0.0
	_has_ground = true
	return true


func _was_run_along(places: PackedVector3Array) -> bool:
	for place in places:
		if not _trail.is_open_near(_middle_at(place)):
			return false
	return true


func _obstacle_in_run(from: Vector3, to: Vector3) -> Dictionary:
	if not _is_route:
		return {}
	return _trail.obstacle_between(_middle_at(from), _middle_at(to))


func _middle_at(place: Vector3) -> Vector3:
	return place + Vector3.UP * _shape.size.y / 2.0 if _gait.keeps_to_ground else place


func _advance(place: Vector3, direction: Vector3) -> bool:
	var level := Vector3(direction.x, 0.0, direction.z)
	if not level.is_zero_approx():
		_heading = level.normalized()
	if not _gait.keeps_to_ground:
		return _fly(place, direction)
	var across := _heading.cross(Vector3.UP) * _shape.size.z
	var shifts: Array = [0.0] if _scenery.is_flat else [0.0, _last_shift] + SHIFTS
	for shift: float in shifts:
		if _walk(place + across * shift, direction):
			_last_shift = shift
			return true
	# A loop, a wall ride or a ladder has no ground under it to follow.
	if _is_route and absf(direction.y) > STEEPEST_NORMAL and _fly(place, direction):
		feet = place
		return true
	return false


func _fly(middle: Vector3, direction: Vector3) -> bool:
	var across := _heading.cross(Vector3.UP)
	var turn := _turn_with_top(across.cross(direction) if direction else Vector3.UP, direction)
	if _fits_near(middle, turn, turn.y):
		return true
	if not _scenery.is_flat:
		# A plane stands level on its runway.
		return _fits_near(middle, _turn_with_top(Vector3.UP, _heading), Vector3.UP)
	# A character that is seen from above may never turn.
	var may_stay_upright := _shape.rig != null and _shape.rig.body is CharacterBody2D
	return may_stay_upright and _fits_near(middle, Basis(), turn.y)


func _fits_near(middle: Vector3, turn: Basis, upward: Vector3) -> bool:
	var base := middle - turn.y * _shape.size.y / 2.0
	for rise in SHIFTS if _scenery.is_flat else COARSE_SHIFTS:
		for shift: float in [0.0] if _scenery.is_flat else SHIFTS:
			if _fits(base + upward * rise * _shape.size.y + turn.z * shift * _shape.size.z, turn):
				return true
	return false


## Tries the ways in which the racer can come to be above or below [param place].
func _walk(place: Vector3, direction: Vector3) -> bool:
	var is_jumping := _level_distance(place, _edge) < _shape.largest_side() * LONGEST_JUMP
	var may_use_line := _is_route or is_jumping or _gait.jump > 0.0
	var height := maxf(feet.y, place.y) if may_use_line else feet.y
	var ground := _ground_within_climb(place, height, _slope, stride())
	_has_ground = _has_ground or not ground.is_empty()
	if ground and _stand_on(ground):
		if feet.y - ground.position.y > _shape.kerb + stride() * STEEPEST_RISE:
			_edge = feet
		feet = ground.position
		_slope = _slope_of(ground)
		return true

	var upright := _turn_with_top(Vector3.UP, _heading)
	# Past the lip of a ramp, the racer is as high as its nose was.
	var heights: Array[float] = [feet.y, _highest_support(feet, _slope, upright)]
	if is_jumping:
		heights.append(_edge.y)
	if may_use_line or not ground:
		heights.append(place.y)
	var pitched := _turn_with_top(_heading.cross(Vector3.UP).cross(direction), direction)
	for air in heights:
		var point := Vector3(place.x, air, place.z)
		if _fits_above(point, upright) or (_is_route and _fits_above(point, pitched)):
			feet = point
			return true
	var take_off := maxf(feet.y, _edge.y) if is_jumping else feet.y
	return _gait.jump > 0.0 and _jump(Vector3(place.x, take_off, place.z), upright)


func _stand_on(ground: Dictionary) -> bool:
	var upright := _turn_with_top(Vector3.UP, _heading)
	var turn := upright if _gait.jump > 0.0 else _turn_with_top(ground.normal, _heading)
	if _fits_above(ground.position, turn):
		return true
	# At the foot of a ramp or in a gutter, the ground under the racer's ends is higher.
	var support := _highest_support(ground.position, _slope_of(ground), upright)
	return _fits_above(Vector3(ground.position.x, support, ground.position.z), upright)


## The highest ground under the racer's outline that slopes and kerbs lead up to from its middle.
func _highest_support(middle: Vector3, slope_at_middle: float, turn: Basis) -> float:
	var highest := middle.y
	for reach in _outline(turn):
		var height := middle.y
		var slope := slope_at_middle
		for feel in FEELS:
			var point := middle + reach * (feel + 1.0) / FEELS
			var ground := _ground_within_climb(point, height, slope, reach.length() / FEELS)
			if ground:
				height = maxf(height, ground.position.y)
				slope = _slope_of(ground)
		highest = maxf(highest, height)
	return highest


## The ground at a place, unless it is more than a kerb above what a slope leads to. The racer comes
## from [param height], over a distance of [param run].
func _ground_within_climb(place: Vector3, height: float, slope: float, run: float) -> Dictionary:
	var ground := _ground_below(place, height + _shape.kerb + run * STEEPEST_RISE)
	if not ground:
		return {}
	var limit := height + _shape.kerb + run * maxf(slope, _slope_of(ground))
	return ground if ground.position.y <= limit else _ground_below(place, limit)


func _slope_of(ground: Dictionary) -> float:
	return Vector2(ground.normal.x, ground.normal.z).length() / ground.normal.y


func _jump(take_off: Vector3, turn: Basis) -> bool:
	# The jump ends under whatever is overhead.
	var head := Vector3(feet.x, take_off.y + _shape.size.y / 2.0, feet.z)
	var roof := _scenery.obstacle_along([head, head + Vector3.UP * _gait.jump])
	var highest: float = roof.position.y - _shape.size.y if roof else take_off.y + _gait.jump
	var top := take_off.y
	for reach in _outline(turn):
		for feel in FEELS:
			var ground := _ground_below(take_off + reach * (feel + 1.0) / FEELS, highest)
			if ground:
				top = maxf(top, ground.position.y)
	var landing := Vector3(take_off.x, top, take_off.z)
	var is_hurdle := top - take_off.y <= _shape.size.y * HURDLE
	if not (is_hurdle or _is_step(landing)) or not _fits_above(landing, turn):
		return false
	highest_jump = maxf(highest_jump, top - take_off.y)
	feet = landing
	return true


## A step leads up to the gate, or has a long top. A wall is only in the way.
func _is_step(landing: Vector3) -> bool:
	var lowest := landing.y - _shape.size.y * HURDLE
	if _end.y >= lowest:
		return true
	var beyond := landing + _heading * _shape.largest_side() * SHORTEST_TERRACE
	var ground := _ground_below(beyond, landing.y + _gait.jump)
	return not ground.is_empty() and ground.position.y >= lowest


## From the racer's middle to points of its outline, seen from above.
func _outline(turn: Basis) -> Array[Vector3]:
	var nose := turn.x * _shape.size.x * (0.5 + SKIN)
	if _scenery.is_flat:
		return [nose, -nose]
	var side := turn.z * _shape.size.z / 2.0
	return [nose, -nose, nose + side, nose - side, side - nose, -side - nose]


## The first ground that is not too steep to stand on, going down from a height above a place.
func _ground_below(place: Vector3, height: float) -> Dictionary:
	var bottom := minf(place.y, feet.y) - _shape.largest_side() * DEEPEST_DROP
	var top := Vector3(place.x, height, place.z)
	var hit := _scenery.surface_between(top, Vector3(place.x, bottom, place.z))
	return hit if hit and hit.normal.y >= STEEPEST_NORMAL else {}


## Whether the racer fits there, just off the ground or else lifted over a kerb.
func _fits_above(point: Vector3, turn: Basis) -> bool:
	var skin := _shape.size.y * SKIN
	return _fits(point + turn.y * skin, turn) or _fits(point + turn.y * (skin + _shape.kerb), turn)


func _fits(point: Vector3, turn: Basis) -> bool:
	var hit := _shape.obstacle_at(_scenery, Transform3D(turn, point))
	if hit and not _obstacle:
		_obstacle = _describe(hit, point + turn.y * _shape.size.y / 2.0, turn.x)
	return hit.is_empty()


## The place is on the obstacle if that is straight ahead, and otherwise at the racer's nose.
func _describe(hit: Dictionary, middle: Vector3, forward: Vector3) -> Dictionary:
	var reach := forward * _shape.size.x / 2.0
	var ahead := _scenery.obstacle_along([middle - reach, middle + reach * 2.0])
	if ahead:
		return {"collider": ahead.collider, "position": ahead.position}
	return {"collider": hit.collider, "position": middle + reach}


func _turn_with_top(top: Vector3, forward: Vector3) -> Basis:
	var across := forward.cross(top)
	if across.is_zero_approx():
		return Basis(_heading, Vector3.UP, _heading.cross(Vector3.UP))
	across = across.normalized()
	return Basis(top.normalized().cross(across), top.normalized(), across)


func _level_distance(a: Vector3, b: Vector3) -> float:
	return Vector2(a.x - b.x, a.z - b.z).length()
