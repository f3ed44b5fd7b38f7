@icon("../icons/part.svg")
class_name TimeTrialPilot
extends Node
## Drives a trial's course by pressing the game's own input actions, to find out what time it takes.
##
## It does nothing until [method drive] is called, so it can stay in a game that ships. It follows
## the trial's route. Without one it heads from gate to gate, so the straight way between them has
## to be open. Each try is faster through the corners that went well, and slower through those that
## did not.

## Emitted when a try is over. [param time] is [constant @GDScript.INF] if it did not finish.
signal tried(time: float)

## What the actions mean.
enum Style {
	STEER,  ## Left and right steer; forward and back are the throttle and the brake.
	DIRECTION,  ## The four actions are a direction, as seen by the camera.
	PLATFORM,  ## Left and right run, and jump reaches what is higher.
}

## Helpers that serve a trial of either dimension.
const Trials := preload("../parts/trials.gd")
## Presses the input actions.
const Hands := preload("hands.gd")
## What the pilot knows of the course.
const Route := preload("route.gd")

# Distances are in metres, times in seconds and angles in radians, unless a name says otherwise.
const _STALLED_SPEED := 0.5
const _STALL_BEFORE_ESCAPE := 1.5
const _SHORTEST_ESCAPE := 1.0
# Each escape differs from the one before, so that the pilot does not repeat a mistake.
const _ESCAPE_VARIATION := 0.5
const _ESCAPE_ANGLE := 1.8

const _STEERING_PER_RADIAN := 2.2
const _STEERING_DAMPING := 0.3
const _FASTEST_SWING := 3.0
const _REVERSING_SPEED := -0.3

# A racer that is moved by direction holds jump between these two times of a stall.
const _HOP_BEGINS := 0.3
const _HOP_ENDS := 0.9

const _RUN_STRENGTH_PER_METRE := 4.0
# A runner backs off until this much of the escape is left, and then takes a run-up.
const _RUN_UP_TIME := 0.8
const _STALL_BEFORE_JUMP := 0.05
const _JUMP_HOLD := 0.6
# Until this much of the hold is left, the racer may still be on the floor that it jumps from.
const _JUMP_TAKEN_OFF := 0.5
const _PAUSE_BETWEEN_JUMPS := 0.05
const _RISE_THAT_NEEDS_A_JUMP := 0.8
const _LEAP_LENGTH := 2.0
# At an edge, a gate that is lower than this is reached by dropping.
const _DEEPEST_JUMP := -1.5
const _EDGE_PROBE_PIXELS := Vector2(24.0, -2.0)
const _EDGE_DROP_PIXELS := 48.0

## The trial to drive. If it is empty, the pilot uses the nearest trial above it in the tree.
@export var trial: Node
## What the actions mean.
@export var style := Style.STEER
## The action that steers or moves left.
@export var left_action := &"ui_left"
## The action that steers or moves right.
@export var right_action := &"ui_right"
## The throttle, or the action that moves away from the camera or up the screen.
@export var forward_action := &"ui_up"
## The brake and reverse, or the action that moves toward the camera or down the screen.
@export var back_action := &"ui_down"
## The action that jumps, if there is one.
@export var jump_action := &""
## The way that the racer's nose points, in its own space. At zero it is +Z for a [VehicleBody3D],
## -Z for other 3D nodes and +X in 2D.
@export var nose := Vector3.ZERO
## A try is given up after this many seconds without a gate, or without getting further along the
## route.
@export_range(1.0, 300.0, 1.0, "or_greater", "suffix:s") var patience := 40.0

## The gate at which the latest try was given up, or -1.
var stuck_at := -1

var _hands := Hands.new()
var _route: Route
var _has_place := false
var _since_gate := 0.0
var _stalled_for := 0.0
var _escape_left := 0.0
var _escapes := 0
var _place := Vector3.ZERO
var _velocity := Vector3.ZERO
var _last_error := 0.0
var _jump_left := 0.0


func _ready() -> void:
	process_physics_priority = -100
	set_physics_process(false)


func _exit_tree() -> void:
	_hands.let_go()


func _physics_process(delta: float) -> void:
	var due := _route.due_gate()
	if due < 0 or not trial.racer or _since_gate > patience:
		_end_try(INF)
		return
	var place := Route.metres(trial.racer.global_position)
	_velocity = (place - _place) / delta if _has_place else Vector3.ZERO
	_place = place
	_has_place = true
	_since_gate += delta
	if trial.get_state_id() == TimeTrialProgress.STATE_COUNTDOWN:
		return
	_watch_for_stalling(delta, due)
	var way := _route.way(due, _place, _velocity)
	if _route.has_got_further:
		_since_gate = 0.0
	match style:
		Style.STEER:
			_steer(way, due, delta)
		Style.DIRECTION:
			_move(way)
		Style.PLATFORM:
			_run_and_jump(way, delta)


## Makes [param tries] tries, and returns their times in seconds. Call it with [code]await[/code].
## A try that does not finish has the time [constant @GDScript.INF]. The tries set records, as a
## player's would.
func drive(tries: int) -> PackedFloat64Array:
	var times := PackedFloat64Array()
	trial = Trials.served_by(self, trial)
	if not trial or not get_problem().is_empty():
		push_warning("The pilot cannot drive: %s." % get_problem())
		return times
	_route = Route.new(trial)
	var finished := func(result: TimeTrialResult) -> void: _end_try(result.time)
	var cancelled := func(_reason: StringName) -> void: _end_try(INF)
	trial.finished.connect(finished)
	trial.cancelled.connect(cancelled)
	trial.gate_passed.connect(_on_gate_passed)
	trial.gate_missed.connect(_route.note_trouble)
	for number in tries:
		await get_tree().physics_frame
		trial.restart()
		_has_place = false
		_since_gate = 0.0
		_stalled_for = 0.0
		_escape_left = 0.0
		set_physics_process(true)
		times.append(await tried)
		_route.learn()
	trial.finished.disconnect(finished)
	trial.cancelled.disconnect(cancelled)
	trial.gate_passed.disconnect(_on_gate_passed)
	trial.gate_missed.disconnect(_route.note_trouble)
	return times


