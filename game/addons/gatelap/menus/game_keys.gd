extends RefCounted
## Takes the keys and buttons off the game's input actions, and gives them back.
##
## A handled event still sets the state that a game polls, and a pause does not stop every node.
## An action with nothing bound to it is silent for all of them.

## The addon and a text field need these actions, and those whose names begin with them.
const _KEPT: Array[String] = [
	"time_trial_", "ui_text_", "ui_copy", "ui_cut", "ui_paste", "ui_undo", "ui_redo"
]

static var _bindings: Dictionary[StringName, Array] = {}
static var _takers := 0


## Each call needs one of [method give_back].
static func take() -> void:
	_takers += 1
	for action in InputMap.get_actions():
		var events := InputMap.action_get_events(action)
		if events.is_empty() or _KEPT.any(String(action).begins_with):
			continue
		_bindings[action] = events
		InputMap.action_erase_events(action)
		# It would not hear its key come up.
		if Input.is_action_pressed(action):
			Input.action_release(action)


static func give_back() -> void:
	_takers -= 1
	if _takers > 0:
		return
	for action in _bindings:
		# The game may have removed the action since, or bound it anew.
		if InputMap.has_action(action) and InputMap.action_get_events(action).is_empty():
			for event: InputEvent in _bindings[action]:
				InputMap.action_add_event(action, event)
	_bindings.clear()


## Whether [param event] presses [param action], or would if its keys had not been taken.
static func is_press_of(action: StringName, event: InputEvent) -> bool:
	if not event.is_pressed() or event.is_echo():
		return false
	for bound: InputEvent in _bindings.get(action, []):
		if bound.is_match(event, false):
			return true
	return event.is_action(action)
