class_name Sightline
extends Node
## Knows where the next gate and its label are on the screen, and fades whatever would cover them.
##
## A control takes part by being in the group [constant GROUP].

const GROUP := &"gives_way"
const FAINT := 0.14
const FADE_SECONDS := 0.12
const FRAMES_BETWEEN_LOOKS := 2
## Metres from the ground to the top of a label over flags.
const FLAGS_HEIGHT := 6.5
## A ring and its label reach this many radii above its middle.
const RING_HEIGHT := 2.1
## Nearer than this many of its widths, a gate fills the view, and the one after it matters more.
const NEAR_WIDTHS := 1.7

## In the viewport's pixels. It has no area if no gate is in view.
var rect := Rect2()

var _game: Game


func _init(game: Game) -> void:
	_game = game
	process_mode = PROCESS_MODE_ALWAYS
	# After the camera has moved.
	process_priority = 15


func _process(delta: float) -> void:
	if Engine.get_process_frames() % FRAMES_BETWEEN_LOOKS:
		return
	delta *= FRAMES_BETWEEN_LOOKS
	rect = _find_rect()
	for control: Control in get_tree().get_nodes_in_group(GROUP):
		if not control.is_visible_in_tree():
			continue
		var covered := (
			control.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, control.size)
		)
		var wanted := FAINT if rect.has_area() and covered.intersects(rect) else 1.0
		control.modulate.a = move_toward(control.modulate.a, wanted, delta / FADE_SECONDS)


func _find_rect() -> Rect2:
	var mod := _game.trial_in_play
	if not mod or get_tree().paused or mod.is_showing_results() or mod.trial.get_due_gate() < 0:
		return Rect2()
	var camera := get_viewport().get_camera_3d()
	var due := mod.trial.get_due_gate()
	var gate := mod.trial.get_gate_info(due)
	if camera.global_position.distance_to(gate.transform_3d.origin) < NEAR_WIDTHS * gate.size.x:
		if due + 1 == mod.trial.get_gate_count():
			return Rect2()
		gate = mod.trial.get_gate_info(due + 1)
	return _project(gate, camera)


func _project(gate: TimeTrialGateInfo, camera: Camera3D) -> Rect2:
	var half := gate.size.x / 2.0
	var is_ring := gate.shape == TimeTrialGateInfo.SHAPE_RING
	var low := -half if is_ring else 0.0
	var high := half * (RING_HEIGHT if gate.label else 1.3) if is_ring else FLAGS_HEIGHT
	var found := Rect2()
	for corner in 4:
		var offset := Vector3(half if corner % 2 else -half, high if corner > 1 else low, 0)
		var place := gate.transform_3d * offset
		if camera.is_position_behind(place):
			return Rect2()
		var point := camera.unproject_position(place)
		found = found.expand(point) if corner else Rect2(point, Vector2.ZERO)
	return found
