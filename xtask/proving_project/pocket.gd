extends Node
## Binds the game's actions, and keeps what outlasts a level.

const KEYS: Dictionary[StringName, Key] = {
	&"forward": KEY_W,
	&"back": KEY_S,
	&"left": KEY_A,
	&"right": KEY_D,
	&"jump": KEY_SPACE,
	&"dash": KEY_E,
	&"pause": KEY_P,
}

var loads := 0


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	for action in KEYS:
		var key := InputEventKey.new()
		key.physical_keycode = KEYS[action]
		InputMap.add_action(action, 0.2)
		InputMap.action_add_event(action, key)
	for action: StringName in [&"left", &"right"]:
		var stick := InputEventJoypadMotion.new()
		stick.axis = JOY_AXIS_LEFT_X
		stick.axis_value = -1.0 if action == &"left" else 1.0
		InputMap.action_add_event(action, stick)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"pause"):
		get_tree().paused = not get_tree().paused
