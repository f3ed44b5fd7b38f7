extends "reloading.gd"
## When and how restart() may be called on a trial that reloads its level.


func test_two_calls_in_a_frame_reload_once_and_say_so_once() -> void:
	open()
	var loads := count_loads()
	var heirs := listen(trial.reloaded)
	await ticks(9)
	trial.restart()
	await reload()
	equal([loads.size(), heirs], [1, [trial]])
	await reload()
	equal([loads.size(), heirs.size(), heirs[1]], [2, 2, trial])


func test_a_level_that_restarts_as_it_loads_does_not_loop() -> void:
	var loads := count_loads()
	for way: StringName in [&"restart", &"restart_deferred", &"restart_after_introduction"]:
		loads.clear()
		prepare()
		level.on_ready = way
		add_child(level)
		await ticks(45)
		# An introduction is known for one only when it comes again.
		var expected := 2 if way == &"restart_after_introduction" else 1
		equal(loads.size(), expected)
		await finish()
		await reload()
		await ticks(30)
		equal(loads.size(), expected + 1)
		level.free()


func test_a_paused_game_is_reloaded_and_stays_paused() -> void:
	open()
	var time := await finish()
	get_tree().paused = true
	await reload()
	equal(level.get_node(^"Racer").position, at(0.0, 0.6))
	get_tree().paused = false
	near(await finish(), time, 0.02)


func test_a_level_that_is_waiting_for_a_tick_is_freed_cleanly() -> void:
	prepare()
	level.on_ready = &"wait_for_ever"
	add_child(level)
	await ticks(9)
	await reload()


func test_a_level_that_is_freed_first_is_not_brought_back() -> void:
	open()
	await ticks(9)
	trial.restart()
	level.queue_free()
	await ticks(3)
	equal(get_child_count(), 0)


func test_every_try_begins_at_the_start_line() -> void:
	var made := make_level()
	var line := make("Marker", "Line")
	line.position = at(-5.0, 0.6)
	made.add_child(line)
	made.get_node(^"Trial").start_line = line
	open(made)
	await ticks(9)
	check(level.get_node(^"Racer").position.x < at(-4.0, 0.0).x)
	await reload()
	check(level.get_node(^"Racer").position.x < at(-4.0, 0.0).x)


func test_a_trial_that_does_not_arm_itself_is_armed_by_the_restart() -> void:
	prepare()
	trial.auto_arm = false
	add_child(level)
	await ticks(9)
	await reload()
	equal(trial.get_state(), &"armed")


func test_the_current_scene_stays_current_and_the_key_reloads_it() -> void:
	prepare()
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	await ticks(2)
	var key := InputEventKey.new()
	key.physical_keycode = KEY_BACKSPACE
	key.pressed = true
	get_viewport().push_input(key)
	await trial.reloaded
	equal([get_tree().current_scene, level.name], [level, &"Level"])
	check(level.has_seen_itself_current)


func test_a_pilot_in_the_level_drives_on_through_its_reloads() -> void:
	var made := make_level()
	var in_scene := TimeTrialPilot.new()
	in_scene.name = &"Pilot"
	made.get_node(^"Trial").add_child(in_scene)
	open(made)
	var times: PackedFloat64Array = await trial.get_node(^"Pilot").drive(2)
	check(is_finite(times[0]))
	equal(times[1], times[0])
	await ticks(2)
	var pilots := get_tree().root.find_children("*", "TimeTrialPilot", true, false)
	equal(pilots, [trial.get_node(^"Pilot")])


func test_many_reloads_leave_nothing_behind() -> void:
	open()
	poked.connect(level.hear)
	var counts: Array[float] = []
	for restart in 6:
		await ticks(6)
		await reload()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	equal(counts[5], counts[2])


func test_a_level_that_restarts_whenever_a_try_ends_is_reloaded_once() -> void:
	prepare()
	level.on_ready = &"restart_when_cancelled"
	add_child(level)
	var loads := count_loads()
	await finish()
	await ticks(2)
	await reload()
	await trial.started
	trial.cancel()
	await ticks(9)
	equal(loads.size(), 2)


func test_a_level_may_disconnect_itself_as_it_goes() -> void:
	prepare()
	level.on_ready = &"listen_until_exit"
	add_child(level)
	await ticks(9)
	await reload()
	poked.emit()
	equal(level.heard, 1)


func test_a_hud_outside_the_level_shows_the_new_trial() -> void:
	open()
	var hud := TimeTrialHud.new()
	hud.trial = trial
	add_child(hud)
	await trial.started
	await reload()
	equal(hud.trial, trial)
	var time := await finish()
	await ticks(2)
	check(text_under(hud).count(TimeTrialResult.format_time(time)) > 1, text_under(hud))
