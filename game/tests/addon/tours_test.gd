extends "levels.gd"
## A run over a 3D, a 2D and a 3D scene. At 10 m/s its stages take 2, 2.5 and 2.5 seconds.


func best_time() -> float:
	return TimeTrialRecords.get_default().get_best_time("cup")


func play_all(speed := 10.0) -> Node:
	await play("hill", speed)
	await play("flat", speed)
	return await play("town", speed)


func test_a_tour_changes_its_own_scenes_and_keeps_one_record() -> void:
	var tour := save_tour(true)
	var stages := listen(tour.stage_finished)
	var results := listen(tour.finished)
	equal(tour.start(), OK)
	var seen := []
	for stage in 3:
		var trial := await arrive()
		seen.append([current_level(), trial.get_tour_progress().stage])
		finish(trial)
		await frames(8)
	equal(seen, [["hill", 0], ["flat", 1], ["town", 2]])
	equal([stages.size(), results.size(), current_level()], [3, 1, "town"])

	var result: TimeTrialTourResult = results[0]
	equal(result.splits, PackedFloat64Array([2.0, 4.5, 7.0]))
	equal([result.medal_id, result.is_record], [TimeTrialMedals.MEDAL_SILVER, true])
	equal([best_time(), result.get_entry().place], [7.0, 1])
	equal(result.board.get_stage_ghost(1).get_time(), 2.0)
	equal(result.board.get_stage_ghost(3), null)


func test_the_game_may_change_the_scene_in_any_handler_of_the_finish() -> void:
	var tour := save_tour(true)
	var times := []
	var trial := await open("hill")
	var first := trial
	trial.finished.connect(
		func(_result: TimeTrialResult) -> void:
			get_tree().change_scene_to_file(tour.get_next_scene())
			times.append(first.get_tour_progress().time)
	)
	finish(trial)
	trial = await arrive()
	trial.gate_passed.connect(
		func(index: int, _time: float) -> void:
			if index == 2:
				tour.go_to_next_stage()
	)
	finish(trial)
	trial = await arrive()
	await frames(10)
	finish(trial)
	equal([times, best_time()], [[2.0], 7.0])


func test_a_loading_screen_and_a_thread_cost_no_time_and_nothing_need_hold_the_tour() -> void:
	save_tour(true)
	var loading_screen := save_scene(Control.new(), "loading")
	await play("hill")
	for level: String in ["flat", "town"]:
		get_tree().change_scene_to_file(loading_screen)
		await frames(12)
		equal(current_level(), "loading")
		check(not ResourceLoader.has_cached(folder.path_join("cup.tres")))
		ResourceLoader.load_threaded_request(path_of(level))
		get_tree().change_scene_to_packed(ResourceLoader.load_threaded_get(path_of(level)))
		finish(await arrive())
	equal(best_time(), 7.0)


func test_a_level_inside_the_games_own_scene_is_replaced_where_it_stands() -> void:
	save_tour(true)
	var holder := Node.new()
	add_child(holder)
	holder.add_child(load(path_of("hill")).instantiate())
	for stage in 3:
		equal(holder.get_child_count(), 1)
		var trial := take_trial(holder.get_child(0))
		await frames(1)
		finish(trial)
		await frames(10)
	equal([best_time(), get_tree().current_scene], [7.0, null])


func test_a_level_that_is_already_in_the_tree_is_timed_from_its_turn() -> void:
	save_tour(false)
	var second: Node = load(path_of("flat")).instantiate()
	add_child(second)
	wait(take_trial(second), 5.0)
	await play("hill")
	var trial := take_trial(second)
	wait(trial, 1.0 - TICK)
	finish(trial)
	equal(trial.get_tour_progress().time, 5.5)


