@icon("../icons/part.svg")
class_name TimeTrialHud
extends CanvasLayer
## Shows a trial's clock, gates, laps, gap, next medal, countdown and results.
##
## Add one as a child of the trial to replace the default. To rearrange or restyle it, give it
## copies of the default scenes as [member hud_layout] and [member results_layout]. It scales itself
## to the viewport, and all its text goes through [method Object.tr].

## Finds the trial that a part serves.
const Trials := preload("trials.gd")
## The words and colours that the HUD and the results share.
const Widgets := preload("widgets.gd")
## The script of [TimeTrialPointer].
const Pointer := preload("pointer.gd")
## Fills a [TimeTrialResultsLayout] with a result.
const Results := preload("results.gd")
## The notice for each reason that ends an attempt. Any other reason is shown by its name.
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
const _ANNOUNCER := preload("announcer.gd")
const _GLYPHS := preload("glyphs.gd")
const _HINTS := preload("hints.gd")
const _HOT_LAP := preload("hot_lap.gd")
const _LAYOUTS := preload("layouts.gd")
const _NEIGHBOURS := preload("neighbours.gd")
# As a type, the name Results would give way to a game's own class of that name.
const _RESULTS := Results
const _VIEW := preload("hud_view.gd")
const _DEFAULT_LAYOUT := preload("hud.tscn")
const _DESIGN_SIZE := Vector2(1280, 720)
const _LEAST_WIDTH := 800.0
const _LEAST_SCALE := 0.1
const _MOST_SCALE := 3.0
# With fewer real pixels than this to one of the design's, the small text cannot be read.
const _LEAST_LEGIBLE := 0.5
# No scale makes anything legible in a viewport with fewer rows of real pixels.
const _LEAST_LEGIBLE_HEIGHT := 120.0
# The design's pixels that the panels need, however few the viewport has.
const _LEAST_ROOM := Vector2(640, 360)
# A game may build its own HUD after this one, so that is looked for this many frames later.
const _FRAMES_BEFORE_ROOM := 3
# A trial that arms itself does so just after an attempt, which must not hide the results.
const _SELF_ARMING_SECONDS := 0.3
const _MOST_SAVE_PROBLEMS := 3
# On a short course the results would otherwise never go, and the live gap never show.
const _MOST_SHARE_OF_HOT_LAP := 0.5

## The trial. If empty, it is the one above this node.
@export var trial: Node
## A scene whose root is a [TimeTrialHudLayout]. If empty, it is
## [code]addons/gatelap/parts/hud.tscn[/code]. It is read once, when this node becomes ready.
@export var hud_layout: PackedScene
## A scene whose root is a [TimeTrialResultsLayout]. If empty, it is
## [code]addons/gatelap/parts/results.tscn[/code]. It is read once, when this node becomes ready.
@export var results_layout: PackedScene
## Whatever this theme sets replaces the same item in the themes of both layouts. Their default
## theme is [code]addons/gatelap/parts/theme.tres[/code].
@export var theme: Theme
## The viewport to draw in, for a split screen.
@export var viewport: Viewport
## Show the clock and the pointer while the trial waits at the first gate.
@export var show_when_armed := true
## Point to the next gate while it is off the screen.
@export var show_pointer := true
## Show a message if the records cannot be read or saved.
@export var show_save_problems := true
## Name the restart and respawn keys when they may help, and say why a run is practice and what to
## do after a false start.
@export var show_hints := true
## In a debug build, say why the trial cannot start.
@export var show_start_problem := true
## Let the results open a replay of the run. It is read when this node becomes ready.
@export var offer_replay := true
## Show the top ten beside the results. It is read when this node becomes ready.
@export var show_top_ten := true
## Move the default layouts' panels clear of the game's own HUD, and in a tiny viewport show less so
## that it stays legible. It is read when this node becomes ready.
@export var make_room := true
## How long the results stay. At 0 they are not shown.
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:s") var results_seconds := 12.0
## How long the results stay if the player drives on into a hot lap. They are then folded to their
## headline and laps, and they unfold if the player stops. On a short course they go sooner, after
## half of the best time.
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:s") var hot_lap_results_seconds := 8.0
## A line under the results, such as the key for another try.
@export var results_hint := ""
## Pixels kept free at the left, top, right and bottom.
@export var margins := Vector4(16, 16, 16, 16):
	set(value):
		margins = value
		_place_root()

var _root := Control.new()
# The whole viewport, in the design's pixels.
var _screen_size := _DESIGN_SIZE
var _layout: TimeTrialHudLayout
var _frames_to_room := 0
var _hud_view: _VIEW
var _results: _RESULTS
var _announcer: _ANNOUNCER
var _hot_lap: _HOT_LAP
## The physics frame of the latest finish that a hot lap may follow.
var _finish_frame := -1
## The age of the results when the finish, or the hot lap after it, left the trial to arm itself.
var _age_at_ending := 0.0


