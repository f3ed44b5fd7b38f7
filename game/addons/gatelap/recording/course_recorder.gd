class_name TimeTrialCourseRecorder
extends Node
## Watches one play of a level, so that a course can be made of it.
##
## The editor's [b]Record a course[/b] button adds one to the game. To record from a script, add one
## to the root of the tree, where it outlives a reload of the level. Until it finishes, no trial
## enters anything in the player's records.
## [codeblock]
## var recorder := TimeTrialCourseRecorder.new()
## recorder.trial = $TimeTrial3D
## get_tree().root.add_child(recorder)
## var recording: TimeTrialRecording = await recorder.finished
## print(TimeTrialCourseEditor.new(recorder.trial).apply_recording(recording).message)
## [/codeblock]

## The lap has closed, the level has ended, or [method finish] was called. It is emitted once.
signal finished(recording: TimeTrialRecording)

# The underscore keeps these out of the class help.
# gdlint: disable=load-constant-name
const _Banner := preload("banner.gd")
const _Movers := preload("movers.gd")
const _Quieting := preload("quieting.gd")
const _RacerNames := preload("racer_names.gd")
const _Trials := preload("../parts/trials.gd")

# It looks after every racer has moved, and just before the trials step.
const _PRIORITY := (1 << 30) - 1
const _SECONDS_BETWEEN_REVIEWS := 0.25
# A long take is reviewed less often, so that it takes at most this share of the time.
const _SHARE_FOR_REVIEWS := 0.03
# A level that has been gone for this long was left, and is not just being loaded again.
const _SECONDS_TO_LEAVE := 2.0

## The [TimeTrial3D] or [TimeTrial2D] whose level is played. If the level is made again, this
## becomes the new level's trial.
var trial: Node
## Whether the course is a circuit or a stage: a [code]LAYOUT_[/code] constant of [TimeTrialTake].
var layout: int = TimeTrialTake.LAYOUT_AUTOMATIC
## If it is set, the recording is saved to this file several times a second, and at the end.
var save_path := ""
## Shows that it is recording, with a button and a key that call [method finish].
var show_banner := true

var _movers := _Movers.new()
var _quieting := _Quieting.new()
var _banner: _Banner
var _scene_path := ""
var _path_in_scene := NodePath()
var _new_trials: Array = []
var _entered: Node
var _has_entered := false
var _is_finished := false
var _laps := 1
var _tick_seconds := 0.0
var _frame_seconds := 0.0
var _seconds_to_review := 0.0
var _seconds_away := 0.0
var _has_save_failed := false


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = _PRIORITY
	process_physics_priority = _PRIORITY
	if _Trials.is_trial(trial) and trial.is_inside_tree():
		var level := _RacerNames.level_of(trial)
		wait_for_trial(level.scene_file_path, level.get_path_to(trial))
	elif not _path_in_scene:
		push_warning("%s does nothing: set its trial to a trial in the scene tree." % name)
	_new_trials = get_tree().root.find_children("*", "", true, false).filter(_Trials.is_trial)
	get_tree().node_added.connect(_note_added)
	if show_banner:
		_banner = _Banner.new()
		_banner.end_requested.connect(finish)
		add_child(_banner)
	_take_in_new_trials()


func _physics_process(delta: float) -> void:
	_take_in_new_trials()
	_quieting.keep_records_apart()
	_seconds_away = 0.0 if _is_in_level() else _seconds_away + delta
	if _is_playing():
		_tick_seconds += delta
		_movers.follow_tick(_tick_seconds)
	_seconds_to_review -= delta
	if _seconds_to_review <= 0.0:
		var began := Time.get_ticks_usec()
		_review()
		var cost := (Time.get_ticks_usec() - began) / 1e6
		_seconds_to_review = maxf(_SECONDS_BETWEEN_REVIEWS, cost / _SHARE_FOR_REVIEWS)


