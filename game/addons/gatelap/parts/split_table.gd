extends RefCounted
## Fills the table of a [TimeTrialResultsLayout]: a row for each lap, or for each gate of one lap.

const _ELEMENT := preload("element.gd")
const Layouts := preload("layouts.gd")
const Widgets := preload("widgets.gd")
const MOST_ROWS := 10
## Stands for laps that are left out, in a list of laps.
const LEFT_OUT := -1

var _layout: TimeTrialResultsLayout
var _headings: Array[_ELEMENT]
var _gate_cells: Array[_ELEMENT]
var _time_cells: Array[_ELEMENT]
var _gap_cells: Array[_ELEMENT]
var _segment_cells: Array[_ELEMENT]
var _row_count: int
## The headings that change in a table of laps, or null, and the text that the designer gave them.
var _gate_heading: _ELEMENT
var _gate_title := ""
var _segment_heading: _ELEMENT
var _segment_title := ""


func _init(layout: TimeTrialResultsLayout) -> void:
	_layout = layout
	_row_count = MOST_ROWS + int(layout.lists_start)
	for heading in layout.headings:
		_headings.append(_ELEMENT.new(Layouts.find(layout, heading), layout))
	_gate_cells = _make_column(layout.gate_cell)
	_time_cells = _make_column(layout.time_cell)
	_gap_cells = _make_column(layout.gap_cell)
	_segment_cells = _make_column(layout.segment_cell)
	_gate_heading = _heading_over(_gate_cells[0], 0)
	_segment_heading = _heading_over(_segment_cells[0], 3)
	if _gate_heading:
		_gate_title = _gate_heading.node.text
	if _segment_heading:
		_segment_title = _segment_heading.node.text


## The laps to show in that many rows, with [constant LEFT_OUT] for each run of the others. The
## first, the best and the last are always there, and then as many around the best as fit.
static func choose_laps(count: int, best: int, most_rows: int) -> Array[int]:
	var first := best
	var last := best
	var chosen := _laps_around(first, last, count)
	while first > 0 or last < count - 1:
		var is_turn_of_earlier := best - first <= last - best
		if last == count - 1 or (first > 0 and is_turn_of_earlier):
			first -= 1
		else:
			last += 1
		var wider := _laps_around(first, last, count)
		if wider.size() > most_rows:
			break
		chosen = wider
	return chosen


static func _laps_around(first: int, last: int, count: int) -> Array[int]:
	var laps: Array[int] = []
	if first > 0:
		laps.append(0)
	if first > 1:
		# A single lap takes no more room than the mark would.
		laps.append(1 if first == 2 else LEFT_OUT)
	for lap in range(first, last + 1):
		laps.append(lap)
	if last < count - 2:
		laps.append(count - 2 if last == count - 3 else LEFT_OUT)
	if last < count - 1:
		laps.append(count - 1)
	return laps


func write_laps(result: TimeTrialResult, most_rows: int) -> void:
	_write_headings(_layout.lap_heading, _layout.total_heading)
	var laps := choose_laps(result.laps.size(), result.best_lap, most_rows)
	for row in laps.size():
		if laps[row] == LEFT_OUT:
			_write_dots(row)
		else:
			_write_lap(row, laps[row], result)
	_hide_rows_from(laps.size())


func write_gates(result: TimeTrialResult, is_circuit: bool, most_rows: int) -> void:
	_write_headings(_gate_title, _segment_title)
	var times := result.splits
	# A start gate that is passed at 0 takes none of the rows.
	var first := 1 if times.size() > 1 and times[0] == 0.0 else 0
	var indices := _spread(first, times.size(), most_rows)
	if first == 1 and _layout.lists_start:
		indices.push_front(0)
	for row in indices.size():
		var index := indices[row]
		# The HUD counts the line of a circuit as the last gate, and not as the first.
		var number := index if is_circuit else index + 1
		_write_gate(row, number, result.get_split_info(index), _leg_to(index, result))
	_hide_rows_from(indices.size())


func write_stages(tour: TimeTrialTourResult, most_rows: int) -> void:
	_write_headings(_layout.stage_heading, _segment_title)
	var times := tour.splits
	var indices := _spread(0, times.size(), most_rows)
	for row in indices.size():
		var index := indices[row]
		var gap := tour.split_gaps[index]
		var own_time := times[index] - (times[index - 1] if index > 0 else 0.0)
		_gate_cells[row].write(str(index + 1), &"muted")
		_time_cells[row].write(TimeTrialResult.format_time(times[index]))
		_gap_cells[row].write(TimeTrialResult.format_gap(gap), Widgets.gap_colour(gap))
		_segment_cells[row].write(TimeTrialResult.format_time(snappedf(own_time, 0.001)), &"muted")
	_hide_rows_from(indices.size())


