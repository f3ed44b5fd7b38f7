extends Control
## Fills a [TimeTrialResultsLayout] with a result, and fades it in and out.
##
## Every node is made once, so a finish only changes text.

const Element := preload("element.gd")
const Layouts := preload("layouts.gd")
const SplitTable := preload("split_table.gd")
const Trials := preload("trials.gd")
const Widgets := preload("widgets.gd")
const DEFAULT_LAYOUT := preload("results.tscn")
const MOST_ROWS := SplitTable.MOST_ROWS
const MOST_FOLDED_ROWS := 5
const MOST_ATTEMPTS := 4
const FADE_IN_SECONDS := 0.2
const FADE_OUT_SECONDS := 0.5
## Where the road is taken to be, in shares of the screen.
const ROAD := Rect2(0.35, 0.3, 0.3, 0.7)
## Pixels between a warning and the results that have moved below it.
const WARNING_MARGIN := 8.0

## Seconds since it was shown.
var age := 0.0
## They went because their time was up, and not because they were hidden.
var has_run_out := false
## Returns the part of the screen that a warning takes, which the results must not cover.
var get_warning_rect := func() -> Rect2: return Rect2()

var _seconds := 0.0
var _is_folded := false
var _trial: Node
var _result: TimeTrialResult
var _is_circuit := false
var _hint_text := ""
var _layout: TimeTrialResultsLayout
var _table: SplitTable
var _medal: Element
var _time: Element
var _verdict: Element
var _place: Element
var _gap: Element
var _next_medal: Element
var _penalties: Element
var _best_lap: Element
var _gap_chart: Element
var _sum_of_best: Element
var _recent: Element
var _hint: Element


func _init(scene: PackedScene = null, theme_over: Theme = null) -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)
	hide()
	_layout = Layouts.make(scene, DEFAULT_LAYOUT, TimeTrialResultsLayout)
	Layouts.restyle(_layout, theme_over)
	_medal = _find(_layout.medal, TimeTrialMedalIcon)
	_time = _find(_layout.time)
	_verdict = _find(_layout.verdict)
	_place = _find(_layout.place)
	_gap = _find(_layout.gap)
	_next_medal = _find(_layout.next_medal)
	_penalties = _find(_layout.penalties)
	_best_lap = _find(_layout.best_lap)
	_gap_chart = _find(_layout.gap_chart, TimeTrialGapChart)
	_sum_of_best = _find(_layout.sum_of_best)
	_recent = _find(_layout.recent)
	_hint = _find(_layout.hint)
	_table = SplitTable.new(_layout)
	add_child(_layout)


func _process(delta: float) -> void:
	age += delta
	if not visible or age >= _seconds:
		has_run_out = visible
		hide()
		set_process(false)
		return
	var fading_in := age / FADE_IN_SECONDS
	var fading_out := (_seconds - age) / FADE_OUT_SECONDS
	modulate.a = minf(minf(fading_in, fading_out), 1.0)
	_keep_out_of_the_way()


func present(trial: Node, result: TimeTrialResult, seconds: float, hint: String) -> void:
	_trial = trial
	_result = result
	_is_circuit = Trials.is_circuit(trial)
	_hint_text = hint
	_write_headline()
	_write_next_medal()
	_write_penalties()
	_write_best_lap()
	appear(seconds)


## Fades the whole of the last result in, for [param seconds].
func appear(seconds: float) -> void:
	write_place()
	has_run_out = false
	age = 0.0
	unfold(seconds)
	set_process(true)
	show()


## Leaves only what a player can read while driving on, until [param seconds] after the finish.
func fold(seconds: float) -> void:
	_is_folded = true
	if _medal.exists():
		_medal.node.stop_confetti()
	_seconds = minf(_seconds, maxf(seconds, age + FADE_OUT_SECONDS))
	if _result.laps.size() > 1:
		_table.write_laps(_result, MOST_FOLDED_ROWS)
	else:
		_table.hide()
	for element: Element in [_gap_chart, _sum_of_best, _recent, _hint]:
		element.set_shown(false)


## Shows the whole result, for [param seconds] from now.
func unfold(seconds: float) -> void:
	_is_folded = false
	_lift_to(0.0)
	_seconds = age + seconds
	if _result.laps.size() > 1:
		_table.write_laps(_result, MOST_ROWS)
	else:
		_table.write_gates(_result.split_infos, _is_circuit)
	_gap_chart.set_shown(not _result.gap_chart.is_empty())
	if _gap_chart.exists():
		_gap_chart.node.points = _result.gap_chart
	_write_history()
	_hint.write(_hint_text)


