extends Node
## Works a replay from the keyboard, a gamepad and the mouse, and keeps their events from the game.

const _CONTROLS := preload("controls.gd")
const _STAGE := preload("stage.gd")
## One press scrubs this far while the replay plays, and one frame while it is paused.
const _SKIP_SECONDS := 1.0
const _FRAME_SECONDS := 1.0 / 60.0
## After this long, a held key scrubs on.
const _HOLD_SECONDS := 0.3
const _SCRUB_SPEED := 5.0
const _RADIANS_PER_PIXEL := 0.006
const _STICK_RADIANS_PER_SECOND := 2.5
const _STICK_DEAD_ZONE := 0.2
const _ZOOM_PER_NOTCH := 1.12

var _replay: TimeTrialReplay
var _stage: _STAGE
var _strengths: Dictionary[StringName, float] = {_CONTROLS.BACK: 0.0, _CONTROLS.FORWARD: 0.0}
var _held_seconds := 0.0
var _stick := Vector2.ZERO
var _is_closing := false


func _init(replay: TimeTrialReplay, stage: _STAGE) -> void:
	_replay = replay
	_stage = stage
	_CONTROLS.add_missing_actions()


func _input(event: InputEvent) -> void:
	var is_pad := event is InputEventJoypadButton or event is InputEventJoypadMotion
	if not (is_pad or event is InputEventKey or event is InputEventAction):
		return
	get_viewport().set_input_as_handled()
	if not event.is_echo():
		_note_scrubbing(event)
		_note_stick(event)
		_act_on(event)


## Carries on whatever is held. Returns whether the replay is being scrubbed.
func advance(seconds: float) -> bool:
	if _stick.length() > _STICK_DEAD_ZONE:
		_stage.orbit(_stick * _STICK_RADIANS_PER_SECOND * seconds)
	var direction := _strengths[_CONTROLS.FORWARD] - _strengths[_CONTROLS.BACK]
	_held_seconds = 0.0 if direction == 0.0 else _held_seconds + seconds
	if _held_seconds < _HOLD_SECONDS:
		return false
	_replay.time += direction * _SCRUB_SPEED * seconds
	return true


## Takes the mouse events that no control wanted.
func look_around(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask != 0:
		_stage.orbit(event.relative * _RADIANS_PER_PIXEL)
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_WHEEL_UP:
			_stage.zoom_by(1.0 / _ZOOM_PER_NOTCH)
		elif event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
			_stage.zoom_by(_ZOOM_PER_NOTCH)


func _act_on(event: InputEvent) -> void:
	if event.is_action_pressed(_CONTROLS.PAUSE):
		_replay.toggle_pause()
	elif event.is_action_pressed(_CONTROLS.SLOWER):
		_replay.step_speed(-1)
	elif event.is_action_pressed(_CONTROLS.FASTER):
		_replay.step_speed(1)
	elif event.is_action_pressed(_CONTROLS.SWITCH):
		_replay.follow_next()
	elif event.is_action_pressed(_CONTROLS.REWIND):
		_replay.time = 0.0
	elif event.is_action_pressed(_CONTROLS.CLOSE):
		_is_closing = true
	elif event.is_action_released(_CONTROLS.CLOSE) and _is_closing:
		# Closing at the press would leave the key down for the game, which may use it too.
		_replay.close()


func _note_scrubbing(event: InputEvent) -> void:
	for action in _strengths:
		if not event.is_action(action):
			continue
		var strength := event.get_action_strength(action)
		if strength > 0.0 and _strengths[action] == 0.0:
			var skip := _SKIP_SECONDS if _replay.is_playing else _FRAME_SECONDS
			_replay.time += skip if action == _CONTROLS.FORWARD else -skip
		_strengths[action] = strength


func _note_stick(event: InputEvent) -> void:
	if event is not InputEventJoypadMotion:
		return
	if event.axis == JOY_AXIS_RIGHT_X:
		_stick.x = event.axis_value
	elif event.axis == JOY_AXIS_RIGHT_Y:
		_stick.y = event.axis_value
