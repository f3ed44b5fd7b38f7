extends SceneTree
## Lets the pilot drive a scene with no window, and proposes medal times.
##
## [codeblock]
## godot --headless --fixed-fps 60 -s res://addons/gatelap/pilot/run.gd -- --scene res://track.tscn
## [/codeblock]
## The options are --scene (default: the main scene), --trial NAME, --laps N (tries; default 8) and
## --timeout SECONDS (of real time; default 600).
## It exits with 1 if no try finishes, and with 2 if it cannot begin. The player's records are left
## alone.

const Controls := preload("controls.gd")
const Seat := preload("seat.gd")
const Trials := preload("../parts/trials.gd")
const EXIT_CANNOT_FINISH := 1
const EXIT_BAD_INPUT := 2
## A game may add its racer some frames after the scene.
const FRAMES_TO_FIND_RACER := 300
## A try is given up after this many seconds of the game's time, even if it keeps passing gates.
const _LONGEST_TRY := 1800.0
const _ADVICE_WITHOUT_ROUTE := "Add gates where the straight way is blocked, or check its actions."

var _options := {
	"--scene": ProjectSettings.get_setting("application/run/main_scene"),
	"--trial": "*",
	"--laps": "8",
	"--timeout": "600",
}
var _pilot: TimeTrialPilot
var _records := TimeTrialRecords.new()
var _times := PackedFloat64Array()
## The result line of the best try so far. It is made at once, since the game may leave the level.
var _best_line := {}
var _stuck_at := 0
var _advice := _ADVICE_WITHOUT_ROUTE
var _has_reported := false
var _try_ticks := 0
var _paused_ticks := 0


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	var problem := _read_options()
	if not problem:
		problem = _open_scene(_options["--scene"])
	if problem:
		_refuse(problem)
		return
	var trial := await _find_trial()
	if not trial:
		_refuse("the scene has no time trial with a racer (--trial is %s)" % _options["--trial"])
		return
	_pilot = _pilot_for(trial)
	if _pilot.get_problem():
		_refuse(_pilot.get_problem())
		return

	# At the root it outlives the scene, which the game may reload or leave.
	_pilot._move_to(root)
	_pilot._reopen = _open_scene.bind(_options["--scene"])
	_pilot._prepare = _use_own_records
	_pilot.tried.connect(_on_tried)
	await _pilot.drive(_options["--laps"].to_int())
	_report()


## The watchdog. It is called at every tick, whatever the game does with the tree.
func _physics_process(_delta: float) -> bool:
	if _has_reported or not is_instance_valid(_pilot):
		return false
	if Time.get_ticks_msec() / 1000.0 > _options["--timeout"].to_float():
		print("The pilot has run out of time. Allow more with --timeout.")
		_report()
	else:
		_watch_try()
	return false


func _finalize() -> void:
	if not _has_reported:
		print("The pilot has been stopped, since the game has quit.")
		_report()


func _watch_try() -> void:
	var rate := Engine.physics_ticks_per_second
	_try_ticks += 1
	_paused_ticks = _paused_ticks + 1 if paused or Engine.time_scale == 0.0 else 0
	if _paused_ticks > _pilot.patience * rate:
		print("The pilot has been left paused by the game, and goes on.")
		paused = false
		Engine.time_scale = 1.0
		_pilot._end_try(INF)
	elif _try_ticks > _LONGEST_TRY * rate:
		_pilot._end_try(INF)


## Returns what is wrong with the command line, or an empty string.
func _read_options() -> String:
	var words := OS.get_cmdline_user_args()
	for index in range(0, words.size(), 2):
		var option := words[index]
		if option not in _options or index + 1 == words.size():
			var known := "--scene PATH, --trial NAME, --laps N and --timeout SECONDS"
			return "the options are %s; found %s" % [known, option]
		_options[option] = words[index + 1]
	if _options["--laps"].to_int() < 1:
		return "--laps needs a whole number from 1"
	if _options["--timeout"].to_float() <= 0.0:
		return "--timeout needs a number of seconds above 0"
	return ""


