extends "hud_track.gd"
## The results: laps, gates and penalties, and the author medal.

const SplitTable := preload("res://addons/gatelap/parts/split_table.gd")
const NO_HOT_LAPS := {"hot_laps": false}


func test_three_laps_get_a_row_each_and_the_best_is_marked() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_round(NO_HOT_LAPS.merged({"laps": 3}))
		drive_round(1086.0)
		degrees = -6.0
		racer.position = in_scene(on_circle(degrees))
		trial.arm()
		drive_round(360.0)
		drive_round(720.0, 120.0)
		drive_round(1083.0, 60.0)
		await ticks(2)
		equal(column("Gate"), "Lap|1|2|3")
		equal(column("Time"), "Time|4.000|best 3.000|6.000")
		equal(column("Gap"), "Gap|0.000|-1.000|+2.000")
		equal(column("Segment"), "Total|4.000|7.000|13.000")
		equal(results_text("BestLap"), "New best lap: 3.000")


func test_one_lap_names_its_gates_as_the_hud_counts_them() -> void:
	lay_out_round(NO_HOT_LAPS.merged({"laps": 2}))
	drive_round(723.0)
	trial.laps = 1
	degrees = -6.0
	racer.position = in_scene(on_circle(degrees))
	trial.arm()
	drive_round(93.0)
	await next_reading()
	equal(hud_text("Gate"), "Gate 2 / 8")
	drive_round(363.0)
	await ticks(2)
	equal(column("Gate"), "Gate|1|2|3|4|5|6|7|8")
	check(column("Time").begins_with("Time|0.500|1.000|"), column("Time"))
	check(column("Segment").begins_with("Segment|"), column("Segment"))
	equal(results_text("BestLap"), "")


func test_a_grid_behind_the_line_gives_the_line_a_row_of_its_own() -> void:
	lay_out_round({"countdown": 1.0, "auto_arm": false})
	stand(1.0)
	drive_round(363.0)
	await ticks(2)
	equal(column("Gate"), "Gate|Start line|1|2|3|4|5|6|7|8")


func test_fifty_laps_fit_on_the_screen_with_the_first_the_best_and_the_last() -> void:
	lay_out_round(NO_HOT_LAPS.merged({"laps": 50, "bronze_time": 999.0, "show_markers": false}))
	hud.results_hint = "Again"
	for lap in 50:
		drive_round(360.0 * (lap + 1), 360.0 if lap == 29 else 240.0)
	drive_round(degrees + 3.0)
	await ticks(2)
	equal(column("Gate"), "Lap|1|…|27|28|29|30|31|32|…|50")
	equal(column("Time").get_slice("|", 6), "best 1.000")
	# These are the only other lines that the results can have.
	for other: String in ["Place", "Gap", "NextMedal", "Penalties", "GapChart"]:
		results_node(other).show()
	await ticks(2)
	var panel := results_node("Panel")
	check(panel.size.y <= 720.0 - 32.0 and panel.size.x <= 440.0, str(panel.size))


func test_any_number_of_laps_keeps_the_first_the_best_and_the_last_in_order() -> void:
	for count in range(2, 24):
		for best in count:
			for rows: int in [5, 10]:
				var laps := SplitTable.choose_laps(count, best, rows)
				var what := "%d laps in %d rows: %s" % [count, rows, laps]
				check(laps.size() == mini(count, rows), what)
				check(laps[0] == 0 and best in laps and laps[-1] == count - 1, what)
				for row in range(1, laps.size()):
					if laps[row] == SplitTable.LEFT_OUT:
						check(laps[row + 1] - laps[row - 1] > 2, what)
					elif laps[row - 1] != SplitTable.LEFT_OUT:
						check(laps[row] == laps[row - 1] + 1, what)


func test_skipped_gates_penalties_and_respawns_are_shown() -> void:
	var rules := {"respawn_mode": TimeTrial3D.RESPAWN_STANDING, "respawn_penalty": 1.0}
	lay_out_straight(4, rules.merged({"miss_penalty": 2.0}))
	drive([Vector2(5, 0), Vector2(35, 8), Vector2(45, 8), Vector2(75, 0), Vector2(90, 0)])
	trial.respawn()
	drive([Vector2(121, 0)])
	await ticks(2)
	equal(column("Gate"), "Gate|2|3|4")
	equal([column("Time").get_slice("|", 1), column("Time").count("missed")], ["missed", 1])
	equal(results_text("Penalties"), "Penalties: 3 s  ·  Gates missed: 1  ·  Respawns: 1")

	lay_out_round(NO_HOT_LAPS.merged({"laps": 2, "miss_penalty": 2.0}))
	drive_round(390.0)
	drive_round(420.0, USUAL_RATE, RADIUS + 8.0)
	drive_round(723.0)
	await ticks(2)
	equal(column("Time"), "Time|best 4.000|(1 missed) 6.000")


func test_the_author_medal_has_its_own_name_colour_and_sound() -> void:
	var plain_theme := func(its_trial: Node) -> void:
		hud.theme = Theme.new()
		hud.theme.set_color(&"gold", &"TimeTrialHud", Color.BLUE)
		add_silent_sounds(its_trial)
	lay_out_straight(2, {"author_time": 0.6, "gold_time": 1.5}, plain_theme)
	drive([Vector2(41, 0)])
	await ticks(2)
	equal(results_text("NextMedal"), "Author needs 0.600")
	equal(take_sounds(), "rush rush gold")
	await ticks(20)
	racer.position.x = -1.0
	trial.arm()
	await next_reading()
	equal(hud_text("Goal"), "Author 0.600")
	drive([Vector2(41, 0)], 80.0)
	await ticks(2)
	equal([results_text("Verdict"), results_text("NextMedal")], ["Author  ·  New record!", ""])
	equal(results_node("Verdict").self_modulate, Color(0.82, 0.66, 1.0))
	equal(take_sounds(), "rush rush author")
	for cue: StringName in [&"author", &"best_lap"]:
		check(TimeTrialSynth.make(cue).data != TimeTrialSynth.make(&"gold").data, cue)


func test_the_line_is_heard_once_and_the_last_lap_only_as_the_finish() -> void:
	lay_out_round({"laps": 2, "gold_time": 20.0}, add_silent_sounds)
	drive_round(360.0)
	drive_round(715.0, 120.0)
	take_sounds()
	drive_round(760.0, 120.0)
	equal(take_sounds(), "rush gold")
	drive_round(770.0, 120.0)
	equal(take_sounds(), "rush")


func test_gates_missed_at_once_are_heard_once() -> void:
	lay_out_straight(5, {"miss_penalty": 1.0}, add_silent_sounds)
	drive([Vector2(5, 0), Vector2(30, 40), Vector2(90, 40), Vector2(110, 0), Vector2(125, 0)])
	equal(trial.get_progress().penalty, 2.0)
	equal(take_sounds(), "rush miss rush")


func test_the_segment_after_skipped_gates_runs_from_the_last_gate_passed() -> void:
	var wide: Array[Vector2] = [Vector2(50, 0), Vector2(50, 30), Vector2(140, 30), Vector2(140, 0)]
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_straight(6, {"miss_penalty": 2.0})
		drive(wide + [Vector2(201, 0)], 60.0)
		await ticks(2)
		equal(column("Time"), "Time|0.667|missed|missed|7.667|8.333")
		equal(column("Segment"), "Segment|0.667|-|-|7.000|0.666")
