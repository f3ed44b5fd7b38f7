@icon("../icons/part.svg")
class_name TimeTrialGhosts
extends Node
## Draws a trial's ghosts: its best run, any added with [code]add_ghost()[/code], and its best lap.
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
# A name does not fade, so it is hidden as soon as its ghost begins to.
const _LEAST_SHARE_FOR_NAME := 0.95
const _USUAL_FADE_DISTANCES := Vector2(2.5, 9.0)
const _FADING := preload("../ghost_look/fading.gd")
const _FIGURE := preload("../ghost_look/figure.gd")
const _WARDROBE := preload("../ghost_look/wardrobe.gd")

## The trial. If empty, it is the one above this node.
@export var trial: Node
## A ghost's look, with no collision shapes. If empty, it is a copy of the racer's meshes or
## sprites, which moves as the racer did.[br]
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
## In 3D a ghost is gone at x metres from the camera, and whole at y. Left as they are,
## these are fitted to the racer's size and to the camera.
@export var fade_distances := _USUAL_FADE_DISTANCES
## In 3D, write each ghost's name over it.
@export var show_names := true
## Draw the ghosts of whole runs: the best one, and those that were added.
@export var show_runs := true
## In a race of several laps, draw the best lap's ghost too. It sets off as each lap begins.
@export var show_best_lap := false
## The colour of the best lap's ghost.
@export var best_lap_colour := Color("d1a8ff")

var _runs: Array[_FIGURE] = []
var _best_lap: _FIGURE
var _wardrobe: _WARDROBE
var _rig: TimeTrialRig
var _racer_length := 1.0
# Copies of the racer are made one a frame and ahead of need, so that no start or finish is slow.
var _is_stocking := false


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if not trial:
		return
	_wardrobe = _WARDROBE.new(trial)
	_is_stocking = true
	trial.armed.connect(_begin_stocking)
	trial.started.connect(_cast)
	trial.racer_changed.connect(_note_racer)
	trial.lap_completed.connect(_cast_best_lap.unbind(2))
	trial.cancelled.connect(_dismiss.unbind(1))
	trial.finished.connect(_dismiss.unbind(1))


func _process(_delta: float) -> void:
	if not is_instance_valid(trial):
		return
	if _is_stocking:
		_stock()
	if _runs.is_empty() and not _best_lap:
		return
	var time := Trials.drawn_time(trial)
	var camera := get_viewport().get_camera_3d() if trial is Node3D else null
	for place in _runs.size():
		if colours:
			_runs[place].colour = colours[place % colours.size()]
		_show(_runs[place], time, camera)
	if _best_lap:
		_best_lap.colour = best_lap_colour
		_show(_best_lap, time - _best_lap.began_at, camera)


func _show(figure: _FIGURE, time: float, camera: Camera3D) -> void:
	figure.place(trial.get_course_transform(), time)
	var share := clampf(1.0 - (time - figure.ghost.get_duration()) / FADE_OUT_SECONDS, 0.0, 1.0)
	if camera and figure.node is Node3D:
		share *= _share_near(camera, figure.node.position)
	figure.node.visible = share > 0.0
	if figure.node.visible:
		figure.show(time, solidity * share, share > _LEAST_SHARE_FOR_NAME)


func _share_near(camera: Camera3D, place: Vector3) -> float:
	var distances := fade_distances
	if distances == _USUAL_FADE_DISTANCES and _rig:
		# Under such a camera a ghost is no larger for being near.
		if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
			return 1.0
		var racer_distance := camera.global_position.distance_to(_rig.get_pose().origin)
		distances = _FADING.suited(distances, _racer_length, racer_distance)
	return smoothstep(distances.x, distances.y, camera.global_position.distance_to(place))


func _note_racer() -> void:
	_rig = trial.get_rig()


func _begin_stocking() -> void:
	_is_stocking = true


func _stock() -> void:
	var is_live: bool = Trials.is_under_way(trial) or trial.get_state() == &"armed"
	if look or not is_live:
		_is_stocking = false
		return
	var wanted := int(show_best_lap and not _best_lap)
	if show_runs:
		# The run that is being made may become the first ghost.
		var has_best := is_finite(trial.get_best_time())
		wanted += trial.get_ghosts().size() + int(not has_best and trial.record_ghost)
	_is_stocking = _wardrobe.stock_one(wanted - _runs.size())


func _cast() -> void:
	_dismiss()
	_note_racer()
	if not _rig or not is_inside_tree() or not Trials.is_under_way(trial):
		return
	_is_stocking = true
	if show_runs:
		for ghost: TimeTrialGhost in trial.get_ghosts():
			_runs.append(_add_figure(ghost, ghost.get_racer_name()))
	_cast_best_lap()


func _cast_best_lap() -> void:
	if not show_best_lap or not is_inside_tree() or not trial.get_rig():
		return
	var progress: TimeTrialProgress = trial.get_progress()
	# The best lap of a single lap is the best run, which may be drawn already.
	if not progress.is_under_way or (progress.lap_count < 2 and show_runs):
		return
	var ghost: TimeTrialGhost = trial.get_best_lap_ghost()
	if not ghost:
		return
	if not _best_lap:
		_best_lap = _add_figure(ghost, tr("Best lap"))
		_best_lap.is_best_lap = true
	_best_lap.ghost = ghost
	_best_lap.began_at = trial.get_elapsed() - progress.lap_time


func _add_figure(ghost: TimeTrialGhost, title: String) -> _FIGURE:
	var figure := _wardrobe.take(ghost, title if show_names else "", look)
	if trial is Node3D and _rig:
		var size: Vector3 = figure.bounds.size if figure.is_default_look else _rig.get_size()
		_racer_length = size[size.max_axis_index()]
	add_child(figure.node)
	return figure


func _dismiss() -> void:
	for run in _runs:
		_wardrobe.put_back(run)
	_runs.clear()
	if _best_lap:
		_wardrobe.put_back(_best_lap)
		_best_lap = null
