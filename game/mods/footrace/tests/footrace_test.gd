extends ModTestCase


func test_the_sign_puts_the_player_on_the_line_and_counts_three() -> void:
	var counts := listen(trial.counted_down)
	await use(mod.get_node(^"Sign"))
	check(player.position.distance_to(trial.get_start_transform().origin) < 1.0)
	race()
	equal(
		[counts, trial.get_last_result().medal, trial.get_gates()[-1].label],
		[[3, 2, 1], &"silver", "META"]
	)
	check(player.position.distance_to(trial.get_start_transform().origin) < 16.0)


func test_the_route_keeps_to_the_dirt_trail() -> void:
	var from := trial.get_start_transform().origin
	for gate in trial.get_gates():
		check(Island.distance_to_path(from.lerp(gate.transform.origin, 0.5)) < 0.5)
		from = gate.transform.origin


func test_a_false_start_and_riding_anything_each_end_it() -> void:
	var reasons := listen(trial.cancelled)
	trial.restart()
	Input.action_press(&"move_forward")
	await ticks(70)
	trial.restart()
	race(6.0)
	player.ride(stand_in_mount())
	await ticks(2)
	equal(reasons, [&"false_start", &"mounted"])


func test_a_gate_needs_the_player_within_reach() -> void:
	trial.restart()
	race(3.1)
	var pose: Transform3D = trial.get_gates()[0].transform
	for aside: float in [3.3, 3.0]:
		for along: float in [4.0, -4.0]:
			player.put(pose * Vector3(aside, 0, along), Vector3.FORWARD)
			trial.step(TICK)
		equal(trial.get_splits().size(), int(aside < 3.2))
	equal(trial.get_rules().max_height, 2.0)


func test_an_infusion_earns_gold_and_comes_back_for_the_next_try() -> void:
	player.give_flask()
	await use(mod.get_node(^"Sign"))
	race()
	equal([trial.get_last_result().medal, player.has_flask()], [&"gold", false])
	await driver.press(&"restart")
	equal([trial.get_state(), player.has_flask()], [&"countdown", true])


func slow_test_the_sign_says_what_gold_takes_and_a_retry_from_it_has_the_infusion() -> void:
	await use(mod.get_node(^"Sign"))
	check("Gold takes one of Lía's infusions" in game.overlay.get_speech())
	mod.leave()
	player.give_flask()
	await use(mod.get_node(^"Sign"))
	race()
	await driver.press(&"use")
	await use(mod.get_node(^"Sign"))
	equal([trial.get_state(), player.has_flask()], [&"countdown", true])


func slow_test_it_is_finished_by_touch_alone() -> void:
	await check_a_run_by(Controls.Device.TOUCH)


func slow_test_it_is_finished_by_gamepad_alone() -> void:
	await check_a_run_by(Controls.Device.GAMEPAD)


func test_the_clock_stops_while_the_menu_is_open() -> void:
	await check_the_pause()
