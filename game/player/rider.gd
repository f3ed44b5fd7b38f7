class_name Rider
extends Node3D
## A figure, with what it rides. The player and the ghosts are each drawn by one.

var figure := Figure.new()
var model: Model

var _mount: Mount
var _air := 0.0


func _init() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(figure)


func ride(mount: Mount) -> void:
	if model:
		model.queue_free()
	_mount = mount
	model = mount.make_model() if mount else null
	if model:
		add_child(model)


## The motion holds [code]speed[/code], [code]cycle[/code], [code]channel[/code] and
## [code]time[/code]. The channel is the body's first ghost channel. On foot it says whether the
## player is in the air, and on a mount its meaning is the mount's.
func show_motion(motion: Dictionary, delta: float) -> void:
	if _mount:
		return _mount.animate(self, motion)
	_air = move_toward(_air, motion.channel, delta * 7.0)
	figure.go_on_foot(motion.cycle, motion.speed, _air, motion.time)
