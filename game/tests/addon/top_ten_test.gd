extends "levels.gd"
## Records by course id, and the top ten with its names.

const TOP_TEN := preload("res://addons/gatelap/menus/top_ten.tscn")


func make_sprint(properties := {}) -> Node:
	return make_straight(2, properties.merged({"gold_time": 2.0, "silver_time": 5.0}))


func sprint(trial: Node, seconds: float) -> TimeTrialResult:
	return race(trial, [Vector2(60, 0)], 50.0 / seconds)


func listed(board: TimeTrialBoard) -> Array:
	var describe := func(entry: TimeTrialEntry) -> Array: return [entry.time, entry.name]
	return Array(board.get_top_ten()).map(describe)


func show_finish(trial: Node) -> TimeTrialTopTen:
	var top_ten: TimeTrialTopTen = TOP_TEN.instantiate()
	add_child(top_ten)
	top_ten.show_finish(trial)
	await frames(3)
	return top_ten


func test_a_menu_reads_the_layout_that_was_played_last() -> void:
	var trial := make_sprint({"category": "kart"})
	var records: TimeTrialRecords = trial.records
	sprint(trial, 1.0)
	trial.get_child(1).radius = 6.0
	sprint(trial, 4.0)
	trial.free()
	equal(records.get_best_time("racing", "kart"), 4.0)
	equal(records.get_best_ghost("racing", "kart").get_time(), 4.0)
	equal(records.get_board("racing", "kart").get_splits(), PackedFloat64Array([0.0, 4.0]))
	equal(records.get_board("racing", "kart").get_medal_id(), TimeTrialMedals.MEDAL_SILVER)
	equal(records.get_medal_id("racing"), TimeTrialMedals.MEDAL_GOLD)
	equal([records.get_best_time("racing"), records.get_best_ghost("none")], [INF, null])
	equal(records.get_categories("racing"), PackedStringArray(["kart"]))
	equal(records.get_course_ids(), PackedStringArray(["racing"]))
	records.clear_record("racing", "kart")
	equal(
		[records.get_best_time("racing", "kart"), records.get_top_ten("racing", "kart")], [INF, []]
	)


func test_a_released_save_has_its_best_run_in_the_list() -> void:
	var records := TimeTrialRecords.new()
	var path := ProjectSettings.globalize_path("res://").path_join("../releases/0.1.0/records.json")
	equal(records.merge_json(FileAccess.get_file_as_string(path)), PackedStringArray())
	equal(listed(records.get_board("regatta")), [[176.303, ""]])


func test_names_and_cleared_entries_are_saved() -> void:
	var path := folder.path_join("records.json")
	var trial := make_sprint({"records": TimeTrialRecords.open(path), "record_ghost": false})
	sprint(trial, 1.0)
	var fastest: TimeTrialEntry = trial.get_last_entry()
	trial.racer_name = "Two"
	sprint(trial, 2.0)
	sprint(trial, 4.0)
	var board: TimeTrialBoard = trial.get_board()
	check(board.name_entry(trial.get_last_entry(), " [b]Four\n"))
	check(board.clear_entry(fastest) and not board.clear_entry(fastest))
	check(not board.name_entry(null, "Nobody"))
	trial.records.flush()
	equal(listed(TimeTrialRecords.open(path).get_board("racing")), [[2.0, "Two"], [4.0, "[b]Four"]])
	equal([trial.get_best_time(), trial.get_last_entry().place], [2.0, 2])


func test_practice_is_not_listed_and_a_scripted_run_is_marked() -> void:
	var trial := make_sprint()
	trial.started.connect(trial.mark_practice, CONNECT_ONE_SHOT)
	sprint(trial, 1.0)
	equal(trial.get_last_entry(), null)
	var top_ten := await show_finish(trial)
	equal(text_under(top_ten), "Top ten|No times yet")
	trial.started.connect(trial.add_time.bind(1.0), CONNECT_ONE_SHOT)
	sprint(trial, 1.0)
	await frames(4)
	check(text_under(top_ten).begins_with("Top ten|1|-|*|2.000|* Includes"), text_under(top_ten))


func test_a_name_is_typed_after_the_finish_and_remembered() -> void:
	var trial := make_sprint()
	sprint(trial, 2.0)
	var top_ten := await show_finish(trial)
	var names := listen(top_ten.name_entered)
	press_key(KEY_W, "w")
	equal([top_ten.is_naming(), get_viewport().gui_get_focus_owner()], [false, null])
	press_key(KEY_ENTER)
	check(top_ten.is_naming() and get_tree().paused)
	press_key(KEY_A, "Á")
	press_key(KEY_L, "l")
	press_key(KEY_ENTER)
	equal([top_ten.is_naming(), get_tree().paused, names], [false, false, ["Ál"]])
	equal(text_under(top_ten), "Top ten|> 1|Ál||2.000")

	sprint(trial, 1.0)
	top_ten.show_finish(trial)
	await frames(3)
	click(top_ten.find_child("NameButton"))
	check(top_ten.is_naming())
	press_key(KEY_X, "x")
	press_key(KEY_ESCAPE)
	equal([listed(trial.get_board()), get_tree().paused], [[[1.0, "Ál"], [2.0, "Ál"]], false])


func test_a_name_is_written_with_a_gamepad_and_kept_if_the_list_goes_away() -> void:
	var trial := make_sprint()
	sprint(trial, 2.0)
	var top_ten := await show_finish(trial)
	var up_button := JOY_BUTTON_DPAD_UP
	var right := JOY_BUTTON_DPAD_RIGHT
	for button: JoyButton in [
		JOY_BUTTON_Y, up_button, up_button, right, right, JOY_BUTTON_DPAD_LEFT
	]:
		press_pad(button)
	press_pad(JOY_BUTTON_A)
	equal(listed(trial.get_board()), [[2.0, "BA"]])
	press_pad(JOY_BUTTON_Y)
	press_pad(up_button)
	top_ten.free()
	equal([listed(trial.get_board()), get_tree().paused], [[[2.0, "BB"]], false])


func test_a_short_list_ends_at_the_new_run() -> void:
	var trial := make_sprint()
	for seconds: float in [1.0, 2.0, 5.0, 4.0]:
		sprint(trial, seconds)
	var top_ten := await show_finish(trial)
	top_ten.most_rows = 2
	await frames(3)
	equal(text_under(top_ten), "Top ten|2|-||2.000|> 3|-||4.000")


func test_a_list_with_a_course_id_needs_no_script() -> void:
	var top_ten: TimeTrialTopTen = TOP_TEN.instantiate()
	top_ten.course_id = "racing"
	top_ten.find_child("Mark").free()
	add_child(top_ten)
	sprint(make_sprint({"records": null}), 2.0)
	await frames(4)
	equal(text_under(top_ten), "Top ten|1|-|2.000")


func test_a_ghost_of_another_category_is_raced_with_a_warning_unless_it_is_meant() -> void:
	var ghost := sprint(make_sprint({"category": "kart"}), 2.0).ghost
	equal(make_sprint({"category": "boat"}).add_ghost_of_any_category(ghost), "")
	expect_warning('a ghost of the category "kart" has been added to a race of the category "bike"')
	var trial := make_sprint({"category": "bike"})
	equal([trial.add_ghost(ghost), trial.get_ghosts()], ["", [ghost]])
