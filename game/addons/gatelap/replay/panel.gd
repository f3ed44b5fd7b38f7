extends RefCounted
## Connects a replay's controls and keeps them up to date. A designer may have deleted any of them.

const _WIDGETS := preload("../parts/widgets.gd")
const _GAP_DECIMALS := 2

var is_dragging := false

var _replay: TimeTrialReplay
var _timeline: Range
var _pause: Button
var _clock: Label
var _speed: Label
var _followed: Label
var _other: Label
var _gap: Label


func _init(replay: TimeTrialReplay) -> void:
	_replay = replay
	_clock = _find(replay.clock, "Label")
	_speed = _find(replay.speed_label, "Label")
	_followed = _find(replay.followed_run, "Label")
	_other = _find(replay.other_run, "Label")
	_gap = _find(replay.gap, "Label")
	_pause = _connect_button(replay.pause_button, replay.toggle_pause) as Button
	_connect_button(replay.slower_button, replay.step_speed.bind(-1))
	_connect_button(replay.faster_button, replay.step_speed.bind(1))
	_connect_button(replay.close_button, replay.close)
	var switch := _connect_button(replay.switch_button, replay.follow_next)
	for control: Control in [switch, _other, _gap]:
		if control:
			control.visible = replay.get_ghosts().size() > 1
	_timeline = _find(replay.timeline, "Range")
	if _timeline:
		_connect_timeline()


## [param titles] and [param colours] have an entry for each run.
func show_runs(titles: PackedStringArray, colours: Array[Color]) -> void:
	var ghosts := _replay.get_ghosts()
	var other := (_replay.followed + 1) % ghosts.size()
	if _followed:
		_followed.text = _describe(titles[_replay.followed], ghosts[_replay.followed])
	if _other:
		_other.text = _replay.tr("vs %s") % _describe(titles[other], ghosts[other])
		_other.self_modulate = colours[other]


func show_time() -> void:
	if _timeline:
		_timeline.set_value_no_signal(_replay.time)
	if _pause:
		_pause.text = "Pause" if _replay.is_playing else "Resume"
	if _speed:
		_speed.text = "%s×" % _WIDGETS.seconds_text(_replay.speed)
	if _clock:
		var ghost := _replay.get_ghosts()[_replay.followed]
		var has_finished := _replay.time >= ghost.get_duration()
		_clock.text = TimeTrialResult.format_time(
			ghost.get_time() if has_finished else _replay.time
		)
	if _gap:
		var gap := _replay.get_gap()
		_gap.text = "" if is_nan(gap) else _WIDGETS.gap_text(_replay, gap, _GAP_DECIMALS)
		_gap.self_modulate = _WIDGETS.theme_colour(_gap, _WIDGETS.gap_colour(snappedf(gap, 0.01)))


func _describe(title: String, ghost: TimeTrialGhost) -> String:
	return title + _WIDGETS.SEPARATOR + TimeTrialResult.format_time(ghost.get_time())


func _connect_timeline() -> void:
	_timeline.min_value = 0.0
	_timeline.max_value = _replay.get_duration()
	_timeline.step = 0.0
	_timeline.value_changed.connect(_seek)
	if _timeline is Slider:
		_timeline.drag_started.connect(_set_dragging.bind(true))
		_timeline.drag_ended.connect(_set_dragging.bind(false).unbind(1))


func _seek(time: float) -> void:
	_replay.time = time


func _set_dragging(value: bool) -> void:
	is_dragging = value


func _connect_button(path: NodePath, action: Callable) -> BaseButton:
	var button: BaseButton = _find(path, "BaseButton")
	if button:
		button.pressed.connect(action)
	return button


func _find(path: NodePath, kind: String) -> Control:
	var node := _replay.get_node_or_null(path)
	if node and not node.is_class(kind):
		var text := "%s in %s is not a %s, so the replay leaves it as it is."
		push_warning(text % [node.name, _replay.scene_file_path, kind])
		return null
	return node
