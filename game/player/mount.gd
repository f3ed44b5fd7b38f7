class_name Mount
extends RefCounted
## Something that can be ridden. A mod makes one, and lists it in [member Game.mounts].
##
## Its properties tell the camera, the controls, the sounds and the ghosts how to treat it.

## What courses call it.
var id: StringName
## The vehicle that moves it, by the name that [method PlayerBody.place] takes.
var mover: StringName
## Whether the player has it.
var is_owned := true
## Where the camera stays while it is ridden.
var framing := Framing.on_foot()
## If true, it goes where the camera points, up and down too, and left and right turn the camera.
## If false, left and right steer it, and the camera swings back behind it.
var follows_camera := false
## Radians that the camera rolls for each radian a second that the mount turns.
var camera_lean := 0.0
## Whether the rider can use signs and talk to people while it is on the ground.
var allows_use := true
## The island's sound to play as each cycle of its motion begins, or an empty name.
var cycle_sound := &""
## Cycles a second at which a ghost of it is animated, since a ghost does not record its cycle.
var ghost_cycle_rate := 0.0
## The piece of [method MusicBand.play] that goes with it.
var music := &"trail"
## What the menus call it. It is translated.
var title := ""
## Where it can always set off from, and which way.
var home := Transform3D(Basis(), Island.place(&"meadow"))


func _init(mount_id: StringName, mount_mover: StringName) -> void:
	id = mount_id
	mover = mount_mover


## The one of those mounts that this vehicle moves, or null.
static func moved_by(vehicle: StringName, mounts: Dictionary[StringName, Mount]) -> Mount:
	for mount: Mount in mounts.values():
		if mount.mover == vehicle:
			return mount
	return null


func make_model() -> Model:
	return Model.new()


## Poses the model and whoever rides it. The motion is that of [method Rider.show_motion].
func animate(_rider: Rider, _motion: Dictionary) -> void:
	pass


## Called at each frame while the player rides it, to lay [member Effects.ribbon].
func leave_trail(_effects: Effects, _player: Player) -> void:
	pass


## Called at each tick while the player rides it, to throw [member Effects.puffs].
func throw_spray(_effects: Effects, _player: Player) -> void:
	pass
