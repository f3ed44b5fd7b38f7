extends "levels.gd"
## What a trial with record_inputs puts into its ghosts, and what it does to the random numbers.

const Printout := preload("printout.gd")
const RECORDING := {"restart_mode": 1, "record_inputs": true}
const ACTIONS: Array[StringName] = [&"test_gas", &"test_chat"]
## A ghost file has this many bytes before its deflated body.
const HEADER := 18


func set_up() -> bool:
	for action in ACTIONS:
		InputMap.add_action(action)
	return super()


func tear_down() -> void:
	for action in ACTIONS:
		Input.action_release(action)
		InputMap.erase_action(action)
	await super()


func ghost_of(trial: Node) -> TimeTrialGhost:
	finish(trial)
	return trial.get_last_result().ghost


## The size of a ghost for which an action changed that often.
func size_after(level: String, presses: int, typing_in: Control = null) -> int:
	var trial := await open(level)
	if typing_in:
		trial.add_child(typing_in)
		typing_in.grab_focus()
	for frame in 80:
		if frame < presses:
			Input.action_press(&"test_chat", 0.01 + 0.0123 * frame)
		await frames(1)
	Input.action_release(&"test_chat")
	return ghost_of(trial).to_bytes().size() - HEADER


func test_inputs_are_recorded_only_when_asked_for_and_with_a_reload() -> void:
	var cases := {
		"both": RECORDING,
		"flat": RECORDING,
		"unasked": {"restart_mode": 1},
		"moved": {"record_inputs": true}
	}
	var has_inputs := []
	for level: String in cases:
		save_level(level, cases[level])
		has_inputs.append(ghost_of(await open(level)).has_inputs())
	equal(has_inputs, [true, true, false, false])


func test_the_log_says_why_a_trial_with_no_reload_records_nothing() -> void:
	save_level("moved", {"record_inputs": true})
	var printout := Printout.new()
	OS.add_logger(printout)
	finish(await open("moved"))
	OS.remove_logger(printout)
	equal("".join(printout.lines).count("record_inputs needs restart_mode"), 1)


func test_it_begins_with_the_next_load_if_it_is_switched_on_late() -> void:
	save_level("late", {"restart_mode": 1})
	var trial := await open("late")
	trial.record_inputs = true
	await frames(2)
	check(not ghost_of(trial).has_inputs())
	trial.restart()
	check(ghost_of(await arrive()).has_inputs())


func test_an_action_that_is_not_listed_leaves_no_trace() -> void:
	save_level("all", RECORDING)
	save_level("listed", RECORDING.merged({"input_actions": PackedStringArray(["test_gas"])}))
	check(await size_after("all", 80) > await size_after("all", 0) + 200)
	check(await size_after("listed", 80) < await size_after("listed", 0) + 30)


func test_nothing_is_recorded_while_the_player_types() -> void:
	save_level("chat", RECORDING)
	var quiet := await size_after("chat", 0)
	check(await size_after("chat", 80, LineEdit.new()) < quiet + 30)
	check(await size_after("chat", 80, TextEdit.new()) < quiet + 30)


func numbers_in(level: String, game_seed: int) -> Array:
	get_tree().change_scene_to_file(path_of(level))
	await get_tree().node_added
	await get_tree().current_scene.ready
	if game_seed:
		seed(game_seed)
	await frames(4)
	return [randi(), randi()]


func test_a_game_that_seeds_itself_stays_the_same_and_any_other_stays_random() -> void:
	save_level("dice", RECORDING)
	equal(await numbers_in("dice", 5), await numbers_in("dice", 5))
	var first := await numbers_in("dice", 0)
	check(await numbers_in("dice", 0) != first)


func test_a_trial_that_records_nothing_leaves_the_random_numbers_alone() -> void:
	save_level("plain", {"restart_mode": 1})
	seed(5)
	var expected := [randi(), randi()]
	equal(await numbers_in("plain", 5), expected)
