class_name Controls
extends Node
## The input actions, their bindings, and which device the player is using.
##
## The settings hold only the bindings that the player has changed. Those of a mod that is absent
## stay there, and apply again when it is back.

## The device or a binding has changed.
signal changed

enum Device { KEYBOARD, GAMEPAD, TOUCH }

const Gamepad := preload("gamepad.gd")
const DEAD_ZONE := 0.15
## The devices that have bindings, and how the names of those bindings end in the settings.
const SUFFIXES: Dictionary[Device, String] = {Device.KEYBOARD: ".key", Device.GAMEPAD: ".pad"}

var device := Device.TOUCH if Host.new().is_phone else Device.KEYBOARD
## Returns the words that the touch buttons show now, by action.
var get_touch_buttons := func() -> Dictionary: return {}

var _settings: Settings
var _play_actions: Array[Action] = [
	Action.new(&"move_forward", "Forward", KEY_W, [JOY_AXIS_LEFT_Y, -1]),
	Action.new(&"move_back", "Backward", KEY_S, [JOY_AXIS_LEFT_Y, 1]),
	Action.new(&"move_left", "Left", KEY_A, [JOY_AXIS_LEFT_X, -1]),
	Action.new(&"move_right", "Right", KEY_D, [JOY_AXIS_LEFT_X, 1]),
	Action.new(&"look_up", "Look up", KEY_UP, [JOY_AXIS_RIGHT_Y, -1]),
	Action.new(&"look_down", "Look down", KEY_DOWN, [JOY_AXIS_RIGHT_Y, 1]),
	Action.new(&"look_left", "Look left", KEY_LEFT, [JOY_AXIS_RIGHT_X, -1]),
	Action.new(&"look_right", "Look right", KEY_RIGHT, [JOY_AXIS_RIGHT_X, 1]),
	Action.new(&"jump", "Jump", KEY_SPACE, JOY_BUTTON_A),
	Action.new(&"ease", "Slide, walk", KEY_SHIFT, JOY_BUTTON_B),
	Action.new(&"use", "Use", KEY_E, JOY_BUTTON_X),
]
## The first release had none of these, so a player's bindings may have taken their defaults.
var _later_actions: Array[Action] = [
	Action.new(&"next", "Next course", KEY_N, JOY_BUTTON_DPAD_RIGHT),
]
var _mod_actions: Array[Action] = []
var _menu_actions: Array[Action] = [
	Action.new(&"restart", "Restart", KEY_R, JOY_BUTTON_LEFT_SHOULDER),
	Action.new(&"respawn", "Last gate", KEY_T, JOY_BUTTON_DPAD_DOWN),
	Action.new(&"map", "Map", KEY_M, JOY_BUTTON_BACK),
	Action.new(&"pause", "Pause", KEY_ESCAPE, JOY_BUTTON_START),
]
## The code that is in force for each action on each device, by the binding's name.
var _codes: Dictionary[String, Variant] = {}


func _init(settings: Settings) -> void:
	_settings = settings
	process_mode = PROCESS_MODE_ALWAYS
	_bind_all()
	_add_menu_button(&"ui_accept", JOY_BUTTON_A)
	_add_menu_button(&"ui_cancel", JOY_BUTTON_B)


func _input(event: InputEvent) -> void:
	var used := device
	if event is InputEventScreenTouch:
		used = Device.TOUCH
	elif Gamepad.code_of(event) != null:
		used = Device.GAMEPAD
	elif event is InputEventKey and not Host.is_system_key(event):
		used = Device.KEYBOARD
	elif event is InputEventMouseButton and event.device != InputEvent.DEVICE_ID_EMULATION:
		used = Device.KEYBOARD
	if used != device:
		device = used
		changed.emit()


## Adds a mod's action, with whatever bindings the settings hold for it. If there is already an
## action with that id, the mods share it.
func add_action(action: Action) -> void:
	if get_action(action.id):
		return
	_mod_actions.append(action)
	_bind_all()
	changed.emit()


## Every action, in the order of the Controls page.
func get_actions() -> Array[Action]:
	return _play_actions + _mod_actions + _menu_actions + _later_actions


## The action with that id, or null.
func get_action(id: StringName) -> Action:
	for action in get_actions():
		if action.id == id:
			return action
	return null


## The name of what does an action on a device; by default, the one in use.
func name_of(action: StringName, on := device) -> String:
	if on == Device.TOUCH:
		return tr(get_touch_buttons.call().get(action, get_action(action).title))
	var code: Variant = _codes[_binding_name(action, on)]
	if on == Device.GAMEPAD:
		return tr(Gamepad.name_of(code))
	var has_layout := DisplayServer.get_name() in ["X11", "Wayland", "Windows", "macOS"]
	if has_layout:
		code = DisplayServer.keyboard_get_keycode_from_physical(code)
	return tr(OS.get_keycode_string(code))


