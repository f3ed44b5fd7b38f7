extends PanelContainer
## The results: the medal, the time, the splits, the gap along the course and recent attempts.

const Widgets := preload("widgets.gd")
const Medal := preload("medal.gd")
const GapChart := preload("gap_chart.gd")
const MOST_ROWS := 10
const MOST_ATTEMPTS := 4

## Seconds since it was shown.
var age := 0.0

var _seconds := 0.0
var _column: Control


func _init() -> void:
	theme_type_variation = &"TimeTrialPanel"
	custom_minimum_size.x = 400
	hide()


func _process(delta: float) -> void:
	age += delta
	if visible:
		modulate.a = clampf(minf(age * 5.0, (_seconds - age) * 2.0), 0.0, 1.0)
		visible = age < _seconds


func present(trial: Node, result: TimeTrialResult, seconds: float, hint: String) -> void:
	if _column:
		_column.free()
	_column = Widgets.add(self, VBoxContainer.new())
	_headline(trial, result)
	_splits(result.split_table)
	if result.gap_chart:
		Widgets.add(_column, GapChart.new(result.gap_chart))
	var recent := PackedStringArray()
	for attempt: Dictionary in trial.get_recent_attempts().slice(0, MOST_ATTEMPTS):
		var has_finished: bool = attempt.outcome == &"finished"
		recent.append(TimeTrialResult.format_time(attempt.time) if has_finished else tr("no time"))
	if is_finite(trial.get_sum_of_best()):
		_line(
			_column,
			tr("Sum of best: %s") % TimeTrialResult.format_time(trial.get_sum_of_best()),
			&"muted"
		)
	_line(_column, tr("Recent: %s") % "   ".join(recent), &"muted")
	_line(_column, hint, &"plain")
	age = 0.0
	_seconds = seconds
	show()
	reset_size()


func _line(parent: Node, text: String, colour: StringName, kind := &"TimeTrialSmall") -> void:
	Widgets.write(Widgets.label(parent, kind, HORIZONTAL_ALIGNMENT_LEFT), text, colour)


func _headline(trial: Node, result: TimeTrialResult) -> void:
	var row := Widgets.add(_column, HBoxContainer.new())
	if result.medal:
		Widgets.add(row, Medal.new(result.medal, result.is_new_medal))
	var words := Widgets.add(row, VBoxContainer.new())
	words.add_theme_constant_override(&"separation", -2)
	_line(words, TimeTrialResult.format_time(result.time), &"plain", &"TimeTrialClock")
	var verdict := PackedStringArray()
	if result.medal:
		verdict.append(Widgets.medal_name(result.medal))
	if result.is_practice:
		verdict.append(tr("Practice: no record"))
	elif result.is_record:
		verdict.append(tr("New record!"))
	_line(
		words, "  ·  ".join(verdict), result.medal if result.medal else &"plain", &"TimeTrialText"
	)
	if is_finite(result.previous_best):
		var gap := result.time - result.previous_best
		_line(
			words, tr("%s on your best") % TimeTrialResult.format_gap(gap), Widgets.gap_colour(gap)
		)
	var next := Widgets.next_medal(trial, trial.get_best_time())
	if next:
		var time := TimeTrialResult.format_time(trial.get_medal_time(next))
		_line(words, tr("%s needs %s") % [Widgets.medal_name(next), time], &"muted")


func _splits(rows: Array[Dictionary]) -> void:
	var table: GridContainer = Widgets.add(_column, GridContainer.new())
	table.columns = 4
	table.add_theme_constant_override(&"v_separation", 0)
	table.add_theme_constant_override(&"h_separation", 12)
	var cell := func(text: String, colour: StringName) -> void:
		var label := Widgets.label(table, &"TimeTrialSmall", HORIZONTAL_ALIGNMENT_RIGHT)
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		Widgets.write(label, text, colour)
	for heading: String in ["Gate", "Time", "Gap", "Segment"]:
		cell.call(tr(heading), &"muted")
	var first := 1 if rows.size() > 1 and rows[0].time == 0.0 else 0
	# A long race shows evenly spread gates, and always the last.
	var stride := ceili(float(rows.size() - first) / MOST_ROWS)
	for index in range(first, rows.size()):
		var row := rows[index]
		if (rows.size() - 1 - index) % stride == 0:
			var segment := TimeTrialResult.format_time(row.segment)
			cell.call(str(index + 1), &"muted")
			cell.call(TimeTrialResult.format_time(row.time), &"plain")
			cell.call(TimeTrialResult.format_gap(row.gap), Widgets.gap_colour(row.gap))
			if row.is_best_segment:
				cell.call(tr("best %s") % segment, &"gold")
			else:
				cell.call(segment, &"muted")
