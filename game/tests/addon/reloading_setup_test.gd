extends "reloading.gd"
## A reload makes the level again as the game set it up, and keeps the game pointing at it.

var by_name := {}


func test_what_a_menu_did_before_adding_the_level_is_done_again() -> void:
	prepare(make_level(false))
	var car := through_file(make_racer())
	car.gauge = level.get_node(^"Floor")
	car.strength = 1.5
	level.add_child(car)
	level.mood = 2
	level.helper = car
	level.notes = members
	level.get_node(^"Crate1").mass = 0.3
	level.get_node(^"Crate2").free()
	level.get_node(^"Crate3").add_to_group(&"painted")
	level.set_meta(&"seed", 7)
	level.loaded.connect(hear)
	level.tree_exited.connect(hear)
	add_child(level)
	var time := await finish()
	for restarts: int in [1, 2]:
		level.mood = 3
		await reload()
		car = level.get_node(^"Racer")
		equal([car.gauge, car.strength], [level.get_node(^"Floor"), 1.5])
		equal([level.mood, level.helper, level.get_meta(&"seed")], [2, car, 7])
		check(is_same(level.notes, members))
		near(level.get_node(^"Crate1").mass, 0.3, 1e-6)
		check(not level.has_node(^"Crate2") and level.get_node(^"Crate3").is_in_group(&"painted"))
		equal(heard, 1 + restarts)
		near(await finish(), time, 0.05)


func test_what_a_menu_did_straight_after_adding_the_level_is_done_again() -> void:
	open(make_level(false))
	var car := make_racer()
	level.add_child(car)
	car.position = at(-1.0, 0.6)
	level.helper = car
	trial.racer = car
	trial.started.connect(level.hear)
	var time := await finish()
	await reload()
	equal([level.helper, trial.racer], [level.get_node(^"Racer"), level.get_node(^"Racer")])
	check(trial.racer.position.x < at(-0.9, 0.0).x)
	near(await finish(), time, 0.05)
	equal(level.heard, 1)


func test_what_the_level_does_on_entering_is_not_doubled() -> void:
	prepare()
	level.on_entering = &"add_helper"
	add_child(level)
	await ticks(9)
	for restart in 2:
		await reload()
		equal(level.find_children("*", "Marker3D", false, false), [level.helper])
		equal([level.entries, level.heard], [1, 1])


func test_connections_are_kept_and_those_of_the_level_are_not_doubled() -> void:
	prepare()
	level.on_ready = &"connect_listener"
	add_child(level)
	await ticks(2)
	var finishes := listen(trial.finished)
	poked.connect(level.hear)
	by_name["crate"] = level.get_node(^"Crate0")
	await finish()
	for runs: int in [2, 3]:
		await reload()
		await finish()
		poked.emit()
		equal([heard, greeted, finishes.size(), level.heard], [runs, runs, runs, 2])
		equal(members, [level.get_node(^"Racer")])
		equal(by_name, {"crate": level.get_node(^"Crate0")})
	trial.started.disconnect(hear)


func test_a_connection_that_the_level_makes_late_is_not_made_twice() -> void:
	prepare()
	level.on_ready = &"connect_listener_later"
	add_child(level)
	await ticks(2)
	var armings := listen(trial.armed)
	await trial.started
	await reload()
	equal(armings.size(), 1)
	await finish()
	equal(heard, 2)


func test_a_connection_that_was_cut_stays_cut_and_a_pickups_comes_back() -> void:
	prepare()
	trial.started.connect(hear)
	level.get_node(^"Crate0").renamed.connect(hear)
	add_child(level)
	await ticks(9)
	trial.started.disconnect(hear)
	level.get_node(^"Crate0").free()
	await reload()
	check(not trial.started.is_connected(hear))
	check(level.get_node(^"Crate0").renamed.is_connected(hear))


func test_the_trials_settings_records_and_ghosts_carry_on() -> void:
	open()
	await finish()
	var ghost: TimeTrialGhost = trial.get_best_ghost()
	var records := TimeTrialRecords.new()
	trial.add_ghost(ghost)
	trial.records = records
	trial.racer_name = "Ada"
	trial.gold_time = 9.0
	trial.condition = level.is_inside_tree
	for restart in 2:
		await reload()
		equal([trial.records, trial.racer_name, trial.gold_time], [records, "Ada", 9.0])
		equal(trial.get_ghosts(), [ghost])
		equal(trial.condition.get_object(), level)


