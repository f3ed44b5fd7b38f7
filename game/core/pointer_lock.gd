class_name PointerLock
extends Node
## Captures the mouse while the player plays with it.
##
## A browser grants that only after a click or a key, takes it back on Esc without passing the key
## on, and then refuses for about a second.

## Some browsers do pass Esc on, this soon after taking the mouse back.
const ECHO_MSEC := 250

var _game: Game
var _was_wanted := false
var _was_held := false
var _lost_at := -ECHO_MSEC


func _init(game: Game) -> void:
	_game = game
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	if not _game.host.is_web:
		_capture(_is_wanted())
		return
	var is_held := _is_held()
	if _was_held and not is_held and _was_wanted and _is_wanted():
		_lost_at = Time.get_ticks_msec()
		_game.menus.pause()
	_was_held = is_held
	# A request may be granted after a menu has opened.
	if _is_wanted() != _was_wanted or is_held and not _is_wanted():
		_capture(_is_wanted())
	_was_wanted = _is_wanted()


func _input(event: InputEvent) -> void:
	if not _game.host.is_web or not event.is_pressed() or event.is_echo():
		return
	var is_escape: bool = event is InputEventKey and event.physical_keycode == KEY_ESCAPE
	if is_escape and Time.get_ticks_msec() - _lost_at < ECHO_MSEC:
		get_viewport().set_input_as_handled()
	var is_click := (
		event is InputEventMouseButton and event.device != InputEvent.DEVICE_ID_EMULATION
	)
	if (is_click or event is InputEventKey and not is_escape) and _is_wanted():
		_capture(true)


## Whether the player has to click before the mouse turns the camera.
func is_waiting() -> bool:
	var uses_mouse := _game.controls.device == Controls.Device.KEYBOARD
	return _game.host.is_web and uses_mouse and _is_wanted() and not _is_held()


func _is_wanted() -> bool:
	var is_touch := _game.controls.device == Controls.Device.TOUCH
	var has_buttons := _game.menus.visible or (_game.player.is_held and _game.is_showing_results())
	return _game.is_attended and not has_buttons and not is_touch


func _is_held() -> bool:
	return Input.mouse_mode == Input.MOUSE_MODE_CAPTURED


func _capture(is_wanted: bool) -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if is_wanted else Input.MOUSE_MODE_VISIBLE
