extends Node
## Tells the player which keys help right now, and the developer why a trial cannot start.

const _ELEMENT := preload("element.gd")
const Layouts := preload("layouts.gd")
const Trials := preload("trials.gd")
const Words := preload("words.gd")
const SECONDS_BETWEEN_LOOKS := 0.25
## The keys are shown for this long at the start of a race.
const SECONDS_AT_START := 3.0
## A racer that is made at run time may take this long to appear.
const SECONDS_BEFORE_PROBLEM := 1.0
const PROBLEM_WIDTH := 560.0
const PROBLEM_MARGIN := 40.0
## After these the game or the player meant the attempt to end, and needs no hint.
const MEANT_ENDINGS: Array[StringName] = [&"cancelled", &"restarted", &"course_changed"]

var _trial: Node
var _hud: TimeTrialHud
var _layout: TimeTrialHudLayout
var _hint: _ELEMENT
var _problem: _ELEMENT
var _words := Words.new()
var _ending := &""
var _seconds_to_look := SECONDS_BETWEEN_LOOKS
var _seconds_waited := 0.0


## Make it before any element of the layout is hidden.
func _init(hud: TimeTrialHud, layout: TimeTrialHudLayout) -> void:
	_hud = hud
	_trial = hud.trial
	_layout = layout
	_hint = _ELEMENT.new(Layouts.find(layout, layout.hint), layout)
	_problem = _ELEMENT.new(Layouts.find(layout, layout.problem), layout)
	_trial.armed.connect(_on_armed)
	_trial.cancelled.connect(_on_cancelled)


func _ready() -> void:
	_hint.write("")
	_problem.write("")


func _process(delta: float) -> void:
	_seconds_waited += delta
	_seconds_to_look -= delta
	if _seconds_to_look > 0.0 or not is_instance_valid(_trial):
		return
	_seconds_to_look = SECONDS_BETWEEN_LOOKS
	var progress: TimeTrialProgress = _trial.get_progress()
	if progress.state == TimeTrialProgress.STATE_RACING:
		_seconds_waited = 0.0
	_hint.write(_choose_hint(progress) if _hud.show_hints else "")
	_write_problem()


func _choose_hint(progress: TimeTrialProgress) -> String:
	if _hud.is_showing_results():
		return ""
	match progress.state:
		TimeTrialProgress.STATE_RACING:
			return _words.keys(_trial, true) if _may_need_keys(progress) else ""
		TimeTrialProgress.STATE_ARMED:
			return _words.keys(_trial, false) if _hud.show_when_armed else ""
		TimeTrialProgress.STATE_FINISHED:
			return _words.keys(_trial, false)
		TimeTrialProgress.STATE_ENDED:
			return _hint_after_ending()
	return ""


func _may_need_keys(progress: TimeTrialProgress) -> bool:
	if progress.gates_gone_by > 0 or progress.is_practice or _trial.is_wrong_way():
		return true
	return not progress.follows_a_finish and _trial.get_elapsed() < SECONDS_AT_START


func _hint_after_ending() -> String:
	if _ending in MEANT_ENDINGS:
		return ""
	var keys := _words.keys(_trial, false)
	if _ending == &"false_start":
		return (tr("Stay still until GO!") + "\n" + keys).strip_edges()
	return keys


func _write_problem() -> void:
	var is_wanted := _hud.show_start_problem and OS.is_debug_build() and _problem.exists()
	var problem := ""
	if is_wanted and _seconds_waited >= SECONDS_BEFORE_PROBLEM:
		problem = _trial.get_start_problem()
	if problem:
		var label: Label = _problem.node
		if label.autowrap_mode != TextServer.AUTOWRAP_OFF:
			label.custom_minimum_size.x = minf(PROBLEM_WIDTH, _layout.size.x - PROBLEM_MARGIN)
		problem = tr("The time trial cannot start: %s.") % problem
	_problem.write(problem, &"behind")


func _on_armed() -> void:
	_ending = &""
	_hint.write("")


func _on_cancelled(reason: StringName) -> void:
	_ending = reason
	_seconds_to_look = 0.0
