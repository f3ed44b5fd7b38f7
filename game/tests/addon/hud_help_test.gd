extends "hud_track.gd"
## What the HUD explains and offers: reasons, keys, problems, the replay and the top ten.

const Keys := preload("res://addons/gatelap/parts/keys.gd")
const END := Vector2(81, 0)


## Waits until the hints have been looked at again.
func next_hint() -> void:
	await ticks(18)


func press(code: Key) -> void:
	for is_down: bool in [true, false]:
		var key := InputEventKey.new()
		key.physical_keycode = code
		key.keycode = code
		key.pressed = is_down
		get_viewport().push_input(key)


func restart_text() -> String:
	return "%s: restart" % Keys.name_of(&"time_trial_restart")


func run(speed: float) -> void:
	racer.position = in_scene(Vector2(-1, 0))
	trial.arm()
	drive([END], speed)


func replays() -> Array:
	var nodes := get_tree().root.find_children("*", "", true, false)
	return nodes.filter(func(node: Node) -> bool: return node is TimeTrialReplay)


## Lays a trial out in a viewport of that size, which may have a HUD of the game's own.
func lay_out_in(size: Vector2i, own_hud: Control = null) -> void:
	var view := SubViewport.new()
	view.size = size
	add_child(view)
	if own_hud:
		view.add_child(own_hud)
	lay_out_straight(12, {"gold_time": 99.0}, func(_trial: Node) -> void: hud.viewport = view)
	await ticks(5)


func on_screen(control: Control) -> Rect2:
	return hud.transform * control.get_global_rect()


func test_the_hud_and_the_results_say_why_a_run_is_practice() -> void:
	var reasons := {
		&"respawn": "You respawned", &"mark_practice": "The game does not count this run"
	}
	for method: StringName in reasons:
		lay_out_straight(3)
		drive([Vector2(50, 0)])
		trial.call(method)
		await next_reading()
		equal(hud_text("PracticeReason"), reasons[method])
		drive([END])
		await ticks(2)
		equal(results_text("Notes"), reasons[method])
	run(40.0)
	await ticks(2)
	equal(results_text("Notes"), "")


func test_what_a_script_did_is_told_at_once_and_in_the_results() -> void:
	lay_out_straight(3)
	drive([Vector2(30, 0)], 5.0)
	trial.add_time(2.0)
	await ticks(2)
	equal([hud_text("Notice"), hud_text("AddedTime")], ["Time added: +2 s", "Time added: +2 s"])
	stand(TICK)
	trial.add_time(-5.0)
	await ticks(2)
	equal([hud_text("Notice"), hud_text("AddedTime")], ["Time bonus: -5 s", "Time adjusted: -3 s"])
	trial.pass_gate(1)
	drive([END])
	await ticks(2)
	equal(results_text("Notes"), "Gates awarded: 1\nTime adjusted: -3 s")


func test_changes_of_both_kinds_are_no_bonus_and_are_told_even_if_they_cancel_out() -> void:
	lay_out_straight(3)
	drive([Vector2(30, 0)], 5.0)
	trial.add_time(2.0)
	trial.add_time(-3.0)
	await ticks(2)
	equal(hud_text("Notice"), "Time adjusted: -1 s")
	trial.add_time(1.0)
	drive([END])
	await ticks(2)
	equal(results_text("Notes"), "Includes awarded gates or time changes")


func test_an_attempt_with_no_time_stands_apart_among_the_recent_ones() -> void:
	await lay_out_in(Vector2i(1280, 720))
	drive([Vector2(50, 0)])
	trial.restart()
	drive([Vector2(441, 0)], 400.0)
	await next_reading()
	var time := TimeTrialResult.format_time(trial.get_best_time())
	equal(results_text("Recent"), "Recent: %s · no time" % time)


func test_the_replay_names_the_record_that_was_beaten() -> void:
	lay_out_straight(3)
	run(40.0)
	run(80.0)
	await next_reading()
	press(KEY_V)
	check("vs Previous best  ·  2.000" in text_under(replays()[0]), text_under(replays()[0]))
	replays()[0].close()


