@icon("../icons/part.svg")
class_name TimeTrialReplay
extends CanvasLayer
## Shows one or two finished runs from a chase camera, with pause, scrubbing and speed.
##
## Call [method open]. The game and its trials are held until the replay closes, and only copies of
## the racer move, so a replay can never set a record.[br]
## To restyle it, edit a copy of [code]addons/gatelap/replay/replay.tscn[/code] and set
## [member default_scene]. Any of its controls may be moved or deleted.

## Emitted when the game has been given back.
signal closed

## The most runs that are shown together.
const MOST_RUNS := 2
## The speeds that [method step_speed] goes through.
const SPEEDS: Array[float] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0]
# It is loaded when it is needed, since it holds this script.
const _SCENE_PATH := "res://addons/gatelap/replay/replay.tscn"
const _HOLD := preload("hold.gd")
const _INPUT := preload("input.gd")
const _PANEL := preload("panel.gd")
const _STAGE := preload("stage.gd")
const _NAMES := preload("../parts/names.gd")
const _GROUP := &"time_trial_replays"
const _DESIGN_SIZE := Vector2(960, 720)
# After a longer jump in time, the camera goes to its place at once.
const _MOST_EASED_SECONDS := 0.5

## The scene that [method open] makes when it is given none. If empty, it is the addon's own.
static var default_scene: PackedScene

@export_group("Controls")
## Covers the screen and holds the others. It is scaled to the viewport, and dragging on it turns
## the camera.
@export_node_path("Control") var screen := ^"Screen"
## Shows the time, and scrubs when it is dragged.
@export_node_path("Range") var timeline := ^"%Timeline"
## Shows the time.
@export_node_path("Label") var clock := ^"%Clock"
## Shows the name and the time of the run that is followed.
@export_node_path("Label") var followed_run := ^"%FollowedRun"
## Shows the name and the time of the other run.
@export_node_path("Label") var other_run := ^"%OtherRun"
## Shows the gap from the followed run to the other.
@export_node_path("Label") var gap := ^"%Gap"
## Shows the speed.
@export_node_path("Label") var speed_label := ^"%Speed"
## Pauses and plays.
@export_node_path("BaseButton") var pause_button := ^"%Pause"
## Lowers the speed.
@export_node_path("BaseButton") var slower_button := ^"%Slower"
## Raises the speed.
@export_node_path("BaseButton") var faster_button := ^"%Faster"
## Follows the other run.
@export_node_path("BaseButton") var switch_button := ^"%Switch"
## Closes the replay.
@export_node_path("BaseButton") var close_button := ^"%Close"

## Seconds after the start, up to [method get_duration]. Set it to scrub.
var time := 0.0:
	set = _set_time
## Seconds of the run for each real second. A negative speed plays backwards.
var speed := 1.0
## It becomes false at the end.
var is_playing := true
## The place in [method get_ghosts] of the run that the camera follows.
var followed := 0:
	set = _set_followed

var _ghosts: Array[TimeTrialGhost] = []
var _titles := PackedStringArray()
var _comparison: TimeTrialComparison
var _hold: _HOLD
var _stage: _STAGE
var _controls: _INPUT
var _panel: _PANEL
var _shown_time := INF
var _latest_microseconds := 0


## Opens a replay of the first two of [param ghosts] in the trial's level, and returns it. Without
## any ghosts, it shows the trial's latest run and its best. It frees itself when it closes.[br]
## If there is no run or no racer to copy, this warns and returns null.
static func open(trial: Node, ghosts: Array = [], scene: PackedScene = null) -> TimeTrialReplay:
	var problem := _problem_with(trial)
	var runs: Array[TimeTrialGhost] = []
	if not problem:
		runs = _runs_among(ghosts if ghosts else _usual_ghosts(trial))
		problem = "" if runs else "there is no run to show"
	if problem:
		push_warning("A replay cannot be opened, since %s." % problem)
		return null
	trial.get_tree().call_group(_GROUP, &"close")
	var replay := _instantiate(scene if scene else default_scene)
	trial.get_viewport().add_child(replay)
	if not replay.is_inside_tree():
		push_warning("A replay cannot be opened while the level is being added. Defer the call.")
		replay.free()
		return null
	replay._begin(trial, runs)
	return replay


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _exit_tree() -> void:
	close()


func _process(delta: float) -> void:
	if not _hold:
		return
	_hold.keep()
	var seconds := _real_seconds(delta)
	var is_scrubbed := _controls.advance(seconds) or _panel.is_dragging
	if is_playing and not is_scrubbed:
		time += speed * seconds
		is_playing = not _is_at_end()
	_show(seconds)


## Gives the game back as it was, and frees the replay.
func close() -> void:
	if not _hold:
		return
	var hold := _hold
	_hold = null
	visible = false
	_controls.set_process_input(false)
	if is_instance_valid(_stage):
		_stage.strike()
	hold.release()
	queue_free()
	closed.emit()


## The runs that are shown.
func get_ghosts() -> Array[TimeTrialGhost]:
	return _ghosts.duplicate()


## How long the longest run lasts.
func get_duration() -> float:
	var duration := 0.0
	for ghost in _ghosts:
		duration = maxf(duration, ghost.get_duration())
	return duration


## Seconds that the followed run is behind the other. It is NAN without another run of that course.
func get_gap() -> float:
	return _comparison.get_gap(time) if _comparison else NAN


