extends "track.gd"
## Records, splits and ghost files, as a script sees them.


func test_a_record_and_its_ghost_survive_in_a_save() -> void:
	lay_out([0, 20], {"records": TimeTrialRecords.open("user://kept.json"), "category": "kart"})
	var saved := listen(trial.records.saved)
	run_once()
	trial.records.flush()
	trial.records = TimeTrialRecords.open("user://kept.json")
	equal(
		[saved.size(), trial.get_best_time(), trial.get_best_ghost().get_category()],
		[1, 2.0, "kart"]
	)
	trial.category = "bike"
	equal(trial.get_best_time(), INF)


func test_a_game_can_keep_the_records_in_its_own_save() -> void:
	lay_out([0, 20], {"gold_time": 3.0})
	var changes := listen(TimeTrialRecords.get_default().changed)
	run_once()
	TimeTrialRecords.get_default().grant_reward("test", "hat")
	await ticks(2)
	trial.records = TimeTrialRecords.new()
	equal(
		[trial.records.merge_json(TimeTrialRecords.get_default().to_json()), changes.size()],
		[PackedStringArray(), 1]
	)
	equal(trial.get_best_time(), 2.0)
	trial.get_child(1).position.x = 19.0
	equal(
		[
			trial.get_best_time(),
			trial.records.get_medal("test"),
			trial.records.has_reward("test", "hat")
		],
		[INF, &"gold", true]
	)
	check("damaged" in trial.records.merge_json("{")[0])


func test_a_damaged_save_is_shown_and_play_goes_on() -> void:
	expect_warning("the save is damaged")
	lay_out([0, 20], {"records": TimeTrialRecords.open(write_file("user://cut.json", '{"for'))})
	await ticks(2)
	check("cut.json.damaged-1" in text_under(trial) and run_once().is_record)
	trial.records.flush()


func test_a_second_run_is_compared_at_gates_and_between_them() -> void:
	lay_out([0, 10, 20], {"gold_time": 1.5, "silver_time": 5.0})
	check(is_nan(run_once().split_table[1].gap) and is_nan(trial.get_live_gap()))
	run_once(20.0, 10.0)
	go(15.0, 5.0)
	near(trial.get_live_gap(), 0.0, 0.02)
	equal(
		[trial.get_split_table()[1].gap, trial.get_split_table()[1].is_best_segment], [-0.5, true]
	)
	go(21.0, 5.0)
	var result: TimeTrialResult = trial.get_last_result()
	near(result.gap_chart[-1].y, 0.5, 0.02)
	near(trial.get_sum_of_best(), 1.5, 0.02)
	equal(
		[result.is_record, trial.get_recent_attempts().size(), trial.get_recent_attempts()[1].time],
		[false, 2, 2.0]
	)


func test_a_friends_ghost_is_raced_only_on_its_own_course() -> void:
	lay_out([0, 20], {"auto_arm": false, "racer_name": "[b]../Ana\n"})
	equal(run_once().ghost.save_file("user://friend.ghost"), OK)
	var ghost := TimeTrialGhost.load_file("user://friend.ghost")
	trial.records = TimeTrialRecords.new()
	equal(
		[ghost.get_racer_name(), trial.add_ghost(ghost), trial.add_ghost(ghost)],
		["[b]../Ana", "", ""]
	)
	equal([run_once(5.0).split_table[1].gap, trial.get_ghosts()], [2.0, [ghost]])
	trial.get_child(1).radius = 6.0
	check("from a course with fingerprint" in trial.add_ghost(ghost))


func test_what_is_no_ghost_is_refused_with_a_reason_and_never_loaded_as_a_resource() -> void:
	check(TimeTrialGhost.load_file("res://main.tscn") == null)
	equal(TimeTrialGhost.get_load_error(), "res://main.tscn: this is not a Gatelap ghost file")
	check(TimeTrialGhost.load_file("user://none.ghost") == null)
	equal(TimeTrialGhost.get_load_error(), "user://none.ghost: cannot be read (file not found)")
