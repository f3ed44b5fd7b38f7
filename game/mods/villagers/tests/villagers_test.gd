extends ModTestCase


func named(id: String) -> Usable:
	return mod.get_node(id)


func talk_to(villager: Usable) -> String:
	player.put(villager.position + Vector3(0, 0.3, 0.4), Vector3.FORWARD)
	await driver.press(&"use")
	return game.overlay.get_speech()


func test_each_has_four_or_more_things_to_say_and_walks_on_open_ground() -> void:
	equal([mod.villagers.size(), mod.rivalries.size()], [9, 3])
	for villager: Usable in mod.villagers:
		var person: RefCounted = villager.person
		check(person.lines.size() + person.challenges.size() >= 4, person.id)
		for stop: int in person.round_walk.size():
			var from: Vector2 = person.round_walk[stop - 1]
			var is_open := func(step: int) -> bool:
				var place := from.lerp(person.round_walk[stop], step / 40.0)
				return Island.can_stand(Island.ground(place.x, place.y))
			check(range(40).all(is_open), "%s to stop %d" % [person.id, stop])


func slow_test_they_walk_about_and_stop_for_the_player() -> void:
	var nuno := named("nuno")
	await ticks(12)
	var before := nuno.position
	await ticks(120)
	check(nuno.position.distance_to(before) > 2.0)
	check("A racer!" in await talk_to(nuno))
	before = nuno.position
	await ticks(60)
	equal(nuno.position, before)


func slow_test_what_they_say_follows_the_players_medals() -> void:
	var first_words := await talk_to(named("nuno"))
	for course: TrialMod in game.ladder.get_rungs().slice(0, 3):
		course.launch()
		driver.skip_ahead(course.trial)
		course.leave()
	player.pilot = Callable()
	equal(await talk_to(named("nuno")) != first_words, game.ladder.count_medals() >= 3)
	check("When I grow up" in named("nuno").person.get_line(22, true))


func slow_test_each_rivals_run_stands_on_its_course_and_can_be_beaten() -> void:
	for villager: Usable in mod.rivalries:
		for course: TrialMod in mod.rivalries[villager].get_courses():
			var run: TimeTrialGhost = mod.rivalries[villager].load_run(course)
			equal([course.trial.add_ghost(run), run.get_racer_name()], ["", villager.person.title])
			check(run.get_time() > course.trial.get_medal_times().author_time + 1.0, course.name)
	check(mod.get_tallies().values()[0].x == 0)


func slow_test_a_rival_is_challenged_raced_and_beaten_and_then_asks_for_more() -> void:
	var xiana := named("xiana")
	var course: TrialMod = game.mods.get("market_hurdles")
	if not course:
		return check("I carry the post" in await talk_to(xiana) or mod.rivalries[xiana].get_next())
	check("Market hurdles, in 41." in await talk_to(xiana))
	await driver.press(&"use")
	equal(course.trial.get_ghosts().map(course.cast.name_of), ["Xiana"])
	driver.skip_ahead(course.trial, 9.0)
	await ticks(12)
	var ghost: Node = get_tree().get_first_node_in_group(&"ghost_looks")
	equal([ghost._look_id, xiana.visible], ["xiana", false])
	driver.skip_ahead(course.trial)
	check(course.news.begins_with("Xiana was faster, by "), course.news)

	driver.replay_author(course)
	while course.trial.get_due_gate() >= 0:
		player.pilot.call()
		course.trial.step(TICK)
	player.pilot = Callable()
	check(course.news.begins_with("You beat Xiana, by 10."), course.news)
	await restart_game()
	equal(mod.get_tallies().values()[0].x, 1)
	check("Market hurdles" not in await talk_to(named("xiana")))
