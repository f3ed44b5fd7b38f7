extends RefCounted
## Words the notices for what happens during a race: splits, misses, penalties, laps and respawns.
##
## One step can bring several of these, as when a gate books two penalties and ends a lap. They are
## told together, a line for each, so that none replaces another before it has been read.

## The notice has changed. With no text, it is to be cleared.
signal announced(text: String, colour: StringName, seconds: float)

## The lines of a notice, in order. The first one present gives it its colour.
enum Line { PRACTICE, RESPAWN, MISS, PENALTY, LAP, EXTRA_TIME, ADDED_TIME, SPLIT }

const Trials := preload("trials.gd")
const Turns := preload("turns.gd")
const Widgets := preload("widgets.gd")
const Words := preload("words.gd")
const SPLIT_SECONDS := 1.8
const NEWS_SECONDS := 2.5
const WARNING_SECONDS := 4.0
const NO_GATE := -1
## The number of a circuit's line before the first lap.
const START_LINE := 0

## Returns whether a split may state its gap. It may not while another gap is on the screen.
var may_state_gap: Callable
## Returns whether the player has results to read, and so no use for a split.
var is_showing_results: Callable

var _trial: Node
var _lines: Dictionary[Line, _Message] = {}
## The race time of the step that the lines belong to.
var _step := NAN
var _penalties := 0
var _penalty_seconds := 0.0
var _added_seconds := 0.0
var _lap_text := ""
var _is_best_lap := false
var _has_told_practice := false
## The missed gate that the racer cannot go on without, numbered as the HUD counts.
var _needed_gate := NO_GATE


func _init(trial: Node) -> void:
	_trial = trial
	trial.armed.connect(_on_armed)
	trial.gate_passed.connect(_on_gate_passed.unbind(2))
	trial.gate_missed.connect(_on_gate_missed.unbind(1))
	trial.penalised.connect(_on_penalised)
	trial.time_extended.connect(_on_time_extended)
	trial.time_added.connect(_on_time_added)
	trial.lap_completed.connect(_on_lap_completed)
	trial.best_lap_set.connect(_on_best_lap_set.unbind(1))
	trial.respawned.connect(_on_respawned)
	Turns.watch(trial, _find_needed_gate)


## Says that the run has become practice, unless that has been said already.
func tell_practice() -> void:
	if _has_told_practice:
		return
	_has_told_practice = true
	_begin_step()
	_say(Line.PRACTICE, tr("Practice: no record"), &"behind", WARNING_SECONDS)


## What the player has to put right, or no text. It holds for as long as its cause does.
func get_warning() -> String:
	var lines := PackedStringArray()
	if _trial.is_wrong_way() and not _is_telling_of_a_miss():
		lines.append(tr("Wrong way"))
	if _needed_gate == START_LINE:
		lines.append(tr("You still need the start line"))
	elif _needed_gate != NO_GATE:
		lines.append(tr("You still need gate %d") % _needed_gate)
	return "\n".join(lines)


## Whether a miss is being told, which says more than "Wrong way" would.
func _is_telling_of_a_miss() -> bool:
	return Line.MISS in _lines and _trial.get_elapsed() - _step < WARNING_SECONDS


func _find_needed_gate() -> void:
	if not is_instance_valid(_trial):
		return
	var progress: TimeTrialProgress = _trial.get_progress()
	var has_missed := progress.is_under_way and progress.gates_gone_by > 0
	if not has_missed or Turns.gate_to_go_on_to(_trial) >= 0:
		_needed_gate = NO_GATE
	elif Trials.is_circuit(_trial) and _trial.get_splits().is_empty():
		_needed_gate = START_LINE
	else:
		_needed_gate = progress.gates_passed + 1


func _on_armed() -> void:
	_step = NAN
	_has_told_practice = false


func _on_gate_passed() -> void:
	if not is_instance_valid(_trial):
		return
	_begin_step()
	_lines.erase(Line.MISS)
	var split: TimeTrialSplit = _trial.get_last_split_info()
	if not split or split.time == 0.0 or is_nan(split.gap) or is_showing_results.call():
		_announce()
		return
	var words: Array[String] = [tr("Split %s") % TimeTrialResult.format_time(split.time)]
	if may_state_gap.call():
		words.append(Widgets.gap_text(self, split.gap, 3))
	if split.is_best_segment:
		words.append(tr("best segment"))
	_say(Line.SPLIT, "    ".join(words), Widgets.gap_colour(split.gap), SPLIT_SECONDS)


