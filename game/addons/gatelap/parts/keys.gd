extends Node
## Restarts and respawns at a key. A project's own actions of the same names take over.

const Trials := preload("trials.gd")
const GROUP := &"time_trial_keys"
const USUAL_KEYS: Dictionary[StringName, Key] = {
	&"time_trial_restart": KEY_BACKSPACE,
	&"time_trial_respawn": KEY_DELETE,
}

var trial: Node
## Among several trials the keys go to those under way, and failing that to the latest to start.
var _started_at := -1


func _ready() -> void:
	add_to_group(GROUP)
	trial.started.connect(func() -> void: _started_at = Engine.get_physics_frames())
	for action in USUAL_KEYS:
		if not InputMap.has_action(action):
			var key := InputEventKey.new()
			key.physical_keycode = USUAL_KEYS[action]
			InputMap.add_action(action)
			InputMap.action_add_event(action, key)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"time_trial_restart") and _has_the_keys():
		trial.restart.call_deferred()
	elif event.is_action_pressed(&"time_trial_respawn"):
		trial.respawn()


func _has_the_keys() -> bool:
	if Trials.is_under_way(trial):
		return true
	for other in get_tree().get_nodes_in_group(GROUP):
		if other == self:
			continue
		if _started_at < 0 or other._started_at > _started_at or Trials.is_under_way(other.trial):
			return false
	return true
