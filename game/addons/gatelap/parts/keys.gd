extends Node
## Restarts and respawns at a key. A project's own actions of the same names take over.

const Trials := preload("trials.gd")
const Requests := preload("../restart/requests.gd")
const GROUP := &"time_trial_keys"
const RESTART := &"time_trial_restart"
const RESPAWN := &"time_trial_respawn"
const USUAL_KEYS: Dictionary[StringName, Key] = {RESTART: KEY_BACKSPACE, RESPAWN: KEY_DELETE}
## Many keyboards lack one of the usual keys, so each action also gets the first of these letters
## that the game has no use for.
const _LETTERS: Dictionary[StringName, Array] = {
	RESTART: [KEY_R, KEY_Y, KEY_U, KEY_I],
	RESPAWN: [KEY_T, KEY_G, KEY_B, KEY_N],
}
const _BUTTON_NAMES: Dictionary[JoyButton, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_BACK: "Back",
	JOY_BUTTON_START: "Start",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
}
const _APPLE_FEATURES: Array[String] = ["macos", "ios", "web_macos", "web_ios"]
## Marks the letters that were added here, and not by the project.
const _IS_SPARE := &"time_trial_spare"

var trial: Node
## Among several trials the keys go to those under way, and failing that to the latest to start.
var _started_at := -1


## The name of the first key of [param action], as it is marked on the player's keyboard. It is
## that of a pad's button if the action has no key, and empty if it has neither.
static func name_of(action: StringName, is_apple := _has_apple_keyboard()) -> String:
	add_actions(is_apple)
	if not InputMap.has_action(action):
		return ""
	var events := InputMap.action_get_events(action)
	for event in events:
		if event is InputEventKey:
			return _name_of_key(event, is_apple)
	for event in events:
		if event is InputEventJoypadButton:
			return _BUTTON_NAMES.get(event.button_index, str(event.button_index))
	return ""


## Adds the two actions, unless the project has them.
static func add_actions(is_apple := _has_apple_keyboard()) -> void:
	for action in USUAL_KEYS:
		if InputMap.has_action(action):
			continue
		InputMap.add_action(action)
		# On Apple's keyboards the key that is Backspace elsewhere is marked "delete".
		if is_apple and action == RESPAWN:
			InputMap.action_add_event(action, _event_for(KEY_BACKSPACE))
		if not is_apple or action == RESPAWN:
			InputMap.action_add_event(action, _event_for(USUAL_KEYS[action]))
		_add_spare_letter(action)


static func _add_spare_letter(action: StringName) -> void:
	for letter: Key in _LETTERS[action]:
		var event := InputEventKey.new()
		event.keycode = letter
		var press := _event_for(letter)
		press.keycode = letter
		if not _is_used_by_game(press):
			event.set_meta(_IS_SPARE, true)
			InputMap.action_add_event(action, event)
			return


static func _event_for(key: Key) -> InputEventKey:
	var event := InputEventKey.new()
	event.physical_keycode = key
	return event


static func _is_used_by_game(press: InputEvent) -> bool:
	for action in InputMap.get_actions():
		if action not in USUAL_KEYS and InputMap.event_is_action(press, action, true):
			return true
	return false


static func _has_apple_keyboard() -> bool:
	return _APPLE_FEATURES.any(OS.has_feature)


static func _name_of_key(event: InputEventKey, is_apple: bool) -> String:
	var key := event.keycode if event.keycode else event.physical_keycode
	if not key:
		key = event.key_label
	if is_apple and key == KEY_BACKSPACE:
		key = KEY_DELETE
	return OS.get_keycode_string(key | event.get_modifiers_mask())


func _ready() -> void:
	add_to_group(GROUP)
	trial.started.connect(func() -> void: _started_at = Engine.get_physics_frames())
	add_actions()


func _unhandled_input(event: InputEvent) -> void:
	if _is_press_of(RESTART, event) and _has_the_keys():
		_restart.call_deferred()
	elif _is_press_of(RESPAWN, event):
		trial.respawn()


## A spare letter gives way to shortcuts, and to an action that has been bound to it since.
func _is_press_of(action: StringName, event: InputEvent) -> bool:
	if not event.is_action_pressed(action):
		return false
	for own in InputMap.action_get_events(action):
		if own.has_meta(_IS_SPARE) and own.is_match(event, false):
			var is_shortcut: bool = event.ctrl_pressed or event.alt_pressed or event.meta_pressed
			var plain: InputEventKey = event.duplicate()
			plain.shift_pressed = false
			return not (is_shortcut or _is_used_by_game(event) or _is_used_by_game(plain))
	return true


func _restart() -> void:
	Requests.restart_for_player(trial)


func _has_the_keys() -> bool:
	if Trials.is_under_way(trial):
		return true
	for other in get_tree().get_nodes_in_group(GROUP):
		if other == self:
			continue
		if _started_at < 0 or other._started_at > _started_at or Trials.is_under_way(other.trial):
			return false
	return true
