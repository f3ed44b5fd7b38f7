extends Control
## Fills a [TimeTrialHudLayout] with a trial's figures, a notice and a banner.

## A reading has found that the run no longer counts.
signal practice_seen

const _ELEMENT := preload("element.gd")
const _GAP_VIEW := preload("gap_view.gd")
const Layouts := preload("layouts.gd")
const Trials := preload("trials.gd")
const Widgets := preload("widgets.gd")
const Words := preload("words.gd")
## Figures that changed at every frame could not be read, so all but the clock wait this long.
const SECONDS_BETWEEN_READINGS := 0.1
const SECONDS_LEFT_SHOWN := 15.0
const BANNER_SECONDS := 0.9
const BANNER_FADE_SECONDS := 0.25
## The width of a digit as a share of the font's size, with a little to spare.
const DIGIT_WIDTH := 0.56
## A notice with a line of more characters than this is wrapped.
const LONGEST_LINE := 60
const WRAP_WIDTH := 640.0
const WRAP_MARGIN := 40.0

## Seconds until the notice and the banner go.
var notice_left := 0.0
var banner_left := 0.0
## The results, which have gaps of their own, are on the screen as well.
var is_beside_results := false:
	set(value):
		if is_beside_results != value:
			is_beside_results = value
			refresh()
			for element in _figures:
				element.is_covered = false
var explains_practice := true
## Returns the part of the screen that the results take.
var get_results_rect: Callable
## Returns whether the attempt is one that the player is not racing.
var is_abandoned: Callable

var _trial: Node
var _clock: _ELEMENT
var _gap_view: _GAP_VIEW
var _place: _ELEMENT
var _stage: _ELEMENT
var _lap: _ELEMENT
var _gate: _ELEMENT
var _time_left: _ELEMENT
var _goal: _ELEMENT
var _lap_time: _ELEMENT
var _last_lap: _ELEMENT
var _best_lap: _ELEMENT
var _penalty: _ELEMENT
var _added_time: _ELEMENT
var _practice: _ELEMENT
var _practice_reason: _ELEMENT
var _notice: _ELEMENT
var _banner: _ELEMENT
var _pointer: _ELEMENT
## Every element that shows the state of the attempt.
var _figures: Array[_ELEMENT] = []
var _words := Words.new()
var _is_circuit := false
var _has_tour := false
## It outlasts its attempt only if a hot lap follows.
var _last_lap_seconds := INF
## The notice that goes with time, and the warning that stays under it until it is withdrawn.
var _notice_text := ""
var _notice_colour := &"plain"
var _warning := ""
var _has_figures := true
var _since_reading := INF
var _is_reading_put_off := false
var _has_waited := false
## What the designer set, which a long time or a long notice may exceed.
var _clock_width := 0.0
var _notice_width := 0.0
var _notice_wraps_itself := false


func _init(trial: Node, layout: TimeTrialHudLayout) -> void:
	_trial = trial
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)
	_clock = _ELEMENT.new(Layouts.find(layout, layout.clock), layout)
	_gap_view = _GAP_VIEW.new(trial, layout)
	_place = _ELEMENT.new(Layouts.find(layout, layout.place), layout)
	_stage = _ELEMENT.new(Layouts.find(layout, layout.stage), layout)
	_lap = _ELEMENT.new(Layouts.find(layout, layout.lap), layout)
	_gate = _ELEMENT.new(Layouts.find(layout, layout.gate), layout)
	_time_left = _ELEMENT.new(Layouts.find(layout, layout.time_left), layout)
	_goal = _ELEMENT.new(Layouts.find(layout, layout.goal), layout)
	_lap_time = _ELEMENT.new(Layouts.find(layout, layout.lap_time), layout)
	_last_lap = _ELEMENT.new(Layouts.find(layout, layout.last_lap), layout)
	_best_lap = _ELEMENT.new(Layouts.find(layout, layout.best_lap), layout)
	_penalty = _ELEMENT.new(Layouts.find(layout, layout.penalty), layout)
	_practice = _ELEMENT.new(Layouts.find(layout, layout.practice), layout)
	_added_time = _ELEMENT.new(Layouts.find(layout, layout.added_time), layout)
	_practice_reason = _ELEMENT.new(Layouts.find(layout, layout.practice_reason), layout)
	_notice = _ELEMENT.new(Layouts.find(layout, layout.notice), layout)
	_banner = _ELEMENT.new(Layouts.find(layout, layout.banner), layout)
	_pointer = _ELEMENT.new(Layouts.find(layout, layout.pointer, TimeTrialPointer), layout)
	_figures.append_array([_clock, _gap_view.gap, _gap_view.against, _gap_view.pace, _goal])
	_figures.append_array([_place, _lap, _gate, _time_left, _penalty, _practice])
	_figures.append_array([_lap_time, _last_lap, _best_lap, _stage, _added_time, _practice_reason])
	if _clock.exists():
		_clock_width = _clock.node.custom_minimum_size.x
		_clock.node.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	if _notice.exists():
		_notice_width = _notice.node.custom_minimum_size.x
		_notice_wraps_itself = _notice.node.autowrap_mode != TextServer.AUTOWRAP_OFF
	if _pointer.exists():
		_pointer.node.follow(trial, self)
	hide_figures()
	_notice.write("")
	_banner.write("")
	add_child(layout)
	trial.course_changed.connect(_on_course_changed)
	trial.armed.connect(_on_armed)
	trial.lap_completed.connect(_on_lap_completed)
	trial.time_added.connect(refresh.unbind(1))
	trial.finished.connect(_on_finished)
	_on_course_changed()


