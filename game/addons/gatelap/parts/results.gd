extends Control
## Fills a [TimeTrialResultsLayout] with a result, and fades it in and out.
##
## Every node is made once, so a finish only changes text. The headline is written at once, and the
## rest over the next frames, while the results are still fading in.

const _ELEMENT := preload("element.gd")
const Layouts := preload("layouts.gd")
const _NEXT_STEPS := preload("next_steps.gd")
const _RESULTS_FIT := preload("results_fit.gd")
const _SPLIT_TABLE := preload("split_table.gd")
const Trials := preload("trials.gd")
const Widgets := preload("widgets.gd")
const Words := preload("words.gd")
const DEFAULT_LAYOUT := preload("results.tscn")
const MOST_ROWS := _SPLIT_TABLE.MOST_ROWS
const MOST_FOLDED_ROWS := 5
const MOST_ATTEMPTS := 4
const FADE_IN_SECONDS := 0.2
const FADE_OUT_SECONDS := 0.5
## Where the road is taken to be, in shares of the screen.
const ROAD := Rect2(0.35, 0.3, 0.3, 0.7)
## Pixels between a warning and the results that have moved below it.
const WARNING_MARGIN := 8.0
## When many racers finish together, their results share this many jobs at each frame.
const MOST_JOBS_IN_A_FRAME := 4

static var _job_frame := -1
static var _jobs_in_frame := 0

## Seconds since it was shown.
var age := 0.0
## They went because their time was up, and not because they were hidden.
var has_run_out := false
## Returns the part of the screen that a warning takes, which the results must not cover.
var get_warning_rect := func() -> Rect2: return Rect2()
var layout: TimeTrialResultsLayout

## What is still to be written, one job at each frame.
var _jobs: Array[Callable] = []
var _is_frame_busy := false
var _seconds := 0.0
var _is_folded := false
var _trial: Node
var _result: TimeTrialResult
## It is null unless the run was a stage of a tour.
var _tour: TimeTrialTourProgress
var _is_circuit := false
var _hint_text := ""
var _explains_practice := true
var _words := Words.new()
var _steps: _NEXT_STEPS
## It is null unless the results are to fit themselves to the viewport.
var _fit: _RESULTS_FIT
var _table: _SPLIT_TABLE
var _medal: _ELEMENT
var _time: _ELEMENT
var _verdict: _ELEMENT
var _place: _ELEMENT
var _gap: _ELEMENT
var _next_medal: _ELEMENT
var _tour_line: _ELEMENT
var _notes: _ELEMENT
var _penalties: _ELEMENT
var _best_lap: _ELEMENT
var _gap_chart: _ELEMENT
var _sum_of_best: _ELEMENT
var _recent: _ELEMENT
var _hint: _ELEMENT


func _init(scene: PackedScene = null, theme_over: Theme = null, hud: TimeTrialHud = null) -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)
	hide()
	layout = Layouts.make(scene, DEFAULT_LAYOUT, TimeTrialResultsLayout)
	Layouts.restyle(layout, theme_over)
	_medal = _find(layout.medal, TimeTrialMedalIcon)
	_time = _find(layout.time)
	_verdict = _find(layout.verdict)
	_place = _find(layout.place)
	_gap = _find(layout.gap)
	_next_medal = _find(layout.next_medal)
	_tour_line = _find(layout.tour)
	_notes = _find(layout.notes)
	_penalties = _find(layout.penalties)
	_best_lap = _find(layout.best_lap)
	_gap_chart = _find(layout.gap_chart, TimeTrialGapChart)
	_sum_of_best = _find(layout.sum_of_best)
	_recent = _find(layout.recent)
	_hint = _find(layout.hint)
	_table = _SPLIT_TABLE.new(layout)
	_steps = _NEXT_STEPS.new(layout, hud)
	_explains_practice = hud == null or hud.show_hints
	if hud and hud.make_room and not scene:
		_fit = _RESULTS_FIT.new(layout, _steps)
	add_child(layout)
	add_child(_steps)


