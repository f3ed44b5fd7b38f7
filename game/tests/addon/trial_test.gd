extends "track.gd"
## Timing, signals and settings.


class Kart:
	extends Node3D
	var mount := "kart"
	var height := 0.0

	func get_mount() -> String:
		return mount

	func get_height_above_ground() -> float:
		return height

	func get_ghost_channels() -> PackedFloat32Array:
		return [position.x / 10.0]

	func get_run_attachment(steps: int) -> Dictionary:
		return {"kind": "keys", "version": steps, "bytes": PackedByteArray([7])}


func test_a_run_gives_its_signals_and_its_result() -> void:
	lay_out([0, 10, 20], {"gold_time": 1.9, "silver_time": 2.0})
	var heard := [trial.started, trial.gate_passed, trial.finished].map(listen)
	var result := run_once()
	equal([heard[0].size(), heard[1], heard[2]], [1, [[0, 0.0], [1, 1.0], [2, 2.0]], [result]])
	equal([result.is_record, result.previous_best, trial.get_best_time()], [true, INF, 2.0])
	equal(
		result.to_json(),
		'{"outcome":"finished","time":2.0,"medal":"silver","splits":[0.0,1.0,2.0]}'
	)


func test_it_arms_and_steps_by_itself_after_the_racer_has_moved() -> void:
	for records_ghost: bool in [true, false]:
		racer = null
		lay_out([0, 5], {"auto_step": true, "record_ghost": records_ghost})
		for tick in 32:
			await ticks(1)
			racer.position.x += 0.25
		near(trial.get_last_result().time, 0.333, 0.0)
		equal([trial.get_state(), trial.get_last_result().ghost != null], [&"armed", records_ghost])


func test_a_racer_that_is_made_later_is_found_by_its_group() -> void:
	lay_out([0, 20], {"racer": null, "racer_group": &"cars", "auto_step": true})
	await ticks(3)
	equal(trial.get_state(), &"idle")
	racer.add_to_group(&"cars")
	await ticks(2)
	equal([trial.racer, trial.get_state()], [racer, &"armed"])


func test_the_same_holds_in_2d_in_pixels() -> void:
	racer = Node2D.new()
	lay_out([0, 500, 1000])
	var missed := listen(trial.gate_missed)
	var result := run_once(500.0, 1010.0)
	equal(
		[result.splits, trial.max_step, trial.get_gates()[1].size.x],
		[PackedFloat64Array([0.0, 1.0, 2.0]), 600.0, 128.0]
	)
	near(result.ghost.get_transform_2d(1.5).origin.x, 750.0, 1.0)
	check(trial.get_gates()[1].transform.is_equal_approx(Transform2D(0.0, Vector2(500, 0))))
	run_once(500.0, 100.0)
	racer.position.y = 65.0
	go(600.0, 500.0)
	equal(missed, [1])


func test_scaled_and_turned_parents_change_neither_the_time_nor_the_fingerprint() -> void:
	lay_out([0, 20])
	var plain: String = trial.get_fingerprint()
	var parent := Node3D.new()
	parent.transform = Transform3D(
		Basis.from_euler(Vector3(0.4, 1, 2)).scaled(Vector3(2, 3, 0.5)), Vector3(90, 5, -7)
	)
	add_child(parent)
	racer = null
	lay_out([0, 20], {}, parent)
	equal([run_once().time, trial.get_fingerprint()], [2.0, plain])


func test_shifting_the_origin_loses_no_gate_whether_or_not_the_trial_moves() -> void:
	for moves_trial: bool in [true, false]:
		racer = null
		lay_out([0, 20])
		run_once(10.0, 19.9)
		for node: Node3D in [racer] + ([trial] if moves_trial else trial.get_children()):
			node.position.x += 4096.0
		trial.shift_origin(Vector3(4096, 0, 0))
		racer.position.x += 0.2
		trial.step(0.2)
		near(trial.get_last_result().time, 2.1, 0.002)


func test_both_kinds_of_pause_hold_the_clock_and_credit_no_move() -> void:
	for holder: Object in [get_tree(), null]:
		racer = null
		lay_out([0, 10, 20], {"auto_step": true})
		holder = holder if holder else trial
		run_once(10.0, 9.0)
		holder.paused = true
		racer.position.x = 11.0
		await ticks(3)
		equal(trial.get_time(), 0.9)
		holder.paused = false
		await ticks(2)
		check(trial.get_time() > 0.9 and trial.get_due_gate() == 1)


func test_a_trial_that_ignores_the_pause_waits_for_a_racer_that_does_not() -> void:
	lay_out([0, 20], {"auto_step": true, "process_mode": PROCESS_MODE_ALWAYS})
	run_once(10.0, 9.0)
	get_tree().paused = true
	await ticks(3)
	equal(trial.get_time(), 0.9)


