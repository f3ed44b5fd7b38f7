class_name Coach
extends Node
## Chooses the one line of advice on the screen: how to try again, or the lesson of the moment.

## The records keep which lessons have been learnt under this name, as rewards.
const LESSONS := "lessons"
## A lesson is learnt after this many successes.
const SUCCESSES := 3
## How long the advice after a failure stays.
const FAILURE_SECONDS := 10.0
## A racer who has been slower than this many metres a second for that long is stuck.
const STUCK_SPEED := 0.8
const STUCK_SECONDS := 2.5
## The second press that gives up a race has to come within these seconds of the first.
const CONFIRMING_SECONDS := 2.0

const TRY_AGAIN := "{restart} to try again."
const LOST := "{respawn} goes back to the last gate, and {restart} starts again."
const PRACTICE := "This run is practice. {restart} starts one that counts."
const CONFIRM := "That would end the race. Press {%s} again to give up."
const EDGE := "The mist is too thick to go on. The island is behind you."

var _game: Game
var _successes: Dictionary[StringName, int] = {}
var _failure_left := 0.0
var _slow_for := 0.0
## The action that has been pressed once, and would end the race.
var _unconfirmed := &""
var _confirming_left := 0.0


func _init(game: Game) -> void:
	_game = game
	game.flair.performed.connect(_note_success)


func _process(delta: float) -> void:
	_failure_left -= delta
	_confirming_left -= delta
	var is_racing := _game.is_racing() and not _game.player.is_held
	var is_slow := is_racing and _game.player.get_velocity().length() < STUCK_SPEED
	_slow_for = _slow_for + delta if is_slow else 0.0


## Listens for the failures of a trial.
func watch(trial: TimeTrial3D) -> void:
	trial.cancelled.connect(_note_failure)
	trial.started.connect(_note_failure.bind(&"restarted"))
	trial.restart_requested.connect(_note_failure.bind(&"restarted").unbind(1))


## Whether an action that would end a race may go ahead. In a race it takes two presses.
func allows_giving_up(action: StringName) -> bool:
	var is_confirmed := _unconfirmed == action and _confirming_left > 0.0
	if is_confirmed or not _game.is_racing():
		_confirming_left = 0.0
		return true
	_unconfirmed = action
	_confirming_left = CONFIRMING_SECONDS
	return false


## The line, untranslated, or an empty string.
func get_advice() -> String:
	if _confirming_left > 0.0 and _game.is_racing():
		return tr(CONFIRM) % _unconfirmed
	if IslandWorld.get_edge_share(_game.player.position) > 0.15:
		return EDGE
	var advice := _get_race_advice()
	for mod: Mod in _game.mods.values():
		if not advice:
			advice = mod.get_advice()
	return advice


func _get_race_advice() -> String:
	if not _game.is_racing():
		return TRY_AGAIN if _failure_left > 0.0 and _game.trial_in_play else ""
	var trial := _game.trial_in_play.trial
	var progress := trial.get_progress()
	if progress.gates_gone_by > 0 or trial.is_wrong_way() or _slow_for > STUCK_SECONDS:
		return LOST
	if progress.is_practice:
		return PRACTICE
	return _get_lesson(_game.trial_in_play.teaches, progress.gates_passed)


## That of the technique that has come up latest, unless it has been learnt.
func _get_lesson(teaches: Dictionary[StringName, int], gates_passed: int) -> String:
	var latest := &""
	for id in teaches:
		if teaches[id] <= gates_passed and (not latest or teaches[id] > teaches[latest]):
			latest = id
	if latest not in _game.flair.techniques:
		return ""
	if TimeTrialRecords.get_default().has_reward(LESSONS, latest):
		return ""
	return _game.flair.techniques[latest].lesson


func _note_success(technique: Technique) -> void:
	var mod := _game.trial_in_play
	if not _game.is_racing() or technique.id not in mod.teaches:
		return
	_successes[technique.id] = _successes.get(technique.id, 0) + 1
	if _successes[technique.id] == SUCCESSES:
		TimeTrialRecords.get_default().grant_reward(LESSONS, technique.id)


func _note_failure(reason: StringName) -> void:
	_failure_left = 0.0 if reason == &"restarted" else FAILURE_SECONDS
