extends Control
## Fills a [TimeTrialResultsLayout] with a result, and fades it in and out.
##
## Every node is made once, so a finish only changes text.

const Element := preload("element.gd")
const Layouts := preload("layouts.gd")
const Widgets := preload("widgets.gd")
const DEFAULT_LAYOUT := preload("results.tscn")
const MOST_ROWS := 10
const MOST_ATTEMPTS := 4
const FADE_IN_SECONDS := 0.2
const FADE_OUT_SECONDS := 0.5

## Seconds since it was shown.
var age := 0.0

var _seconds := 0.0
var _medal: Element
var _time: Element
var _verdict: Element
var _gap: Element
var _next_medal: Element
var _gap_chart: Element
var _sum_of_best: Element
var _recent: Element
var _hint: Element
var _headings: Array[Element]
var _gate_cells: Array[Element]
var _time_cells: Array[Element]
var _gap_cells: Array[Element]
var _segment_cells: Array[Element]


func _init(scene: PackedScene = null, theme_over: Theme = null) -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)
	hide()
	var layout: TimeTrialResultsLayout = Layouts.make(scene, DEFAULT_LAYOUT, TimeTrialResultsLayout)
	Layouts.restyle(layout, theme_over)
	_medal = Element.new(Layouts.find(layout, layout.medal, TimeTrialMedalIcon), layout)
	_time = Element.new(Layouts.find(layout, layout.time), layout)
	_verdict = Element.new(Layouts.find(layout, layout.verdict), layout)
	_gap = Element.new(Layouts.find(layout, layout.gap), layout)
	_next_medal = Element.new(Layouts.find(layout, layout.next_medal), layout)
	_gap_chart = Element.new(Layouts.find(layout, layout.gap_chart, TimeTrialGapChart), layout)
	_sum_of_best = Element.new(Layouts.find(layout, layout.sum_of_best), layout)
	_recent = Element.new(Layouts.find(layout, layout.recent), layout)
	_hint = Element.new(Layouts.find(layout, layout.hint), layout)
	for heading in layout.headings:
		_headings.append(Element.new(Layouts.find(layout, heading), layout))
	_gate_cells = _make_column(layout.gate_cell, layout)
	_time_cells = _make_column(layout.time_cell, layout)
	_gap_cells = _make_column(layout.gap_cell, layout)
	_segment_cells = _make_column(layout.segment_cell, layout)
	add_child(layout)


func _process(delta: float) -> void:
	age += delta
	if not visible or age >= _seconds:
		hide()
		set_process(false)
		return
	var fading_in := age / FADE_IN_SECONDS
	var fading_out := (_seconds - age) / FADE_OUT_SECONDS
	modulate.a = minf(minf(fading_in, fading_out), 1.0)


func present(trial: Node, result: TimeTrialResult, seconds: float, hint: String) -> void:
	_write_headline(result)
	_write_next_medal(trial)
	_write_splits(result.split_infos)
	_gap_chart.set_shown(not result.gap_chart.is_empty())
	if _gap_chart.exists():
		_gap_chart.node.points = result.gap_chart
	_write_history(trial)
	_hint.write(hint)
	age = 0.0
	_seconds = seconds
	set_process(true)
	show()


func _make_column(path: NodePath, layout: Control) -> Array[Element]:
	var cells: Array[Element] = []
	var cell: Label = Layouts.find(layout, path)
	for row in MOST_ROWS:
		if cell and row > 0:
			var copy: Label = cell.duplicate()
			cell.add_sibling(copy)
			cell = copy
		if cell:
			cell.text = ""
		cells.append(Element.new(cell, layout))
	return cells


func _write_headline(result: TimeTrialResult) -> void:
	var has_medal := result.medal_id != TimeTrialMedals.MEDAL_NONE
	_medal.set_shown(has_medal)
	if has_medal and _medal.exists():
		_medal.node.present(result.medal_id, result.is_new_medal)
	_time.write(TimeTrialResult.format_time(result.time))

	var verdict := PackedStringArray()
	if has_medal:
		verdict.append(Widgets.medal_title(result.medal_id))
	if result.is_practice:
		verdict.append(tr("Practice: no record"))
	elif result.is_record:
		verdict.append(tr("New record!"))
	_verdict.write("  ·  ".join(verdict), Widgets.medal_colour(result.medal_id))

	if is_finite(result.previous_best):
		var gap := result.time - result.previous_best
		_gap.write(tr("%s on your best") % TimeTrialResult.format_gap(gap), Widgets.gap_colour(gap))
	else:
		_gap.write("")


func _write_next_medal(trial: Node) -> void:
	var next: TimeTrialMedals.Medal = trial.get_next_medal_id()
	if next == TimeTrialMedals.MEDAL_NONE:
		_next_medal.write("")
		return
	var text := tr("%s needs %s") % [Widgets.medal_title(next), Widgets.medal_time(trial, next)]
	_next_medal.write(text, &"muted")


func _write_splits(splits: Array[TimeTrialSplit]) -> void:
	for heading in _headings:
		heading.tint(&"muted")
	# A start gate is always passed at 0, so it gets no row.
	var first := 1 if splits.size() > 1 and splits[0].time == 0.0 else 0
	# A long race shows evenly spread gates, and always the last.
	var stride := ceili(float(splits.size() - first) / MOST_ROWS)
	var row := 0
	for index in range(first, splits.size()):
		var gates_after := splits.size() - 1 - index
		if gates_after % stride == 0:
			_write_row(row, index, splits[index])
			row += 1
	for spare in range(row, MOST_ROWS):
		for column: Array[Element] in [_gate_cells, _time_cells, _gap_cells, _segment_cells]:
			column[spare].set_shown(false)


func _write_row(row: int, index: int, split: TimeTrialSplit) -> void:
	_gate_cells[row].write(str(index + 1), &"muted")
	_time_cells[row].write(TimeTrialResult.format_time(split.time))
	_gap_cells[row].write(TimeTrialResult.format_gap(split.gap), Widgets.gap_colour(split.gap))
	var segment := TimeTrialResult.format_time(split.segment)
	if split.is_best_segment:
		_segment_cells[row].write(tr("best %s") % segment, &"gold")
	else:
		_segment_cells[row].write(segment, &"muted")


func _write_history(trial: Node) -> void:
	var sum: float = trial.get_sum_of_best()
	if is_finite(sum):
		_sum_of_best.write(tr("Sum of best: %s") % TimeTrialResult.format_time(sum), &"muted")
	else:
		_sum_of_best.write("")
	var times := PackedStringArray()
	for attempt: TimeTrialAttempt in trial.get_attempt_infos().slice(0, MOST_ATTEMPTS):
		var has_finished := attempt.outcome == TimeTrialAttempt.OUTCOME_FINISHED
		times.append(TimeTrialResult.format_time(attempt.time) if has_finished else tr("no time"))
	_recent.write(tr("Recent: %s") % "   ".join(times), &"muted")
