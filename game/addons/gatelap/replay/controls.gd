extends RefCounted
## The replay's input actions. A project's own actions of the same names take over.

const PAUSE := &"time_trial_replay_pause"
const BACK := &"time_trial_replay_back"
const FORWARD := &"time_trial_replay_forward"
const SLOWER := &"time_trial_replay_slower"
const FASTER := &"time_trial_replay_faster"
const SWITCH := &"time_trial_replay_switch"
const REWIND := &"time_trial_replay_rewind"
const CLOSE := &"time_trial_replay_close"

const _KEYS: Dictionary[StringName, Key] = {
	PAUSE: KEY_SPACE,
	BACK: KEY_LEFT,
	FORWARD: KEY_RIGHT,
	SLOWER: KEY_DOWN,
	FASTER: KEY_UP,
	SWITCH: KEY_TAB,
	REWIND: KEY_HOME,
	CLOSE: KEY_ESCAPE,
}
const _BUTTONS: Dictionary[StringName, JoyButton] = {
	PAUSE: JOY_BUTTON_A,
	BACK: JOY_BUTTON_DPAD_LEFT,
	FORWARD: JOY_BUTTON_DPAD_RIGHT,
	SLOWER: JOY_BUTTON_DPAD_DOWN,
	FASTER: JOY_BUTTON_DPAD_UP,
	SWITCH: JOY_BUTTON_Y,
	REWIND: JOY_BUTTON_X,
	CLOSE: JOY_BUTTON_B,
}
## The side of the left stick that also scrubs.
const _STICK_SIDES: Dictionary[StringName, float] = {BACK: -1.0, FORWARD: 1.0}
const _ANY_DEVICE := -1


static func add_missing_actions() -> void:
	for action in _KEYS:
		if InputMap.has_action(action):
			continue
		InputMap.add_action(action)
		var key := InputEventKey.new()
		key.physical_keycode = _KEYS[action]
		InputMap.action_add_event(action, key)
		var button := InputEventJoypadButton.new()
		button.device = _ANY_DEVICE
		button.button_index = _BUTTONS[action]
		InputMap.action_add_event(action, button)
		if action in _STICK_SIDES:
			var stick := InputEventJoypadMotion.new()
			stick.device = _ANY_DEVICE
			stick.axis = JOY_AXIS_LEFT_X
			stick.axis_value = _STICK_SIDES[action]
			InputMap.action_add_event(action, stick)
