extends Node
## Fits the addon's replay viewer to the island, which has no colliders and draws its own gates.

## Its nodes have [code]show_replayed(due_gate: int)[/code], where -1 is for no replay.
const GATE_LOOKS := &"gate_looks"
## The camera looks at a point this far above the feet.
const FOCUS_HEIGHT := 1.3

var _due := -1

@onready var _replay: TimeTrialReplay = get_parent()


func _ready() -> void:
	# After the addon has placed its camera.
	process_priority = 1
	%Hint.visible = Game.of(get_viewport().get_camera_3d()).controls.device != Controls.Device.TOUCH
	_replay.closed.connect(get_tree().call_group.bind(GATE_LOOKS, &"show_replayed", -1))


func _process(_delta: float) -> void:
	if not _replay.visible:
		return
	var run := _replay.get_ghosts()[_replay.followed]
	var due := mini(run.get_splits().bsearch(_replay.time, false), run.get_splits().size() - 1)
	if due != _due:
		_due = due
		get_tree().call_group(GATE_LOOKS, &"show_replayed", due)
	var camera := get_viewport().get_camera_3d()
	var focus := run.get_transform_3d(_replay.time).origin + Vector3.UP * FOCUS_HEIGHT
	var eye := camera.global_position
	# That lifts the run above the bar of buttons.
	camera.v_offset = -0.1 * eye.distance_to(focus)
	eye.y = maxf(eye.y, maxf(Island.ground(eye.x, eye.z).y, 0.0) + 0.6 - camera.v_offset)
	camera.global_position = focus.lerp(eye, maxf(Island.clear_share(focus, eye), 0.3))