func test_time_lost_to_a_restart_in_either_mode_or_to_a_fall_stays_on_the_clock() -> void:
	for way: String in ["move", "reload", "fall"]:
		TimeTrialRecords.get_default().clear_all()
		get_tree().unload_current_scene()
		folder += way
		DirAccess.make_dir_recursive_absolute(folder)
		save_tour(false, {"restart_mode": int(way == "reload")})
		for level: String in ["hill", "flat"]:
			var trial := await open(level)
			for place: Vector2 in [Vector2(-2, 0), Vector2(12, 0)]:
				drive(trial, [place], 10.0)
				if way == "fall":
					get_tree().reload_current_scene()
				else:
					trial.restart()
				await frames(4)
				trial = get_tree().current_scene.get_node(^"Trial")
				if trial.get_state() != &"armed":
					trial.step(TICK)
			finish(trial)
		await play("town")
		near(best_time(), 9.0, 2.5 * TICK)


func test_a_fall_after_the_finish_still_leads_on() -> void:
	save_tour(true)
	await play("hill")
	get_tree().reload_current_scene()
	await arrive()
	await frames(8)
	equal(current_level(), "flat")


func test_each_stage_shows_the_best_whole_run_until_it_is_cleared() -> void:
	save_tour(false)
	await play_all()
	var alone := await play("flat", 50.0)
	equal([alone.get_tour_progress(), alone.get_best_time()], [null, 0.4])
	await play("hill", 20.0)
	var trial := await open("flat")
	drive(trial, [Vector2(15, 0)], 5.0)
	equal(trial.get_ghosts()[0].get_time(), 2.0)
	near(trial.get_tour_progress().gap, 1.0, 0.03)
	equal(trial.get_tour_progress().split_gaps, PackedFloat64Array([-1.0]))
	TimeTrialRecords.get_default().clear_record("cup")
	equal([trial.get_tour_progress().gap, trial.get_ghosts()[0].get_time()], [NAN, 0.4])


func test_practice_and_stages_out_of_order_set_no_record() -> void:
	save_tour(false)
	for level: String in ["hill", "town", "flat", "town"]:
		await play(level)
	var trial := await open("hill")
	drive(trial, [Vector2(5, 0)], 10.0)
	trial.respawn()
	finish(trial)
	await play("flat")
	trial = await play("town")
	equal([trial.get_tour_progress().result.is_practice, best_time()], [true, INF])


func test_a_first_level_that_is_played_alone_does_not_lead_on() -> void:
	save_tour(true)
	TimeTrialTour.play_alone(path_of("hill"))
	await open("hill")
	var trial := await play("hill")
	await frames(10)
	equal([current_level(), trial.get_tour_progress()], ["hill", null])


func test_editing_a_stage_starts_the_record_anew() -> void:
	var tour := save_tour(false)
	await play_all(20.0)
	save_level("flat", {"tour": tour}, [0, 12, 20])
	var trial := await play_all()
	equal([trial.get_tour_progress().result.previous_best, best_time()], [INF, 7.0])


func test_a_key_starts_the_run_again_and_so_does_a_restart_once_it_is_over() -> void:
	save_tour(true, {"use_keys": true})
	await play("hill")
	await open("flat")
	press_key(KEY_HOME)
	var trial := await arrive()
	equal([current_level(), trial.get_tour_progress().time], ["hill", 0.0])
	await play_all()
	press_key(KEY_BACKSPACE)
	await frames(3)
	equal(current_level(), "hill")


func test_a_tour_that_cannot_be_used_says_why_and_the_level_still_works() -> void:
	var tour := save_tour(false)
	save_level("other", {"tour": tour})
	expect_warning("the scene that this trial is in is not among its scenes")
	equal((await play("other")).get_best_time(), 2.0)
	tour.tour_id = "hill"
	expect_warning('its id "hill" is also the id of this course')
	equal((await play("hill")).get_tour_progress(), null)
	tour.scenes = [path_of("hill"), "res://none.tscn"]
	equal(tour.get_problem(), 'its scene 1 ("res://none.tscn") does not exist')
	expect_warning("A time trial tour cannot start")
	equal([tour.start(), tour.go_to_next_stage()], [ERR_INVALID_DATA, ERR_UNAVAILABLE])
