extends Node
## What follows [code]--[/code] on the command line. Neither option touches the player's save.
##
## [code]--autopilot TRIAL [--save-run FILE][/code] enters and runs a trial, and prints the result
## line.
## [code]--restarts N[/code] restarts the trials that many times, and prints the memory used.

## An autopilot that has not finished after this many ticks never will.
const LONGEST := 60 * 600

var _game: Game
var _peak_draw_calls := 0


func _init(game: Game) -> void:
	_game = game
	if option("--autopilot") or option("--restarts"):
		game.is_attended = false
		game.settings.is_saved = false
		TimeTrialRecords.set_default(TimeTrialRecords.new())


func _ready() -> void:
	set_process(not option("--autopilot").is_empty())
	if option("--autopilot"):
		_run(_game.mods.get(option("--autopilot")) as TrialMod)
	elif option("--restarts"):
		_restart(option("--restarts").to_int())


func _process(_delta: float) -> void:
	var calls := RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME
	)
	_peak_draw_calls = maxi(_peak_draw_calls, calls)


## The word that follows the flag, or an empty text.
static func option(flag: String) -> String:
	var words := OS.get_cmdline_user_args()
	return words[words.find(flag) + 1] if flag in words.slice(0, -1) else ""


func _run(mod: TrialMod) -> void:
	if not mod:
		return _report({"outcome": "no_such_trial"}, 2)
	var driver := Driver.new(_game)
	await driver.wait(2)
	await mod.enter(driver)
	driver.take_on(mod.trial)
	var reasons: Array[StringName] = []
	mod.trial.cancelled.connect(func(reason: StringName) -> void: reasons.append(reason))
	for tick in LONGEST:
		if reasons or mod.trial.get_last_result() or mod.trial.get_due_gate() < 0:
			break
		await driver.wait(1)
	var result := mod.trial.get_last_result()
	if not result:
		return _report(
			{
				"outcome": reasons[0] if reasons else &"not_started",
				"splits": mod.trial.get_splits()
			},
			1
		)
	var line: Dictionary = JSON.parse_string(result.to_json())
	line["direct_time"] = driver.autopilot.get_direct_time()
	if option("--save-run"):
		result.ghost.save_file(option("--save-run"))
	if DisplayServer.get_name() != "headless":
		line["peak_draw_calls"] = _peak_draw_calls
		_game.player.pilot = Callable()
		await driver.wait(180)
	_report(line, 0)


func _report(line: Dictionary, code: int) -> void:
	print(JSON.stringify(line, "", false))
	_game.quit(code)


func _restart(count: int) -> void:
	var driver := Driver.new(_game)
	await driver.wait(1)
	print("playable")
	_game.settings.write("author_ghost", true)
	for number in count:
		var mod := _game.get_trials()[number % _game.get_trials().size()]
		mod.launch()
		driver.take_on(mod.trial)
		await driver.wait(600)
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmHWM"):
			print("figure: Peak memory over %d restarts: %d MB" % [count, line.to_int() / 1000])
	_game.quit()
