extends RefCounted
## What the default looks of both dimensions share: the copies, and the run that they show.

const _COPIES := preload("copies.gd")

## It is null if there was no racer to copy.
var puppet: TimeTrialPuppet
## The copies that draw.
var drawn: Array[Node] = []
var is_animated := true

var _ghost: TimeTrialGhost


func _init(trial_or_racer: Node, look: Node) -> void:
	puppet = TimeTrialPuppet.of(trial_or_racer)
	if puppet:
		drawn = _COPIES.build(puppet, look)
		puppet.show_at(0.0)


## Whether the copies are still those of the trial's racer.
func fits(trial: Node) -> bool:
	return puppet != null and puppet.fits(trial)


func has_tracks() -> bool:
	return puppet != null and puppet.has_tracks()


## Moves the copies, and turns the look back if its pose has turned before its mirroring.
func show(info: TimeTrialGhostInfo, look: Node) -> void:
	if not puppet:
		return
	var ghost := info.ghost if is_animated else null
	if ghost != _ghost:
		_ghost = ghost
		var problem := puppet.set_ghost(ghost)
		if problem:
			push_warning("A ghost is drawn without animation, since %s." % problem)
	puppet.show_at(info.time)
	var heading_time := puppet.get_heading_time(info.time)
	if heading_time == info.time:
		return
	if look is Node3D:
		var turned := ghost.get_transform_3d(info.time).basis
		look.basis *= turned.inverse() * ghost.get_transform_3d(heading_time).basis
	else:
		var turned := ghost.get_transform_2d(info.time).get_rotation()
		look.rotation += ghost.get_transform_2d(heading_time).get_rotation() - turned