func _init() -> void:
	_root.mouse_filter = Control.MOUSE_FILTER_IGNORE
	# The HUD is scaled, which would break up its letters in a game of pixel art.
	_root.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	add_child(_root)


func _enter_tree() -> void:
	if is_instance_valid(viewport):
		custom_viewport = viewport


# Godot logs an error if a layer leaves the tree with another viewport than it entered with.
func _exit_tree() -> void:
	if custom_viewport:
		custom_viewport = get_viewport()


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if not trial:
		return
	_build()
	_view().size_changed.connect(_fit)
	_fit()
	trial.armed.connect(_on_armed)
	trial.counted_down.connect(_on_counted_down)
	trial.started.connect(_on_started)
	trial.gate_passed.connect(_hud_view.refresh_later.unbind(2))
	trial.respawned.connect(_hud_view.refresh.unbind(1))
	trial.finished.connect(_on_finished)
	trial.cancelled.connect(_on_cancelled)
	if show_save_problems:
		_watch_records()


func _process(delta: float) -> void:
	if not _hud_view or not is_instance_valid(trial):
		return
	if _frames_to_room > 0:
		_frames_to_room -= 1
		if _frames_to_room == 0:
			_clear_neighbours()
	var state: TimeTrialProgress.State = trial.get_state_id()
	var is_racing := state == TimeTrialProgress.STATE_RACING
	var is_counting_down := state == TimeTrialProgress.STATE_COUNTDOWN
	var is_waiting := false
	if state == TimeTrialProgress.STATE_ARMED:
		is_waiting = show_when_armed or _hud_view.get_tour() != null
	var is_hot_lap := is_racing and _hot_lap.is_hot_lap
	var warning := ""
	if is_racing or (is_waiting and not _results.visible):
		warning = _announcer.get_warning()
	_hud_view.warn(warning)
	_hud_view.is_beside_results = is_hot_lap and _results.visible
	if (is_racing or is_counting_down or is_waiting) and (is_hot_lap or not _results.visible):
		_hud_view.show_figures(delta)
		var is_reading := _results.visible and not _hot_lap.is_driving and not warning
		_hud_view.point(_view() if show_pointer and not is_reading else null)
	elif Engine.get_physics_frames() != _finish_frame:
		# A hot lap begins at the tick after the finish, and the clock must not blink in between.
		_hud_view.hide_figures()
	if _hud_view.notice_left > 0.0 or _hud_view.banner_left > 0.0:
		_hud_view.age_messages(0.0 if trial.paused else delta)


## Shows a line of plain text under the clock. The [param colour] is one of the theme's:
## [code]plain[/code], [code]muted[/code], [code]ahead[/code], [code]behind[/code],
## [code]author[/code], [code]gold[/code], [code]silver[/code] or [code]bronze[/code].
func notify(text: String, colour := &"plain", seconds := 2.5) -> void:
	if _hud_view:
		_hud_view.notify(text, colour, seconds)


## Takes the results off the screen.
func hide_results() -> void:
	if _results:
		_results.hide()
		_results.has_run_out = false


## Whether the results are on the screen.
func is_showing_results() -> bool:
	return _results != null and _results.visible


func _view() -> Viewport:
	return viewport if is_instance_valid(viewport) else get_viewport()


# A narrow viewport first takes up the room between the panels, and only then shrinks them.
func _fit() -> void:
	if not is_inside_tree():
		return
	var size := _view().get_visible_rect().size
	var by_width := maxf(size.x / _DESIGN_SIZE.x, minf(size.x / _LEAST_WIDTH, 1.0))
	var by_height := size.y / _DESIGN_SIZE.y
	var fitted := minf(by_height, by_width)
	if make_room:
		fitted = maxf(fitted, _least_legible_scale(size))
		_frames_to_room = _FRAMES_BEFORE_ROOM
	scale = Vector2.ONE * clampf(fitted, _LEAST_SCALE, _MOST_SCALE)
	_screen_size = size / scale
	_place_root()


# Anchors would follow the viewport that this node is in, which may not be the one that it draws in.
func _place_root() -> void:
	_root.position = Vector2(margins.x, margins.y)
	_root.size = _screen_size - _root.position - Vector2(margins.z, margins.w)


func _least_legible_scale(size: Vector2) -> float:
	var real_pixels := _view().get_stretch_transform().x.length()
	if size.y * real_pixels < _LEAST_LEGIBLE_HEIGHT:
		return 0.0
	var most := size / _LEAST_ROOM
	return minf(_LEAST_LEGIBLE / real_pixels, minf(most.x, most.y))


