class_name Controls
extends Node
## The input actions, their bindings, and which device the player is using.

## The device or a binding has changed.
signal changed

enum Device { KEYBOARD, GAMEPAD, TOUCH }

## For each action: its name to show, its key, and its gamepad button or its axis and direction.
const ACTIONS: Dictionary[StringName, Array] = {
	&"move_forward": ["Forward", KEY_W, [JOY_AXIS_LEFT_Y, -1]],
	&"move_back": ["Backward", KEY_S, [JOY_AXIS_LEFT_Y, 1]],
	&"move_left": ["Left", KEY_A, [JOY_AXIS_LEFT_X, -1]],
	&"move_right": ["Right", KEY_D, [JOY_AXIS_LEFT_X, 1]],
	&"look_up": ["Look up", KEY_UP, [JOY_AXIS_RIGHT_Y, -1]],
	&"look_down": ["Look down", KEY_DOWN, [JOY_AXIS_RIGHT_Y, 1]],
	&"look_left": ["Look left", KEY_LEFT, [JOY_AXIS_RIGHT_X, -1]],
	&"look_right": ["Look right", KEY_RIGHT, [JOY_AXIS_RIGHT_X, 1]],
	&"jump": ["Jump, climb", KEY_SPACE, JOY_BUTTON_A],
	&"ease": ["Walk, land", KEY_SHIFT, JOY_BUTTON_B],
	&"use": ["Use", KEY_E, JOY_BUTTON_X],
	&"broom": ["Broom", KEY_Q, JOY_BUTTON_Y],
	&"drink": ["Drink", KEY_F, JOY_BUTTON_RIGHT_SHOULDER],
	&"restart": ["Restart", KEY_R, JOY_BUTTON_LEFT_SHOULDER],
	&"respawn": ["Last gate", KEY_T, JOY_BUTTON_DPAD_DOWN],
	&"map": ["Map", KEY_M, JOY_BUTTON_BACK],
	&"pause": ["Pause", KEY_ESCAPE, JOY_BUTTON_START],
}
const BUTTON_NAMES: Array[String] = [
	"A",
	"B",
	"X",
	"Y",
	"Select",
	"Guide",
	"Start",
	"L3",
	"R3",
	"LB",
	"RB",
	"D-up",
	"D-down",
	"D-left",
	"D-right"
]
const AXIS_NAMES: Array[String] = ["LS X", "LS Y", "RS X", "RS Y", "LT", "RT"]

var device := Device.TOUCH if OS.has_feature("mobile") else Device.KEYBOARD

var _settings: Settings


func _init(settings: Settings) -> void:
	_settings = settings
	process_mode = PROCESS_MODE_ALWAYS
	_bind_all()
	for menu_action: Array in [[&"ui_accept", JOY_BUTTON_A], [&"ui_cancel", JOY_BUTTON_B]]:
		if not InputMap.action_has_event(menu_action[0], _pad_event(menu_action[1])):
			InputMap.action_add_event(menu_action[0], _pad_event(menu_action[1]))


func _input(event: InputEvent) -> void:
	var used := device
	if event is InputEventScreenTouch:
		used = Device.TOUCH
	elif _pad_code(event) != null:
		used = Device.GAMEPAD
	elif (
		event is InputEventKey
		or event is InputEventMouseButton and event.device != InputEvent.DEVICE_ID_EMULATION
	):
		used = Device.KEYBOARD
	if used != device:
		device = used
		changed.emit()


## The name of what does an action on a device; by default, the one in use.
func name_of(action: StringName, on := device) -> String:
	if on == Device.TOUCH:
		return tr(ACTIONS[action][0])
	var code: Variant = _code(action, on)
	if on == Device.KEYBOARD:
		var has_layout := DisplayServer.get_name() in ["X11", "Wayland", "Windows", "macOS"]
		return tr(
			OS.get_keycode_string(
				DisplayServer.keyboard_get_keycode_from_physical(code) if has_layout else code
			)
		)
	if code is Array:
		return (
			AXIS_NAMES[code[0]]
			+ ("" if code[0] >= JOY_AXIS_TRIGGER_LEFT else "+" if code[1] > 0 else "-")
		)
	return BUTTON_NAMES[code] if code < BUTTON_NAMES.size() else str(code)


## Replaces each [code]{action}[/code] with the name of its key or button.
func fill_in(text: String) -> String:
	for action in ACTIONS:
		if "{%s}" % action in text:
			text = text.replace("{%s}" % action, "[%s]" % name_of(action))
	return text


## Binds an action to a key or to something on a gamepad, and returns whether the event was one.
## An action that had it takes the other's old binding, so that nothing is left unbound.
func rebind(action: StringName, event: InputEvent) -> bool:
	var on := Device.KEYBOARD if event is InputEventKey else Device.GAMEPAD
	var code: Variant = (
		event.physical_keycode
		if event is InputEventKey and event.is_pressed()
		else _pad_code(event)
	)
	if code == null or event.is_echo():
		return false
	var bindings: Dictionary = _settings.read("bindings").duplicate()
	for other in ACTIONS:
		if str(_code(other, on)) == str(code):
			bindings[_key(other, on)] = _code(action, on)
	bindings[_key(action, on)] = code
	_store(bindings)
	return true


func reset() -> void:
	_store({})


func _store(bindings: Dictionary) -> void:
	_settings.write("bindings", bindings)
	_bind_all()
	changed.emit()


func _key(action: StringName, on: Device) -> String:
	return "%s.%s" % [action, "key" if on == Device.KEYBOARD else "pad"]


func _code(action: StringName, on: Device) -> Variant:
	var stored: Variant = _settings.read("bindings").get(_key(action, on))
	var is_number := func(value: Variant) -> bool: return value is float or value is int
	if is_number.call(stored) and stored >= 0:
		return int(stored)
	if on == Device.GAMEPAD and stored is Array and stored.size() == 2 and stored.all(is_number):
		return [clampi(stored[0], 0, AXIS_NAMES.size() - 1), 1 if stored[1] > 0 else -1]
	return ACTIONS[action][1 + on]


func _bind_all() -> void:
	for action in ACTIONS:
		if InputMap.has_action(action):
			InputMap.erase_action(action)
		var key := InputEventKey.new()
		key.physical_keycode = _code(action, Device.KEYBOARD)
		InputMap.add_action(action, 0.15)
		InputMap.action_add_event(action, key)
		InputMap.action_add_event(action, _pad_event(_code(action, Device.GAMEPAD)))


func _pad_code(event: InputEvent) -> Variant:
	if (
		event is InputEventJoypadMotion
		and absf(event.axis_value) > 0.6
		and event.axis < AXIS_NAMES.size()
	):
		return [event.axis, int(signf(event.axis_value))]
	return event.button_index if event is InputEventJoypadButton and event.pressed else null


func _pad_event(code: Variant) -> InputEvent:
	var event: InputEvent = InputEventJoypadButton.new()
	if code is Array:
		event = InputEventJoypadMotion.new()
		event.axis = code[0]
		event.axis_value = code[1]
	else:
		event.button_index = code
	event.device = -1
	return event