## Call it at each frame in which the figures are to be seen.
func show_figures(delta: float) -> void:
	var may_wait := _is_reading_put_off and _has_figures and not _has_waited
	_has_waited = may_wait
	_is_reading_put_off = false
	_has_figures = true
	var tour := get_tour()
	if _clock.exists():
		_clock.node.text = TimeTrialResult.format_time(tour.time if tour else _trial.get_time())
	_since_reading += delta
	if _since_reading >= SECONDS_BETWEEN_READINGS and not may_wait:
		_since_reading = 0.0
		_read_figures(tour)


func hide_figures() -> void:
	if not _has_figures:
		return
	_has_figures = false
	_since_reading = INF
	for element in _figures:
		element.set_shown(false)
	_pointer.set_shown(false)


## The tour that is being run, or null.
func get_tour() -> TimeTrialTourProgress:
	if not _has_tour:
		return null
	var tour: TimeTrialTourProgress = _trial.get_tour_progress()
	# A hot lap after a stage is no part of the tour.
	return tour if tour and not tour.is_stage_finished else null


## Whether the figures include a gap, so that no other may be shown.
func has_gap() -> bool:
	return _gap_view.has_gap()


## Has the figures read again at the next frame.
func refresh() -> void:
	_since_reading = INF


## Has them read at the frame after that, since this one has a split to write.
func refresh_later() -> void:
	_is_reading_put_off = true
	refresh()


## Aims the pointer by what a viewport sees. With null, hides it.
func point(view: Viewport) -> void:
	if _pointer.exists():
		_pointer.set_shown(view != null and _pointer.node.aim(view))


func notify(text: String, colour: StringName, seconds: float) -> void:
	notice_left = seconds
	_notice_text = text if seconds > 0.0 else ""
	_notice_colour = colour
	_write_notice()


func clear_notice() -> void:
	notify("", &"plain", 0.0)


## Shows a warning until the next call. With no text, it is withdrawn.
func warn(text: String) -> void:
	if text != _warning:
		_warning = text
		_write_notice()


## The part of the screen that the warning takes. It has no area if there is none.
func get_warning_rect() -> Rect2:
	if _warning and _notice.exists():
		return _notice.get_panel_rect()
	return Rect2()


func announce(text: String) -> void:
	banner_left = BANNER_SECONDS if text else 0.0
	_banner.write(text)


## Lets that much time pass for the notice and the banner.
func age_messages(delta: float) -> void:
	notice_left -= delta
	banner_left -= delta
	if notice_left <= 0.0 and _notice_text:
		clear_notice()
	if banner_left <= 0.0:
		_banner.set_shown(false)
	elif _banner.exists():
		_banner.node.modulate.a = minf(banner_left / BANNER_FADE_SECONDS, 1.0)


func _write_notice() -> void:
	var text := _notice_text
	if _warning:
		text = text + "\n" + _warning if text else _warning
	if _notice.exists() and not _notice_wraps_itself:
		var label: Label = _notice.node
		label.autowrap_mode = TextServer.AUTOWRAP_OFF
		label.custom_minimum_size.x = _notice_width
		if _longest_line(text) > LONGEST_LINE:
			label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
			label.custom_minimum_size.x = minf(WRAP_WIDTH, size.x - WRAP_MARGIN)
	_notice.write(text, &"behind" if _warning else _notice_colour)


static func _longest_line(text: String) -> int:
	var longest := 0
	for line in text.split("\n"):
		longest = maxi(longest, line.length())
	return longest


func _on_course_changed() -> void:
	if not is_instance_valid(_trial):
		return
	_is_circuit = Trials.is_circuit(_trial)
	_has_tour = _trial.tour != null
	_last_lap_seconds = INF
	for element: _ELEMENT in [_lap_time, _last_lap, _best_lap]:
		element.set_shown(false)
	refresh()