func _clear_neighbours() -> void:
	var neighbours := _NEIGHBOURS.find(_view())
	var screen := Rect2(-_root.position, _screen_size)
	if not hud_layout:
		_NEIGHBOURS.clear_middle(_layout, screen)
		_NEIGHBOURS.clear(_layout, neighbours, screen)
	if not results_layout:
		_NEIGHBOURS.clear(_results.layout, neighbours, screen)


func _build() -> void:
	# A layout with a theme of its own still finds the default's items here.
	_root.theme = _LAYOUTS.THEME
	_LAYOUTS.restyle(_root, theme)
	_layout = _LAYOUTS.make(hud_layout, _DEFAULT_LAYOUT, TimeTrialHudLayout)
	_LAYOUTS.restyle(_layout, theme)
	var hints := _HINTS.new(self, _layout)
	_hot_lap = _HOT_LAP.new(trial)
	add_child(_hot_lap)
	_hud_view = _VIEW.new(trial, _layout)
	_hud_view.explains_practice = show_hints
	_root.add_child(_hud_view)
	_root.add_child(_GLYPHS.new())
	add_child(hints)
	_results = _RESULTS.new(results_layout, theme, self)
	_results.get_warning_rect = _hud_view.get_warning_rect
	_root.add_child(_results)
	_announcer = _ANNOUNCER.new(trial)
	_announcer.may_state_gap = func() -> bool: return not _hud_view.has_gap()
	_announcer.is_showing_results = is_showing_results
	_announcer.announced.connect(notify)
	_hud_view.get_results_rect = _results.get_covered_rect
	_hud_view.is_abandoned = _hot_lap.is_abandoned
	_hud_view.practice_seen.connect(_announcer.tell_practice)
	_hot_lap.driving_changed.connect(_on_driving_changed)


func _watch_records() -> void:
	var records: TimeTrialRecords = trial.get_records_in_use()
	records.problem_found.connect(_on_save_problem)
	var problems := records.get_problems()
	if problems:
		_on_save_problem("\n".join(problems.slice(0, _MOST_SAVE_PROBLEMS)))


func _on_save_problem(message: String) -> void:
	notify(message, &"behind", 10.0)


func _on_armed() -> void:
	if not is_instance_valid(trial):
		return
	_hud_view.refresh()
	_results.spare_this_frame()
	var follows_a_finish: bool = trial.get_progress().follows_a_finish
	if _results.age - _age_at_ending > _SELF_ARMING_SECONDS and not follows_a_finish:
		_results.hide()


func _on_counted_down(seconds_left: int) -> void:
	_results.hide()
	_hud_view.announce(str(seconds_left))


func _on_started() -> void:
	if not is_instance_valid(trial):
		return
	if _hot_lap.is_hot_lap:
		return
	_results.hide()
	_hud_view.clear_notice()
	_hud_view.announce(tr("GO!") if Trials.has_countdown(trial) else "")


func _on_driving_changed(is_driving: bool) -> void:
	if _results.visible and is_driving:
		var race_time := minf(trial.get_best_time(), trial.get_last_result().time)
		_results.fold(minf(hot_lap_results_seconds, race_time * _MOST_SHARE_OF_HOT_LAP))
	elif _results.visible:
		_results.unfold(results_seconds)
	elif not is_driving and _were_results_cut_short():
		_results.appear(results_seconds)


## Whether the results would still be showing on a longer course.
func _were_results_cut_short() -> bool:
	var usual_seconds := minf(hot_lap_results_seconds, results_seconds)
	return _results.has_run_out and trial.get_elapsed() < usual_seconds


func _on_finished(result: TimeTrialResult) -> void:
	if not is_instance_valid(trial):
		return
	if Trials.is_circuit(trial):
		_finish_frame = Engine.get_physics_frames()
	_hud_view.clear_notice()
	if results_seconds <= 0.0:
		return
	_age_at_ending = 0.0
	_results.present(trial, result, results_seconds, results_hint)
	var standings: TimeTrialStandings = trial.get_standings()
	if standings and not standings.order_changed.is_connected(_on_order_changed):
		standings.order_changed.connect(_on_order_changed)


func _on_order_changed() -> void:
	if _results.visible and is_instance_valid(trial):
		_results.write_place()


func _on_cancelled(reason: StringName) -> void:
	if not is_instance_valid(trial):
		return
	_hud_view.announce("")
	if _hot_lap.is_hot_lap and reason in [&"restarted", &"course_changed"]:
		_results.hide()
	elif _hot_lap.is_hot_lap and _results.visible:
		_age_at_ending = _results.age
		_results.unfold(results_seconds)
	if _hot_lap.is_abandoned():
		_hud_view.clear_notice()
	else:
		notify(tr(REASONS.get(reason, reason.capitalize())), &"behind", 4.0)