## Call it again when the order changes: a racer who finishes later may have the better time.
func write_place() -> void:
	_place.write(Widgets.place_text(self, _trial, _trial.get_standings()))


## The part of the screen that the results take, in global coordinates.
func get_covered_rect() -> Rect2:
	var elements: Array[Element] = [
		_medal, _time, _verdict, _place, _gap, _next_medal, _penalties, _best_lap
	]
	elements.append_array([_gap_chart, _sum_of_best, _recent, _hint])
	elements.append_array(_table.get_corners())
	var covered := Rect2()
	for element in elements:
		if element.exists() and element.node.visible:
			var rect := element.get_panel_rect()
			covered = covered.merge(rect) if covered.has_area() else rect
	return covered


func _find(path: NodePath, kind: Variant = Label) -> Element:
	return Element.new(Layouts.find(_layout, path, kind), _layout)


func _keep_out_of_the_way() -> void:
	var warning: Rect2 = get_warning_rect.call()
	if not _is_folded and not warning.has_area():
		_lift_to(0.0)
		return
	var covered := get_covered_rect()
	covered.position -= global_position
	var height := 0.0
	# A designer's results may sit in the middle of the screen. They then move to its top.
	var road := Rect2(ROAD.position * size, ROAD.size * size)
	if _is_folded and covered.intersects(road):
		height = maxf(covered.position.y, 0.0)
	covered.position.y -= height
	warning.position -= global_position - position
	if warning.has_area() and covered.intersects(warning):
		height -= warning.end.y + WARNING_MARGIN - covered.position.y
	_lift_to(height)


func _lift_to(height: float) -> void:
	offset_top = -height
	offset_bottom = -height


func _write_headline() -> void:
	var has_medal := _result.medal_id != TimeTrialMedals.MEDAL_NONE
	_medal.set_shown(has_medal)
	if has_medal and _medal.exists():
		_medal.node.present(_result.medal_id, _result.is_new_medal)
	_time.write(TimeTrialResult.format_time(_result.time))

	var verdict := PackedStringArray()
	if has_medal:
		verdict.append(Widgets.medal_title(_result.medal_id))
	if _result.is_practice:
		verdict.append(tr("Practice: no record"))
	elif _result.is_record:
		verdict.append(tr("New record!"))
	_verdict.write(Widgets.SEPARATOR.join(verdict), Widgets.medal_colour(_result.medal_id))

	if is_finite(_result.previous_best):
		var gap := _result.time - _result.previous_best
		_gap.write(tr("%s on your best") % TimeTrialResult.format_gap(gap), Widgets.gap_colour(gap))
	else:
		_gap.write("")


func _write_next_medal() -> void:
	var next: TimeTrialMedals.Medal = _trial.get_next_medal_id()
	if next == TimeTrialMedals.MEDAL_NONE:
		_next_medal.write("")
		return
	var text := tr("%s needs %s") % [Widgets.medal_title(next), Widgets.medal_time(_trial, next)]
	_next_medal.write(text, &"muted")


func _write_penalties() -> void:
	var words := PackedStringArray()
	if _result.penalty > 0.0:
		words.append(tr("Penalties: %s s") % Widgets.seconds_text(_result.penalty))
		var missed := Widgets.count_skipped(_result.split_infos)
		if missed > 0:
			words.append(tr("Gates missed: %d") % missed)
	if _result.respawns > 0:
		words.append(tr("Respawns: %d") % _result.respawns)
	_penalties.write(Widgets.SEPARATOR.join(words), &"behind")


func _write_best_lap() -> void:
	var best: float = _trial.get_best_lap_time()
	if _result.laps.size() < 2 or not is_finite(best):
		_best_lap.write("")
	elif _result.is_best_lap:
		_best_lap.write(tr("New best lap: %s") % TimeTrialResult.format_time(best), &"gold")
	else:
		_best_lap.write(tr("Best lap %s") % TimeTrialResult.format_time(best), &"muted")


func _write_history() -> void:
	var sum: float = _trial.get_sum_of_best()
	if is_finite(sum):
		_sum_of_best.write(tr("Sum of best: %s") % TimeTrialResult.format_time(sum), &"muted")
	else:
		_sum_of_best.write("")
	var times := PackedStringArray()
	for attempt: TimeTrialAttempt in _trial.get_attempt_infos().slice(0, MOST_ATTEMPTS):
		var has_finished := attempt.outcome == TimeTrialAttempt.OUTCOME_FINISHED
		times.append(TimeTrialResult.format_time(attempt.time) if has_finished else tr("no time"))
	_recent.write(tr("Recent: %s") % "   ".join(times), &"muted")