func _on_armed() -> void:
	if not is_instance_valid(_trial):
		return
	if not _trial.get_progress().follows_a_finish:
		_last_lap_seconds = INF


func _on_lap_completed(_lap_index: int, time: float) -> void:
	_last_lap_seconds = time


func _on_finished(result: TimeTrialResult) -> void:
	if result.laps:
		_last_lap_seconds = result.laps[-1]


func _read_figures(tour: TimeTrialTourProgress) -> void:
	var progress: TimeTrialProgress = _trial.get_progress()
	var standings: TimeTrialStandings = _trial.get_standings()
	var goal := progress.target_medal
	# The level's own medals are not measured on a tour's clock.
	if progress.is_practice or tour:
		goal = TimeTrialMedals.MEDAL_NONE
	if progress.is_practice:
		practice_seen.emit()
	_fit_clock()
	_write_goal(goal)
	if is_beside_results:
		_gap_view.write_no_gap()
	elif tour and not is_nan(tour.gap):
		_gap_view.write_tour_gap(tour.gap)
	elif tour:
		_gap_view.write_nothing()
	else:
		_gap_view.write(progress, standings, _goal.exists())
	_place.write(Widgets.place_text(self, _trial, standings))
	_stage.write(_words.stage(tour) if tour else "")
	_write_counts(progress)
	if _is_circuit:
		_write_laps(progress)
	_write_setbacks(progress, tour)
	if is_beside_results:
		_give_way_to(get_results_rect.call())


func _give_way_to(rect: Rect2) -> void:
	for element in _figures:
		if element.exists() and element.get_panel_rect().intersects(rect):
			element.is_covered = true


## A clock that clips its text does not lay its panel out again at each reading, but it has to be
## told its width.
func _fit_clock() -> void:
	_clock.set_shown(true)
	if not _clock.exists() or not _clock.node.clip_text:
		return
	var label: Label = _clock.node
	var digits := label.text.length() * label.get_theme_font_size(&"font_size") * DIGIT_WIDTH
	if label.label_settings:
		digits = label.text.length() * label.label_settings.font_size * DIGIT_WIDTH
	label.custom_minimum_size.x = maxf(digits, _clock_width)


func _write_counts(progress: TimeTrialProgress) -> void:
	_gate.write(tr("Gate %d / %d") % [progress.gates_passed, progress.gate_count])
	if progress.lap_count > 1:
		_lap.write(tr("Lap %d / %d") % [progress.lap + 1, progress.lap_count])
	else:
		_lap.write("")
	var left: float = _trial.get_time_left()
	if left < SECONDS_LEFT_SHOWN and not is_abandoned.call():
		_time_left.write(tr("%d s left") % ceili(left))
	else:
		_time_left.write("")


func _write_goal(medal: TimeTrialMedals.Medal) -> void:
	if medal == TimeTrialMedals.MEDAL_NONE:
		_goal.write("")
		return
	var text := "%s %s" % [Widgets.medal_title(medal), Widgets.medal_time(_trial, medal)]
	_goal.write(text, Widgets.medal_colour(medal))


func _write_laps(progress: TimeTrialProgress) -> void:
	if progress.lap_count > 1:
		# It is read ten times a second, so it is shown in tenths.
		var tenths := TimeTrialResult.format_time(progress.lap_time).left(-2)
		_lap_time.write(tr("This lap %s") % tenths)
	else:
		_lap_time.write("")
	var best: float = _trial.get_best_lap_time()
	if is_finite(best):
		_best_lap.write(tr("Best lap %s") % TimeTrialResult.format_time(best), &"muted")
	else:
		_best_lap.write("")
	if is_finite(_last_lap_seconds):
		var text := tr("Last lap %s") % TimeTrialResult.format_time(_last_lap_seconds)
		_last_lap.write(text, &"gold" if _last_lap_seconds == best else &"muted")
	else:
		_last_lap.write("")


func _write_setbacks(progress: TimeTrialProgress, tour: TimeTrialTourProgress) -> void:
	if progress.penalty > 0.0:
		_penalty.write(tr("Penalties: %s s") % Widgets.seconds_text(progress.penalty), &"behind")
	else:
		_penalty.write("")
	var added: float = _trial.get_added_time()
	if added == 0.0:
		_added_time.write("")
	else:
		_added_time.write(_words.net_added_time(added), Widgets.gap_colour(added))
	var is_practice := progress.is_practice or (tour != null and tour.is_practice)
	_practice.write(tr("Practice") if is_practice else "", &"behind")
	if progress.is_practice and explains_practice:
		_practice_reason.write(_words.practice_reason(_trial.get_practice_reason()), &"muted")
	else:
		_practice_reason.write("")