func _ready() -> void:
	# A label's first text takes far longer to measure than any later one.
	for label: Label in layout.find_children("*", "Label", true, false):
		label.get_minimum_size()
		Widgets.theme_colour(label, &"muted")
	_hide_details()


func _process(delta: float) -> void:
	if _steps.is_naming():
		return
	age += delta
	if not visible or age >= _seconds:
		has_run_out = visible
		hide()
		set_process(false)
		return
	var fading_in := age / FADE_IN_SECONDS
	var fading_out := (_seconds - age) / FADE_OUT_SECONDS
	modulate.a = minf(minf(fading_in, fading_out), 1.0)
	if _jobs and not _is_frame_busy and is_instance_valid(_trial) and _claim_job():
		_jobs.pop_front().call()
	_is_frame_busy = false
	if _fit:
		_fit.take_turns(age, not _is_folded and _steps.has_top_ten())
	_keep_out_of_the_way()


func present(trial: Node, result: TimeTrialResult, seconds: float, hint: String) -> void:
	_trial = trial
	_result = result
	_is_circuit = Trials.is_circuit(trial)
	_hint_text = hint
	_tour = null
	# A hot lap after a stage is no part of the tour.
	if trial.tour and not trial.get_progress().follows_a_finish:
		_tour = trial.get_tour_progress()
	_steps.note_finish(result)
	_write_headline(_tour.result if _tour and _tour.result else result)
	_tour_line.write(_words.tour_line(_tour, result.time) if _tour else "")
	_write_notes()
	_write_next_medal()
	_write_penalties()
	_write_best_lap()
	appear(seconds)


## Fades the whole of the last result in, for [param seconds].
func appear(seconds: float) -> void:
	write_place()
	has_run_out = false
	age = 0.0
	spare_this_frame()
	_hide_details()
	unfold(seconds)
	set_process(true)
	show()


## Writes nothing more at this frame, in which the trial has had work of its own to do.
func spare_this_frame() -> void:
	_is_frame_busy = true


## Leaves only what a player can read while driving on, until [param seconds] after the finish.
func fold(seconds: float) -> void:
	_is_folded = true
	if _medal.exists():
		_medal.node.stop_confetti()
	_seconds = minf(_seconds, maxf(seconds, age + FADE_OUT_SECONDS))
	_jobs.clear()
	_hide_details()
	if _has_next_steps():
		_hint.write(_steps.describe_offers())
	var rows := mini(_count_rows(), MOST_FOLDED_ROWS)
	if _result.laps.size() > 1 and rows > 0:
		_table.write_laps(_result, rows)


## Shows the whole result, for [param seconds] from now.
func unfold(seconds: float) -> void:
	_is_folded = false
	_lift_to(0.0)
	_seconds = age + seconds
	_jobs = [_write_details]
	if _has_next_steps():
		_jobs.append_array([_steps.offer, _offer_top_ten])


## Call it again when the order changes: a racer who finishes later may have the better time.
func write_place() -> void:
	_place.write(Widgets.place_text(self, _trial, _trial.get_standings()))


## The part of the screen that the results take, in global coordinates.
func get_covered_rect() -> Rect2:
	var elements: Array[_ELEMENT] = [
		_medal,
		_time,
		_verdict,
		_place,
		_gap,
		_next_medal,
		_penalties,
		_best_lap,
		_tour_line,
		_notes
	]
	elements.append_array([_gap_chart, _sum_of_best, _recent, _hint])
	elements.append_array(_table.get_corners())
	var covered := Rect2()
	for element in elements:
		if element.exists() and element.node.visible:
			var rect := element.get_panel_rect()
			covered = covered.merge(rect) if covered.has_area() else rect
	return covered


func _find(path: NodePath, kind: Variant = Label) -> _ELEMENT:
	return _ELEMENT.new(Layouts.find(layout, path, kind), layout)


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


