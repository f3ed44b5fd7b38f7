extends "racing.gd"
## The start line: laps that follow one another, grids, and the best lap.


func times_of(results: Array) -> Array:
	return results.map(func(result: TimeTrialResult) -> float: return result.time)


func test_laps_follow_one_another_with_none_lost() -> void:
	for laps: int in [1, 2]:
		var trial := make_circuit(-5, {"laps": laps})
		var results := listen(trial.finished)
		race(trial, arc(-5, 4 * 360 + 10), 50.0)
		equal(results.size() * laps, 4)
		for time: float in times_of(results):
			near(time, laps * 5.025, 0.003)
		check(trial.get_progress().follows_a_finish and trial.get_state() == &"racing")


func test_hot_laps_can_be_switched_off() -> void:
	var trial := make_circuit(-5, {"hot_laps": false})
	var results := listen(trial.finished)
	race(trial, arc(-5, 2 * 360 + 10), 50.0)
	equal(results.size(), 1)


func test_a_grid_may_be_behind_on_or_just_past_the_line_either_way_round() -> void:
	for is_reversed: bool in [false, true]:
		for degrees: float in [-6.0, -0.4, 0.0, 0.4]:
			var trial := make_circuit(degrees, {"countdown": 0.5, "reverse": is_reversed})
			var results := listen(trial.finished)
			wait(trial, 0.6)
			drive(trial, arc(-10, -370) if is_reversed else arc(5, 370), 50.0)
			check(results.size() == 1, "from %s, reversed: %s" % [degrees, is_reversed])


func test_a_restart_on_a_reversed_circuit_faces_the_other_way_behind_the_line() -> void:
	var racer := make("RigidBody")
	racer.freeze = true
	aim(racer, Vector2.DOWN)
	var trial := make_circuit(-6, {"countdown": 0.5, "reverse": true, "racer": racer})
	trial.arm()
	trial.restart()
	at_place(place_of(racer), on_track(6))
	at_place(front_of(racer.global_transform), Vector2.UP)


func test_crossing_the_start_again_restarts_the_clock_only_if_asked() -> void:
	for restarts: bool in [false, true]:
		var trial := make_straight(3, {"restart_at_start": restarts})
		var result := race(trial, [Vector2(10, 0), Vector2(-2.5, 0), Vector2(102, 0)])
		equal(result.time, 4.0 if restarts else 5.0)


func test_a_circuit_of_two_gates_can_be_finished_and_says_that_they_have_no_facing() -> void:
	var trial := make_trial([on_track(0), on_track(180)], on_track(-15), {"circuit": true})
	check(race(trial, arc(-15, 375), 50.0) != null)
	check(trial.get_gate_infos()[1].has_unsure_facing)
	equal(trial.get_layout_faults()[0].rule, TimeTrialFault.RULE_UNSURE_FACING)
	aim(trial.get_child(1), Vector2.UP)
	check(not trial.get_gate_infos()[1].has_unsure_facing)


func test_a_race_of_laps_has_lap_times_and_keeps_the_best_lap_with_its_ghost() -> void:
	var trial := make_circuit(-5, {"laps": 3})
	var best_laps := listen(trial.best_lap_set)
	equal([trial.get_best_lap_time(), trial.get_best_lap_ghost()], [INF, null])
	race(trial, arc(-5, 360), 50.0)
	drive(trial, arc(360, 720), 100.0)
	drive(trial, arc(720, 900), 50.0)
	equal(Array(trial.get_lap_times()), best_laps)
	near(trial.get_progress().lap_time, 2.5, 0.05)
	drive(trial, arc(900, 1085), 50.0)

	var result: TimeTrialResult = trial.get_last_result()
	equal([result.best_lap, result.is_best_lap, best_laps.size()], [1, true, 2])
	var ghost: TimeTrialGhost = trial.get_best_lap_ghost()
	equal([trial.get_best_lap_time(), ghost.get_time()], [result.laps[1], result.laps[1]])
	var pose: Variant = ghost.call("get_transform_2d" if is_flat else "get_transform_3d", 0.0)
	at_place(from_scene(pose.origin), on_track(0), 0.2)

	var rows := result.split_infos.map(
		func(row: TimeTrialSplit) -> Array: return [row.lap, row.gate]
	)
	equal([rows[0], rows[4], rows[5], rows[12]], [[0, 0], [0, 0], [1, 1], [2, 0]])
	check(not race(trial, arc(-5, 1085), 50.0).is_best_lap)


