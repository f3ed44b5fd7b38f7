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
## Times the pilot's best. It is a rule of thumb: a good player usually beats the pilot.
const MEDALS: Dictionary[String, float] = {"gold": 1.0, "silver": 1.15, "bronze": 1.4}

var _options := {
	"--scene": ProjectSettings.get_setting("application/run/main_scene"),
	"--trial": "*",
	"--laps": "8"
}


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	var words := OS.get_cmdline_user_args()
	for index in range(0, words.size(), 2):
		if words[index] not in _options or index + 1 == words.size():
			return _refuse(
				"the options are --scene PATH, --trial NAME and --laps N; found %s" % words[index]
			)
		_options[words[index]] = words[index + 1]
	if _options["--laps"].to_int() < 1:
		return _refuse("--laps needs a whole number from 1")
	if (
		not ResourceLoader.exists(_options["--scene"])
		or change_scene_to_file(_options["--scene"]) != OK
	):
		return _refuse("there is no scene at '%s'; give one with --scene" % _options["--scene"])
	var trial := await _find_trial()
	if not trial:
		return _refuse(
			"the scene has no time trial with a racer (--trial is %s)" % _options["--trial"]
		)
	var pilot := _pilot_for(trial)
	if pilot.get_problem():
		return _refuse(pilot.get_problem())
	trial.records = TimeTrialRecords.new()
	pilot.tried.connect(func(time: float) -> void: print("Try: ", _account(time, pilot)))
	_report(await pilot.drive(_options["--laps"].to_int()), trial, pilot)


## A game may add its racer some frames after the scene.
func _find_trial() -> Node:
	for frame in 300:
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


func _account(time: float, pilot: TimeTrialPilot) -> String:
	return (
		TimeTrialResult.format_time(time)
		if is_finite(time)
		else "stuck before gate %d" % pilot.stuck_at
	)


func _report(times: PackedFloat64Array, trial: Node, pilot: TimeTrialPilot) -> void:
	var best: float = Array(times).min()
	if not is_finite(best):
		print(
			(
				"The pilot cannot finish. Add gates where the "
				+ "straight way is blocked, or check its actions."
			)
		)
		print(JSON.stringify({"outcome": "cannot_finish", "gate": pilot.stuck_at}, "", false))
		return quit(1)
	var proposed := {}
	for medal in MEDALS:
		proposed[medal] = ceilf(best * MEDALS[medal] * 10.0) / 10.0
		print("Proposed %s: %s" % [medal, TimeTrialResult.format_time(proposed[medal])])
	var medal: StringName = trial.get_medal_for(best)
	var ghost: TimeTrialGhost = trial.get_best_ghost()
	var line := {
		"outcome": "finished",
		"time": best,
		"medal": medal if medal else null,
		"splits": ghost.get_splits() if ghost else null,
		"tries":
		Array(times).map(func(time: float) -> Variant: return time if is_finite(time) else null),
		"proposed": proposed,
	}
	print(JSON.stringify(line, "", false))
	quit()


func _refuse(cause: String) -> void:
	printerr("The pilot cannot begin: %s." % cause)
	print(JSON.stringify({"outcome": "bad_input", "cause": cause}, "", false))
	quit(2)
