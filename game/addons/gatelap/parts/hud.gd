@icon("../icons/part.svg")
class_name TimeTrialHud
extends CanvasLayer
## Shows a trial's clock, gates, gaps, next medal, countdown and results.
##
## Add one as a child of the trial to replace the default. All its text goes through [method
## Object.tr].

const Trials := preload("trials.gd")
const Widgets := preload("widgets.gd")
const Pointer := preload("pointer.gd")
const Results := preload("results.gd")
const REASONS: Dictionary[StringName, String] = {
	&"cancelled": "Attempt given up",
	&"restarted": "",
	&"time_limit": "Out of time",
	&"false_start": "False start",
	&"dismounted": "You got off",
	&"mounted": "This race is on foot",
	&"landed": "You landed",
	&"invalid_position": "The racer left the world",
	&"racer_lost": "The racer is gone",
	&"course_changed": "The course changed",
}

## The trial. If empty, it is the one above this node.
@export var trial: Node
## Replaces whatever it sets of [code]addons/gatelap/parts/theme.tres[/code].
@export var theme: Theme
## The viewport to draw in, for a split screen.
@export var viewport: Viewport
## Show the clock and the pointer while the trial waits at the first gate.
@export var show_when_armed := true
## Point to the next gate while it is off the screen.
@export var show_pointer := true
## Show a message if the records cannot be read or saved.
@export var show_save_problems := true
## How long the results stay. At 0 they are not shown.
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:s") var results_seconds := 12.0
## A line under the results, such as the key for another try.
@export var results_hint := ""
## Pixels kept free at the left, top, right and bottom.
@export var margins := Vector4(16, 16, 16, 16):
	set(value):
		margins = value
		for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
			_root.set_offset(side, margins[side] * (1 if side <= SIDE_TOP else -1))

var _root := Control.new()
var _board: Control
var _clock: Label
var _gap: Label
var _progress: Label
var _goal: Label
var _banner: Label
var _notice: Label
var _pointer: Pointer
var _results: Results
var _rules := {}
var _best := INF
var _since_progress := INF
var _notice_left := 0.0
var _banner_left := 0.0


func _init() -> void:
	Widgets.add(self, _root).set_anchors_preset(Control.PRESET_FULL_RECT)
	margins = margins


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if not trial:
		return
	if viewport:
		custom_viewport = viewport
	_build()
	_view().size_changed.connect(_fit)
	_fit()
	trial.armed.connect(_on_armed)
	trial.course_changed.connect(_read_course)
	trial.counted_down.connect(func(seconds_left: int) -> void: _announce(str(seconds_left)))
	trial.started.connect(_on_started)
	trial.gate_passed.connect(_on_gate_passed.unbind(2))
	trial.gate_missed.connect(_on_gate_missed.unbind(1))
	trial.penalised.connect(_on_seconds.bind("Missed a gate: +%s s", &"behind"))
	trial.time_extended.connect(_on_seconds.bind("Extra time: +%s s", &"ahead"))
	trial.lap_completed.connect(_on_lap_completed)
	trial.finished.connect(_on_finished)
	trial.cancelled.connect(_on_cancelled)
	_read_course()
	if show_save_problems:
		var records: TimeTrialRecords = trial.get_records_in_use()
		records.problem_found.connect(notify.bind(&"behind", 10.0))
		if records.get_problems():
			notify("\n".join(records.get_problems().slice(0, 3)), &"behind", 10.0)


func _process(delta: float) -> void:
	if not is_instance_valid(trial):
		return
	var state: StringName = trial.get_state()
	var is_on := (
		state == &"racing" or state == &"countdown" or show_when_armed and state == &"armed"
	)
	if not (is_on or _board.visible or _notice_left > -1.0 or _banner_left > -1.0):
		return
	_board.visible = is_on and not _results.visible
	_pointer.visible = _pointer.visible and _board.visible and show_pointer
	if _board.visible:
		_clock.text = TimeTrialResult.format_time(trial.get_time())
		# Figures that changed at every frame could not be read.
		_since_progress += delta
		if _since_progress >= 0.1:
			_since_progress = 0.0
			_show_progress()
		if show_pointer:
			_pointer.point(_view())
	if trial.is_wrong_way():
		notify(tr("Wrong way"), &"behind", 0.2)
	if not trial.paused:
		_notice_left -= delta
		_banner_left -= delta
	_notice.get_parent().get_parent().visible = _notice_left > 0.0
	_banner.visible = _banner_left > 0.0
	_banner.modulate.a = clampf(_banner_left * 4.0, 0.0, 1.0)


## Shows a line of plain text under the clock, in one of the theme's colours.
func notify(text: String, colour := &"plain", seconds := 2.5) -> void:
	var is_long := text.length() > 60
	_notice.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if is_long else TextServer.AUTOWRAP_OFF
	_notice.custom_minimum_size.x = minf(640.0, _root.size.x - 40.0) if is_long else 0.0
	Widgets.write(_notice, text, colour)
	_notice_left = seconds if text else 0.0


## Takes the results off the screen.
func hide_results() -> void:
	_results.hide()


## Whether the results are on the screen.
func is_showing_results() -> bool:
	return _results != null and _results.visible


func _view() -> Viewport:
	return viewport if viewport else get_viewport()


## It is laid out for 1280 by 720 pixels, fits in 800 of width, and is scaled to the viewport.
func _fit() -> void:
	var size := _view().get_visible_rect().size
	var across := maxf(size.x / 1280.0, minf(size.x / 800.0, 1.0))
	scale = Vector2.ONE * clampf(minf(size.y / 720.0, across), 0.1, 3.0)
	_root.set_anchor(SIDE_RIGHT, 1.0 / scale.x, true)
	_root.set_anchor(SIDE_BOTTOM, 1.0 / scale.y, true)


