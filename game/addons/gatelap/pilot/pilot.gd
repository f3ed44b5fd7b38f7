@icon("../icons/part.svg")
class_name TimeTrialPilot
extends Node
## Drives a trial's course by pressing the game's own input actions, to find out what time it takes.
##
## It does nothing until [method drive] is called, so it can stay in a game that ships. It heads
## from gate to gate, so the straight way between them has to be open. Each try is faster through
## the corners that went well, and slower through those that did not.

## One try is over. [param time] is [constant @GDScript.INF] if it did not finish.
signal tried(time: float)

## What the actions mean.
enum Style {
	STEER,  ## Left and right steer; forward and back are the throttle and the brake.
	DIRECTION,  ## The four actions are a direction, as seen by the camera.
	PLATFORM,  ## Left and right run, and jump reaches what is higher.
}

const Trials := preload("../parts/trials.gd")
const Hands := preload("hands.gd")
const Route := preload("route.gd")

## The trial. If empty, it is the one above this node.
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
## A try is given up after this long without a gate.
@export_range(1.0, 300.0, 1.0, "or_greater", "suffix:s") var patience := 40.0

## The gate at which the latest try was given up, or -1.
var stuck_at := -1

var _hands := Hands.new()
var _route: Route
var _waited := 0.0
var _stalled := 0.0
var _escaping := 0.0
var _escapes := 0
var _place := Vector3.ZERO
var _velocity := Vector3.ZERO
var _error := 0.0
var _jumping := 0.0


func _ready() -> void:
	process_physics_priority = -100
	set_physics_process(false)


func _exit_tree() -> void:
	_hands.let_go()


func _physics_process(delta: float) -> void:
	var due: int = trial.get_due_gate()
	if due < 0 or not trial.racer or _waited > patience:
		return _end_try(INF)
	var place := Route.metres(trial.racer.global_position)
	_velocity = (place - _place) / delta if _waited > 0.0 else Vector3.ZERO
	_place = place
	_waited += delta
	if trial.get_state() == &"countdown":
		return
	_watch_for_stalling(delta, due)
	var way := _route.way(due, _place, _velocity)
	match style:
		Style.STEER:
			_steer(way, due, delta)
		Style.DIRECTION:
			_move(way)
		Style.PLATFORM:
			_run_and_jump(way, delta)


## Makes that many tries, and returns their times. Await it. Records are set as by a player.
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
		_waited = 0.0
		_stalled = 0.0
		_escaping = 0.0
		set_physics_process(true)
		times.append(await tried)
		_route.learn()
	trial.finished.disconnect(finished)
	trial.cancelled.disconnect(cancelled)
	trial.gate_passed.disconnect(_on_gate_passed)
	trial.gate_missed.disconnect(_route.note_trouble)
	return times


## Why it cannot drive, or an empty string.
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
	_waited = 0.001
	_route.note_pass(index, _velocity.length())


func _watch_for_stalling(delta: float, due: int) -> void:
	_escaping -= delta
	var speed := Vector2(_velocity.x, _velocity.z).length()
	_stalled = _stalled + delta if speed < 0.5 and _escaping <= 0.0 else 0.0
	if _stalled > 1.5:
		_escapes += 1
		_escaping = 1.0 + 0.5 * (_escapes % 3)
		_route.note_trouble(due)


func _steer(way: Vector3, due: int, delta: float) -> void:
	var ahead := _nose()
	var error := Vector2(ahead.x, ahead.z).angle_to(Vector2(way.x, way.z))
	var swing := clampf((error - _error) / delta, -3.0, 3.0)
	_error = error
	var speed := _velocity.dot(ahead)
	var wanted := _route.speed_for(due, way.length(), absf(error))
	var throttle := clampf(wanted - speed, -1.0, 1.0)
	var steering := 2.2 * error + 0.3 * swing
	if _escaping > 0.0:
		throttle = -1.0
	# In reverse the same lock swings the nose the other way.
	_hands.axis(left_action, right_action, -steering if speed < -0.3 else steering)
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
		stick = stick.rotated(-Vector2(camera.global_basis.x.x, camera.global_basis.x.z).angle())
	if _escaping > 0.0:
		stick = stick.rotated(1.8 if _escapes % 2 else -1.8)
	_hands.axis(left_action, right_action, stick.x)
	_hands.axis(forward_action, back_action, stick.y)
	_hands.press(jump_action, float(_stalled > 0.3 and _stalled < 0.9))


func _run_and_jump(way: Vector3, delta: float) -> void:
	var racer: Node = trial.racer
	var rise := -way.z if racer is Node2D else way.y
	var is_standing: bool = not racer.has_method(&"is_on_floor") or racer.is_on_floor()
	_hands.axis(left_action, right_action, way.x * (-1.0 if _escaping > 0.8 else 4.0))
	var is_within_leap := rise > 0.8 and absf(way.x) < 2.0 + rise
	_jumping -= delta
	if (
		is_standing
		and _jumping < -0.05
		and (_stalled > 0.05 or is_within_leap or rise > -1.5 and _is_at_edge(way.x))
	):
		_jumping = 0.6
	elif is_standing and _jumping < 0.5:
		_jumping = minf(_jumping, 0.0)
	_hands.press(jump_action, float(_jumping > 0.0))


func _is_at_edge(side: float) -> bool:
	var body := trial.racer as PhysicsBody2D
	if not body:
		return false
	var ahead := body.global_transform.translated(Vector2(signf(side) * 24.0, -2.0))
	return not body.test_move(ahead, Vector2(0.0, 48.0))
