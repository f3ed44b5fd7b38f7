extends Node2D
## The default look of a 2D ghost: a faint copy of the racer's sprites and polygons.

const _PLAYER := preload("../ghost_look/player.gd")
const _DISC_RADIUS := 16.0
## A ghost that moves sideways by fewer pixels a second keeps the way that it faces.
const _LEAST_SPEED_TO_FACE := 1.0

var player: _PLAYER
## Draws it in the racer's own colours, as the run that a replay follows is.
var is_lifelike := false

## In a side view, a run with no animation of this racer faces the way that it moves.
var _is_side_view := false
var _faces_left := false
var _rests_facing_left := false


func _init(trial_or_racer: Node) -> void:
	player = _PLAYER.new(trial_or_racer, self)
	var is_trial := trial_or_racer is TimeTrial2D
	var rig: TimeTrialRig = (
		trial_or_racer.get_rig() if is_trial else TimeTrialRig.of(trial_or_racer)
	)
	if not rig:
		return
	var body := rig.body as CharacterBody2D
	_is_side_view = body != null and body.motion_mode == CharacterBody2D.MOTION_MODE_GROUNDED
	if player.drawn.is_empty():
		z_index = rig.root.z_index
	elif player.drawn[0] is Node2D:
		var first: Node2D = player.drawn[0]
		_rests_facing_left = first.get_relative_transform_to_parent(self).determinant() < 0.0


func _draw() -> void:
	if player.drawn.is_empty():
		draw_circle(Vector2.ZERO, _DISC_RADIUS, Color.WHITE)


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	modulate = Color.WHITE if is_lifelike else Color(info.colour, info.solidity)
	player.show(info, self)
	if _is_side_view and not player.has_tracks():
		_face(info.velocity_2d.x)


## @deprecated: Use [method show_ghost_info].
func show_ghost(look: Dictionary) -> void:
	var info := TimeTrialGhostInfo.new()
	info.colour = look.colour
	info.solidity = look.solidity
	info.velocity_2d = look.velocity
	show_ghost_info(info)


func _face(speed: float) -> void:
	if not is_zero_approx(rotation):
		return
	if absf(speed) > _LEAST_SPEED_TO_FACE:
		_faces_left = speed < 0.0
	scale.x = -1.0 if _faces_left != _rests_facing_left else 1.0
