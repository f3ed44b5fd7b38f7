class_name Player
extends PlayerBody
## The player: turns actions into the body's controls, and rides mounts.

signal mount_changed
## Put somewhere at a stroke.
signal placed

var mount: Mount
## Everything that can be ridden, in case a course puts the player on one.
var mounts: Dictionary[StringName, Mount] = {}
## A course decides what the player rides, so nothing may be got on or off.
var is_bound := false
## The controls do nothing but turn the camera.
var is_held := false
var rider := Rider.new()
var camera: ChaseCamera
## Takes the controls, if it is set. It is called once a tick, and has to drive the body.
var pilot: Callable
## The action that makes the body use what it carries. The mod that hands things out sets it.
var item_action := &""

var _time := 0.0
var _cycle_before := 0.0


func _ready() -> void:
	rider.top_level = true
	add_child(rider)
	put(Island.place(&"beach"), Vector3.FORWARD)


func _physics_process(_delta: float) -> void:
	_cycle_before = get_cycle()
	if pilot.is_valid():
		pilot.call()
	else:
		take_controls()
	if get_mover() != (mount.mover if mount else &"runner"):
		_set_mount(Mount.moved_by(get_mover(), mounts))


func _process(delta: float) -> void:
	_time += delta
	rider.transform = get_global_transform_interpolated()
	var advance := (
		fposmod(get_cycle() - _cycle_before, 1.0) * Engine.get_physics_interpolation_fraction()
	)
	var motion := {
		"speed":
		get_velocity().length() if mount else Vector2(get_velocity().x, get_velocity().z).length(),
		"cycle": fposmod(_cycle_before + advance, 1.0),
		"channel": get_ghost_channels()[0],
		"time": _time,
		"glide": float(is_gliding()),
		"rise": get_velocity().y,
		"swim": float(is_swimming()),
	}
	rider.show_motion(motion, delta)


## One tick, by the actions that are held.
func take_controls() -> void:
	if is_held:
		return drive(Vector2.ZERO, camera.get_aim(), false, false, false)
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_back", &"move_forward")
	if mount:
		# Two keys, or a round stick at a slant, still give full throttle and full rudder.
		stick = (stick * 1.5).clampf(-1.0, 1.0)
	if follows_camera():
		stick.x = 0.0
	var uses_item := not item_action.is_empty() and _is_down(item_action)
	drive(stick, camera.get_aim(), _is_down(&"jump"), _is_down(&"ease"), uses_item)


## Whether the player rides something that goes where the camera points.
func follows_camera() -> bool:
	return mount != null and mount.follows_camera


## What a time trial asks: the name of what is being ridden.
func get_mount() -> StringName:
	return mount.id if mount else &""


## Puts the player there, at rest, on that mount or on foot.
func put(where: Vector3, facing: Vector3, on: Mount = null) -> void:
	place(on.mover if on else &"runner", where, facing)
	_set_mount(on)
	placed.emit()


## Gets on a mount, or off the present one, on the spot.
func ride(on: Mount) -> void:
	if on:
		var above_water := Vector3(position.x, maxf(position.y, 0.5), position.z)
		place(on.mover, above_water if position.y < 0.0 else position, -global_basis.z)
	else:
		step_off()
	_set_mount(on)


func _set_mount(on: Mount) -> void:
	if on != mount:
		mount = on
		rider.ride(on)
		mount_changed.emit()


func _is_down(action: StringName) -> bool:
	return Input.is_action_pressed(action) or Input.is_action_just_pressed(action)
