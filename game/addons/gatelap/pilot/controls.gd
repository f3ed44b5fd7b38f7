extends RefCounted
## Guesses a game's controls from its input map, for a trial that has no pilot of its own.

## The keys that usually do what each of Godot's own actions does, the likelier first.
const USUAL_KEYS: Dictionary[StringName, Array] = {
	&"ui_left": [KEY_A, KEY_LEFT],
	&"ui_right": [KEY_D, KEY_RIGHT],
	&"ui_up": [KEY_W, KEY_UP],
	&"ui_down": [KEY_S, KEY_DOWN],
}


## Has a pilot press the game's own actions together with the ui_ ones. Returns their names.
static func guess(pilot: TimeTrialPilot) -> PackedStringArray:
	var body: Node = pilot.trial.get_rig().body
	# A car that can hop is still steered, so only a character is taken to run and jump.
	var is_character := body is CharacterBody2D or body is CharacterBody3D
	var jump := _jump_action() if is_character else &""
	if jump:
		pilot.jump_action = jump
		var is_flat := pilot.trial is Node2D
		pilot.style = TimeTrialPilot.Style.PLATFORM if is_flat else TimeTrialPilot.Style.DIRECTION
	var names := PackedStringArray()
	for usual in USUAL_KEYS:
		var own := _action_on(USUAL_KEYS[usual])
		if own and own != jump:
			pilot._hands.companions[usual] = own
			names.append(own)
	if jump:
		names.append(jump)
	return names


static func _action_on(keys: Array) -> StringName:
	for key: Key in keys:
		var press := InputEventKey.new()
		press.keycode = key
		press.physical_keycode = key
		for action in InputMap.get_actions():
			if not action.begins_with("ui_") and InputMap.event_is_action(press, action, true):
				return action
	return &""


static func _jump_action() -> StringName:
	for action in InputMap.get_actions():
		if "jump" in action.to_lower():
			return action
	return &""
