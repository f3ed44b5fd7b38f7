class_name DeviceDriver
extends Driver
## Plays by injecting raw touch or gamepad events, and nothing else.

const STICK_FINGER := 0
const CAMERA_FINGER := 1
const BUTTON_FINGER := 2
const THUMB := Vector2(220, 520)
const CAMERA_THUMB := Vector2(800, 400)
const ARROWS := {
	SIDE_LEFT: JOY_BUTTON_DPAD_LEFT,
	SIDE_TOP: JOY_BUTTON_DPAD_UP,
	SIDE_RIGHT: JOY_BUTTON_DPAD_RIGHT,
	SIDE_BOTTOM: JOY_BUTTON_DPAD_DOWN,
}

## A timed press comes this many seconds before its cue, since it takes a tick or two to arrive.
const CUE_LEAD := 0.05

## Whether a race presses jump as the dial shows, and flies low.
var uses_techniques := false

var _is_touch: bool
var _is_jumping := false
var _is_holding := false


func _init(game: Game, device: Controls.Device) -> void:
	super(game)
	_is_touch = device == Controls.Device.TOUCH


## Presses a button of the open menu: with a tap, or by moving the focus to it.
func choose(text: String) -> void:
	await wait(2)
	var has_text := func(it: Button) -> bool: return it.text == text
	var button: Button = _game.menus.get_buttons().filter(has_text).pop_front()
	assert(button != null, "The open page has no button %s." % text)
	if _is_touch:
		await _tap(button.get_global_rect().get_center(), 0)
		return
	for move in 30:
		if not button.has_focus():
			await _push(ARROWS[_first_step_to(button)])
	assert(button.has_focus(), "The D-pad does not reach %s." % text)
	await _push(JOY_BUTTON_A)


func press(action: StringName) -> void:
	if _is_touch:
		await _tap(_game.touch.get_button_centre(action), BUTTON_FINGER)
	else:
		await _push(_game.controls.get_action(action).pad)


func race(trial: TimeTrial3D) -> void:
	var gates := trial.get_gate_infos().filter(
		func(it: TimeTrialGateInfo) -> bool: return not it.via
	)
	var player := _game.player
	if player.follows_camera() and not player.is_held:
		await press(&"jump")
	for tick in 60 * 320:
		if trial.get_due_gate() < 0 or trial.get_last_result():
			break
		var way: Vector3 = gates[trial.get_due_gate()].transform_3d.origin - player.global_position
		if uses_techniques:
			_hold_jump(not _is_jumping and _is_time_to_jump())
			way.y -= gates[trial.get_due_gate()].size.y * 0.36 if player.follows_camera() else 0.0
		if player.mount and not player.follows_camera():
			_steer(way)
		else:
			_head(way, trial.get_state() != &"countdown")
		await wait(1)
	_hold_jump(false)
	_let_go()


## The side on which the shortest way to that button leaves the focus.
func _first_step_to(button: Button) -> Side:
	var focus := _game.get_viewport().gui_get_focus_owner()
	var first_steps := {focus: null}
	var waiting: Array[Control] = [focus]
	while waiting and button not in first_steps:
		var from: Control = waiting.pop_front()
		for side: Side in ARROWS:
			var next := from.find_valid_focus_neighbor(side)
			if next and next not in first_steps:
				first_steps[next] = side if from == focus else first_steps[from]
				waiting.append(next)
	return first_steps.get(button, SIDE_BOTTOM)


func _is_time_to_jump() -> bool:
	var player := _game.player
	if player.follows_camera():
		return player.get_charge() >= 1.0
	var may_begin := (
		not player.mount and player.is_on_floor() and player.get_velocity().length() > 6
	)
	return may_begin or absf(player.get_cue() - CUE_LEAD / 2.0) <= CUE_LEAD / 2.0


func _hold_jump(is_down: bool) -> void:
	if is_down == _is_jumping:
		return
	_is_jumping = is_down
	if _is_touch:
		_touch(BUTTON_FINGER, _game.touch.get_button_centre(&"jump"), is_down)
	else:
		_set_button(_game.controls.get_action(&"jump").pad, is_down)


func _walk() -> void:
	# A walk may lead through a race that starts by itself.
	if _game.is_showing_results():
		_game.take_step(&"use")
	var way: Vector3 = autopilot.follow_way(_game.player.global_position)
	if way:
		_head(way, true)
	else:
		_let_go()
		_game.player.pilot = Callable()
	_game.player.take_controls()


## Steers a mount toward a direction with the stick alone.
func _steer(way: Vector3) -> void:
	var player := _game.player
	var off_course := way.signed_angle_to(-player.global_basis.z, Vector3.UP)
	var steering := clampf(3.0 * off_course - player.get_turn(), -0.7, 0.7)
	_lean(Vector2(steering, -0.7))


## Turns the camera toward a direction, and goes that way.
func _head(way: Vector3, goes: bool) -> void:
	var camera := _game.camera
	var is_flying := _game.player.follows_camera()
	var right := angle_difference(atan2(-way.x, -way.z), camera.yaw)
	var turn := Vector2(right, camera.pitch - asin(way.normalized().y) if is_flying else 0.0)
	_lean(Vector2.UP.rotated(0.0 if is_flying else right) * float(goes))
	if _is_touch:
		_drag(CAMERA_FINGER, CAMERA_THUMB, (turn * 30.0).limit_length(12.0))
	else:
		_tilt(JOY_AXIS_RIGHT_X, (turn * 8.0).limit_length(1.0))


func _lean(stick: Vector2) -> void:
	if _is_touch and not _is_holding:
		_touch(STICK_FINGER, THUMB, true)
		_touch(CAMERA_FINGER, CAMERA_THUMB, true)
	_is_holding = true
	if _is_touch:
		_drag(STICK_FINGER, THUMB + stick * TouchControls.STICK_REACH, Vector2.ZERO)
	else:
		_tilt(JOY_AXIS_LEFT_X, stick)


func _let_go() -> void:
	_is_holding = false
	if _is_touch:
		_touch(STICK_FINGER, THUMB, false)
		_touch(CAMERA_FINGER, CAMERA_THUMB, false)
	else:
		_tilt(JOY_AXIS_LEFT_X, Vector2.ZERO)
		_tilt(JOY_AXIS_RIGHT_X, Vector2.ZERO)


func _tap(place: Vector2, finger: int) -> void:
	for is_down: bool in [true, false]:
		_touch(finger, place, is_down)
		await wait(3)


func _touch(finger: int, place: Vector2, is_down: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = place
	event.pressed = is_down
	Input.parse_input_event(event.xformed_by(_game.get_viewport().get_final_transform()))


func _drag(finger: int, place: Vector2, by: Vector2) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = place
	event.relative = by
	Input.parse_input_event(event.xformed_by(_game.get_viewport().get_final_transform()))


## It is a button, or an axis and a direction.
func _push(button: Variant) -> void:
	for is_down: bool in [true, false]:
		_set_button(button, is_down)
		await wait(3)


func _set_button(button: Variant, is_down: bool) -> void:
	var event := Controls.Gamepad.event_of(button)
	event.device = 0
	if button is Array:
		event.axis_value *= float(is_down)
	else:
		event.pressed = is_down
	Input.parse_input_event(event)


func _tilt(first_axis: JoyAxis, stick: Vector2) -> void:
	for offset in 2:
		var event := InputEventJoypadMotion.new()
		event.axis = (first_axis + offset) as JoyAxis
		event.axis_value = stick[offset]
		Input.parse_input_event(event)