## Returns why the scene cannot be opened, or an empty string.
func _open_scene(path: String) -> String:
	paused = false
	if ResourceLoader.exists(path) and change_scene_to_file(path) == OK:
		return ""
	return "there is no scene at '%s'; give one with --scene" % path


func _find_trial() -> Node:
	for frame in FRAMES_TO_FIND_RACER:
		await physics_frame
		for node in root.find_children(_options["--trial"], "", true, false):
			if Trials.is_trial(node) and Seat.has_racer(node):
				return node
	return null


func _pilot_for(trial: Node) -> TimeTrialPilot:
	for pilot: TimeTrialPilot in root.find_children("*", "TimeTrialPilot", true, false):
		if pilot.trial == trial or trial.is_ancestor_of(pilot):
			pilot.trial = trial
			return pilot
	var usual := TimeTrialPilot.new()
	usual.trial = trial
	root.add_child(usual)
	var names := Controls.guess(usual)
	var advice := "steers with the ui_ actions"
	if names:
		advice = "presses the ui_ actions and %s" % ", ".join(names)
	print("The trial has no TimeTrialPilot child, so one is added that %s." % advice)
	return usual


func _use_own_records(trial: Node) -> void:
	if trial.records != _records:
		trial.records = _records


func _on_tried(time: float) -> void:
	if _has_reported:
		return
	_try_ticks = 0
	_times.append(time)
	if not is_finite(time):
		_stuck_at = _pilot.stuck_at
		print("Try: stuck before gate %d" % _stuck_at)
		if is_instance_valid(_pilot.trial):
			_note_failure(_pilot.trial)
		return
	print("Try: ", TimeTrialResult.format_time(time))
	if time < _best_line.get("time", INF):
		_best_line = _line_for(_pilot.trial, time)


func _line_for(trial: Node, best: float) -> Dictionary:
	var medals: TimeTrialMedals = trial.propose_medals(best)
	var earned := TimeTrialMedals.get_medal_name(trial.get_medal_id_for(best))
	var ghost: TimeTrialGhost = trial.get_best_ghost()
	return {
		"outcome": "finished",
		"time": best,
		"medal": earned if earned else null,
		"splits": ghost.get_splits() if ghost else null,
		"tries": [],
		"proposed":
		{"gold": medals.gold_time, "silver": medals.silver_time, "bronze": medals.bronze_time},
		# There is no author time if the best time is exactly that of gold.
		"proposed_author": medals.author_time if is_finite(medals.author_time) else null,
	}


func _report() -> void:
	if _has_reported:
		return
	if _best_line:
		_report_finish()
	else:
		_report_failure()


func _report_finish() -> void:
	var proposed: Dictionary = _best_line.proposed
	for medal: String in proposed:
		print("Proposed %s: %s" % [medal, TimeTrialResult.format_time(proposed[medal])])
	if _best_line.proposed_author != null:
		print("Proposed author: ", TimeTrialResult.format_time(_best_line.proposed_author))
	# JSON has no infinity, so a try that did not finish is null.
	for time in _times:
		_best_line.tries.append(time if is_finite(time) else null)
	_quit_with(_best_line, 0)


func _report_failure() -> void:
	print("The pilot cannot finish. ", _advice)
	_quit_with({"outcome": "cannot_finish", "gate": _stuck_at}, EXIT_CANNOT_FINISH)


## Works the advice out while there is a trial to ask.
func _note_failure(trial: Node) -> void:
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		if gate.index == _stuck_at and gate.is_scripted:
			_advice = "Only a script passes gate %d, and driving to it was not enough." % _stuck_at
			return
	if trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD:
		_advice = "Move the route where it is blocked, or check its actions."
	else:
		_advice = _ADVICE_WITHOUT_ROUTE


func _refuse(cause: String) -> void:
	printerr("The pilot cannot begin: %s." % cause)
	_quit_with({"outcome": "bad_input", "cause": cause}, EXIT_BAD_INPUT)


func _quit_with(result_line: Dictionary, exit_code: int) -> void:
	_has_reported = true
	print(JSON.stringify(result_line, "", false))
	quit(exit_code)