func _process(delta: float) -> void:
	if _is_playing():
		_frame_seconds += delta
		_movers.follow_frame(_frame_seconds)


func _input(event: InputEvent) -> void:
	_movers.signs.note_event(event)


func _exit_tree() -> void:
	if not _is_finished:
		_save()
		_quieting.end()


## For a level that is not open yet, in place of [member trial]. It records the trial at
## [param path_in_scene] under the root of that scene, whenever the game opens it.
func wait_for_trial(scene_path: String, path_in_scene: NodePath) -> void:
	_scene_path = scene_path
	_path_in_scene = path_in_scene


## What has been played so far.
func get_recording() -> TimeTrialRecording:
	var recording := _movers.leader.recording() if _movers.leader else TimeTrialRecording.new()
	recording.layout = layout
	if not _has_entered:
		recording.problem = "The game did not open the level that holds the trial."
	elif not _movers.has_seen_movement():
		recording.problem = "Nothing moved in the level."
	elif not _movers.leader:
		recording.problem = (
			"Nothing that moved was followed by the camera or answered to input."
			+ " Play the level, or set the trial's Racer first."
		)
	return recording


## Ends the recording, and emits [signal finished].
func finish() -> void:
	if _is_finished:
		return
	_is_finished = true
	process_mode = PROCESS_MODE_DISABLED
	if _banner:
		_banner.hide()
	_save()
	_quieting.end()
	finished.emit(get_recording())


func _is_in_level() -> bool:
	return is_instance_valid(_entered) and _entered.is_inside_tree()


func _is_playing() -> bool:
	return _is_in_level() and _entered.can_process() and not get_tree().paused


func _note_added(node: Node) -> void:
	if _is_finished:
		return
	if _Trials.is_trial(node):
		_new_trials.append(node)
	_movers.note_added(node)


func _take_in_new_trials() -> void:
	for node: Variant in _new_trials:
		if not is_instance_valid(node) or not node.is_inside_tree():
			continue
		_quieting.keep_records_of(node)
		var is_given: bool = not _has_entered and node == trial
		if is_given or (_is_wanted(node) and (_has_entered or not trial)):
			_enter(node)
	_new_trials.clear()


func _is_wanted(node: Node) -> bool:
	var level := node
	while level:
		if level.scene_file_path == _scene_path and level.get_path_to(node) == _path_in_scene:
			return true
		level = level.get_parent()
	return false


func _enter(node: Node) -> void:
	trial = node
	_entered = node
	_has_entered = true
	_laps = node.laps
	_quieting.hide_old_course(node)
	_movers.enter(node)


func _review() -> void:
	if _banner:
		_banner.show_text(_advice())
	if _is_over():
		finish()
	else:
		_save()


func _is_over() -> bool:
	if not _movers.leader:
		return false
	var take := _movers.leader.take()
	if take.is_full():
		return true
	if _is_in_level():
		return take.has_closed_laps(layout, _laps)
	if _seconds_away < _SECONDS_TO_LEAVE:
		return false
	# After a fall, the game may be showing a screen that leads back into the level.
	var draft := take.make_draft(layout, _laps)
	return not draft.error and not draft.ends_in_fall


func _advice() -> String:
	if not _is_in_level():
		return "Recording a course. Open %s to play it." % _scene_path.get_file()
	match layout:
		TimeTrialTake.LAYOUT_CIRCUIT:
			return "Recording a circuit. It ends by itself, a little past the start."
		TimeTrialTake.LAYOUT_STAGE:
			return "Recording a stage. Press Finish at the goal."
	return "Recording a course. A lap ends by itself. At the goal of a stage, press Finish."


func _save() -> void:
	if not save_path:
		return
	var error := get_recording().save_file(save_path)
	if error != OK and not _has_save_failed:
		_has_save_failed = true
		push_warning("The recording cannot be saved to %s: %s." % [save_path, error_string(error)])