func _build() -> void:
	_root.theme = preload("theme.tres").duplicate()
	if theme:
		_root.theme.merge_with(theme)
	_board = Widgets.add(_root, Control.new())
	_board.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	var middle := _pinned_panel(_board, Vector2(0.5, 0.0))
	middle.custom_minimum_size.x = 184
	_clock = Widgets.label(middle, &"TimeTrialClock")
	# Otherwise each new reading would lay the panel out again.
	_clock.clip_text = true
	_gap = Widgets.label(middle, &"TimeTrialText")
	var side := _pinned_panel(_board, Vector2.ZERO)
	_progress = Widgets.label(side, &"TimeTrialText", HORIZONTAL_ALIGNMENT_LEFT)
	_goal = Widgets.label(side, &"TimeTrialText", HORIZONTAL_ALIGNMENT_LEFT)
	_notice = Widgets.label(_pinned_panel(_root, Vector2(0.5, 0.22)), &"TimeTrialText")
	_banner = Widgets.label(_root, &"TimeTrialBanner")
	Widgets.pin(_banner, Vector2(0.5, 0.34))
	_pointer = Widgets.add(_root, Pointer.new(trial))
	_results = Widgets.add(_root, Results.new())
	Widgets.pin(_results, Vector2(0.0, 0.0))


func _pinned_panel(parent: Control, at: Vector2) -> VBoxContainer:
	var column := Widgets.panel(parent)
	Widgets.pin(column.get_parent(), at)
	return column


func _read_course() -> void:
	_rules = trial.get_rules()
	_best = trial.get_best_time()
	_since_progress = INF


func _show_progress() -> void:
	var gap: float = trial.get_live_gap()
	_clock.custom_minimum_size.x = (
		_clock.text.length() * _clock.get_theme_font_size(&"font_size") * 0.56
	)
	if not is_nan(gap):
		Widgets.write(_gap, _gap_text(gap), Widgets.gap_colour(snappedf(gap, 0.01)))
	elif is_finite(_best):
		Widgets.write(_gap, tr("Best %s") % TimeTrialResult.format_time(_best), &"muted")
	else:
		Widgets.write(_gap, "")

	var count: int = trial.get_gate_count()
	var passed: int = trial.get_splits().size()
	if _rules.get("circuit", false):
		passed = maxi(passed - 1, 0) % maxi(count, 1)
	var lines := PackedStringArray([tr("Gate %d / %d") % [passed, count]])
	if _rules.get("laps", 1) > 1:
		lines.insert(0, tr("Lap %d / %d") % [trial.get_lap() + 1, _rules.laps])
	if trial.get_time_left() < 15.0:
		lines.append(tr("%d s left") % ceili(trial.get_time_left()))
	Widgets.write(_progress, "\n".join(lines))

	var pace: Dictionary = trial.get_pace()
	var medal: StringName = pace.get("medal", &"")
	if trial.get_state() != &"racing":
		medal = Widgets.next_medal(trial, _best) if is_finite(_best) else trial.get_medal_for(0.0)
	var goal := ""
	if medal:
		goal = (
			"%s %s"
			% [Widgets.medal_name(medal), TimeTrialResult.format_time(trial.get_medal_time(medal))]
		)
	Widgets.write(
		_goal, goal + ("\n" + _gap_text(pace.gap, 1) if pace else ""), medal if medal else &"plain"
	)


## The sign and the word both say which way it is, so colour is never needed.
func _gap_text(gap: float, decimals := 2) -> String:
	var size := "%.*f" % [decimals, absf(gap)]
	if size.to_float() == 0.0:
		return tr("%s level") % size
	return tr("-%s ahead") % size if gap < 0.0 else tr("+%s behind") % size


func _announce(text: String) -> void:
	_results.hide()
	Widgets.write(_banner, text)
	_banner_left = 0.9


func _on_armed() -> void:
	_read_course()
	# A trial that arms itself does so just after the finish.
	if _results.age > 0.3:
		_results.hide()


func _on_started() -> void:
	_notice_left = 0.0
	_announce(tr("GO!") if _rules.get("countdown", 0.0) > 0.0 else "")


func _on_gate_passed() -> void:
	var rows: Array[Dictionary] = trial.get_split_table()
	_since_progress = INF
	_notice_left = 0.0
	if rows and rows[-1].time > 0.0 and not is_nan(rows[-1].gap):
		var row := rows[-1]
		var text := "%s    %s" % [TimeTrialResult.format_time(row.time), _gap_text(row.gap, 3)]
		if row.is_best_segment:
			text += "    " + tr("best segment")
		notify(text, Widgets.gap_colour(row.gap), 1.8)


func _on_gate_missed() -> void:
	notify(tr("Missed a gate: turn back"), &"behind", 4.0)


func _on_seconds(_index: int, seconds: float, text: String, colour: StringName) -> void:
	notify(tr(text) % String.num(seconds, 3).trim_suffix(".0"), colour)


func _on_lap_completed(lap: int, time: float) -> void:
	notify(tr("Lap %d: %s") % [lap + 1, TimeTrialResult.format_time(time)])


func _on_finished(result: TimeTrialResult) -> void:
	_notice_left = 0.0
	if results_seconds > 0.0:
		_results.present(trial, result, results_seconds, results_hint)


func _on_cancelled(reason: StringName) -> void:
	_banner_left = 0.0
	notify(tr(REASONS.get(reason, reason.capitalize())), &"behind", 4.0)