## Returns the reason why the pilot cannot drive, or an empty string if it can.
func get_problem() -> String:
	if not trial:
		return "it has no trial"
	if trial.get_course_error():
		return trial.get_course_error()
	if not trial.racer:
		return "the trial has no racer"
	for action: StringName in [left_action, right_action, forward_action, back_action, jump_action]:
		if action and not InputMap.has_action(action):
			return "the project has no input action named %s" % action
	return ""


func _end_try(time: float) -> void:
	if not is_physics_processing():
		return
	set_physics_process(false)
	_hands.let_go()
	stuck_at = -1 if is_finite(time) else _route.latest_due
	if stuck_at >= 0:
		_route.note_trouble(stuck_at)
	tried.emit(time)


func _on_gate_passed(index: int, _time: float) -> void:
	# With hot laps, the next attempt passes the line after the try is over.
	if not is_physics_processing():
		return
	_since_gate = 0.0
	_route.note_pass(index, _velocity.length())


func _watch_for_stalling(delta: float, due: int) -> void:
	_escape_left -= delta
	var speed := Vector2(_velocity.x, _velocity.z).length()
	if speed < _STALLED_SPEED and _escape_left <= 0.0:
		_stalled_for += delta
	else:
		_stalled_for = 0.0
	if _stalled_for > _STALL_BEFORE_ESCAPE:
		_escapes += 1
		_escape_left = _SHORTEST_ESCAPE + _ESCAPE_VARIATION * (_escapes % 3)
		_route.note_trouble(due)


func _steer(way: Vector3, due: int, delta: float) -> void:
	var ahead := _nose()
	var error := Vector2(ahead.x, ahead.z).angle_to(Vector2(way.x, way.z))
	var swing := clampf((error - _last_error) / delta, -_FASTEST_SWING, _FASTEST_SWING)
	_last_error = error
	var speed := _velocity.dot(ahead)
	var wanted := _route.speed_for(due, way.length(), absf(error))
	var throttle := clampf(wanted - speed, -1.0, 1.0)
	var steering := _STEERING_PER_RADIAN * error + _STEERING_DAMPING * swing
	if _escape_left > 0.0:
		throttle = -1.0
	# In reverse the same lock swings the nose the other way.
	if speed < _REVERSING_SPEED:
		steering = -steering
	_hands.axis(left_action, right_action, steering)
	_hands.axis(back_action, forward_action, throttle)


func _nose() -> Vector3:
	var racer: Node = trial.racer
	if racer is Node2D:
		var own := Vector2(nose.x, nose.y) if nose else Vector2.RIGHT
		return Route.metres(own.rotated(racer.global_rotation)).normalized()
	var usual := Vector3.BACK if racer is VehicleBody3D else Vector3.FORWARD
	return (racer.global_basis * (nose if nose else usual)).normalized()


func _move(way: Vector3) -> void:
	var stick := Vector2(way.x, way.z).normalized()
	var camera := trial.racer.get_viewport().get_camera_3d() as Camera3D
	if camera and trial is Node3D:
		var right := camera.global_basis.x
		stick = stick.rotated(-Vector2(right.x, right.z).angle())
	if _escape_left > 0.0:
		stick = stick.rotated(_ESCAPE_ANGLE if _escapes % 2 else -_ESCAPE_ANGLE)
	_hands.axis(left_action, right_action, stick.x)
	_hands.axis(forward_action, back_action, stick.y)
	_hands.press(jump_action, float(_stalled_for > _HOP_BEGINS and _stalled_for < _HOP_ENDS))


func _run_and_jump(way: Vector3, delta: float) -> void:
	var is_backing_off := _escape_left > _RUN_UP_TIME
	var run := -way.x if is_backing_off else way.x * _RUN_STRENGTH_PER_METRE
	_hands.axis(left_action, right_action, run)

	var racer: Node = trial.racer
	var is_standing: bool = not racer.has_method(&"is_on_floor") or racer.is_on_floor()
	_jump_left -= delta
	if is_standing:
		if _jump_left < -_PAUSE_BETWEEN_JUMPS and _needs_jump(way):
			_jump_left = _JUMP_HOLD
		elif _jump_left < _JUMP_TAKEN_OFF:
			_jump_left = minf(_jump_left, 0.0)
	_hands.press(jump_action, float(_jump_left > 0.0))


func _needs_jump(way: Vector3) -> bool:
	if _stalled_for > _STALL_BEFORE_JUMP:
		return true
	var rise := -way.z if trial.racer is Node2D else way.y
	if rise > _RISE_THAT_NEEDS_A_JUMP and absf(way.x) < _LEAP_LENGTH + rise:
		return true
	return rise > _DEEPEST_JUMP and _is_at_edge(way.x)


func _is_at_edge(side: float) -> bool:
	var body := trial.racer as PhysicsBody2D
	if not body:
		return false
	var probe := _EDGE_PROBE_PIXELS * Vector2(signf(side), 1.0)
	var ahead := body.global_transform.translated(probe)
	return not body.test_move(ahead, Vector2(0.0, _EDGE_DROP_PIXELS))