func test_a_time_scale_of_zero_is_a_pause_whenever_it_is_set() -> void:
	var trial := make_straight(3, {"auto_step": true})
	race(trial, [Vector2(49.5, 0)])
	await ticks(2)
	# This tick is still of full length, so its move passes the gate.
	trial.racer.position = to_scene(Vector2(50.5, 0))
	Engine.time_scale = 0.0
	await ticks(1)
	var time: float = trial.get_time()
	await ticks(5)
	equal([trial.get_time(), trial.get_due_gate()], [time, 2])
	Engine.time_scale = 1.0
	await ticks(2)
	drive(trial, [Vector2(102, 0)])
	check(trial.get_last_result().is_record)


func test_slow_motion_is_practice_and_a_change_of_tick_rate_is_not() -> void:
	var trial := make_straight(2, {"auto_step": true})
	race(trial, [Vector2(10, 0)])
	for rate: int in [240, 60]:
		Engine.physics_ticks_per_second = rate
		await ticks(6)
	check(not trial.get_progress().is_practice)
	Engine.time_scale = 0.5
	await ticks(2)
	check(trial.get_progress().is_practice)


func test_a_start_line_far_past_the_first_gate_is_a_layout_fault() -> void:
	var line := make("Marker")
	line.position = to_scene(on_track(30))
	add_child(line)
	var trial := make_circuit(30, {"countdown": 1.0, "start_line": line})
	equal(trial.get_layout_faults()[0].rule, TimeTrialFault.RULE_GRID)


func make_start_line(place: Vector2, way: Vector2) -> Node:
	var line := make("Marker")
	line.position = to_scene(place)
	aim(line, way)
	add_child(line)
	return line


func test_only_a_held_racer_is_put_on_the_start_line_for_its_first_countdown() -> void:
	for is_held: bool in [false, true]:
		var line := make_start_line(on_track(-6), Vector2.DOWN)
		var properties := {"countdown": 0.5, "hold_racer": is_held, "start_line": line}
		var trial := make_circuit(200, properties)
		var follower := make_rival(trial, on_track(-12))
		var armings := listen(trial.armed)
		var troubles := [listen(trial.cancelled), listen(trial.wrong_way_changed)]
		wait(trial, 0.6)
		wait(follower, 0.6)
		at_place(place_of(trial.racer), on_track(-6 if is_held else 200))
		at_place(place_of(follower.racer), on_track(-12))
		if not is_held:
			continue
		at_place(front_of(trial.racer.global_transform), Vector2.DOWN)
		drive(trial, arc(-5, 370), 50.0)
		check(trial.get_last_result().is_record)
		equal([armings.size(), troubles], [1, [[], []]])
		trial.start_line = null
		trial.restart()
		at_place(place_of(trial.racer), on_track(200))


func test_held_racers_begin_a_reversed_race_where_a_restart_puts_them() -> void:
	var properties := {"countdown": 0.5, "hold_racer": true, "reverse": true}
	var circuit := make_circuit(-6, properties)
	var trials := [circuit, make_rival(circuit, on_track(-12)), make_straight(3, properties)]
	var grids := [on_track(6), on_track(12), Vector2(115, 0)]
	for index in 3:
		var trial: Node = trials[index]
		wait(trial, 0.6)
		equal(trial.get_state(), &"racing")
		at_place(place_of(trial.racer), grids[index])
		var first: Variant = trial.racer.global_transform
		trial.restart()
		check(trial.racer.global_transform.is_equal_approx(first), "trial %d" % index)


func test_a_game_that_places_its_racer_is_asked_to_only_if_it_is_off_the_grid() -> void:
	var properties := {"countdown": 0.5, "hold_racer": true}
	var trial := make_circuit(-6, properties)
	var asked := listen(trial.restart_requested)
	wait(trial, 0.1)
	equal(asked, [])

	properties.start_line = make_start_line(on_track(-6), Vector2.DOWN)
	trial = make_circuit(200, properties)
	asked = listen(trial.restart_requested)
	trial.step(TICK)
	trial.racer.global_transform = asked[0]
	wait(trial, 0.6)
	at_place(place_of(trial.racer), on_track(-6))
	equal([asked.size(), trial.get_state()], [1, &"racing"])


func test_a_restart_on_the_first_arming_places_a_racer_that_is_not_held() -> void:
	var trial := make_circuit(-6, {"countdown": 0.5, "reverse": true})
	trial.armed.connect(trial.restart, CONNECT_ONE_SHOT)
	wait(trial, 0.6)
	at_place(place_of(trial.racer), on_track(6))
	equal(trial.get_state(), &"racing")