func test_a_racer_that_comes_later_comes_once_whoever_adds_it() -> void:
	for is_by_level: bool in [true, false]:
		prepare(make_level(false))
		level.on_ready = &"spawn_racer" if is_by_level else &""
		add_child(level)
		await ticks(3)
		if not is_by_level:
			level.add_child(make_racer())
		var time := await finish()
		await reload()
		near(await finish(), time, 0.05)
		equal(get_tree().get_nodes_in_group(&"racers").size(), 1)
		level.free()


func test_a_trial_from_code_comes_once_whoever_adds_it() -> void:
	for way: StringName in [&"", &"add_trial", &"add_trial_later"]:
		prepare(make_level(true, false))
		level.on_ready = way
		add_child(level)
		if not way:
			level.add_child(make_trial(level.get_node(^"Racer")))
		await ticks(9)
		trial = level.get_node(^"Trial")
		trial.category = "kart"
		var finishes := listen(trial.finished)
		for runs: int in [1, 2]:
			await reload()
			await ticks(9)
			equal(level.find_children("*", trial.get_class(), false, false), [trial])
			await finish()
			equal([trial.category, finishes.size()], ["kart", runs])
		level.free()


func test_the_mode_may_be_switched_on_in_a_running_level() -> void:
	var made := make_level()
	made.get_node(^"Trial").restart_mode = 0
	open(made)
	await finish()
	trial.restart_mode = trial.RESTART_RELOAD_LEVEL
	await reload()
	await finish()
	await reload()


func test_the_scene_that_holds_both_trial_and_racer_is_reloaded() -> void:
	var outer := make("Node", "Game")
	var inner := through_file(make_level(false))
	outer.add_child(inner)
	inner.add_child(make_racer())
	level = through_file(outer)
	trial = level.get_node(^"Level/Trial")
	add_child(level)
	await finish()
	await reload()
	await finish()


func test_a_scene_around_a_whole_level_stays_with_its_settings() -> void:
	var outer := make("Node", "Game")
	outer.add_child(through_file(make_level()))
	outer.get_child(0).position = at(3.0, 0.0)
	outer = through_file(outer)
	level = outer.get_child(0)
	trial = level.get_node(^"Trial")
	add_child(outer)
	await ticks(9)
	await reload()
	equal([level.get_parent(), level.owner, level.position], [outer, outer, at(3.0, 0.0)])


func test_a_racer_that_stays_is_put_back_as_it_was() -> void:
	var racer := make_racer()
	add_child(racer)
	open(make_level(false))
	var time := await finish()
	await reload()
	equal(trial.racer, racer)
	check(racer.push < 4.0 and racer.position.x < at(0.1, 0.0).x)
	near(await finish(), time, 0.05)


func test_a_trial_that_stays_reloads_its_racers_level() -> void:
	open(make_level(true, false))
	trial = make_trial(level.get_node(^"Racer"))
	add_child(trial)
	var time := await finish()
	await reload()
	equal(trial.racer, level.get_node(^"Racer"))
	near(await finish(), time, 0.05)


func test_two_trials_in_one_level_reload_it_once() -> void:
	var made := make_level()
	var other := make_trial(made.get_node(^"Racer"))
	other.name = &"Other"
	made.add_child(other)
	open(made)
	var loads := count_loads()
	await ticks(9)
	level.get_node(^"Other").category = "second"
	level.get_node(^"Other").restart()
	await reload()
	equal([loads.size(), trial.category, level.get_node(^"Other").category], [1, "", "second"])


func test_a_level_from_code_is_rebuilt_if_the_trial_names_it() -> void:
	level = make_level()
	trial = level.get_node(^"Trial")
	trial.level = ^".."
	add_child(level)
	var time := await finish()
	await reload()
	near(await finish(), time, 0.05)


func test_with_nothing_to_reload_the_racer_is_moved_and_its_variables_are_reset() -> void:
	expect_warning("cannot reload its level")
	level = make_level()
	trial = level.get_node(^"Trial")
	add_child(level)
	await finish()
	for restart in 2:
		check(trial.restart())
		equal(trial.racer.push, 0.0)
		check(trial.racer.position.x < at(0.1, 0.0).x)
		await ticks(9)


func test_a_node_that_has_been_moved_out_of_the_level_is_not_replaced() -> void:
	open()
	await ticks(9)
	var kept := level.get_node(^"Crate0")
	by_name["kept"] = kept
	by_name["left"] = level.get_node(^"Crate1")
	kept.reparent(self)
	await reload()
	equal([by_name.kept, by_name.left], [kept, level.get_node(^"Crate1")])
