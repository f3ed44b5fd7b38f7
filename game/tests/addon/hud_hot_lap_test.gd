extends "hud_track.gd"
## The HUD and the results during a hot lap.

const RESULTS := preload("res://addons/gatelap/parts/results.tscn")
const NO_HOT_LAPS := {"hot_laps": false}


func start_hot_lap(properties := {}, prepare := add_silent_sounds) -> void:
	lay_out_round(properties, prepare)
	drive_round(360.0 * properties.get("laps", 1) - 3.0)
	await ticks(1)
	await play_round(0.5)


func test_a_hot_lap_keeps_the_result_folded_beside_the_running_clock() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		await start_hot_lap({"laps": 3, "gold_time": 20.0})
		check(hud.is_showing_results())
		equal([results_text("Time"), column("Gate")], ["12.000", "Lap|1|2|3"])
		equal([results_text("Recent"), results_text("SumOfBest")], ["", ""])
		near(hud_text("Clock").to_float(), 0.45, 0.05)
		equal([hud_text("Gap"), hud_text("Gate")], ["Best 12.000", ""])
		check(results_node("Panel").size.y < 0.4 * 720.0, str(results_node("Panel").size))


func test_the_folded_result_goes_early_and_gives_the_figures_back() -> void:
	lay_out_round()
	hud.hot_lap_results_seconds = 1.0
	drive_round(357.0)
	await play_round(0.7)
	equal([hud.is_showing_results(), column("Gate"), hud_text("Notice")], [true, "", ""])
	await play_round(0.6)
	check(not hud.is_showing_results())
	equal([hud_text("Gate"), hud_text("Against")], ["Gate 2 / 8", "vs your best"])
	equal([hud_text("LastLap"), hud_text("BestLap")], ["Last lap 4.000", "Best lap 4.000"])


func test_the_folded_result_says_what_stopping_would_bring() -> void:
	var hints := {
		[true, true]: "Stop for the replay and the top ten",
		[true, false]: "Stop for the replay",
		[false, true]: "Stop for the top ten",
		[false, false]: "",
	}
	for offers: Array in hints:
		var offer := func(_trial: Node) -> void:
			hud.offer_replay = offers[0]
			hud.show_top_ten = offers[1]
		await start_hot_lap({"play_sounds": false}, offer)
		equal(results_text("Hint"), hints[offers])
		await play_round(1.3, 0.0)
		equal([results_text("Hint"), results_node("Watch").visible], ["", offers[0]])


func test_the_clock_does_not_blink_at_the_line() -> void:
	lay_out_round()
	drive_round(351.0)
	await ticks(2)
	for tick in 16:
		await play_round(TICK)
		check(hud_text("Clock") != "", "at tick %d" % tick)


func test_results_in_the_middle_of_the_screen_move_off_the_road() -> void:
	var layout := RESULTS.instantiate()
	layout.get_node(^"Panel").position = Vector2(420, 300)
	var copy := PackedScene.new()
	copy.pack(layout)
	layout.free()
	await start_hot_lap({}, func(_trial: Node) -> void: hud.results_layout = copy)
	near(results_node("Panel").global_position.y, 16.0, 0.01)
	await play_round(1.2, 0.0)
	near(results_node("Panel").global_position.y, 316.0, 0.01)


func test_parking_after_the_finish_unfolds_the_result_and_is_no_failure() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		await start_hot_lap({"time_limit": 5.0})
		await play_round(0.5)
		take_sounds()
		await play_round(1.2, 0.0)
		equal([column("Gate").count("|"), hud_text("TimeLeft")], [8, ""])
		var endings := listen(trial.cancelled)
		await play_round(3.5, 0.0)
		equal([endings, trial.get_state()], [[&"time_limit"], &"armed"])
		equal([results_text("Time"), hud_text("Notice"), take_sounds()], ["4.000", "", ""])


func test_a_hot_lap_that_was_raced_can_still_fail() -> void:
	await start_hot_lap({"time_limit": 5.0})
	drive_round(degrees + 300.0, 60.0)
	equal(hud_text("Notice"), "Out of time")
	check(take_sounds().ends_with("out"))


func test_a_restart_during_a_hot_lap_clears_the_result() -> void:
	await start_hot_lap()
	trial.restart()
	await ticks(2)
	equal([hud.is_showing_results(), hud_text("Gate")], [false, "Gate 0 / 8"])


func test_the_last_lap_is_kept_for_a_hot_lap_and_for_no_other_race() -> void:
	for rules: Dictionary in [{}, NO_HOT_LAPS, {"countdown": 0.1}]:
		for laps_driven: float in [1.1, 2.1]:
			lay_out_round(rules.merged({"laps": 2}))
			hud.results_seconds = 0.0
			stand(0.2)
			drive_round(360.0 * laps_driven)
			await next_reading()
			var is_racing := laps_driven < 2.0 or rules.is_empty()
			equal(hud_text("LastLap").begins_with("Last lap 4."), is_racing)
			trial.restart()
			stand(0.2)
			await next_reading()
			equal([hud_text("Lap"), hud_text("LastLap")], ["Lap 1 / 2", ""])


func test_the_live_gap_shows_on_every_short_lap() -> void:
	lay_out_round()
	drive_round(357.0, 180.0)
	for lap in 2:
		await play_round(0.5, 180.0)
		equal([hud.is_showing_results(), hud_text("Against")], [true, ""])
		await play_round(0.8, 180.0)
		equal([hud.is_showing_results(), hud_text("Against")], [false, "vs your best"])
		await play_round(0.7, 180.0)


func test_results_that_a_short_lap_cut_short_come_back_if_the_player_stops() -> void:
	for is_dismissed: bool in [false, true]:
		await start_hot_lap()
		await play_round(2.0)
		check(not hud.is_showing_results())
		if is_dismissed:
			hud.hide_results()
		await play_round(1.2, 0.0)
		equal(column("Gate").count("|"), 0 if is_dismissed else 8)
