extends "hud_track.gd"
## What the HUD says during a race: the gap and its rival, laps, misses, respawns and practice.

const Names := preload("res://addons/gatelap/parts/names.gd")
const PARTS := "res://addons/gatelap/parts"
## Goes by the second and third gates of a straight, 8 m from their centres.
const WIDE_OF_TWO: Array[Vector2] = [Vector2(5, 0), Vector2(35, 8), Vector2(85, 8)]


func gaps_shown() -> int:
	var gap := RegEx.create_from_string("\\d (ahead|behind|level)")
	return gap.search_all(text_under(hud)).size()


func run_again(to: float, speed: float) -> void:
	trial.restart()
	racer.position = in_scene(Vector2(-1, 0))
	trial.arm()
	drive([Vector2(to, 0)], speed)


func race_a_ghost_named(ghost_name: String) -> void:
	lay_out_straight(3, {"racer_name": ghost_name})
	drive([Vector2(81, 0)])
	var ghost: TimeTrialGhost = trial.get_last_result().ghost
	lay_out_straight(3)
	equal(trial.add_ghost(ghost), "")
	run_again(20.0, 20.0)
	await next_reading()


func add_rival(rival_name: String) -> Node:
	var rival := TimeTrial3D.new()
	rival.racer = Node3D.new()
	rival.racer.position.x = -1.0
	rival.racer_name = rival_name
	rival.course_source = trial
	rival.records = TimeTrialRecords.new()
	rival.auto_step = false
	rival.show_hud = false
	add_child(rival.racer)
	add_child(rival)
	rival.arm()
	return rival


## Moves each trial's racer along X at its own speed.
func race_together(speeds: Dictionary[Node, float], seconds: float) -> void:
	for tick in roundi(seconds / TICK):
		for one in speeds:
			one.racer.position.x += speeds[one] * TICK
			one.step(TICK)
	await next_reading()


func test_the_one_gap_is_to_the_medal_and_then_to_the_best_run() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_straight(3, {"gold_time": 2.0, "silver_time": 8.0})
		drive([Vector2(60, 0)], 20.0)
		await next_reading()
		equal([hud_text("Goal"), hud_text("Pace")], ["Silver 8.000", "-3.0 ahead"])
		equal([hud_text("Against"), gaps_shown()], ["", 1])
		drive([Vector2(81, 0)], 20.0)
		run_again(50.0, 60.0)
		await next_reading()
		equal([hud_text("Gap"), hud_text("Against")], ["-1.67 ahead", "vs your best"])
		equal([hud_text("Notice"), gaps_shown()], ["Split 0.667    best segment", 1])


func test_a_layout_with_no_label_for_the_rival_names_it_beside_the_gap() -> void:
	var layout: TimeTrialHudLayout = load(PARTS + "/hud.tscn").instantiate()
	layout.get_node(layout.against).free()
	layout.against = ^""
	var copy := PackedScene.new()
	copy.pack(layout)
	layout.free()
	lay_out_straight(3, {}, func(_trial: Node) -> void: hud.hud_layout = copy)
	drive([Vector2(81, 0)], 20.0)
	run_again(20.0, 60.0)
	await next_reading()
	equal(hud_text("Gap"), "-0.67 ahead  ·  vs your best")


func test_a_ghost_is_named_as_plain_text_that_cannot_stretch_the_panel() -> void:
	await race_a_ghost_named("Gold")
	equal([hud_text("Gap"), hud_text("Against")], ["+0.50 behind", "vs Gold"])
	var usual := hud_node("ClockPanel").size
	await race_a_ghost_named("")
	equal(hud_text("Against"), "vs the ghost")
	await race_a_ghost_named("[b]%s %d[/b]")
	equal(hud_text("Against"), "vs [b]%s %d[/b]")
	await race_a_ghost_named("W".repeat(32))
	check(hud_text("Against").ends_with("W…"), hud_text("Against"))
	equal(hud_node("ClockPanel").size.y, usual.y)
	check(hud_node("ClockPanel").size.x < usual.x + 20.0, str(hud_node("ClockPanel").size))


