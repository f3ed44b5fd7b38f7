extends "levels.gd"
## The HUD and the results through a tour. At 10 m/s its stages take 2, 2.5 and 2.5 seconds.


## Opens a stage, and returns its trial.
func open_with_hud(level: String) -> Node:
	var trial := await open(level)
	trial.add_child(TimeTrialHud.new())
	return trial


func check_shown(trial: Node, texts: Array) -> void:
	await frames(8)
	var shown := "|%s|" % text_under(trial)
	for text: String in texts:
		check("|%s|" % text in shown, "%s in %s" % [text, shown])


func test_the_hud_shows_the_tours_clock_its_splits_and_its_result() -> void:
	save_tour(false)
	var trial := await open_with_hud("hill")
	finish(trial)
	await check_shown(trial, ["2.000", "Stage 1 / 3  ·  Tour: 2.000"])
	check("Top ten" not in text_under(trial), text_under(trial))
	await play("flat")
	trial = await open_with_hud("town")
	var clock := TimeTrialResult.format_time(trial.get_tour_progress().time)
	check(clock.begins_with("4.5"), clock)
	await check_shown(trial, [clock, "Stage 3 / 3"])
	finish(trial)
	var headline := "7.000|Silver  ·  New record!"
	await check_shown(trial, [headline, "Stage|1|2|3|Time|2.000|4.500|7.000", "Top ten"])


func test_a_second_tour_is_compared_with_the_best_whole_one() -> void:
	save_tour(false)
	for level: String in ["hill", "flat", "town"]:
		await play(level)
	var trial := await open_with_hud("hill")
	drive(trial, [Vector2(10, 0)], 20.0)
	await check_shown(trial, ["vs your best tour"])
	finish(trial, 20.0)
	await check_shown(trial, ["Stage 1 / 3  ·  Tour: 1.000  -1.000"])
