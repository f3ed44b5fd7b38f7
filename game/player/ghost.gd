extends Rider
## A ghost's look: the player's own, on whatever the run was riding at that moment.

const SHADER := preload("res://look/ghost.gdshader")
## Metres that one cycle of the legs covers on foot.
const STRIDE := 3.4

var _mounts: Dictionary[StringName, Mount]
var _time := 0.0
var _cycle := 0.0


func _ready() -> void:
	_mounts = Game.of(self).mounts
	_ride_as_ghost(_mounts.get(get_parent().trial.get_rules_info().mount))


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	var mover := PlayerBody.mover_of_ghost(info.channels)
	if mover and Mount.moved_by(mover, _mounts) != _mount:
		_ride_as_ghost(Mount.moved_by(mover, _mounts))
	var speed := info.velocity_3d.length()
	var delta := info.time - _time
	_time = info.time
	var cycle_rate := _mount.ghost_cycle_rate if _mount else speed / STRIDE
	_cycle = fposmod(_cycle + delta * cycle_rate, 1.0)
	var channel := info.channels[0] if info.channels else 0.0
	var motion := {"speed": speed, "cycle": _cycle, "channel": channel, "time": _time, "glide": 0.0}
	show_motion(motion, delta)
	for part: Model in [figure, model] if model else [figure]:
		part.own_material().set_shader_parameter(&"colour", info.colour)
		part.own_material().set_shader_parameter(&"solidity", info.solidity)


func _ride_as_ghost(mount: Mount) -> void:
	ride(mount)
	for part: Model in [figure, model] if model else [figure]:
		part.own_material().shader = SHADER
