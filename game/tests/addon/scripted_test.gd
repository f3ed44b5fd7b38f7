extends "racing.gd"
## Scripts that pass gates, change the clock, or move the racer along a ghost.

const FINISH := [Vector2(102, 0)]


func pose_of(ghost: TimeTrialGhost, time: float) -> Variant:
	return ghost.get_transform_2d(time) if is_flat else ghost.get_transform_3d(time)


func place(ghost: TimeTrialGhost, node: Node, trial: Node, time: float) -> void:
	ghost.call("place_2d" if is_flat else "place_3d", node, trial.get_course_transform(), time)


## Runs the straight as a friend would, on a trial with records of its own.
func friends_ghost(properties := {}) -> TimeTrialGhost:
	return race(make_straight(3, properties), FINISH, 47.0).ghost


func test_a_script_passes_the_due_gate_and_the_result_says_so() -> void:
	var trial := make_straight(3)
	var passes := listen(trial.gate_passed)
	trial.restart()
	drive(trial, [Vector2(10.5, 0)])
	check(not trial.pass_gate(2) and not trial.pass_gate(-1) and not trial.pass_gate(1, 1))
	check(not trial.is_scripted())
	check(trial.pass_gate(1))
	equal(passes.size(), 2)
	near(trial.get_splits()[1], trial.get_time(), 0.0)
	check(trial.pass_gate(2))

	var result: TimeTrialResult = trial.get_last_result()
	check(result.is_scripted and result.is_record and result.ghost.is_scripted())
	equal(result.scripted_passes, 2)
	equal(JSON.parse_string(result.to_json()).scripted, true)
	equal(trial.add_ghost(TimeTrialGhost.from_bytes(result.ghost.to_bytes())), "")
	check(not race(trial, FINISH).is_scripted)


func test_a_handler_of_one_gate_may_pass_the_next_and_take_time() -> void:
	var trial := make_straight(3)
	var added := listen(trial.time_added)
	var on_gate := func(index: int, _time: float) -> void:
		if index == 1:
			trial.add_time(-0.5)
			trial.pass_gate(2)
	trial.gate_passed.connect(on_gate)
	var result := race(trial, FINISH)
	near(result.time, 1.5, TICK)
	equal(added, [-0.5])
	equal([result.added_time, result.penalty], [-0.5, 0.0])
	equal(trial.add_ghost(result.ghost), "")


func test_time_is_added_only_to_a_running_clock_and_only_if_it_is_a_number() -> void:
	var trial := make_straight(3)
	trial.restart()
	check(not trial.add_time(1.0))
	drive(trial, [Vector2(10, 0)])
	expect_warning("add_time() takes a number of seconds")
	check(not trial.add_time(NAN) and not trial.add_time(INF))
	check(trial.add_time(2.0))
	equal(trial.get_added_time(), 2.0)
	drive(trial, FINISH)
	equal(trial.get_last_result().time, 6.0)


func test_a_practice_run_says_why() -> void:
	var trial := make_straight(3)
	trial.restart()
	equal(trial.get_practice_reason(), &"")
	trial.mark_practice()
	drive(trial, FINISH)
	equal(trial.get_last_result().practice_reason, &"game")
	equal(trial.get_best_time(), INF)

	trial.restart()
	drive(trial, [Vector2(10, 0)])
	trial.respawn()
	equal(trial.get_practice_reason(), &"respawn")


func test_a_racer_moved_along_a_ghost_sets_no_record_at_any_speed() -> void:
	var ghost := friends_ghost()
	for speed: float in [1.0, 2.0]:
		for is_placed: bool in [false, true]:
			var trial := make_straight(3)
			trial.restart()
			for tick in range(-2, 135):
				if is_placed:
					place(ghost, trial.racer, trial, tick * TICK * speed)
				else:
					trial.racer.transform = pose_of(ghost, tick * TICK * speed)
				trial.step(TICK)
			equal(trial.get_last_result().practice_reason, &"replay")
			equal(trial.get_best_time(), INF)


func test_a_run_just_like_a_ghost_that_the_game_draws_still_counts() -> void:
	var ghost := friends_ghost()
	var trial := make_straight(3)
	var drawn := make("Node")
	add_child(drawn)
	var draw := func() -> void:
		drawn.transform = pose_of(ghost, trial.get_elapsed())
		pose_of(ghost, trial.get_elapsed() - 0.1)
		place(ghost, drawn, trial, trial.get_elapsed() + TICK)
	trial.restart()
	drive(trial, FINISH, 47.0, draw)
	check(trial.get_last_result().is_record)


func test_a_ghost_gives_its_velocity() -> void:
	var velocity: Variant = friends_ghost().call("get_velocity_%dd" % (2 if is_flat else 3), 1.0)
	at_place(from_scene(velocity), Vector2(47, 0), 0.2)


func test_the_rows_of_a_result_are_the_same_however_they_are_read() -> void:
	var trial := make_straight(4, {"miss_penalty": 2.0})
	var result := race(trial, [Vector2(30, 0), Vector2(50, 7), Vector2(70, 0), Vector2(152, 0)])
	check(result.get_split_info(1).is_skipped)
	equal([result.count_skipped(0, 4), result.count_skipped(2, 4)], [1, 0])
	equal(result.get_split_info(4), null)
	equal(result.split_infos[3], result.get_split_info(3))
	equal(result.split_table[3].time, result.time)
