extends SceneTree
## Lets the pilot drive a scene with no window, and proposes medal times.
##
## [codeblock]
## godot --headless --fixed-fps 60 -s res://addons/gatelap/pilot/run.gd -- --scene res://track.tscn
## [/codeblock]
## The options are --scene (default: the main scene), --trial NAME and --laps N (tries; default 8).
## It exits with 1 if no try finishes, and with 2 if it cannot begin. The player's records are left
## alone.

const Trials := preload("../parts/trials.gd")
const EXIT_CANNOT_FINISH := 1
const EXIT_BAD_INPUT := 2
## A game may add its racer some frames after the scene.
const FRAMES_TO_FIND_RACER := 300

var _options := {
	"--scene": ProjectSettings.get_setting("application/run/main_scene"),
	"--trial": "*",
	"--laps": "8",
}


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
	var pilot := _pilot_for(trial)
	if pilot.get_problem():
		_refuse(pilot.get_problem())
		return

	trial.records = TimeTrialRecords.new()
	pilot.tried.connect(_print_try.bind(pilot))
	var times := await pilot.drive(_options["--laps"].to_int())
	var best: float = Array(times).min()
	if is_finite(best):
		_report_finish(trial, best, times)
	else:
		_report_failure(pilot)


## Returns what is wrong with the command line, or an empty string.
func _read_options() -> String:
	var words := OS.get_cmdline_user_args()
	for index in range(0, words.size(), 2):
		var option := words[index]
		if option not in _options or index + 1 == words.size():
			return "the options are --scene PATH, --trial NAME and --laps N; found %s" % option
		_options[option] = words[index + 1]
	if _options["--laps"].to_int() < 1:
		return "--laps needs a whole number from 1"
	return ""


## Returns why the scene cannot be opened, or an empty string.
func _open_scene(path: String) -> String:
	if ResourceLoader.exists(path) and change_scene_to_file(path) == OK:
		return ""
	return "there is no scene at '%s'; give one with --scene" % path


func _find_trial() -> Node:
	for frame in FRAMES_TO_FIND_RACER:
		await physics_frame
		for node in root.find_children(_options["--trial"], "", true, false):
			if Trials.is_trial(node) and node.racer:
				return node
	return null


func _pilot_for(trial: Node) -> TimeTrialPilot:
	for pilot: TimeTrialPilot in root.find_children("*", "TimeTrialPilot", true, false):
		if pilot.trial == trial or trial.is_ancestor_of(pilot):
			pilot.trial = trial
			return pilot
	print(
		"The trial has no TimeTrialPilot child, so one is added that steers with the ui_ actions."
	)
	var usual := TimeTrialPilot.new()
	usual.trial = trial
	trial.add_child(usual)
	return usual


func _print_try(time: float, pilot: TimeTrialPilot) -> void:
	if is_finite(time):
		print("Try: ", TimeTrialResult.format_time(time))
	else:
		print("Try: stuck before gate %d" % pilot.stuck_at)


func _report_finish(trial: Node, best: float, times: PackedFloat64Array) -> void:
	var medals: TimeTrialMedals = trial.propose_medals(best)
	var proposed := {
		"gold": medals.gold_time, "silver": medals.silver_time, "bronze": medals.bronze_time
	}
	for medal: String in proposed:
		print("Proposed %s: %s" % [medal, TimeTrialResult.format_time(proposed[medal])])
	# There is no author time if the best time is exactly that of gold.
	var author: Variant = medals.author_time if is_finite(medals.author_time) else null
	if author != null:
		print("Proposed author: ", TimeTrialResult.format_time(author))

	# JSON has no infinity, so a try that did not finish is null.
	var tries := []
	for time in times:
		tries.append(time if is_finite(time) else null)
	var earned := TimeTrialMedals.get_medal_name(trial.get_medal_id_for(best))
	var ghost: TimeTrialGhost = trial.get_best_ghost()
	var line := {
		"outcome": "finished",
		"time": best,
		"medal": earned if earned else null,
		"splits": ghost.get_splits() if ghost else null,
		"tries": tries,
		"proposed": proposed,
		"proposed_author": author,
	}
	_quit_with(line, 0)


func _report_failure(pilot: TimeTrialPilot) -> void:
	var advice := "Add gates where the straight way is blocked, or check its actions."
	if pilot.trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD:
		advice = "Move the route where it is blocked, or check its actions."
	print("The pilot cannot finish. ", advice)
	_quit_with({"outcome": "cannot_finish", "gate": pilot.stuck_at}, EXIT_CANNOT_FINISH)


func _refuse(cause: String) -> void:
	printerr("The pilot cannot begin: %s." % cause)
	_quit_with({"outcome": "bad_input", "cause": cause}, EXIT_BAD_INPUT)


func _quit_with(result_line: Dictionary, exit_code: int) -> void:
	print(JSON.stringify(result_line, "", false))
	quit(exit_code)
