extends ModTestCase


func test_the_sign_arms_it_only_with_the_broom_and_start_glows_once_airborne() -> void:
	await use(mod.get_node(^"Sign"))
	equal(trial.get_state(), &"idle")
	await mod.enter(driver)
	await ticks(2)
	equal([trial.get_state(), mod.markers.is_lit], [&"armed", false])
	race(1.0)
	await ticks(2)
	check(mod.markers.is_lit)


func test_gold_brings_the_trail_and_a_record_that_is_there_next_time() -> void:
	trial.restart()
	race()
	equal(
		[trial.get_last_result().medal, trial.get_splits().size(), trial.get_splits()[0]],
		[&"gold", 11, 0.0]
	)
	await restart_game()
	near(trial.get_best_time(), 64.6, 1.9)
	trial.restart()
	driver.take_on(trial)
	await ticks(30)
	equal(game.effects.ribbon.get_kind(), mod.golden_trail)


func slow_test_the_start_label_is_clear_of_the_rings_arrowhead() -> void:
	trial.restart()
	await ticks(3)
	var ring: MeshInstance3D = mod.markers._markers[0]
	var label: Label3D = ring.get_child(0)
	var bounds: AABB = ring.mesh.get_meta(&"bounds")[0]
	var foot := label.position.y - label.font_size * label.pixel_size / 2.0 / ring.scale.y
	check(foot > bounds.end.y, "%s over %s" % [foot, bounds.end.y])


func slow_test_a_released_save_brings_its_broom_and_its_golden_trail() -> void:
	var folder: String = load("res://tests/addon/releases.gd").folder_of("0.1.0")
	var released := FileAccess.get_file_as_string(folder + "/records.json")
	TimeTrialRecords.set_default(TimeTrialRecords.open(write_file("user://first.json", released)))
	write_file(Settings.PATH, FileAccess.get_file_as_string("res://tests/game/settings-v1.json"))
	await restart_game()
	var broom := game.mounts[&"broom"]
	equal(
		[broom.is_owned, broom.trail, mod.get_title()], [true, mod.golden_trail, "Aros del cielo"]
	)
	equal(["sensitivity", "music_volume"].map(game.settings.read), [1.5, 1.0])
	game.settings.write("language", "en")


func slow_test_flying_through_start_begins_it_without_the_sign() -> void:
	var start := trial.get_gate_transform(0)
	player.put(start * Vector3(0, 0, 20), -start.basis.z, game.mounts[&"broom"])
	game.camera.pitch = 0.0
	player.pilot = player.drive.bind(Vector2(0, 1), -start.basis.z, false, false, false)
	await ticks(170)
	equal([trial.get_state(), game.trial_in_play], [&"racing", mod])
	race()
	await ticks(10)
	check("Gate|1|2|3" in text_under(mod.hud), "the results begin at the first gate")


func test_a_ring_counts_only_on_the_broom_and_inside_the_hoop() -> void:
	trial.arm()
	carry_through(0, 0.0, stand_in_mount())
	carry_through(0, 5.1, game.mounts[&"broom"])
	equal(trial.get_state(), &"armed")
	carry_through(0, 4.9, game.mounts[&"broom"])
	equal(trial.get_state(), &"racing")


func test_getting_off_landing_and_the_limit_each_end_it() -> void:
	var reasons := listen(trial.cancelled)
	game.mounts[&"broom"].is_owned = true
	trial.restart()
	race(8.0)
	await driver.press(&"broom")
	check(game.is_racing(), "one stray press does nothing")
	await driver.press(&"broom")
	await ticks(1)
	trial.restart()
	race(8.0)
	player.put(Island.place(&"meadow"), Vector3.FORWARD, player.mount)
	await ticks(2)
	trial.restart()
	race(8.0)
	trial.step(120.0)
	equal(reasons, [&"dismounted", &"landed", &"time_limit"])


func test_the_next_ring_is_gold_the_one_after_white_and_cleared_rings_vanish() -> void:
	trial.restart()
	await ticks(2)
	race(6.0)
	var rings: Array = mod.markers._markers
	var colours := rings.map(
		func(ring: MeshInstance3D) -> Color:
			return ring.material_override.get_shader_parameter(&"colour")
	)
	equal([rings[0].visible, colours[1], colours[2]], [false, Palette.GOLD, Color.WHITE])


func test_a_friends_ghost_is_dropped_in_and_raced_beside_the_authors() -> void:
	trial.restart()
	race()
	var shared := GhostFolder.save_own(game).path_join("mine")
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	get_window().files_dropped.emit(
		PackedStringArray([shared.path_join(DirAccess.get_files_at(shared)[0])])
	)
	game.settings.write("author_ghost", true)
	trial.restart()
	race(6.0)
	await ticks(2)
	equal(trial.get_node(^"Ghosts").get_child_count(), 3)
	for file in DirAccess.get_files_at(GhostFolder.PATH):
		DirAccess.remove_absolute(GhostFolder.PATH.path_join(file))


func slow_test_it_is_finished_by_touch_alone() -> void:
	await check_a_run_by(Controls.Device.TOUCH)


func slow_test_it_is_finished_by_gamepad_alone() -> void:
	await check_a_run_by(Controls.Device.GAMEPAD)


func test_the_clock_stops_while_the_menu_is_open() -> void:
	await check_the_pause()


func test_a_restart_clears_the_results_at_once_and_another_race_hides_the_rings() -> void:
	trial.restart()
	race()
	check(mod.hud.is_showing_results())
	trial.restart()
	await ticks(2)
	equal([mod.hud.is_showing_results(), mod.markers.visible], [false, true])
	for other: TrialMod in game.ladder.get_rungs().slice(-4):
		if other == mod:
			continue
		other.launch()
		driver.take_on(other.trial)
		while not game.is_racing():
			driver.race_one_tick(other.trial)
			other.trial.step(TICK)
		await ticks(2)
		check(not mod.markers.is_visible_in_tree(), "during " + other.name)
