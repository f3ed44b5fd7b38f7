@tool
extends Node
## Runs the learning pilot on a saved scene, and reports how it gets on.

signal progressed(text: String)
## It has a run. The times are the author's, gold, silver and bronze, and the path may be empty.
signal learned(times: PackedFloat64Array, run_path: String)

## A check of the replay is given up after this many minutes.
const MINUTES_TO_CHECK := 5.0

var _learner: TimeTrialLearner
var _message := ""


func _process(_delta: float) -> void:
	if not _learner:
		return
	var has_ended := not _learner.is_running()
	if _learner.get_message() != _message:
		_message = _learner.get_message()
		progressed.emit(_message)
	if has_ended:
		var ended := _learner
		_learner = null
		if ended.get_medal_times():
			learned.emit(ended.get_medal_times(), ended.get_run_path())


func _exit_tree() -> void:
	# Letting go of it stops it, and saves its best run.
	_learner = null


func learn(scene_path: String, trial_path: NodePath, minutes: float) -> void:
	_learner = TimeTrialLearner.new()
	_learner.learn(scene_path, _name_of(trial_path), minutes)


func check_replay(scene_path: String, trial_path: NodePath) -> void:
	_learner = TimeTrialLearner.new()
	_learner.check_replay(scene_path, _name_of(trial_path), MINUTES_TO_CHECK)


func stop() -> void:
	if _learner:
		_learner.stop()


func is_running() -> bool:
	return _learner != null


## A trial that is the root of its scene is the only one there that needs no name.
func _name_of(trial_path: NodePath) -> String:
	return "" if trial_path == ^"." else String(trial_path)
