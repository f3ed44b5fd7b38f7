extends Node
## The part of a replay that is in the game's world: the runs and the camera.

const _FIGURE := preload("../ghost_look/figure.gd")
const _WARDROBE := preload("../ghost_look/wardrobe.gd")
const _CAMERA_3D := preload("camera_3d.gd")
const _CAMERA_2D := preload("camera_2d.gd")
const _LEAST_DISTANCE_FACTOR := 0.4
const _MOST_DISTANCE_FACTOR := 4.0
## The other run fades out between these shares of the way from the followed run to the camera.
const _FADE_SHARES := Vector2(0.3, 0.7)
const _LEAST_SHARE_FOR_NAME := 0.95

## A look of the game's may ask its parent for this, as it does under a [TimeTrialGhosts].
var trial: Node
var figures: Array[_FIGURE] = []
var camera: Node

var _followed := 0
var _solidity := 0.6


func _init(its_trial: Node) -> void:
	trial = its_trial
	name = &"ReplayStage"
	process_mode = PROCESS_MODE_ALWAYS


## Adds the runs and the camera. The game's own camera has to be the current one still.
func set_up(ghosts: Array[TimeTrialGhost], titles: PackedStringArray) -> void:
	var rig: TimeTrialRig = trial.get_rig()
	if trial is Node3D:
		camera = _CAMERA_3D.new(rig, get_viewport().get_camera_3d())
	else:
		camera = _CAMERA_2D.new(rig, get_viewport().get_camera_2d())
	add_child(camera)
	camera.make_current()

	var defaults := TimeTrialGhosts.new()
	var settings := _ghosts_part()
	if not settings:
		settings = defaults
	var colours := settings.colours if settings.colours else defaults.colours
	_solidity = settings.solidity
	var wardrobe := _WARDROBE.new(trial)
	for place in ghosts.size():
		var figure := wardrobe.take(ghosts[place], titles[place], settings.look)
		figure.colour = colours[place % colours.size()]
		add_child(figure.node)
		figures.append(figure)
	defaults.free()


## Takes the runs and the camera out of view at once, and frees them at the end of the frame.
func strike() -> void:
	for figure in figures:
		figure.node.visible = false
	if camera is Camera3D:
		camera.current = false
	else:
		camera.enabled = false
	queue_free()


func set_followed(place: int) -> void:
	_followed = place
	for figure in figures:
		if figure.is_default_look:
			figure.node.is_lifelike = figure == figures[place]
	if camera is Camera3D:
		camera.begin_following(figures[place].ghost)


func zoom_by(factor: float) -> void:
	var wanted: float = camera.distance_factor * factor
	camera.distance_factor = clampf(wanted, _LEAST_DISTANCE_FACTOR, _MOST_DISTANCE_FACTOR)


func orbit(turn: Vector2) -> void:
	if camera is Camera3D:
		camera.orbit(turn)


## Shows the runs at [param time]. The camera eases for [param seconds], or with INF goes at once.
func show_at(time: float, seconds: float) -> void:
	var course: Variant = trial.get_course_transform()
	for figure in figures:
		figure.place(course, time)
	var followed := figures[_followed]
	if camera is Camera3D:
		var velocity: Vector3 = course.basis * followed.ghost.get_velocity_3d(time)
		camera.follow(followed.node.transform, velocity, seconds)
	else:
		var velocity: Vector2 = course.basis_xform(followed.ghost.get_velocity_2d(time))
		camera.follow(followed.node.transform, velocity, seconds)
	for figure in figures:
		var share := 1.0 if figure == followed else _share_seen(figure, followed)
		figure.node.visible = share > 0.0
		if figure == followed:
			figure.show(time, 1.0, false)
		elif figure.node.visible:
			figure.show(time, _solidity * share, share > _LEAST_SHARE_FOR_NAME)


func _share_seen(figure: _FIGURE, followed: _FIGURE) -> float:
	if camera is not Camera3D or camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		return 1.0
	var eye: Vector3 = camera.global_position
	var distances := _FADE_SHARES * eye.distance_to(followed.node.position)
	return smoothstep(distances.x, distances.y, eye.distance_to(figure.node.position))


## The part that says how the game wants its ghosts to look.
func _ghosts_part() -> TimeTrialGhosts:
	for part in trial.find_children("*", "Node", true, false):
		if part is TimeTrialGhosts:
			return part
	return null
