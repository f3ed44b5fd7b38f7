extends Node
## A hidden child of each trial whose restarts reload its level. It joins the trial to the level's
## reloader, and does the next best thing where there is no level to reload.

const Levels := preload("levels.gd")
const RacerState := preload("racer_state.gd")
const Reloader := preload("reloader.gd")
const Reloaders := preload("reloaders.gd")
## It has to see the racer before the racer's first tick.
const FIRST_PRIORITY := -(1 << 30)
## The metadata of Engine that is set while one of Gatelap's tools loads the levels.
const HOST := &"_time_trial_host"

var _trial: Node
var _reloader: Reloader
## How the racer first was, if no reload makes it again.
var _racer_state: RacerState
var _has_racer := false
var _has_warned := false


func _init() -> void:
	process_physics_priority = FIRST_PRIORITY
	process_priority = FIRST_PRIORITY


func _enter_tree() -> void:
	if not _trial:
		_trial = get_parent()
		_trial.started.connect(_on_started)
		_trial.armed.connect(_on_first_arming, CONNECT_ONE_SHOT)
	_join_level()


func _process(_delta: float) -> void:
	if _reloader:
		_reloader.moment.note_frame()
	_look_for_racer()


func _physics_process(_delta: float) -> void:
	if _reloader:
		_reloader.note_tick()
	_look_for_racer()
	if _has_racer:
		set_process(false)
		set_physics_process(false)


## Returns whether a reload will do the restart. If not, the trial moves the racer.
func request_reload() -> bool:
	_join_level()
	var problem := _reloader.get_problem() if _reloader else Levels.explain_lack(_trial)
	if problem.is_empty():
		return _reloader.request(_trial)
	if not _has_warned:
		_has_warned = true
		var effect := "so a restart only moves the racer and resets its script's variables"
		push_warning(
			(
				"Time trial %s: it cannot reload its level, since %s, %s."
				% [_trial.name, problem, effect]
			)
		)
	if _racer_state:
		_racer_state.restore_variables()
	return false


func _join_level() -> void:
	if Engine.has_meta(HOST) or _reloader and is_instance_valid(_reloader.level):
		return
	var level := Levels.find(_trial)
	_reloader = Reloaders.of(level, _trial is Node3D) if level else null
	if not _reloader:
		return
	_reloader.welcome(_trial)
	if level != _trial and not level.is_ancestor_of(_trial):
		_reloader.reloaded.connect(_on_reloaded_without_trial)


func _look_for_racer() -> void:
	if _has_racer or not _trial.racer or not _trial.racer.is_inside_tree():
		return
	_has_racer = true
	_join_level()
	var root := _racer_root()
	if not _reloader or _reloader.get_problem():
		_racer_state = RacerState.new(root)
	elif _reloader.level == root or _reloader.level.is_ancestor_of(root):
		_reloader.note_racer(root)
	else:
		var key := _reloader.key_of(_trial)
		if key not in _reloader.staying_racers or not _reloader.staying_racers[key].is_of(root):
			_reloader.staying_racers[key] = RacerState.new(root)


func _racer_root() -> Node:
	return _trial.get_rig().root


func _on_started() -> void:
	if _reloader:
		_reloader.has_started = true


## Every try has to begin at the same place, so the first one goes to the start line too.
func _on_first_arming() -> void:
	_look_for_racer()
	var is_on_grid: bool = _trial.hold_racer and _trial.get_rules_info().countdown > 0.0
	if _trial.restart_mode == _trial.RESTART_RELOAD_LEVEL and not is_on_grid:
		if _trial._has_own_start():
			_trial._restart_in_place()


func _on_reloaded_without_trial() -> void:
	_trial.paused = false
	if _trial.racer and _trial.arm() and _trial._has_own_start():
		_trial._restart_in_place()
