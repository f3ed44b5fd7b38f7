extends "track.gd"
## The default keys, on Apple's keyboards and on others.

const Keys := preload("res://addons/gatelap/parts/keys.gd")
const GAME_ACTION := &"keys_test_reload_gun"

## The actions that the tests' own game has.
var _game_events: Dictionary[StringName, Array] = {}


func set_up() -> bool:
	forget_actions()
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			_game_events[action] = InputMap.action_get_events(action)
			InputMap.action_erase_events(action)
	return super()


func tear_down() -> void:
	forget_actions()
	for action in _game_events:
		for event: InputEvent in _game_events[action]:
			InputMap.action_add_event(action, event)
	await super()


func forget_actions() -> void:
	for action: StringName in [Keys.RESTART, Keys.RESPAWN, GAME_ACTION]:
		if InputMap.has_action(action):
			InputMap.erase_action(action)


func press_of(key: Key) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = true
	return event


## What the trial does at each key, in the middle of a run.
func effects_of(keys: Array[Key]) -> Array[String]:
	var effects: Array[String] = []
	var restarts := listen(trial.restart_requested)
	var respawns := listen(trial.respawn_requested)
	for key in keys:
		run_once(10.0, 9.0)
		restarts.clear()
		respawns.clear()
		get_viewport().push_input(press_of(key))
		await ticks(2)
		effects.append("restart".repeat(restarts.size()) + "respawn".repeat(respawns.size()))
	return effects


func bind_game_action(key: Key) -> void:
	InputMap.add_action(GAME_ACTION)
	InputMap.action_add_event(GAME_ACTION, press_of(key))


func test_the_usual_keys_and_the_letters_restart_and_respawn() -> void:
	Keys.add_actions(false)
	lay_out([0, 20])
	var effects := await effects_of([KEY_BACKSPACE, KEY_DELETE, KEY_R, KEY_T])
	equal(effects, ["restart", "respawn", "restart", "respawn"])
	equal(Keys.name_of(Keys.RESTART, false), "Backspace")
	equal(Keys.name_of(Keys.RESPAWN, false), "Delete")


func test_apples_key_marked_delete_respawns() -> void:
	Keys.add_actions(true)
	lay_out([0, 20])
	equal(await effects_of([KEY_BACKSPACE, KEY_DELETE, KEY_R]), ["respawn", "respawn", "restart"])
	equal([Keys.name_of(Keys.RESTART, true), Keys.name_of(Keys.RESPAWN, true)], ["R", "Delete"])


func test_a_letter_that_the_game_uses_is_left_to_it() -> void:
	bind_game_action(KEY_R)
	lay_out([0, 20])
	equal(await effects_of([KEY_R, KEY_Y]), ["", "restart"])


func test_a_letter_gives_way_to_a_later_binding() -> void:
	lay_out([0, 20])
	bind_game_action(KEY_R)
	equal(await effects_of([KEY_R]), [""])


func test_a_projects_own_action_is_named_and_not_added_to() -> void:
	InputMap.add_action(Keys.RESTART)
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_BACK
	InputMap.action_add_event(Keys.RESTART, button)
	equal(Keys.name_of(Keys.RESTART), "Back")
	equal(InputMap.action_get_events(Keys.RESTART), [button])
