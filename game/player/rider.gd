class_name Rider
extends Node3D
## A figure, with what it rides. The player and the ghosts are each drawn by one.

var figure := Figure.new()
var model: Model

var _mount: Mount
var _look_id := Outfit.all()[0].id
## From -1 in a slide to 1 in the air.
var _stance := 0.0


func _init() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(figure)


func wear(look: Outfit) -> void:
	if look.id == _look_id:
		return
	_look_id = look.id
	figure.queue_free()
	figure = look.make_figure()
	add_child(figure)


func ride(mount: Mount) -> void:
	if model:
		model.queue_free()
	_mount = mount
	model = mount.make_model() if mount else null
	if model:
		add_child(model)


## The motion holds [code]speed[/code], [code]cycle[/code], [code]channel[/code], [code]time[/code]
## and [code]glide[/code]. The channel is the body's first ghost channel. On foot it is 1 in the air
## and -1 in a slide, and on a mount its meaning is the mount's. The glide is 1 while
## [method PlayerBody.is_gliding], and always 0 for a ghost.
func show_motion(motion: Dictionary, delta: float) -> void:
	if _mount:
		return _mount.animate(self, motion)
	_stance = move_toward(_stance, motion.channel, delta * 7.0)
	figure.go_on_foot(motion.cycle, motion.speed, maxf(_stance, 0.0), motion.time)
	if _stance < 0.0:
		figure.slide(-_stance, motion.speed)
