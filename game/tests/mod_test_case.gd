class_name ModTestCase
extends TestCase
## A test in a mod's tests folder. It gets a running game, and does not apply if the mod is
## switched off.

var mod: Mod
var player: Player
var trial: TimeTrial3D


func set_up() -> bool:
	super()
	await restart_game()
	return mod != null


func restart_game(prepare := Callable()) -> void:
	await start_game(prepare)
	mod = game.mods.get(get_script().resource_path.get_slice("/", 3))
	player = game.player
	trial = mod.trial if mod is TrialMod else null


## Stands beside something and uses it.
func use(usable: Usable) -> void:
	player.put(usable.global_position + Vector3(0, 1, 1.5), Vector3.FORWARD)
	await driver.press(&"use")


## Lets the autopilot race for that long or to the end, calling the mover directly.
func race(seconds := 400.0) -> void:
	driver.take_on(trial)
	player.pilot = Callable()
	for tick in roundi(seconds * 60.0):
		if trial.get_due_gate() < 0:
			break
		driver.race_one_tick(trial)
		trial.step(TICK)


## Carries the player through a gate, that far to its side, on that mount.
func carry_through(index: int, aside: float, mount: Mount) -> void:
	var pose: Transform3D = trial.get_gates()[index].transform
	for along: float in [4.0, -4.0]:
		player.put(pose * Vector3(aside, 0, along), -pose.basis.z, mount)
		trial.step(TICK)


## Opens the menu in the middle of a lap, and checks that the clock stands still until it closes.
func check_the_pause() -> void:
	trial.restart()
	race(12.0)
	await driver.press(&"pause")
	var before := trial.get_time()
	await ticks(20)
	check(before > 5.0 and game.menus.visible, "the lap is under way, behind the menu")
	equal(trial.get_time(), before)
	await driver.press(&"pause")
	await ticks(6)
	near(trial.get_time(), before + 0.1, 0.04)


## Plays from the title screen to the finish with nothing but that device's events.
func check_a_run_by(device: Controls.Device) -> void:
	await restart_game(func(made: Game) -> void: made.is_attended = true)
	var hands := DeviceDriver.new(game, device)
	await hands.choose("Play")
	await mod.enter(hands)
	await hands.race(trial)
	equal(game.controls.device, device)
	check(
		trial.get_last_result() != null and trial.get_last_result().medal,
		"it ends as %s" % trial.get_state()
	)


## Picks the course on the title screen, and has to beat the plain autopilot with that technique.
func check_a_run_with(technique: StringName, device: Controls.Device) -> void:
	await restart_game(func(made: Game) -> void: made.is_attended = true)
	var performed := listen(game.flair.performed)
	var hands := DeviceDriver.new(game, device)
	hands.uses_techniques = true
	await hands.choose("Courses")
	await hands.choose(mod.title)
	await hands.race(trial)
	equal(game.controls.device, device)
	var times := performed.filter(func(it: Technique) -> bool: return it.id == technique).size()
	check(times >= 3, "%s succeeded %d times" % [technique, times])
	var figures: JSON = load(mod.scene_file_path.get_base_dir().path_join("tests/figures.json"))
	var time := trial.get_last_result().time if trial.get_last_result() else INF
	check(time < 0.95 * figures.data.autopilot, "it took %s s" % time)


## Something to ride that is no mod's: it hovers.
static func stand_in_mount() -> Mount:
	return Mount.new(&"cloud", &"flyer")