func _on_gate_missed() -> void:
	if not is_instance_valid(_trial):
		return
	_begin_step()
	var count: int = _trial.get_progress().gates_gone_by
	# The racer has gone on already, so the penalty is told in place of the miss.
	if count == 0 and _trial.get_rules_info().miss_penalty > 0.0:
		return
	var text := tr("Missed a gate: turn back")
	if Turns.gate_to_go_on_to(_trial) >= 0:
		var cost := Widgets.seconds_text(count * _trial.get_rules_info().miss_penalty)
		text = tr("Missed a gate: turn back, or go on for +%s s") % cost
		if count > 1:
			text = tr("Missed %d gates: turn back, or go on for +%s s") % [count, cost]
	elif count > 1:
		text = tr("Missed %d gates: turn back") % count
	_say(Line.MISS, text, &"behind", WARNING_SECONDS)


func _on_penalised(_index: int, seconds: float) -> void:
	_begin_step()
	_penalties += 1
	_penalty_seconds += seconds
	var cost := Widgets.seconds_text(_penalty_seconds)
	var text := tr("Missed a gate: +%s s") % cost
	if _penalties > 1:
		text = tr("Missed %d gates: +%s s") % [_penalties, cost]
	_say(Line.PENALTY, text, &"behind", NEWS_SECONDS)


func _on_time_extended(_index: int, seconds: float) -> void:
	_begin_step()
	var text := tr("Extra time: +%s s") % Widgets.seconds_text(seconds)
	_say(Line.EXTRA_TIME, text, &"ahead", NEWS_SECONDS)


func _on_time_added(seconds: float) -> void:
	_begin_step()
	var is_sum := _added_seconds != 0.0
	_added_seconds += seconds
	var words := Words.new()
	var text := words.net_added_time(_added_seconds) if is_sum else words.added_time(seconds)
	if text:
		_say(Line.ADDED_TIME, text, Widgets.gap_colour(_added_seconds), NEWS_SECONDS)


func _on_lap_completed(lap: int, time: float) -> void:
	_begin_step()
	_lap_text = tr("Lap %d: %s") % [lap + 1, TimeTrialResult.format_time(time)]
	_say_lap()


func _on_best_lap_set() -> void:
	_begin_step()
	_is_best_lap = true
	_say_lap()


func _say_lap() -> void:
	if _is_best_lap:
		var text := Widgets.SEPARATOR.join([_lap_text, tr("New best lap!")])
		_say(Line.LAP, text, &"gold", WARNING_SECONDS)
	else:
		_say(Line.LAP, _lap_text, &"plain", NEWS_SECONDS)


func _on_respawned(penalty: float) -> void:
	if not is_instance_valid(_trial):
		return
	_begin_step()
	# The racer is back at its last gate, so what was said about later ones no longer holds.
	_lines.erase(Line.MISS)
	if penalty > 0.0:
		var text := tr("Respawn: +%s s") % Widgets.seconds_text(penalty)
		_say(Line.RESPAWN, text, &"behind", NEWS_SECONDS)
	else:
		_announce()
	if _trial.get_progress().is_practice:
		tell_practice()


## Forgets the lines of any earlier step.
func _begin_step() -> void:
	if not is_instance_valid(_trial):
		return
	var step: float = _trial.get_elapsed()
	if step == _step:
		return
	_step = step
	_lines.clear()
	_penalties = 0
	_penalty_seconds = 0.0
	_added_seconds = 0.0
	_is_best_lap = false


func _say(line: Line, text: String, colour: StringName, seconds: float) -> void:
	_lines[line] = _Message.new(text, colour, seconds)
	_announce()


func _announce() -> void:
	var texts := PackedStringArray()
	var colour := &"plain"
	var seconds := 0.0
	for line: Line in Line.values():
		# The split is the least of the news, and is left out to keep a notice short.
		if line not in _lines or (line == Line.SPLIT and texts):
			continue
		if texts.is_empty():
			colour = _lines[line].colour
		texts.append(_lines[line].text)
		seconds = maxf(seconds, _lines[line].seconds)
	announced.emit("\n".join(texts), colour, seconds)


class _Message:
	var text: String
	var colour: StringName
	var seconds: float

	func _init(its_text: String, its_colour: StringName, its_seconds: float) -> void:
		text = its_text
		colour = its_colour
		seconds = its_seconds