## Evenly spread numbers from [param first] to before [param end], and always the last of them.
static func _spread(first: int, end: int, most: int) -> Array[int]:
	var stride := maxi(ceili(float(end - first) / most), 1)
	var numbers: Array[int] = []
	numbers.assign(range(end - 1, first - 1, -stride))
	numbers.reverse()
	return numbers


func hide() -> void:
	for heading in _headings:
		heading.set_shown(false)
	_hide_rows_from(0)


## The first and the last cell of each column that shows, which mark out the table.
func get_corners() -> Array[_ELEMENT]:
	var corners: Array[_ELEMENT] = []
	if _row_count > 0:
		for column: Array[_ELEMENT] in [_gate_cells, _time_cells, _gap_cells, _segment_cells]:
			corners.append(column[0])
			corners.append(column[_row_count - 1])
	return corners


func _make_column(path: NodePath) -> Array[_ELEMENT]:
	var cells: Array[_ELEMENT] = []
	var cell: Label = Layouts.find(_layout, path)
	for row in _row_count:
		if cell and row > 0:
			var copy: Label = cell.duplicate()
			cell.add_sibling(copy)
			cell = copy
		if cell:
			cell.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		cells.append(_ELEMENT.new(cell, _layout))
	return cells


## The heading in a cell's column, or else the one in that place of the usual four.
func _heading_over(cell: _ELEMENT, usual_place: int) -> _ELEMENT:
	if not cell.exists():
		return null
	for heading in _headings:
		if heading.exists() and heading.node.get_parent() == cell.node.get_parent():
			return heading
	if _headings.size() == 4 and _headings[usual_place].exists():
		return _headings[usual_place]
	return null


func _write_headings(first_title: String, last_title: String) -> void:
	for heading in _headings:
		heading.set_shown(true)
		heading.tint(&"muted")
	if _gate_heading and _gate_heading.exists():
		_gate_heading.node.text = first_title
	if _segment_heading and _segment_heading.exists():
		_segment_heading.node.text = last_title


## The time from the last gate that was really passed, with the penalties for any in between.
static func _leg_to(index: int, result: TimeTrialResult) -> float:
	var time := result.get_split_info(index).time
	for before in range(index - 1, -1, -1):
		var split := result.get_split_info(before)
		if not split.is_skipped:
			return time - split.time
	return time


func _write_gate(row: int, number: int, split: TimeTrialSplit, leg: float) -> void:
	_gate_cells[row].write(str(number) if number > 0 else tr("Start line"), &"muted")
	if split.is_skipped:
		_time_cells[row].write(tr("missed"), &"behind")
		_gap_cells[row].write("-", &"muted")
		_segment_cells[row].write("-", &"muted")
		return
	_time_cells[row].write(TimeTrialResult.format_time(split.time))
	_gap_cells[row].write(TimeTrialResult.format_gap(split.gap), Widgets.gap_colour(split.gap))
	var segment := TimeTrialResult.format_time(snappedf(leg, 0.001))
	if split.is_best_segment:
		_segment_cells[row].write(tr("best %s") % segment, &"gold")
	else:
		_segment_cells[row].write(segment, &"muted")


func _write_lap(row: int, lap: int, result: TimeTrialResult) -> void:
	@warning_ignore("integer_division")
	var gates := (result.splits.size() - 1) / result.laps.size()
	var start := lap * gates
	var end := start + gates
	_gate_cells[row].write(str(lap + 1), &"muted")

	var time := TimeTrialResult.format_time(result.laps[lap])
	var colour := &"plain"
	if lap == result.best_lap:
		time = tr("best %s") % time
		colour = &"gold"
	var missed := result.count_skipped(start + 1, end + 1)
	if missed > 0:
		time = tr("(%d missed) %s") % [missed, time]
		colour = &"behind"
	_time_cells[row].write(time, colour)

	var at_end := result.get_split_info(end)
	var gap := at_end.gap
	if lap > 0:
		gap = snappedf(gap - result.get_split_info(start).gap, 0.001)
	_gap_cells[row].write(TimeTrialResult.format_gap(gap), Widgets.gap_colour(gap))
	_segment_cells[row].write(TimeTrialResult.format_time(at_end.time), &"muted")


func _write_dots(row: int) -> void:
	for column: Array[_ELEMENT] in [_gate_cells, _time_cells, _gap_cells, _segment_cells]:
		column[row].write("…", &"muted")


func _hide_rows_from(first: int) -> void:
	var shown_before := _row_count
	_row_count = first
	for row in range(first, shown_before):
		for column: Array[_ELEMENT] in [_gate_cells, _time_cells, _gap_cells, _segment_cells]:
			column[row].set_shown(false)
