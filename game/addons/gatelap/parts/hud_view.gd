extends Control
## Fills a [TimeTrialHudLayout] with a trial's figures, a notice and a banner.

const Element := preload("element.gd")
const Layouts := preload("layouts.gd")
const Widgets := preload("widgets.gd")
## Figures that changed at every frame could not be read, so all but the clock wait this long.
const SECONDS_BETWEEN_READINGS := 0.1
const SECONDS_LEFT_SHOWN := 15.0
const BANNER_SECONDS := 0.9
const BANNER_FADE_SECONDS := 0.25
## The width of a digit as a share of the font's size, with a little to spare.
const DIGIT_WIDTH := 0.56
## A notice with more characters than this is wrapped.
const LONGEST_LINE := 60
const WRAP_WIDTH := 640.0
const WRAP_MARGIN := 40.0

## Seconds until the notice and the banner go.
var notice_left := 0.0
var banner_left := 0.0

var _trial: Node
var _clock: Element
var _gap: Element
var _lap: Element
var _gate: Element
var _time_left: Element
var _goal: Element
var _pace: Element
var _notice: Element
var _banner: Element
var _pointer: Element
var _has_figures := true
var _since_reading := INF
## What the designer set, which a long time or a long notice may exceed.
var _clock_width := 0.0
var _notice_width := 0.0
var _notice_wraps_itself := false


func _init(trial: Node, layout: TimeTrialHudLayout) -> void:
	_trial = trial
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)
	_clock = Element.new(Layouts.find(layout, layout.clock), layout)
	_gap = Element.new(Layouts.find(layout, layout.gap), layout)
	_lap = Element.new(Layouts.find(layout, layout.lap), layout)
	_gate = Element.new(Layouts.find(layout, layout.gate), layout)
	_time_left = Element.new(Layouts.find(layout, layout.time_left), layout)
	_goal = Element.new(Layouts.find(layout, layout.goal), layout)
	_pace = Element.new(Layouts.find(layout, layout.pace), layout)
	_notice = Element.new(Layouts.find(layout, layout.notice), layout)
	_banner = Element.new(Layouts.find(layout, layout.banner), layout)
	_pointer = Element.new(Layouts.find(layout, layout.pointer, TimeTrialPointer), layout)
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


## Call it at each frame in which the figures are to be seen.
func show_figures(delta: float) -> void:
	_has_figures = true
	if _clock.exists():
		_clock.node.text = TimeTrialResult.format_time(_trial.get_time())
	_since_reading += delta
	if _since_reading >= SECONDS_BETWEEN_READINGS:
		_since_reading = 0.0
		_fit_clock()
		_write_gap()
		var progress: TimeTrialProgress = _trial.get_progress()
		_write_counts(progress)
		_write_target(progress.target_medal)


func hide_figures() -> void:
	if not _has_figures:
		return
	_has_figures = false
	_since_reading = INF
	for element: Element in [_clock, _gap, _lap, _gate, _time_left, _goal, _pace, _pointer]:
		element.set_shown(false)


## Has the figures read again at the next frame.
func refresh() -> void:
	_since_reading = INF


## Aims the pointer by what a viewport sees. With null, hides it.
func point(view: Viewport) -> void:
	if _pointer.exists():
		_pointer.set_shown(view != null and _pointer.node.aim(view))


func notify(text: String, colour: StringName, seconds: float) -> void:
	if _notice.exists() and not _notice_wraps_itself:
		var label: Label = _notice.node
		label.autowrap_mode = TextServer.AUTOWRAP_OFF
		label.custom_minimum_size.x = _notice_width
		if text.length() > LONGEST_LINE:
			label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
			label.custom_minimum_size.x = minf(WRAP_WIDTH, size.x - WRAP_MARGIN)
	notice_left = seconds
	_notice.write(text if seconds > 0.0 else "", colour)


func clear_notice() -> void:
	notice_left = 0.0
	_notice.set_shown(false)


func announce(text: String) -> void:
	banner_left = BANNER_SECONDS if text else 0.0
	_banner.write(text)


## Lets that much time pass for the notice and the banner.
func age_messages(delta: float) -> void:
	notice_left -= delta
	banner_left -= delta
	if notice_left <= 0.0:
		_notice.set_shown(false)
	if banner_left <= 0.0:
		_banner.set_shown(false)
	elif _banner.exists():
		_banner.node.modulate.a = minf(banner_left / BANNER_FADE_SECONDS, 1.0)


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


func _write_gap() -> void:
	var gap: float = _trial.get_live_gap()
	if not is_nan(gap):
		_gap.write(Widgets.gap_text(self, gap, 2), Widgets.gap_colour(snappedf(gap, 0.01)))
		return
	var best: float = _trial.get_best_time()
	if is_finite(best):
		_gap.write(tr("Best %s") % TimeTrialResult.format_time(best), &"muted")
	else:
		_gap.write("")


func _write_counts(progress: TimeTrialProgress) -> void:
	_gate.write(tr("Gate %d / %d") % [progress.gates_passed, progress.gate_count])
	if progress.lap_count > 1:
		_lap.write(tr("Lap %d / %d") % [progress.lap + 1, progress.lap_count])
	else:
		_lap.write("")
	var left: float = _trial.get_time_left()
	_time_left.write(tr("%d s left") % ceili(left) if left < SECONDS_LEFT_SHOWN else "")


func _write_target(medal: TimeTrialMedals.Medal) -> void:
	if medal == TimeTrialMedals.MEDAL_NONE:
		_goal.write("")
		_pace.write("")
		return
	var colour := Widgets.medal_colour(medal)
	_goal.write("%s %s" % [Widgets.medal_title(medal), Widgets.medal_time(_trial, medal)], colour)
	var pace: TimeTrialPace = _trial.get_pace_info()
	_pace.write(Widgets.gap_text(self, pace.gap, 1) if pace else "", colour)
