@icon("../icons/part.svg")
class_name TimeTrialGhosts
extends Node
## Draws a trial's ghosts: its best run, and any added with [code]add_ghost()[/code].
##
## Add one as a child of the trial to replace the default. Ghosts are only drawn; nothing can touch
## them.

## Finds the trial that a part serves.
const Trials := preload("trials.gd")
## The default look in 3D.
const Ghost3D := preload("ghost_3d.gd")
## The default look in 2D.
const Ghost2D := preload("ghost_2d.gd")
## How long a ghost takes to fade away after its finish.
const FADE_OUT_SECONDS := 1.0
# A velocity is measured from this long before a time to this long after it.
const _VELOCITY_SECONDS := 0.1
# A name does not fade, so it is hidden as soon as its ghost begins to.
const _LEAST_SHARE_FOR_NAME := 0.95

## The trial. If empty, it is the one above this node.
@export var trial: Node
## A ghost's look, with no collision shapes. If empty, it is a copy of the racer's meshes or
## sprites.[br]
## If its root has a method [code]show_ghost_info(info: TimeTrialGhostInfo)[/code], that is called
## at each frame. Otherwise [code]show_ghost(look: Dictionary)[/code] is called, if it has that,
## with the keys [code]colour[/code], [code]solidity[/code], [code]channels[/code],
## [code]velocity[/code] and [code]time[/code].
@export var look: PackedScene
## The colours, taken in turn. The first is the best run's.
@export
var colours: Array[Color] = [Color("a8ecff"), Color("ffd98a"), Color("ffb0dc"), Color("b9f5a0")]
## How solid a ghost is, from 0 to 1.
@export_range(0.0, 1.0) var solidity := 0.6
## In 3D a ghost is gone at x metres from the camera, and whole at y.
@export var fade_distances := Vector2(2.5, 9.0)
## In 3D, write each ghost's name over it.
@export var show_names := true

var _ghosts: Array[TimeTrialGhost] = []
var _looks: Array[Node] = []


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if trial:
		trial.started.connect(_cast)
		trial.cancelled.connect(_dismiss.unbind(1))
		trial.finished.connect(_dismiss.unbind(1))


func _process(_delta: float) -> void:
	if _looks.is_empty() or not is_instance_valid(trial):
		return
	var time := Trials.drawn_time(trial)
	var course: Variant = trial.get_course_transform()
	var camera := get_viewport().get_camera_3d()
	for index in _looks.size():
		var ghost := _ghosts[index]
		var node := _looks[index]
		if node is Node3D:
			node.transform = (course * ghost.get_transform_3d(time)).orthonormalized()
		else:
			node.transform = (course * ghost.get_transform_2d(time)).orthonormalized()
		var share := clampf(1.0 - (time - ghost.get_duration()) / FADE_OUT_SECONDS, 0.0, 1.0)
		if node is Node3D and camera:
			var distance := camera.global_position.distance_to(node.position)
			share *= smoothstep(fade_distances.x, fade_distances.y, distance)
		node.visible = share > 0.0
		if node.has_node(^"RacerName"):
			node.get_node(^"RacerName").visible = share > _LEAST_SHARE_FOR_NAME
		if not node.visible:
			continue
		if node.has_method(&"show_ghost_info"):
			node.show_ghost_info(_info_for(index, time, share))
		elif node.has_method(&"show_ghost"):
			node.show_ghost(_as_dictionary(_info_for(index, time, share), node is Node3D))


func _info_for(index: int, time: float, share: float) -> TimeTrialGhostInfo:
	var ghost := _ghosts[index]
	var info := TimeTrialGhostInfo.new()
	info.ghost = ghost
	info.time = time
	if colours:
		info.colour = colours[index % colours.size()]
	info.solidity = solidity * share
	info.channels = ghost.get_channels(time)
	var before := time - _VELOCITY_SECONDS
	var after := time + _VELOCITY_SECONDS
	if _looks[index] is Node3D:
		var moved := ghost.get_transform_3d(after).origin - ghost.get_transform_3d(before).origin
		info.velocity_3d = moved / (after - before)
	else:
		var moved := ghost.get_transform_2d(after).origin - ghost.get_transform_2d(before).origin
		info.velocity_2d = moved / (after - before)
	return info


func _as_dictionary(info: TimeTrialGhostInfo, is_3d: bool) -> Dictionary:
	var state := {
		"colour": info.colour,
		"solidity": info.solidity,
		"channels": info.channels,
		"velocity": info.velocity_2d,
		"time": info.time,
	}
	if is_3d:
		state.velocity = info.velocity_3d
	return state


func _cast() -> void:
	_dismiss()
	if not trial.racer or not Trials.is_under_way(trial):
		return
	_ghosts = trial.get_ghosts()
	for ghost in _ghosts:
		var node := look.instantiate() if look else _copy_of(trial.racer)
		node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		node.visible = false
		if show_names and node is Node3D and ghost.get_racer_name():
			node.add_child(_name_tag(ghost.get_racer_name()))
		add_child(node)
		_looks.append(node)


func _copy_of(racer: Node) -> Node:
	if racer is Node3D:
		return Ghost3D.new(racer)
	return Ghost2D.new(racer)


func _name_tag(text: String) -> Label3D:
	var tag := Label3D.new()
	tag.name = &"RacerName"
	tag.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	tag.text = text
	tag.position.y = 2.4
	tag.fixed_size = true
	tag.pixel_size = 0.0011
	tag.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	tag.alpha_cut = Label3D.ALPHA_CUT_DISCARD
	return tag


func _dismiss() -> void:
	for node in _looks:
		node.queue_free()
	_looks.clear()
