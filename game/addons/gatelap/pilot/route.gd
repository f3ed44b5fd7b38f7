extends RefCounted
## What the pilot knows of a course: where to head, and how fast each gate can be taken.
##
## It works in metres in 3D. A 2D scene is seen from above, at 50 pixels to the metre.

const Trials := preload("../parts/trials.gd")
## A careful first guess at a vehicle's grip and brakes, in metres a second squared.
const GRIP := 4.0
const SLOWEST := 3.0

## The gate that was last headed for.
var latest_due := 0

var _centres := PackedVector3Array()
var _forwards := PackedVector3Array()
var _widths := PackedFloat64Array()
var _speeds := PackedFloat64Array()
## The speeds at which each gate has gone wrong, and was reached in the latest try.
var _too_fast := PackedFloat64Array()
var _reached := PackedFloat64Array()
var _troubled: Dictionary[int, bool] = {}
var _returning := -1


static func metres(point: Variant) -> Vector3:
	return Vector3(point.x, 0.0, point.y) / 50.0 if point is Vector2 else point


func _init(trial: Node) -> void:
	var is_free: bool = trial.get_rules().any_order
	for gate in Trials.main_gates(trial):
		var pose: Variant = trial.get_course_transform() * gate.transform
		var forward := metres(pose.x if pose is Transform2D else -pose.basis.z).normalized()
		_centres.append(metres(pose.origin))
		_forwards.append(Vector3.ZERO if is_free or gate.shape == &"sphere" else forward)
		_widths.append(gate.size.x / (50.0 if pose is Transform2D else 1.0))
	for index in _centres.size():
		var way_in := _centres[index] - _centres[index - 1]
		var way_out := _centres[(index + 1) % _centres.size()] - _centres[index]
		var radius := _widths[index] / maxf(way_in.angle_to(way_out), 0.05)
		_speeds.append(maxf(sqrt(GRIP * radius), SLOWEST))
		_too_fast.append(INF)
		_reached.append(0.0)


## From the racer to where it should head: the gate, or a place behind it if it has gone by.
func way(due: int, place: Vector3, velocity: Vector3) -> Vector3:
	latest_due = due
	var past := (place - _centres[due]).dot(_forwards[due])
	if past > 0.0 or _returning == due and past > -_widths[due]:
		_returning = due
		return _centres[due] - _forwards[due] * 2.0 * _widths[due] - place
	_returning = -1
	var to_gate := _centres[due] - place
	# Near the gate it looks through it, so that the last metres need no swerve.
	var near := minf(_widths[due] * 0.5, 0.5 + velocity.length() * 0.4)
	return to_gate + _forwards[due] * maxf(near - to_gate.length(), 0.0)


## The speed from which the gate's own can still be reached, and less while pointing away from it.
func speed_for(due: int, distance: float, error: float) -> float:
	var approach := sqrt(_speeds[due] ** 2 + 2.0 * GRIP * distance)
	var leaving := maxf(_speeds[due - 1], SLOWEST) / maxf(error, 0.01) * 0.7
	return SLOWEST * 1.5 if _returning == due else maxf(minf(approach, leaving), SLOWEST)


func note_pass(index: int, speed: float) -> void:
	_reached[index] = maxf(_reached[index], speed)


## Trouble on the way to a gate is blamed on the speed at it and at the one before.
func note_trouble(index: int) -> void:
	_troubled[index] = true
	_troubled[posmod(index - 1, _centres.size())] = true


func learn() -> void:
	for index in _speeds.size():
		var speed := (
			minf(_speeds[index], _reached[index]) if _reached[index] > 0.0 else _speeds[index]
		)
		if index in _troubled:
			_too_fast[index] = maxf(speed, SLOWEST * 1.5)
			_speeds[index] = maxf(speed * 0.75, SLOWEST)
		else:
			_speeds[index] = minf(_speeds[index] * 1.25, (_speeds[index] + _too_fast[index]) / 2.0)
	_troubled.clear()
	_reached.fill(0.0)
	_returning = -1