func test_a_name_is_kept_to_one_short_line_that_reads_forwards() -> void:
	equal(Names.plain(" one\ntwo\t\u2028three "), "one two three")
	equal(Names.plain(char(0x202E) + "abc" + char(0x2067)), "abc")
	equal(Names.plain("e" + "\u0301".repeat(40)), "e" + "\u0301".repeat(3))
	equal(Names.plain("x".repeat(100_000)), "x".repeat(23) + "…")
	equal(Names.plain("\n\n"), "")


func test_with_standings_the_gap_is_to_the_racer_ahead_and_the_place_is_shown() -> void:
	lay_out_straight(5, {"gold_time": 9.0})
	trial.add_child(TimeTrialStandings.new())
	await next_reading()
	equal(hud_text("Place"), "")
	var fast := add_rival("Red")
	var slow := add_rival("")
	await race_together({trial: 20.0, fast: 40.0, slow: 10.0}, 2.0)
	equal([hud_text("Place"), hud_text("Against"), gaps_shown()], ["Place 2 / 3", "vs Red", 1])
	near(hud_text("Gap").to_float(), 1.0, 0.05)
	fast.free()
	await next_reading()
	equal([hud_text("Place"), hud_text("Against")], ["Place 1 / 2", "vs the racer behind"])
	await race_together({trial: 80.0, slow: 10.0}, 2.0)
	equal(results_text("Place"), "Place 1 / 2")


func test_a_finisher_keeps_the_place_and_races_a_hot_lap_against_the_best_run() -> void:
	lay_out_round()
	hud.results_seconds = 0.0
	trial.add_child(TimeTrialStandings.new())
	var rival := add_rival("Red")
	rival.racer.position = racer.position
	rival.arm()
	for tick in 320:
		rival.racer.position = in_scene(on_circle(-6.0 + 1.3 * tick))
		rival.step(TICK)
		drive_round(degrees + 1.5)
	await next_reading()
	equal([hud_text("Place"), hud_text("Against")], ["Place 1 / 2", "vs your best"])


func test_a_circuit_shows_this_lap_the_last_and_the_best_and_cheers_a_best_lap() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_round({"laps": 4}, add_silent_sounds)
		drive_round(360.0)
		drive_round(720.0, 120.0)
		drive_round(1080.0 - 3.0, 60.0)
		take_sounds()
		drive_round(1080.0 + 33.0, 60.0)
		await next_reading()
		equal(take_sounds(), "rush")
		equal(hud_text("Notice"), "Lap 3: 6.000")
		equal(
			[hud_text("LapTime"), hud_text("LastLap"), hud_text("BestLap")],
			["This lap 0.5", "Last lap 6.000", "Best lap 3.000"]
		)

		trial.restart()
		degrees = -6.0
		racer.position = in_scene(on_circle(degrees))
		trial.arm()
		drive_round(354.0, 180.0)
		take_sounds()
		drive_round(366.0, 180.0)
		equal(hud_text("Notice"), "Lap 1: 2.000  ·  New best lap!")
		equal(take_sounds(), "rush best_lap")


func test_a_sprint_shows_no_laps() -> void:
	lay_out_straight(3)
	drive([Vector2(81, 0)])
	run_again(20.0, 40.0)
	await next_reading()
	check("lap" not in text_under(hud).to_lower(), text_under(hud))


func test_gates_missed_in_a_row_are_counted() -> void:
	lay_out_straight(5)
	drive(WIDE_OF_TWO.slice(0, 2) + [Vector2(45, 8)])
	equal(hud_text("Notice"), "Missed a gate: turn back")
	drive(WIDE_OF_TWO.slice(2))
	equal(hud_text("Notice"), "Missed 2 gates: turn back")


