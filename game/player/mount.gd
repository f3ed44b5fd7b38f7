class_name Mount
extends RefCounted
## Something that can be ridden. A mod makes one, and lists it in [member Game.mounts].

## What courses call it.
var id: StringName
## The mover that it travels as: [code]flyer[/code] or [code]rower[/code].
var mover: StringName
## Whether the player has it.
var is_owned := true


func _init(mount_id: StringName, mount_mover: StringName) -> void:
	id = mount_id
	mover = mount_mover


func make_model() -> Model:
	return Model.new()


## Poses the model and whoever rides it. The motion is that of [method Rider.show_motion].
func animate(_rider: Rider, _motion: Dictionary) -> void:
	pass
