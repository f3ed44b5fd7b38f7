extends Rider
## A ghost's look: the player's own, on the mount that the trial is ridden on.

## Metres that one cycle of the legs covers on foot.
const STRIDE := 3.4

var _time := 0.0
var _cycle := 0.0


func _ready() -> void:
	ride(Game.of(self).mounts.get(get_parent().trial.get_rules_info().mount))
	for part: Model in find_children("*", "Model", false, false):
		part.own_material().shader = preload("res://look/ghost.gdshader")


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	var speed := info.velocity_3d.length()
	var delta := info.time - _time
	_time = info.time
	var cycle_rate := _mount.ghost_cycle_rate if _mount else speed / STRIDE
	_cycle = fposmod(_cycle + delta * cycle_rate, 1.0)
	var channel := info.channels[0] if info.channels else 0.0
	show_motion({"speed": speed, "cycle": _cycle, "channel": channel, "time": _time}, delta)
	for part: Model in [figure, model] if model else [figure]:
		part.own_material().set_shader_parameter(&"colour", info.colour)
		part.own_material().set_shader_parameter(&"solidity", info.solidity)