func test_a_penalty_is_offered_at_the_miss_and_told_when_it_is_booked() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_straight(5, {"miss_penalty": 2.5})
		drive(WIDE_OF_TWO.slice(0, 2) + [Vector2(45, 8)])
		equal(hud_text("Notice"), "Missed a gate: turn back, or go on for +2.5 s")
		drive(WIDE_OF_TWO.slice(2))
		await next_reading()
		equal(hud_text("Notice"), "Missed 2 gates: turn back, or go on for +5 s")
		equal(hud_text("Penalty"), "")
		drive([Vector2(110, 0), Vector2(125, 0)])
		await next_reading()
		equal([hud_text("Notice"), hud_text("Penalty")], ["Missed 2 gates: +5 s", "Penalties: 5 s"])


func test_the_finish_cannot_be_skipped_so_no_penalty_is_offered_for_it() -> void:
	lay_out_straight(2, {"miss_penalty": 2.0})
	drive(WIDE_OF_TWO.slice(0, 2) + [Vector2(45, 8)])
	equal(hud_text("Notice"), "Missed a gate: turn back")


func test_a_penalty_and_a_lap_in_one_step_are_both_told() -> void:
	lay_out_round({"laps": 2, "miss_penalty": 2.0})
	drive_round(300.0)
	drive_round(330.0, USUAL_RATE, RADIUS + 8.0)
	drive_round(363.0)
	check(hud_text("Notice").begins_with("Missed a gate: +2 s\nLap 1: 6.000"), hud_text("Notice"))


func test_a_respawn_tells_its_penalty_and_the_run_still_counts() -> void:
	var rules := {"respawn_mode": TimeTrial3D.RESPAWN_STANDING, "respawn_penalty": 3.0}
	lay_out_straight(3, rules.merged({"gold_time": 30.0}))
	drive([Vector2(50, 0)])
	trial.respawn()
	await next_reading()
	equal([hud_text("Notice"), hud_text("Penalty")], ["Respawn: +3 s", "Penalties: 3 s"])
	equal([hud_text("Practice"), hud_text("Goal")], ["", "Gold 30.000"])


func test_a_run_that_becomes_practice_says_so_once_and_keeps_a_badge() -> void:
	var respawn := func() -> void: trial.respawn()
	var change_category := func() -> void: trial.category = "other"
	for spoil: Callable in [respawn, change_category]:
		lay_out_straight(4, {"gold_time": 30.0})
		drive([Vector2(50, 0)])
		spoil.call()
		stand(0.1)
		await next_reading()
		equal(hud_text("Notice"), "Practice: no record")
		equal([hud_text("Practice"), hud_text("Goal"), hud_text("Pace")], ["Practice", "", ""])
		drive([Vector2(90, 0)])
		await next_reading()
		equal([hud_text("Notice"), hud_text("Practice")], ["", "Practice"])
		trial.restart()
		await next_reading()
		equal(hud_text("Practice"), "")


func test_every_phrase_of_the_parts_has_its_spanish() -> void:
	var spanish: Translation = load("res://locale/es.po")
	var phrase := RegEx.create_from_string('\\btr\\("([^"]+)"\\)')
	var layout := TimeTrialResultsLayout.new()
	var phrases: Array = [layout.lap_heading, layout.total_heading]
	layout.free()
	phrases.append_array(TimeTrialHud.Widgets.MEDAL_NAMES.values())
	for file in DirAccess.get_files_at(PARTS):
		if file.ends_with(".gd"):
			for found in phrase.search_all(FileAccess.get_file_as_string(PARTS.path_join(file))):
				phrases.append(found.get_string(1))
	check("vs %s" in phrases, "the scripts are read")
	var blank := RegEx.create_from_string("%[sd]")
	var blanks_of := func(text: String) -> Array:
		return blank.search_all(text).map(func(it: RegExMatch) -> String: return it.get_string())
	for text: String in phrases:
		var translated := String(spanish.get_message(text))
		check(translated != "" and blanks_of.call(translated) == blanks_of.call(text), text)
