extends "racing.gd"
## Misses, segments, categories, the author medal, and clearing records.


## Along the straight, and wide of each gate whose index is in [param missed].
func road_missing(missed: Array, count: int) -> Array:
	var places := [Vector2(2, 0)]
	for index in range(1, count):
		var side := 14.0 if index in missed else 0.0
		places.append_array([Vector2(50 * index - 3, side), Vector2(50 * index + 3, side)])
	return places


func test_each_of_several_missed_gates_is_reported_and_paid_for() -> void:
	for missed: Array in [[1, 2], [1, 2, 3], [1, 3]]:
		var trial := make_straight(6, {"miss_penalty": 3.0})
		var reported := listen(trial.gate_missed)
		var result := race(trial, road_missing(missed, 6))
		equal([reported, result.penalty], [missed, 3.0 * missed.size()])
		var skipped := result.split_infos.filter(
			func(row: TimeTrialSplit) -> bool: return row.is_skipped
		)
		equal(skipped.map(func(row: TimeTrialSplit) -> int: return row.gate), missed)


func test_a_gate_that_is_passed_on_a_second_try_costs_nothing() -> void:
	var trial := make_straight(3, {"miss_penalty": 3.0})
	race(trial, [Vector2(2, 0), Vector2(45, 7), Vector2(60, 7)])
	equal([trial.get_progress().gates_gone_by, trial.get_progress().penalty], [1, 0.0])
	drive(trial, [Vector2(60, 25), Vector2(35, 25), Vector2(35, 0), Vector2(102, 0)])
	equal(trial.get_last_result().penalty, 0.0)


func test_a_skipped_gate_sets_no_best_segment() -> void:
	var trial := make_straight(5, {"miss_penalty": 3.0})
	race(trial, road_missing([], 5))
	var result := race(trial, road_missing([2], 5))
	equal(trial.get_sum_of_best(), 8.0)
	check(not result.split_infos.any(func(row: TimeTrialSplit) -> bool: return row.is_best_segment))


func test_gates_in_any_order_give_a_sum_of_best_that_could_be_driven() -> void:
	var gates := [Vector2.ZERO, Vector2(15, 0), Vector2(150, 0), Vector2(0, 25)]
	var trial := make_trial(gates, Vector2(-2, 0), {"any_order": true})
	for index in 4:
		aim(trial.get_child(index), Vector2.LEFT if index == 3 else Vector2.RIGHT)
	var home := [Vector2(4, 25), Vector2(-2, 25)]
	var near_first := race(trial, [Vector2(152, 0), Vector2(152, 25)] + home)
	var outward := [Vector2(2, 0), Vector2(10, -14), Vector2(152, -14), Vector2(152, 0)]
	var far_first := race(trial, outward + [Vector2(10, 0)] + home)
	equal([near_first.split_infos[1].gate, far_first.split_infos[1].gate], [1, 2])
	check(trial.get_sum_of_best() >= 300.0 / 25.0, str(trial.get_sum_of_best()))


func test_an_abandoned_run_sets_best_segments_only_if_the_course_keeps_them() -> void:
	for keeps: bool in [false, true]:
		var trial := make_straight(3, {"keep_abandoned_segments": keeps})
		race(trial, [Vector2(102, 0)])
		race(trial, [Vector2(60, 0)], 50.0)
		trial.cancel()
		equal(trial.get_sum_of_best(), 3.0 if keeps else 4.0)
		equal(trial.get_rules_info().keep_abandoned_segments, keeps)


func test_a_change_of_category_in_mid_run_sets_no_record_in_either() -> void:
	var trial := make_straight(2, {"category": "truck"})
	race(trial, [Vector2(48, 0)], 50.0)
	trial.category = "bicycle"
	check(trial.get_progress().is_practice)
	drive(trial, [Vector2(52, 0)])
	equal([trial.get_last_result().is_practice, trial.get_best_time()], [true, INF])
	trial.category = "truck"
	equal(trial.get_best_time(), INF)
	check(race(trial, [Vector2(52, 0)]).is_record, "a change between runs costs nothing")


func test_a_best_time_without_a_ghost_lets_a_slower_run_leave_one() -> void:
	var trial := make_straight(2, {"record_ghost": false})
	race(trial, [Vector2(52, 0)], 50.0)
	trial.record_ghost = true
	race(trial, [Vector2(52, 0)])
	trial.restart()
	equal([trial.get_best_time(), trial.get_ghosts().size()], [1.0, 1])
	equal(trial.get_best_ghost().get_time(), 2.0)


func test_the_author_medal_is_above_gold() -> void:
	var trial := make_straight(2, {"author_time": 1.0, "gold_time": 2.0})
	var author := TimeTrialMedals.MEDAL_AUTHOR
	equal([race(trial, [Vector2(52, 0)]).medal, trial.get_next_medal_id()], [&"gold", author])
	var result := race(trial, [Vector2(52, 0)], 50.0)
	equal([result.medal, result.medal_id, result.is_new_medal], [&"author", author, true])
	equal([trial.records.get_medal("racing"), trial.get_medal_for(1.001)], [&"author", &"gold"])
	var times := [trial.get_medal_time(&"author"), trial.get_medal_times().author_time]
	equal(times + [trial.get_rules().author_time], [1.0, 1.0, 1.0])
	equal(trial.propose_medals(7.123).author_time, 7.123)
	check(author > TimeTrialMedals.MEDAL_GOLD and '"medal":"author"' in result.to_json())
	trial.author_time = 3.0
	check("author" in trial.get_course_error())


func test_records_can_be_cleared_for_a_category_a_course_or_every_course() -> void:
	var trial := make_straight(2, {"gold_time": 9.0})
	var records: TimeTrialRecords = trial.records
	var other := make_straight(2, {"course_id": "other", "records": records})
	race(other, [Vector2(52, 0)])
	for category: String in ["truck", "bicycle"]:
		trial.category = category
		race(trial, [Vector2(52, 0)])
	var old_save := records.to_json()
	trial.restart()
	trial.clear_records()
	equal([trial.get_best_time(), trial.get_ghosts().size()], [INF, 0])
	trial.category = "truck"
	equal([trial.get_best_time(), records.get_medal("racing")], [2.0, &"gold"])

	records.clear_course("racing")
	records.merge_json(old_save)
	equal([trial.get_best_time(), records.get_medal("racing")], [INF, &""])
	equal(other.get_best_time(), 2.0)
	other.restart()
	records.clear_all()
	equal([other.get_best_time(), other.get_ghosts().size()], [INF, 0])
