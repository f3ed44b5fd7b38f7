extends "hud_track.gd"
## The warnings that last as long as their cause: the wrong way, and a gate that is still needed.

const RESULTS := preload("res://addons/gatelap/parts/results.tscn")


## Goes by the round track's gate at that angle, just outside it.
func miss_gate_at(angle: float) -> void:
	drive_round(angle - 15.0)
	drive_round(angle + 15.0, USUAL_RATE, RADIUS + 7.0)


func start_hot_lap(prepare := Callable()) -> void:
	lay_out_round({}, prepare)
	drive_round(357.0, 20.0)
	await play_round(0.3)


func check_warning_beside_results(text: String) -> void:
	await ticks(3)
	check(hud.is_showing_results())
	check(text in hud_text("Notice"), hud_text("Notice"))
	var results := results_node("Panel").get_global_rect()
	check(not results.intersects(hud_node("NoticePanel").get_global_rect()), str(results))


func test_a_missed_gate_is_named_until_it_is_passed() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_round()
		miss_gate_at(90.0)
		await ticks(2)
		equal(hud_text("Notice"), "Missed a gate: turn back\nYou still need gate 2")
		for angle: float in [200.0, 300.0, 440.0]:
			drive_round(angle)
			hud.notify("")
			await ticks(2)
			check(hud_text("Notice").ends_with("You still need gate 2"), hud_text("Notice"))
		drive_round(455.0)
		await ticks(2)
		equal(hud_text("Notice"), "")


func test_the_needed_gate_is_numbered_as_the_hud_counts() -> void:
	lay_out_round()
	miss_gate_at(360.0)
	await ticks(2)
	check(hud_text("Notice").ends_with("gate 8"), hud_text("Notice"))

	lay_out_round({"countdown": 0.1})
	stand(0.2)
	miss_gate_at(0.0)
	await ticks(2)
	check(hud_text("Notice").ends_with("need the start line"), hud_text("Notice"))

	# A penalty is no way past the finish.
	lay_out_straight(2, {"miss_penalty": 2.0})
	drive([Vector2(5, 0), Vector2(35, 8), Vector2(45, 8)])
	await ticks(2)
	check(hud_text("Notice").ends_with("gate 2"), hud_text("Notice"))


func test_a_warning_outlasts_other_notices_but_not_a_respawn_or_the_attempt() -> void:
	for way_out: StringName in [&"respawn", &"restart", &"cancel"]:
		lay_out_round()
		miss_gate_at(90.0)
		hud.notify("Ice", &"plain", 0.1)
		await ticks(2)
		equal(hud_text("Notice"), "Ice\nYou still need gate 2")
		await next_reading()
		equal(hud_text("Notice"), "You still need gate 2")
		trial.call(way_out)
		await ticks(2)
		check("need" not in hud_text("Notice"), way_out)


func test_warnings_show_beside_the_results_of_a_hot_lap() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		await start_hot_lap()
		miss_gate_at(405.0)
		await check_warning_beside_results("Missed a gate: turn back")
		await start_hot_lap()
		await play_round(2.5, -USUAL_RATE)
		await check_warning_beside_results("Wrong way")


func test_results_that_would_cover_a_warning_move_until_it_is_over() -> void:
	var layout := RESULTS.instantiate()
	layout.get_node(^"Panel").position = Vector2(420, 120)
	var copy := PackedScene.new()
	copy.pack(layout)
	layout.free()
	await start_hot_lap(func(_trial: Node) -> void: hud.results_layout = copy)
	miss_gate_at(405.0)
	await play_round(1.2, 0.0)
	await check_warning_beside_results("You still need gate 1")
	trial.respawn()
	await play_round(1.2, 0.0)
	near(results_node("Panel").global_position.y, 136.0, 0.01)