func test_the_keys_are_named_when_they_help_and_a_false_start_gets_a_hint() -> void:
	lay_out_straight(3, {"countdown": 1.0})
	drive([Vector2(9, 0)])
	await next_hint()
	equal(hud_text("KeyHint"), "Stay still until GO!\n" + restart_text())
	trial.restart()
	stand(1.1)
	await next_hint()
	check(hud_text("KeyHint").ends_with(": back to the last gate"), hud_text("KeyHint"))
	stand(3.0)
	await next_hint()
	equal(hud_text("KeyHint"), "")
	drive([END])
	await next_hint()
	equal([hud_text("KeyHint"), results_text("Keys")], ["", restart_text()])
	lay_out_straight(3, {"use_keys": false})
	await next_hint()
	equal(hud_text("KeyHint"), "")


func test_a_trial_that_cannot_start_says_why_until_it_can() -> void:
	lay_out_straight(3)
	trial.laps = 0
	await ticks(80)
	check(hud_text("Problem").begins_with("The time trial cannot start: "), hud_text("Problem"))
	check("laps must be" in hud_text("Problem"), hud_text("Problem"))
	trial.laps = 1
	trial.arm()
	await next_hint()
	equal(hud_text("Problem"), "")


func test_the_replay_shows_the_run_beside_the_best_or_the_run_that_it_beat() -> void:
	lay_out_straight(3)
	var steps: Node = hud._results._steps
	run(40.0)
	equal(steps._choose_rival(), null)
	run(80.0)
	equal(steps._choose_rival().get_time(), 2.0)
	run(20.0)
	equal(steps._choose_rival().get_time(), 1.0)
	await next_reading()
	equal(results_node("Watch").text, "V: watch the replay")
	press(KEY_V)
	await ticks(2)
	equal([replays().size(), hud.visible], [1, false])
	replays()[0].close()
	await ticks(2)
	equal([replays(), hud.visible, trial.get_best_time()], [[], true, 1.0])


func test_the_top_ten_leaves_the_keys_to_a_player_who_wants_another_try() -> void:
	await lay_out_in(Vector2i(1280, 720))
	drive([Vector2(441, 0)], 400.0)
	await next_reading()
	var time := TimeTrialResult.format_time(trial.get_best_time())
	check(time in text_under(results_node("TopTen")), text_under(results_node("TopTen")))
	equal([hud.viewport.gui_get_focus_owner(), get_tree().paused], [null, false])
	press(KEY_BACKSPACE)
	await ticks(2)
	equal(racer.position.x, -1.0)


func test_a_hud_with_the_extras_off_shows_none_of_them() -> void:
	var switch_off := func(_trial: Node) -> void:
		hud.show_hints = false
		hud.offer_replay = false
		hud.show_top_ten = false
	lay_out_straight(3, {}, switch_off)
	drive([Vector2(50, 0)])
	trial.respawn()
	drive([END])
	await next_hint()
	for element: String in ["Notes", "KeysPanel", "TopTen"]:
		check(not results_node(element).visible, element)
	press(KEY_V)
	equal(replays(), [])


func test_the_panels_move_clear_of_the_games_own_hud() -> void:
	var coins := Label.new()
	coins.text = "12 coins"
	coins.position = Vector2(40, 60)
	await lay_out_in(Vector2i(1280, 720), coins)
	near(on_screen(hud_node("ProgressPanel")).position.y, coins.get_rect().end.y + 8.0, 0.1)
	near(on_screen(hud_node("ClockPanel")).position.y, 16.0, 0.1)
	drive([Vector2(441, 0)], 400.0)
	await next_reading()
	check(not on_screen(results_node("Panel")).intersects(coins.get_rect()))


func test_the_results_are_legible_and_whole_in_a_viewport_of_any_size() -> void:
	for size: Vector2i in [Vector2i(320, 180), Vector2i(640, 360), Vector2i(360, 640)]:
		await lay_out_in(size)
		for lap in 10:
			racer.position.x = -1.0
			trial.arm()
			drive([Vector2(441, 0)], 600.0 + lap)
		await next_reading()
		check(hud.scale.x >= 0.5, str(hud.scale))
		var screen := Rect2(Vector2.ZERO, size)
		var panel := on_screen(results_node("Panel"))
		var keys := on_screen(results_node("KeysPanel"))
		check(screen.encloses(panel) and screen.encloses(keys), str(size, panel, keys))
		check(keys.encloses(on_screen(results_node("Watch"))) and not keys.intersects(panel))
		hud._results.age += 4.0
		await ticks(3)
		var top_ten := on_screen(results_node("TopTen"))
		check(results_node("TopTen").visible and screen.encloses(top_ten), str(size, top_ten))
		check(not top_ten.intersects(keys), str(size, top_ten, keys))
		check(not top_ten.intersects(panel) or results_node("Panel").modulate.a == 0.0)
