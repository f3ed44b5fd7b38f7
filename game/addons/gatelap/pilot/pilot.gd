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
## Keeps the pilot with its trial.
const Seat := preload("seat.gd")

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
# The way that the throttle has taken the racer by this speed shows which end is its nose.
const _SPEED_THAT_SHOWS_NOSE := 2.0
const _BACKWARDS_COSINE := -0.7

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
## The way that the racer's nose points, in its own space. At zero it is the nose of the trial's
## [TimeTrialRig], or the other end if the throttle takes the racer that way.
@export var nose := Vector3.ZERO
## A try is given up after this many seconds without a gate, or without getting further along the
## route.
@export_range(1.0, 300.0, 1.0, "or_greater", "suffix:s") var patience := 40.0

## The gate at which the latest try was given up, or -1.
var stuck_at := -1

var _hands := Hands.new()
var _route: Route
var _seat: Seat
# The command line sets these, to open a scene that the game has left and to prepare each trial.
var _reopen := Callable()
var _prepare := Callable()
# It is 1 or -1 once the pilot has seen which way the throttle takes the racer, and 0 before.
var _nose_sign := 0.0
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
	if not Seat.has_racer(trial) or _since_gate > patience or _route.due_gate() < 0:
		_end_try(INF)
		return
	# A time scale of 0 is a pause.
	if delta <= 0.0:
		return
	var due := _route.due_gate()
	var place := Route.metres(trial.get_rig().get_pose().origin)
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
## player's would. If restarts reload the level, the pilot waits at the root of the tree meanwhile,
## and [member trial] is then the latest trial.
func drive(tries: int) -> PackedFloat64Array:
	var times := PackedFloat64Array()
	trial = Trials.served_by(self, trial)
	if not trial or not get_problem().is_empty():
		push_warning("The pilot cannot drive: %s." % get_problem())
		return times
	_seat = Seat.new(trial)
	_seat.reopen = _reopen
	_route = Route.new(trial)
	var home_id := get_parent().get_instance_id()
	var leaves_level: bool = trial.restart_mode == trial.RESTART_RELOAD_LEVEL
	if leaves_level:
		await get_tree().physics_frame
		_move_to(get_tree().root)
	for number in tries:
		# The game may be quitting.
		if not is_inside_tree():
			return times
		times.append(await _make_try())
		_route.learn()
	if leaves_level:
		_go_home.call_deferred(home_id)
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


func _make_try() -> float:
	await get_tree().physics_frame
	var can_begin := await _seat.find()
	if can_begin:
		_prepare_trial()
		can_begin = await _seat.restart()
	if not can_begin:
		stuck_at = _route.latest_due
		tried.emit(INF)
		return INF
	_prepare_trial()
	_route.follow(trial)
	trial.finished.connect(_on_finished)
	trial.cancelled.connect(_on_cancelled)
	trial.gate_passed.connect(_on_gate_passed)
	trial.gate_missed.connect(_on_gate_missed)
	_has_place = false
	_since_gate = 0.0
	_stalled_for = 0.0
	_escape_left = 0.0
	set_physics_process(true)
	return await tried


func _prepare_trial() -> void:
	trial = _seat.trial
	if _prepare.is_valid():
		_prepare.call(trial)


func _move_to(parent: Node) -> void:
	if get_parent() != parent:
		reparent(parent)


## A reloaded level has a pilot of its own again, if it had this one from its scene.
func _go_home(home_id: int) -> void:
	var home: Node = instance_from_id(home_id)
	if home and home.is_inside_tree():
		_move_to(home)
	else:
		queue_free()


func _end_try(time: float) -> void:
	if not is_physics_processing():
		return
	set_physics_process(false)
	_hands.let_go()
	for connection in get_incoming_connections():
		if Trials.is_trial(connection.signal.get_object()) and _is_own(connection.callable):
			connection.signal.disconnect(connection.callable)
	stuck_at = -1 if is_finite(time) else _route.latest_due
	if stuck_at >= 0:
		_route.note_trouble(stuck_at)
	tried.emit(time)


func _is_own(handler: Callable) -> bool:
	return handler in [_on_finished, _on_cancelled, _on_gate_passed, _on_gate_missed]


func _on_finished(result: TimeTrialResult) -> void:
	_end_try(result.time)


func _on_cancelled(_reason: StringName) -> void:
	_end_try(INF)


func _on_gate_missed(index: int) -> void:
	_route.note_trouble(index)


func _on_gate_passed(index: int, _time: float) -> void:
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
	_look_for_nose()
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
	var rig: TimeTrialRig = trial.get_rig()
	var pose: Variant = rig.get_pose()
	var ahead: Variant
	if pose is Transform2D:
		ahead = pose.basis_xform(Vector2(nose.x, nose.y) if nose else rig.get_nose())
	else:
		ahead = pose.basis * (nose if nose else rig.get_nose())
	var direction := Route.metres(ahead).normalized()
	return -direction if _nose_sign < 0.0 else direction


## Nothing in a scene says which way a model faces, unless the pilot or the trial has been told.
func _look_for_nose() -> void:
	var level_velocity := Vector3(_velocity.x, 0.0, _velocity.z)
	if _nose_sign != 0.0 or level_velocity.length() < _SPEED_THAT_SHOWS_NOSE:
		return
	var is_given: bool = nose or trial.racer_nose
	var is_driven := _escape_left <= 0.0 and Input.is_action_pressed(forward_action)
	var is_backwards := level_velocity.normalized().dot(_nose()) < _BACKWARDS_COSINE
	_nose_sign = -1.0 if is_backwards and is_driven and not is_given else 1.0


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

	var racer: Node = trial.get_rig().body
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
	var rise := -way.z if trial is Node2D else way.y
	if rise > _RISE_THAT_NEEDS_A_JUMP and absf(way.x) < _LEAP_LENGTH + rise:
		return true
	return rise > _DEEPEST_JUMP and _is_at_edge(way.x)


func _is_at_edge(side: float) -> bool:
	var body := trial.get_rig().body as PhysicsBody2D
	if not body:
		return false
	var probe := _EDGE_PROBE_PIXELS * Vector2(signf(side), 1.0)
	var ahead := body.global_transform.translated(probe)
	return not body.test_move(ahead, Vector2(0.0, _EDGE_DROP_PIXELS))