## Pauses, or plays. At the end it plays from the start.
func toggle_pause() -> void:
	is_playing = not is_playing
	if is_playing and _is_at_end():
		time = get_duration() - time


## Moves that many places up [constant SPEEDS], or down if it is negative.
func step_speed(steps: int) -> void:
	speed = SPEEDS[clampi(SPEEDS.bsearch(speed) + steps, 0, SPEEDS.size() - 1)]


## Follows the other run.
func follow_next() -> void:
	followed += 1


static func _problem_with(trial: Node) -> String:
	if not (trial is TimeTrial3D or trial is TimeTrial2D) or not trial.is_inside_tree():
		return "it was not given a time trial that is in the tree"
	var rig: TimeTrialRig = trial.get_rig()
	if not rig or not rig.root or not rig.root.is_inside_tree():
		return "the trial has no racer to copy"
	return ""


static func _usual_ghosts(trial: Node) -> Array:
	var result: TimeTrialResult = trial.get_last_result()
	return [result.ghost if result else null] + Array(trial.get_ghosts())


static func _runs_among(ghosts: Array) -> Array[TimeTrialGhost]:
	var runs: Array[TimeTrialGhost] = []
	for ghost: Variant in ghosts:
		if ghost is not TimeTrialGhost or runs.size() == MOST_RUNS:
			continue
		if runs.is_empty() or not _is_same_run(runs[0], ghost):
			runs.append(ghost)
	return runs


static func _is_same_run(a: TimeTrialGhost, b: TimeTrialGhost) -> bool:
	return a.get_splits() == b.get_splits() and a.to_bytes() == b.to_bytes()


static func _instantiate(scene: PackedScene) -> TimeTrialReplay:
	var root: Node = scene.instantiate() if scene else null
	if root is TimeTrialReplay:
		return root
	if root:
		root.free()
		var text := 'The root of "%s" is not a TimeTrialReplay, so the default is shown.'
		push_warning((text + " Begin with a copy of %s.") % [scene.resource_path, _SCENE_PATH])
	return load(_SCENE_PATH).instantiate()


func _begin(trial: Node, runs: Array[TimeTrialGhost]) -> void:
	add_to_group(_GROUP)
	_ghosts = runs
	for ghost in runs:
		_titles.append(_title_of(ghost, trial))
	_hold = _HOLD.new(trial)
	_stage = _STAGE.new(trial)
	trial.add_child(_stage, false, INTERNAL_MODE_BACK)
	_stage.set_up(runs, _titles)
	_stage.tree_exiting.connect(close)
	_controls = _INPUT.new(self, _stage)
	add_child(_controls)
	_panel = _PANEL.new(self)
	var backdrop := get_node_or_null(screen) as Control
	if backdrop:
		backdrop.gui_input.connect(_controls.look_around)
		get_viewport().size_changed.connect(_fit.bind(backdrop))
		_fit(backdrop)
	_latest_microseconds = Time.get_ticks_usec()
	followed = 0
	_show(0.0)


func _title_of(ghost: TimeTrialGhost, trial: Node) -> String:
	var title := _NAMES.plain(_NAMES.translated(ghost.get_racer_name()))
	if title and ghost.get_racer_name() != trial.racer_name:
		return title
	var result: TimeTrialResult = trial.get_last_result()
	if result and result.ghost and _is_same_run(result.ghost, ghost):
		return tr("Latest run")
	if ghost.get_time() == trial.get_best_time():
		return tr("Best run")
	if result and ghost.get_time() == result.previous_best:
		return tr("Previous best")
	return title if title else tr("Ghost")


func _show(seconds: float) -> void:
	var has_jumped := absf(time - _shown_time) > _MOST_EASED_SECONDS
	_stage.show_at(time, INF if has_jumped else maxf(seconds, absf(time - _shown_time)))
	_shown_time = time
	_panel.show_time()


## A game may be in slow motion, or have stopped its time to pause.
func _real_seconds(delta: float) -> float:
	var microseconds := Time.get_ticks_usec() - _latest_microseconds
	_latest_microseconds += microseconds
	return delta / Engine.time_scale if Engine.time_scale > 0.0 else microseconds / 1e6


func _is_at_end() -> bool:
	return time >= get_duration() if speed >= 0.0 else time <= 0.0


func _fit(backdrop: Control) -> void:
	var ratio := get_viewport().get_visible_rect().size / _DESIGN_SIZE
	if ratio.x <= 0.0 or ratio.y <= 0.0:
		return
	scale = Vector2.ONE * minf(ratio.x, ratio.y)
	backdrop.set_anchor(SIDE_RIGHT, 1.0 / scale.x, true)
	backdrop.set_anchor(SIDE_BOTTOM, 1.0 / scale.y, true)


func _set_time(value: float) -> void:
	if not is_nan(value):
		time = clampf(value, 0.0, get_duration())


func _set_followed(value: int) -> void:
	if not _hold:
		return
	followed = posmod(value, _ghosts.size())
	if _ghosts.size() > 1:
		_comparison = TimeTrialComparison.of(_ghosts[followed], _ghosts[1 - followed])
	_stage.set_followed(followed)
	_shown_time = INF
	var colours: Array[Color] = []
	for figure in _stage.figures:
		colours.append(figure.colour)
	_panel.show_runs(_titles, colours)
