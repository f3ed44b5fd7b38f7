extends "dash_courses.gd"
## The ladder, the picker, the results and the coach.


func slow_test_medals_open_courses_and_looks_and_the_results_say_so() -> void:
	equal([first, second, last].map(game.ladder.is_open), [true, false, false])
	await finish(first)
	equal([game.ladder.count_medals(), first.news], [2, "New course: second"])
	await finish(first)
	equal(first.news, "Medals: 2. More courses open at 4.")
	await finish(second)
	equal([game.ladder.count_medals(), second.news], [6, "New course: last\nNew look: Sea glass"])


func slow_test_a_course_can_be_opened_whichever_others_are_removed() -> void:
	await restart_game(["second"])
	await finish(first)
	check(game.ladder.is_open(last))
	await finish(last)
	await restart_game(["first"])
	check(game.ladder.is_open(last), "what has been finished stays open")


func slow_test_the_picker_shows_medals_and_records_and_starts_only_what_is_open() -> void:
	await finish(first)
	game.menus.open_map()
	var record := TimeTrialResult.format_time(first.get_best_time())
	for words: String in ["Medals: 2 of 12", "first: Silver", record, "Opens at 4 medals"]:
		check(words in text_under(game.menus), words)
	await click("last", game.menus)
	equal([game.menus.visible, game.trial_in_play], [true, first])
	await click("second", game.menus)
	equal([game.menus.visible, second.trial.get_state()], [false, &"countdown"])
	check(not first.is_in_play())


func slow_test_held_keys_make_no_false_start() -> void:
	Input.action_press(&"move_forward")
	game.race(first)
	await ticks(60)
	check(first.trial.get_state() == &"racing" and game.player.get_velocity().length() > 5.0)


func slow_test_the_results_lead_with_the_medal_and_the_target_and_offer_retry_and_next() -> void:
	await finish(first)
	await ticks(60)
	var shown := text_under(first.hud).to_lower()
	var order := ["silver", "gold", "new course"].map(shown.find)
	check(order[0] >= 0 and order[0] < order[1] and order[1] < order[2], shown)
	await click("[R] Retry", first.hud)
	equal([first.trial.get_state(), first.is_showing_results()], [&"countdown", false])
	await finish(first)
	await driver.press(&"next")
	equal([game.trial_in_play, second.trial.get_state()], [second, &"countdown"])
	await finish(second)
	await driver.press(&"use")
	equal(
		[game.player.is_bound, game.player.is_held, game.props.get_child_count()], [false, false, 0]
	)


func slow_test_a_medal_in_the_finale_brings_the_ending() -> void:
	game.menus.open_map()
	equal(button("Ending", game.menus), null)
	await finish(last)
	await driver.press(&"next")
	check("Champion of Brumacosta" in text_under(game.menus))
	await click("Back", game.menus)
	equal(get_viewport().get_camera_3d(), game.finish_camera)
	game.menus.open_map()
	check(button("Ending", game.menus) != null)


func slow_test_a_look_is_worn_only_once_it_is_open_and_is_kept() -> void:
	game.menus.open(game.menus.pages.looks)
	await click("Sea glass", game.menus)
	equal(game.get_look().id, "classic")
	for mod: TrialMod in [first, second]:
		await finish(mod)
	game.menus.open(game.menus.pages.looks)
	await click("Sea glass", game.menus)
	game.menus.close()
	await restart_game()
	equal(game.player.rider._look_id, "sea_glass")


func slow_test_every_failure_says_how_to_try_again() -> void:
	game.race(first)
	await ticks(40)
	check("[R]" not in await advice())
	await ticks(160)
	check("[T] goes back to the last gate" in await advice(), "standing still")
	await driver.press(&"restart")
	await ticks(40)
	for x: float in [-68.0, -63.0, -60.0]:
		game.player.position = Vector3(x, 4.6, 20)
		first.trial.step(TICK)
	game.player.put(game.player.position, Vector3.RIGHT)
	check("[R] starts again" in await advice(), "a missed gate")
	await driver.press(&"respawn")
	check("This run is practice. [R]" in await advice())
	first.trial.step(30.0)
	check("[R] to try again" in await advice(), "the time limit")
	await driver.press(&"restart")
	equal([first.trial.get_state(), "[R]" in await advice()], [&"countdown", false])


func slow_test_a_lesson_comes_at_its_gate_and_goes_once_it_is_learnt() -> void:
	game.race(first)
	Input.action_press(&"move_forward")
	await ticks(40)
	check("just as you land" not in await advice())
	while first.trial.get_due_gate() == 0:
		await ticks(1)
	check("Press [Space] again just as you land" in await advice())
	game.controls.device = Controls.Device.TOUCH
	game.controls.get_action(&"jump").title = "Jump, or more"
	check("Press [Jump] again" in await advice(), "by touch it names the button")
	for success in Coach.SUCCESSES:
		game.flair._announce(game.flair.techniques[&"hop"])
	equal(game.flair.get_cheer(), "Hop! ×3")
	check("just as you land" not in await advice())
