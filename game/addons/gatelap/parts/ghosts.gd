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
# A velocity is measured from this long before a time to this long after it.
const _VELOCITY_SECONDS := 0.1
# A name does not fade, so it is hidden as soon as its ghost begins to.
const _LEAST_SHARE_FOR_NAME := 0.95
const _NAMES := preload("names.gd")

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
## Draw the ghosts of whole runs: the best one, and those that were added.
@export var show_runs := true
## In a race of several laps, draw the best lap's ghost too. It sets off as each lap begins.
@export var show_best_lap := false
## The colour of the best lap's ghost.
@export var best_lap_colour := Color("d1a8ff")

var _runs: Array[_Replay] = []
var _best_lap: _Replay


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if trial:
		trial.started.connect(_cast)
		trial.lap_completed.connect(_cast_best_lap.unbind(2))
		trial.cancelled.connect(_dismiss.unbind(1))
		trial.finished.connect(_dismiss.unbind(1))


func _process(_delta: float) -> void:
	if (_runs.is_empty() and not _best_lap) or not is_instance_valid(trial):
		return
	var time := Trials.drawn_time(trial)
	for run in _runs:
		_show(run, time)
	if _best_lap:
		_show(_best_lap, time - _best_lap.began_at)


func _show(replay: _Replay, time: float) -> void:
	var ghost := replay.ghost
	var node := replay.node
	var course: Variant = trial.get_course_transform()
	if node is Node3D:
		node.transform = (course * ghost.get_transform_3d(time)).orthonormalized()
	else:
		node.transform = (course * ghost.get_transform_2d(time)).orthonormalized()
	var share := clampf(1.0 - (time - ghost.get_duration()) / FADE_OUT_SECONDS, 0.0, 1.0)
	var camera := get_viewport().get_camera_3d()
	if node is Node3D and camera:
		var distance := camera.global_position.distance_to(node.position)
		share *= smoothstep(fade_distances.x, fade_distances.y, distance)
	node.visible = share > 0.0
	if node.has_node(^"RacerName"):
		node.get_node(^"RacerName").visible = share > _LEAST_SHARE_FOR_NAME
	if not node.visible:
		return
	if node.has_method(&"show_ghost_info"):
		node.show_ghost_info(_info_for(replay, time, share))
	elif node.has_method(&"show_ghost"):
		node.show_ghost(_as_dictionary(_info_for(replay, time, share), node is Node3D))


func _info_for(replay: _Replay, time: float, share: float) -> TimeTrialGhostInfo:
	var ghost := replay.ghost
	var info := TimeTrialGhostInfo.new()
	info.ghost = ghost
	info.time = time
	info.is_best_lap = replay == _best_lap
	if info.is_best_lap:
		info.colour = best_lap_colour
	elif colours:
		info.colour = colours[replay.place % colours.size()]
	info.solidity = solidity * share
	info.channels = ghost.get_channels(time)
	var before := time - _VELOCITY_SECONDS
	var after := time + _VELOCITY_SECONDS
	if replay.node is Node3D:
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
	if show_runs:
		for ghost: TimeTrialGhost in trial.get_ghosts():
			var run := _add_replay(ghost, _NAMES.plain(ghost.get_racer_name()))
			run.place = _runs.size()
			_runs.append(run)
	_cast_best_lap()


func _cast_best_lap() -> void:
	if not show_best_lap or not trial.racer:
		return
	var progress: TimeTrialProgress = trial.get_progress()
	# The best lap of a single lap is the best run, which may be drawn already.
	if not progress.is_under_way or (progress.lap_count < 2 and show_runs):
		return
	var ghost: TimeTrialGhost = trial.get_best_lap_ghost()
	if not ghost:
		return
	if not _best_lap:
		_best_lap = _add_replay(ghost, tr("Best lap"))
	_best_lap.ghost = ghost
	_best_lap.began_at = trial.get_elapsed() - progress.lap_time


func _add_replay(ghost: TimeTrialGhost, title: String) -> _Replay:
	var replay := _Replay.new()
	replay.ghost = ghost
	replay.node = look.instantiate() if look else _copy_of(trial.racer)
	replay.node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	replay.node.visible = false
	if show_names and replay.node is Node3D and title:
		replay.node.add_child(_name_tag(title))
	add_child(replay.node)
	return replay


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
	for run in _runs:
		run.node.queue_free()
	_runs.clear()
	if _best_lap:
		_best_lap.node.queue_free()
		_best_lap = null


## A ghost that is being drawn.
class _Replay:
	var ghost: TimeTrialGhost
	var node: Node
	## Its place among the runs, which chooses its colour.
	var place := 0
	## The race time at which its own time is 0.
	var began_at := 0.0
