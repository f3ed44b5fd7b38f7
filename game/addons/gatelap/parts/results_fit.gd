extends RefCounted
## Fits the default results to a viewport that has no room for all of them.

const _NEXT_STEPS := preload("next_steps.gd")
## With no room side by side, the results and the top ten are each shown for this long in turn.
const SECONDS_OF_A_TURN := 4.0
## The heights that the results need, in the layout's pixels.
const DETAILS_HEIGHT := 160.0
const ROW_HEIGHT := 22.5
const TOP_TEN_FRAME_HEIGHT := 190.0
const TOP_TEN_ROW_HEIGHT := 26.0
const BOTH_WIDTH := 720.0
const LEAST_ROWS := 3
## The details give way before the table is cut to fewer rows than this.
const ROWS_BEFORE_DETAILS := 5
const MOST_ROWS := 10

var _layout: Control
var _panel: Control
var _steps: _NEXT_STEPS
var _headline_height := 0.0


func _init(layout: Control, steps: _NEXT_STEPS) -> void:
	_layout = layout
	_panel = layout.get_node(^"Panel")
	_steps = steps


## Notes how high the results are. Call it while they have no table and no details.
func measure_headline() -> void:
	if is_instance_valid(_panel):
		_headline_height = _panel.get_combined_minimum_size().y


## Whether there is room for the chart, the sum of best and the recent times.
func has_room_for_details() -> bool:
	return _rows_in(_get_height() - DETAILS_HEIGHT) >= ROWS_BEFORE_DETAILS


## How many rows of the table there is room for. It is 0 if too few would be left.
func count_rows() -> int:
	var height := _get_height() - (DETAILS_HEIGHT if has_room_for_details() else 0.0)
	var rows := _rows_in(height)
	return rows if rows >= LEAST_ROWS else 0


func count_top_ten_rows() -> int:
	var rows := floori((_get_height() - TOP_TEN_FRAME_HEIGHT) / TOP_TEN_ROW_HEIGHT)
	return clampi(rows, LEAST_ROWS, MOST_ROWS)


## Call it at each frame, with the age of the results.
func take_turns(age: float, has_top_ten: bool) -> void:
	var is_narrow := has_top_ten and _layout.size.x < BOTH_WIDTH
	var is_top_tens_turn := is_narrow and floori(age / SECONDS_OF_A_TURN) % 2 == 1
	if is_instance_valid(_panel):
		_panel.modulate.a = 0.0 if is_top_tens_turn else 1.0
	_steps.set_top_ten_shown(has_top_ten and (is_top_tens_turn or not is_narrow))


func _get_height() -> float:
	var top := _panel.offset_top if is_instance_valid(_panel) else 0.0
	return _layout.size.y - top


func _rows_in(height: float) -> int:
	# The headings take one row.
	return mini(floori((height - _headline_height) / ROW_HEIGHT) - 1, MOST_ROWS)