static func _claim_job() -> bool:
	if _job_frame != Engine.get_process_frames():
		_job_frame = Engine.get_process_frames()
		_jobs_in_frame = 0
	_jobs_in_frame += 1
	return _jobs_in_frame <= MOST_JOBS_IN_A_FRAME


func _hide_details() -> void:
	_table.hide()
	_steps.withdraw()
	for element: _ELEMENT in [_gap_chart, _sum_of_best, _recent, _hint]:
		element.set_shown(false)


func _count_rows() -> int:
	return _fit.count_rows() if _fit else MOST_ROWS


## The next stage of a tour follows by itself.
func _has_next_steps() -> bool:
	return not _tour or _is_end_of_tour()


func _is_end_of_tour() -> bool:
	return _tour != null and _tour.result != null


func _write_details() -> void:
	_hint.write(_hint_text)
	if _fit:
		_table.hide()
		_fit.measure_headline()
	_write_table(_count_rows())
	if _is_end_of_tour() or (_fit and not _fit.has_room_for_details()):
		return
	_gap_chart.set_shown(not _result.gap_chart.is_empty())
	if _gap_chart.exists():
		_gap_chart.node.points = _result.gap_chart
	_write_history()


func _write_table(rows: int) -> void:
	if rows == 0:
		_table.hide()
	elif _is_end_of_tour():
		_table.write_stages(_tour.result, rows)
	elif _result.laps.size() > 1:
		_table.write_laps(_result, rows)
	else:
		_table.write_gates(_result, _is_circuit, rows)


func _offer_top_ten() -> void:
	if _fit and is_instance_valid(_steps.top_ten):
		_steps.top_ten.most_rows = _fit.count_top_ten_rows()
	_steps.offer_top_ten()


func _write_notes() -> void:
	var lines := PackedStringArray()
	if _result.is_practice and _explains_practice:
		lines.append(_words.practice_reason(_result.practice_reason))
	if _result.is_scripted:
		lines.append(_words.scripted(_result))
	elif _is_end_of_tour() and _tour.result.is_scripted:
		lines.append(_words.adjusted())
	_notes.write("\n".join(lines), &"muted")


## [param run] is a [TimeTrialResult] or a [TimeTrialTourResult].
func _write_headline(run: RefCounted) -> void:
	var has_medal: bool = run.medal_id != TimeTrialMedals.MEDAL_NONE
	_medal.set_shown(has_medal)
	if has_medal and _medal.exists():
		_medal.node.present(run.medal_id, run.is_new_medal)
	_time.write(TimeTrialResult.format_time(run.time))

	var verdict := PackedStringArray()
	if has_medal:
		verdict.append(Widgets.medal_title(run.medal_id))
	if run.is_practice:
		verdict.append(tr("Practice: no record"))
	elif run.is_record:
		verdict.append(tr("New record!"))
	_verdict.write(Widgets.SEPARATOR.join(verdict), Widgets.medal_colour(run.medal_id))

	if is_finite(run.previous_best):
		var gap: float = run.time - run.previous_best
		_gap.write(tr("%s on your best") % TimeTrialResult.format_gap(gap), Widgets.gap_colour(gap))
	else:
		_gap.write("")


func _write_next_medal() -> void:
	var next: TimeTrialMedals.Medal = _trial.get_next_medal_id()
	if next == TimeTrialMedals.MEDAL_NONE or _is_end_of_tour():
		_next_medal.write("")
		return
	var text := tr("%s needs %s") % [Widgets.medal_title(next), Widgets.medal_time(_trial, next)]
	_next_medal.write(text, &"muted")


func _write_penalties() -> void:
	var words := PackedStringArray()
	if _result.penalty > 0.0:
		words.append(tr("Penalties: %s s") % Widgets.seconds_text(_result.penalty))
		var missed := _result.count_skipped(0, _result.splits.size())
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
	# Spaces alone do not set words apart from the times beside them.
	var separator := " · " if tr("no time") in times else "   "
	_recent.write(tr("Recent: %s") % separator.join(times), &"muted")
