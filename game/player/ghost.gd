extends Rider
## A ghost's look: the player's own, or a rival's, on whatever the run was riding at that moment.

const GROUP := &"ghost_looks"
const SHADER := preload("res://look/ghost.gdshader")
## Metres that one cycle of the legs covers on foot.
const STRIDE := 3.4
## The solidity of a ghost that has not begun to fade. A replay's own run has more.
const WHOLE := 0.9
## It fades between these distances from the player, to that share, so as not to hide them.
const CROWDING := Vector2(0.7, 2.6)
const FAINTEST := 0.2
## Further than this from the player, its limbs move only at every few frames.
const POSING_DISTANCE := 30.0
const FRAMES_BETWEEN_FAR_POSES := 3

## What [GhostNames] writes over it, and in which colour. It is empty while the ghost fades,
## and in a replay, which writes its own.
var title := ""
var colour := Color.WHITE

var _game: Game
var _run: TimeTrialGhost
var _name := ""
var _is_rival := false
var _cycle := 0.0
var _frames := 0
## The colour and the solidity that its materials have.
var _paint := Color.TRANSPARENT


func _ready() -> void:
	_game = Game.of(self)
	add_to_group(GROUP)
	_ride_as_ghost(_game.mounts.get(get_parent().trial.get_rules_info().mount))


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	if info.ghost != _run:
		_take_part(info.ghost)
	var mover := PlayerBody.mover_of_ghost(info.channels)
	if mover and Mount.moved_by(mover, _game.mounts) != _mount:
		_ride_as_ghost(Mount.moved_by(mover, _game.mounts))
	_frames += 1
	var distance := position.distance_to(_game.player.position)
	if _game.replay or distance < POSING_DISTANCE or _frames % FRAMES_BETWEEN_FAR_POSES == 1:
		_move(info)
	var is_followed := info.solidity > WHOLE + 0.05
	var solidity := info.solidity / WHOLE
	if not _game.replay:
		solidity *= lerpf(FAINTEST, 1.0, smoothstep(CROWDING.x, CROWDING.y, distance))
	title = _name if solidity > 0.95 and not _game.replay else ""
	colour = info.colour
	var paint := Color(colour, solidity)
	if paint == _paint:
		return
	_paint = paint
	for part: Model in [figure, model] if model else [figure]:
		var material := part.own_material()
		material.set_shader_parameter(&"colour", colour)
		material.set_shader_parameter(&"solidity", solidity)
		material.set_shader_parameter(&"likeness", float(is_followed or _is_rival))


func _take_part(run: TimeTrialGhost) -> void:
	_run = run
	var mod := _game.trial_in_play
	var rival := mod.rival if mod else null
	_is_rival = rival != null and rival.is_run(run)
	_name = mod.cast.name_of(run) if mod else run.get_racer_name()
	wear(rival.outfit if _is_rival else _game.get_look())
	figure.outline_with(SHADER)


func _move(info: TimeTrialGhostInfo) -> void:
	var velocity := info.velocity_3d
	var speed := velocity.length() if _mount else Vector2(velocity.x, velocity.z).length()
	var delta := info.time - _time
	var cycle_rate := _mount.ghost_cycle_rate if _mount else speed / STRIDE
	_cycle = fposmod(_cycle + delta * cycle_rate, 1.0)
	var motion := {
		"speed": speed,
		"cycle": _cycle,
		"channel": info.channels[0] if info.channels else 0.0,
		"time": info.time,
		"glide": 0.0,
		"rise": velocity.y,
	}
	show_motion(motion, delta)


func _ride_as_ghost(mount: Mount) -> void:
	ride(mount)
	_paint = Color.TRANSPARENT
	if model:
		model.outline_with(SHADER)
