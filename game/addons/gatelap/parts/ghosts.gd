@icon("../icons/part.svg")
class_name TimeTrialGhosts
extends Node
## Draws a trial's ghosts: its best run, and any added with [code]add_ghost()[/code].
##
## Add one as a child of the trial to replace the default. Ghosts are only drawn; nothing can touch
## them.

const Trials := preload("trials.gd")
const Ghost3D := preload("ghost_3d.gd")
const Ghost2D := preload("ghost_2d.gd")
const FADE_OUT_SECONDS := 1.0

## The trial. If empty, it is the one above this node.
@export var trial: Node
## A ghost's look, with no collision shapes. If empty, it is a copy of the racer's meshes or
## sprites.
## If its root has [code]show_ghost(look: Dictionary)[/code], that is called each frame with
## [code]colour[/code], [code]solidity[/code], [code]channels[/code], [code]velocity[/code] and
## [code]time[/code].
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
		var pose_at: Callable = ghost.get_transform_3d if node is Node3D else ghost.get_transform_2d
		node.transform = (course * pose_at.call(time)).orthonormalized()
		var share := clampf(1.0 - (time - ghost.get_duration()) / FADE_OUT_SECONDS, 0.0, 1.0)
		if node is Node3D and camera:
			var distance := camera.global_position.distance_to(node.position)
			share *= smoothstep(fade_distances.x, fade_distances.y, distance)
		node.visible = share > 0.0
		if node.has_node(^"RacerName"):
			node.get_node(^"RacerName").visible = share > 0.95
		if node.visible and node.has_method(&"show_ghost"):
			var state := {
				"colour": colours[index % colours.size()] if colours else Color.WHITE,
				"solidity": solidity * share,
				"channels": ghost.get_channels(time),
				"velocity":
				(pose_at.call(time + 0.1).origin - pose_at.call(time - 0.1).origin) * 5.0,
				"time": time,
			}
			node.show_ghost(state)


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
