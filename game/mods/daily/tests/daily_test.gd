extends ModTestCase


func launch_on(date: String) -> void:
	mod.leave()
	mod.get_today = func() -> String: return date
	mod.launch()


func slow_test_each_day_has_its_own_course_medals_and_record() -> void:
	launch_on("2027-01-01")
	equal([trial.get_state(), trial.get_ghosts().size()], [&"countdown", 1])
	race()
	var best: float = mod.get_best_time()
	check(is_finite(best) and mod.get_medal() > 0 and game.ladder.count_medals() == 0)

	mod.get_today = func() -> String: return "2027-01-02"
	mod.launch()
	equal(trial.get_rules_info().course_id, "daily-2027-01-01")
	launch_on("2027-01-02")
	equal([trial.get_rules_info().course_id, mod.get_best_time()], ["daily-2027-01-02", INF])
	equal(mod.get_records().get_best_time("daily-2027-01-01"), best)
	equal(Array(DirAccess.get_directories_at(mod.FOLDER)), ["2027-01-02"])


func slow_test_the_picker_moves_on_to_the_next_day() -> void:
	launch_on("2027-01-02")
	mod.leave()
	mod.get_today = func() -> String: return "2027-01-03"
	equal(mod.get_caption(), "2027-01-03")


func slow_test_a_damaged_file_is_made_again() -> void:
	write_file(mod.FOLDER + "/2027-01-04/course.toml", "id = ")
	launch_on("2027-01-04")
	equal(trial.get_state(), &"countdown")


func slow_test_it_is_made_in_the_background_while_a_menu_is_open() -> void:
	game.is_attended = true
	mod.get_today = func() -> String: return "2027-01-05"
	game.menus.open_map()
	equal(trial.get_gate_count(), 0)
	while mod.is_processing():
		OS.delay_msec(20)
		await ticks(1)
	check(trial.get_gate_count() > 10)


func test_what_is_no_date_is_refused() -> void:
	launch_on("../tomorrow")
	check("../tomorrow is no date" in game.overlay.warnings[-1] and not mod.is_in_play())
