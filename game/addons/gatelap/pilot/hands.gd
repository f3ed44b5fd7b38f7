extends RefCounted
## Presses input actions with real events, so that both polling and [code]_input[/code] see them.

## A smaller change of strength sends no event.
const STRENGTH_STEP := 0.02

## For an action, another that is pressed with it.
var companions: Dictionary[StringName, StringName] = {}

var _held: Dictionary[StringName, float] = {}


func press(action: StringName, strength: float) -> void:
	strength = snappedf(clampf(strength, 0.0, 1.0), STRENGTH_STEP)
	if action.is_empty() or _held.get(action, 0.0) == strength:
		return
	_held[action] = strength
	var event := InputEventAction.new()
	event.action = action
	event.pressed = strength > 0.0
	event.strength = strength
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	if companions.has(action):
		press(companions[action], strength)


func axis(negative: StringName, positive: StringName, value: float) -> void:
	press(negative, -value)
	press(positive, value)


func let_go() -> void:
	for action in _held:
		press(action, 0.0)
