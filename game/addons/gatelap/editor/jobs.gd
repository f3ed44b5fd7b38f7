@tool
extends Node
## Runs the recorder or one of the pilots for one trial, and brings the result back to it.
##
## A toolbox lasts only while its trial is selected, so whatever takes time is kept here.

## There is a new message for some trial.
signal reported

const LearningProcess := preload("learning_process.gd")
const PilotProcess := preload("pilot_process.gd")
const RecordingProcess := preload("recording_process.gd")
const MedalOffer := preload("medal_offer.gd")

## What the two lists beside "Record a course" are set to.
var start_at := RecordingProcess.Start.AUTOMATIC
var layout: int = TimeTrialTake.LAYOUT_AUTOMATIC
## How long "Learn course" takes, unless it is stopped.
var minutes := 3.0

var _learning := LearningProcess.new()
var _pilot := PilotProcess.new()
var _recorder := RecordingProcess.new()
## The trial of the latest job. It is kept by name, since its scene may be closed and opened again.
var _scene_path := ""
var _trial_path := NodePath()
var _message := ""
## What to do with the trial once its scene is the one that is being edited.
var _delivery := Callable()


func _init() -> void:
	_pilot.progressed.connect(_report)
	_pilot.proposed.connect(_await_trial_for_medals)
	_recorder.ended.connect(_await_trial_for_recording)
	_learning.progressed.connect(_report)
	_learning.learned.connect(_await_trial_for_lesson)
	add_child(_learning)
	add_child(_pilot)
	add_child(_recorder)


func _process(_delta: float) -> void:
	if not _delivery or not _is_scene_edited():
		return
	var delivery := _delivery
	_delivery = Callable()
	if _trial():
		delivery.call(_trial())
	else:
		push_warning("The time trial %s is no longer in %s." % [_trial_path, _scene_path])


func is_running() -> bool:
	return _learning.is_running() or _pilot.is_running() or _recorder.is_running()


## The latest message of the trial's job, if it had the latest job.
func message_for(trial: Node) -> String:
	return _message if trial == _trial() else ""


func forget_message() -> void:
	_message = ""


func record(trial: Node) -> void:
	if not _begin(trial):
		return
	var problem := _recorder.start(trial, start_at, layout)
	if problem:
		_report("Nothing can be recorded. " + problem)
	else:
		_report("Recording. Play the level once. The course is made when the game ends.")


func drive(trial: Node) -> void:
	if not _begin(trial):
		return
	if _pilot.start(_scene_path, trial.name):
		_report("The pilot is driving.")
	else:
		_report("The pilot cannot begin: Godot could not be started.")


func learn(trial: Node) -> void:
	if _begin(trial):
		_learning.learn(_scene_path, _trial_path, minutes)


func check_replay(trial: Node) -> void:
	if _begin(trial):
		_learning.check_replay(_scene_path, _trial_path)


func stop() -> void:
	_learning.stop()
	_recorder.stop()
	if _pilot.is_running():
		_pilot.stop()


## Saves the scene, and returns whether the job can begin.
func _begin(trial: Node) -> bool:
	var scene := EditorInterface.get_edited_scene_root()
	_scene_path = scene.scene_file_path
	_trial_path = scene.get_path_to(trial)
	_delivery = Callable()
	if _scene_path.is_empty():
		_report("Save the scene first.")
		return false
	EditorInterface.save_scene_as(_scene_path, false)
	return true


func _is_scene_edited() -> bool:
	var scene := EditorInterface.get_edited_scene_root()
	return scene != null and scene.scene_file_path == _scene_path and scene.is_inside_tree()


func _trial() -> Node:
	if not _trial_path or not _is_scene_edited():
		return null
	return EditorInterface.get_edited_scene_root().get_node_or_null(_trial_path)


func _report(text: String) -> void:
	_message = text
	reported.emit()


func _await_trial_for_recording(recording: TimeTrialRecording) -> void:
	_delivery = _apply.bind(recording)
	if not _is_scene_edited() and ResourceLoader.exists(_scene_path):
		EditorInterface.open_scene_from_path(_scene_path)


func _apply(trial: Node, recording: TimeTrialRecording) -> void:
	if recording:
		var editor := TimeTrialCourseEditor.new(trial, EditorInterface.get_editor_undo_redo())
		_report(editor.apply_recording(recording).message)
		EditorInterface.get_resource_filesystem().scan_sources()
	else:
		_report("No course was made. The game did not open the level that holds the trial.")
	if EditorInterface.get_inspector().get_edited_object() != trial:
		EditorInterface.get_selection().clear()
		EditorInterface.edit_node(trial)


func _await_trial_for_medals(author: float, gold: float, silver: float, bronze: float) -> void:
	var times := PackedFloat64Array([author, gold, silver, bronze])
	_delivery = _offer_medals.bind(
		times, "Gold is the pilot's best. A good player usually beats it."
	)


func _await_trial_for_lesson(times: PackedFloat64Array, run_path: String) -> void:
	if run_path:
		_report("%s\nThe run is saved as %s." % [_message, run_path])
		EditorInterface.get_resource_filesystem().scan_sources()
	var basis := "They come from modelled players, who are fitted to no real person."
	_delivery = _offer_medals.bind(times, basis)


## The times are the author's, gold, silver and bronze.
func _offer_medals(trial: Node, times: PackedFloat64Array, basis: String) -> void:
	if trial.get_course_error():
		_report("The pilot's times are not used, since the trial no longer has a course.")
		return
	var offer := MedalOffer.new()
	offer.basis = basis
	offer.propose(trial, times[0], times[1], times[2], times[3])
	offer.applied.connect(_report)
	EditorInterface.popup_dialog_centered(offer)
