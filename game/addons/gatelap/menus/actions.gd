extends RefCounted
## The input actions of the menus and tours. A project's own actions of the same names take over.

const _GAME_KEYS := preload("game_keys.gd")
const NAME := &"time_trial_name"
const MENU := &"time_trial_menu"
const RESTART_TOUR := &"time_trial_restart_tour"


static func add_name_action() -> void:
	_add(NAME, KEY_ENTER, JOY_BUTTON_Y)


## Escape and the gamepad's Start often pause a game, and must not leave the level then.
static func add_menu_action() -> void:
	var key := KEY_F10 if _is_taken(_key_event(KEY_ESCAPE)) else KEY_ESCAPE
	var is_start_taken := _is_taken(_button_event(JOY_BUTTON_START))
	_add(MENU, key, JOY_BUTTON_RIGHT_STICK if is_start_taken else JOY_BUTTON_START)


static func add_restart_tour_action() -> void:
	var key := KEY_F9 if _is_taken(_key_event(KEY_HOME)) else KEY_HOME
	_add(RESTART_TOUR, key, JOY_BUTTON_INVALID)


## [param text], followed by the action's first key in brackets if it has one.
static func with_key(text: String, action: StringName) -> String:
	for event in InputMap.action_get_events(action):
		if event is InputEventKey:
			var key: Key = event.keycode if event.keycode else event.physical_keycode
			return "%s (%s)" % [text, OS.get_keycode_string(key)]
	return text


static func is_pad_press(event: InputEvent, button: JoyButton) -> bool:
	return event is InputEventJoypadButton and event.pressed and event.button_index == button


## Godot's own ui_cancel has no gamepad button.
static func is_cancel(event: InputEvent) -> bool:
	return _GAME_KEYS.is_press_of(&"ui_cancel", event) or is_pad_press(event, JOY_BUTTON_B)


static func _add(action: StringName, key: Key, button: JoyButton) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action)
	InputMap.action_add_event(action, _key_event(key))
	if button != JOY_BUTTON_INVALID:
		InputMap.action_add_event(action, _button_event(button))


## Godot's and the addon's own actions are heard only in their menus, and leave the key free.
static func _is_taken(event: InputEvent) -> bool:
	for action in InputMap.get_actions():
		var is_games := not action.begins_with("ui_") and not action.begins_with("time_trial_")
		if is_games and InputMap.event_is_action(event, action):
			return true
	return false


static func _key_event(key: Key) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	return event


static func _button_event(button: JoyButton) -> InputEventJoypadButton:
	var event := InputEventJoypadButton.new()
	event.device = -1
	event.button_index = button
	return event
