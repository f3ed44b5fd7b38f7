extends ModTestCase


func test_salida_starts_the_clock_only_on_board_and_between_the_buoys() -> void:
	carry_through(0, 0.0, stand_in_mount())
	carry_through(0, 6.1, game.mounts[&"boat"])
	equal(trial.get_state(), &"armed")
	carry_through(0, 5.9, game.mounts[&"boat"])
	equal([trial.get_state(), game.trial_in_play], [&"racing", mod])
	equal(range(4).map(mod.buoys.get_colour), [Palette.RED, Palette.GOLD, Color.WHITE, Palette.RED])


func test_getting_off_takes_two_presses_and_ends_it() -> void:
	var reasons := listen(trial.cancelled)
	trial.restart()
	race(12.0)
	await driver.press(&"use")
	await ticks(5)
	check(game.is_racing() and "Press [E] again" in text_under(game.overlay))
	await driver.press(&"use")
	await ticks(1)
	equal(reasons, [&"dismounted"])


func test_gold_brings_the_pennant_and_the_sign_gives_the_record() -> void:
	trial.restart()
	race()
	check(not game.mounts[&"boat"].has_pennant)
	await ticks(2)
	check(game.mounts[&"boat"].has_pennant)
	await driver.press(&"use")
	await use(mod.get_node(^"Sign"))
	var standing := "Gold 3:20.000, silver 3:55.000, limit 5:00.000. Record: 2:5"
	check(standing in game.overlay.get_speech())


func slow_test_it_is_finished_by_touch_alone() -> void:
	await check_a_run_by(Controls.Device.TOUCH)


func slow_test_it_is_finished_by_gamepad_alone() -> void:
	await check_a_run_by(Controls.Device.GAMEPAD)


func test_the_clock_stops_while_the_menu_is_open() -> void:
	await check_the_pause()