## Replaces each [code]{action}[/code] with the name of its key or button.
func fill_in(text: String) -> String:
	for piece in text.split("{").slice(1):
		var id := piece.get_slice("}", 0)
		if _binding_name(id, Device.KEYBOARD) in _codes:
			text = text.replace("{%s}" % id, "[%s]" % name_of(id))
	return text


## Binds an action to a key or to something on a gamepad, and returns whether the event was one.
## An action that had it takes the other's old binding, so that nothing is left unbound.
func rebind(action: StringName, event: InputEvent) -> bool:
	var on := Device.GAMEPAD
	var code: Variant = Gamepad.code_of(event)
	if event is InputEventKey and event.is_pressed() and not Host.is_system_key(event):
		on = Device.KEYBOARD
		code = event.physical_keycode
	if code == null or event.is_echo():
		return false
	var binding := _binding_name(action, on)
	var bindings := _stored_bindings().duplicate()
	var codes := _absent_codes(on).merged(_codes)
	for other: String in codes:
		if other.ends_with(SUFFIXES[on]) and _is_same(codes[other], code):
			bindings[other] = _codes[binding]
	bindings[binding] = code
	_store(bindings)
	return true


## Gives every action its default bindings. An absent mod keeps each of its own, unless one of
## those defaults needs it.
func reset() -> void:
	var kept := {}
	for on in SUFFIXES:
		var defaults := []
		for action in get_actions():
			defaults.append(_default_code(action, on))
		var absent := _absent_codes(on)
		for binding: String in absent:
			if absent[binding] not in defaults:
				kept[binding] = absent[binding]
	_store(kept)


func _add_menu_button(action: StringName, button: JoyButton) -> void:
	var event := Gamepad.event_of(button)
	if not InputMap.action_has_event(action, event):
		InputMap.action_add_event(action, event)


func _store(bindings: Dictionary) -> void:
	_settings.write("bindings", bindings)
	_bind_all()
	changed.emit()


func _bind_all() -> void:
	for on in SUFFIXES:
		_choose_codes(on)
	for action in get_actions():
		if InputMap.has_action(action.id):
			InputMap.erase_action(action.id)
		var key := InputEventKey.new()
		key.physical_keycode = _codes[_binding_name(action.id, Device.KEYBOARD)]
		var pad := Gamepad.event_of(_codes[_binding_name(action.id, Device.GAMEPAD)])
		InputMap.add_action(action.id, DEAD_ZONE)
		InputMap.action_add_event(action.id, key)
		InputMap.action_add_event(action.id, pad)


func _choose_codes(on: Device) -> void:
	for action in get_actions():
		var binding := _binding_name(action.id, on)
		var stored: Variant = _stored_code(binding, on)
		_codes[binding] = stored if stored != null else _default_code(action, on)
	for action in _mod_actions + _later_actions:
		var binding := _binding_name(action.id, on)
		if _stored_code(binding, on) == null:
			_codes[binding] = _free_code(action, on)


## While a mod was absent, the player may have given its default to another action. The mod's
## action then takes the default that the other gave up, as [method rebind] would have arranged.
func _free_code(action: Action, on: Device) -> Variant:
	var code: Variant = _default_code(action, on)
	for step in get_actions().size():
		var holder := _holder_of(code, on, action)
		if not holder:
			return code
		code = _default_code(holder, on)
	return _default_code(action, on)


func _holder_of(code: Variant, on: Device, except: Action) -> Action:
	for action in get_actions():
		if action != except and _is_same(_codes[_binding_name(action.id, on)], code):
			return action
	return null


## The stored bindings of the actions that no mod has added, by name.
func _absent_codes(on: Device) -> Dictionary:
	var codes := {}
	for binding: String in _stored_bindings():
		var code: Variant = _stored_code(binding, on)
		if binding.ends_with(SUFFIXES[on]) and binding not in _codes and code != null:
			codes[binding] = code
	return codes


func _stored_bindings() -> Dictionary:
	return _settings.read("bindings")


## The code that the settings hold for a binding. It is null if they hold none that is valid.
func _stored_code(binding: String, on: Device) -> Variant:
	var stored: Variant = _stored_bindings().get(binding)
	if _is_number(stored) and stored >= 0:
		return int(stored)
	if on == Device.GAMEPAD and stored is Array and stored.size() == 2 and stored.all(_is_number):
		var axis := clampi(stored[0], 0, Gamepad.AXIS_NAMES.size() - 1)
		return [axis, 1 if stored[1] > 0 else -1]
	return null


static func _default_code(action: Action, on: Device) -> Variant:
	return action.key if on == Device.KEYBOARD else action.pad


static func _binding_name(action: StringName, on: Device) -> String:
	return String(action) + SUFFIXES[on]


## GDScript refuses to compare a button's number with an axis's array.
static func _is_same(code: Variant, other: Variant) -> bool:
	return typeof(code) == typeof(other) and code == other


static func _is_number(value: Variant) -> bool:
	return value is float or value is int
