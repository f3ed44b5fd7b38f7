class_name Driver
extends RefCounted
## Plays the game through the player's own controls, for the autopilot and the tests.

var autopilot := Autopilot.new()

var _game: Game


func _init(game: Game) -> void:
	_game = game


## Walks up to something and uses it.
func use(usable: Usable) -> void:
	await walk_to(usable.global_position, usable.reach - 1.6)
	await press(&"use")


func walk_to(target: Vector3, reach: float) -> void:
	autopilot.plan_walk(_game.player.global_position, target, reach)
	_game.player.pilot = _walk
	for tick in 60 * 180:
		if autopilot.has_arrived():
			break
		await _game.get_tree().physics_frame
	await wait(20)


func press(action: StringName) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
	await wait(1)


func wait(ticks: int) -> void:
	for tick in ticks:
		await _game.get_tree().physics_frame


## Hands the controls to the plain autopilot, for as long as the trial is live.
func take_on(trial: TimeTrial3D) -> void:
	autopilot.begin_race(_game.player, trial.get_course_text())
	_game.player.pilot = race_one_tick.bind(trial)


## Has the plain autopilot race to the end, or to that time, without waiting for frames.
func skip_ahead(trial: TimeTrial3D, until := INF) -> void:
	take_on(trial)
	while trial.get_due_gate() >= 0 and trial.get_time() < until:
		race_one_tick(trial)
		trial.step(1.0 / 60.0)


## Starts the trial again, and plays the inputs of its author's run. Returns that run.
func replay_author(mod: TrialMod) -> TimeTrialGhost:
	mod.launch()
	var run := TimeTrialGhost.load_file(mod.get_ghost_path(TimeTrialMedals.MEDAL_AUTHOR))
	var inputs := run.get_attachment_info()
	autopilot.begin_replay(_game.player, inputs.kind, inputs.version, inputs.bytes)
	_game.player.pilot = _replay_one_tick
	return run


func race_one_tick(trial: TimeTrial3D) -> void:
	if trial.get_due_gate() < 0:
		return _walk()
	var is_counting_down := trial.get_state_id() == TimeTrialProgress.STATE_COUNTDOWN
	autopilot.race(_game.player, is_counting_down, trial.get_due_gate())
	_game.camera.swing_to(autopilot.aim, 0.05)


func _walk() -> void:
	autopilot.walk(_game.player)
	_game.camera.swing_to(autopilot.aim, 0.04)


func _replay_one_tick() -> void:
	autopilot.replay(_game.player)
	_game.camera.swing_to(autopilot.aim, 0.15)