func test_slow_motion_and_respawning_make_practice() -> void:
	lay_out([0, 10, 20], {"gold_time": 9.0})
	Engine.time_scale = 0.5
	equal([run_once().is_practice, trial.get_best_time()], [true, INF])
	Engine.time_scale = 1.0
	run_once(10.0, 15.0)
	check(trial.respawn() and racer.position == Vector3(10, 0, 0))
	go(21.0)
	equal(
		[trial.get_last_result().time, trial.get_last_result().medal, trial.get_best_time()],
		[2.5, &"", INF]
	)


func test_a_restart_puts_the_racer_back_at_rest_unless_the_game_listens() -> void:
	racer = CharacterBody3D.new()
	lay_out([0, 20], {"countdown": 2.0})
	var heard := [trial.cancelled, trial.counted_down].map(listen)
	run_once(1.0, 2.0)
	racer.velocity = Vector3.ONE
	trial.restart()
	equal(
		[racer.position.x, racer.velocity, heard], [-1.0, Vector3.ZERO, [[&"restarted"], [2, 1, 2]]]
	)
	var asked := listen(trial.restart_requested)
	racer.position.x = 1.0
	trial.restart()
	equal([racer.position.x, asked[0].origin.x], [1.0, -1.0])


func test_the_racers_methods_and_the_games_condition_decide_what_counts() -> void:
	racer = Kart.new()
	var state := {"is_ready": false}
	lay_out(
		[0, 20],
		{"mount": "kart", "max_height": 2.0, "condition": func() -> bool: return state.is_ready}
	)
	var reasons := listen(trial.cancelled)
	equal(run_once(), null)
	state.is_ready = true
	racer.height = 3.0
	equal(run_once(), null)
	racer.height = 0.0
	var ghost := run_once().ghost
	near(ghost.get_channels(1.5)[0], 1.5, 0.021)
	equal(ghost.get_attachment().kind, "keys")
	equal(ghost.get_attachment().bytes, PackedByteArray([7]))
	run_once(10.0, 5.0)
	racer.mount = ""
	go(6.0)
	trial.arm()
	trial.cancel(&"out_of_fuel")
	equal(reasons, [&"dismounted", &"out_of_fuel"])


func test_laps_reverse_penalties_extensions_and_alternatives_reach_the_core() -> void:
	lay_out([0, 10, 20], {"miss_penalty": 5.0, "time_limit": 9.0})
	var heard := [trial.penalised, trial.time_extended].map(listen)
	trial.get_child(0).extension = 2.0
	trial.get_child(1).position.z = 6.0
	equal([run_once().time, heard], [7.0, [[[1, 5.0]], [[0, 2.0]]]])
	var other_way := TimeTrialGate3D.new()
	other_way.position.z = -6.0
	trial.get_child(1).add_child(other_way)
	equal(run_once().time, 2.0)
	trial.reverse = true
	equal(trial.get_gates()[0].transform.origin.x, 20.0)
	trial.laps = 3
	equal([trial.get_rules().circuit, trial.get_gates()[0].transform.origin.x], [true, 0.0])


func test_going_back_through_a_gate_is_the_wrong_way() -> void:
	lay_out([0, 50])
	var heard := listen(trial.wrong_way_changed)
	run_once(10.0, 5.0)
	go(-4.0)
	go(9.0)
	equal(heard, [true, false])


func test_a_course_file_and_its_nodes_have_one_fingerprint_and_properties_override_it() -> void:
	lay_out([0, 10.1, 20], {"gold_time": 3.0})
	trial.get_child(1).face_along_course = false
	trial.get_child(1).shape = TimeTrialGate3D.SHAPE_RECTANGLE
	trial.get_child(1).rotation = Vector3(0.2, -1.3, 0.3)
	var fingerprint: String = trial.get_fingerprint()
	var path := write_file("user://same.toml", trial.get_course_text())
	trial.course_file = path
	check("both a course_file and gate nodes" in trial.get_course_error())
	racer = null
	lay_out([], {"course_file": path, "silver_time": 4.0})
	equal(
		[trial.get_fingerprint(), trial.get_medal_time(&"gold"), trial.get_medal_for(3.5)],
		[fingerprint, 3.0, &"silver"]
	)


func test_trials_share_a_course_and_standings_rank_them() -> void:
	lay_out([0, 10, 20])
	var first := trial
	var standings := TimeTrialStandings.new()
	first.add_child(standings)
	run_once(10.0, 8.0)
	racer = null
	lay_out([], {"course_source": first, "position": Vector3(99, 9, 9)})
	run_once(10.0, 7.0)
	equal([standings.get_order(), standings.get_place(trial)], [[first, trial], 2])
	await ticks(2)
	var changes := listen(standings.order_changed)
	go(21.0)
	await ticks(2)
	equal([standings.get_place(trial), changes.size(), first.get_state()], [1, 1, &"racing"])
