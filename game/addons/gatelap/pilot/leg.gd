extends RefCounted
## One stretch of the route from a gate to the next, and how far along it the racer is.
##
## It works in metres in 3D, with its points evenly spaced.

## The points are at most this many metres apart.
const SPACING := 1.0
## A bend is measured between the points this many before and after, so that a corner has a radius.
const BEND_REACH := 4
## The racer is looked for among this many points beyond the last that it was at. A stretch of the
## road that only passes near by is then not taken for progress.
const SEARCH_REACH := 12

var points := PackedVector3Array()
## The point that the racer is nearest to.
var index := 0

var _furthest := 0
var _spacing := SPACING
## At each point, the square of the highest speed from which the bends ahead can be taken, for a
## grip and brakes of 1 m/s².
var _limits := PackedFloat64Array()


func _init(line: PackedVector3Array) -> void:
	_space_evenly(line)
	_limits.resize(points.size())
	var limit := INF
	for place in range(points.size() - 1, -1, -1):
		limit = minf(limit + 2.0 * _spacing, _radius_at(place))
		_limits[place] = limit


func begin_at(point: int) -> void:
	index = point
	_furthest = point


## Finds the racer anywhere on the leg. A lap of one leg ends where it begins, and that is taken as
## its end.
func join(place: Vector3) -> void:
	var nearest := _nearest(place, 0, points.size() - 1)
	var is_at_end := place.distance_to(points[-1]) < place.distance_to(points[nearest]) + SPACING
	begin_at(points.size() - 1 if is_at_end else nearest)


## Moves on with the racer, or back a little if it has backed off. Returns whether it is further
## than it has been.
func follow(place: Vector3) -> bool:
	index = _nearest(place, maxi(index - 1, 0), mini(index + SEARCH_REACH, points.size() - 1))
	if index <= _furthest:
		return false
	_furthest = index
	return true


func metres_left() -> float:
	return (points.size() - 1 - index) * _spacing


## The point that is so many metres further on than the racer, or the last.
func point_ahead(metres: float) -> Vector3:
	return points[mini(index + ceili(metres / _spacing), points.size() - 1)]


## The highest speed here from which the rest of the leg's bends can be taken with that grip.
func speed_limit(grip: float) -> float:
	return sqrt(grip * _limits[index])


## The radius of the bend where this leg meets the next.
func radius_into(next: RefCounted) -> float:
	var way_in := points[-1] - points[maxi(points.size() - 1 - BEND_REACH, 0)]
	var way_out: Vector3 = next.points[mini(BEND_REACH, next.points.size() - 1)] - next.points[0]
	return _radius_between(way_in, way_out)


func _space_evenly(line: PackedVector3Array) -> void:
	var length := 0.0
	for corner in range(1, line.size()):
		length += line[corner].distance_to(line[corner - 1])
	var steps := maxi(ceili(length / SPACING), 1)
	_spacing = maxf(length / steps, 0.001)
	var covered := 0.0
	for corner in range(1, line.size()):
		var span := line[corner].distance_to(line[corner - 1])
		while points.size() < steps and points.size() * _spacing < covered + span:
			var share := (points.size() * _spacing - covered) / span
			points.append(line[corner - 1].lerp(line[corner], share))
		covered += span
	points.append(line[-1])


func _radius_at(place: int) -> float:
	var way_in := points[place] - points[maxi(place - BEND_REACH, 0)]
	var way_out := points[mini(place + BEND_REACH, points.size() - 1)] - points[place]
	return _radius_between(way_in, way_out)


func _radius_between(way_in: Vector3, way_out: Vector3) -> float:
	var turn := way_in.angle_to(way_out)
	return (way_in.length() + way_out.length()) / 2.0 / turn if turn > 0.0 else INF


func _nearest(place: Vector3, first: int, last: int) -> int:
	var nearest := first
	for other in range(first + 1, last + 1):
		if points[other].distance_squared_to(place) < points[nearest].distance_squared_to(place):
			nearest = other
	return nearest
