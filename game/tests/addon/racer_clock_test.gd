extends "racers.gd"
## Timing a racer on the clock that moves it. Tests run at 60 frames a second, so the tick rate is
## changed instead: three ticks to a frame, one, and one in 2.4 frames.

const TICK_RATES: Array[int] = [180, 60, 25]


func set_tick_rate(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	await frames(3)


func frames(count: int) -> void:
	for index in count:
		await get_tree().process_frame


func test_a_racer_that_moves_in_frames_is_timed_exactly_with_its_ghost() -> void:
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		var racer := make_mover(23.0, "_process")
		var trial := make_sprint(racer)
		for attempt in 2:
			var result := await next_result(trial)
			equal([result.time, trial.get_clock_in_use()], [0.435, trial.CLOCK_FRAMES])
			at_place(from_scene(ghost_pose(result.ghost, 0.2).origin), Vector2(4.6, 0), 0.03)
			equal(trial.add_ghost(result.ghost), "")
			trial.restart()
		free_all([trial, racer])


func test_so_is_one_that_a_tween_moves() -> void:
	await set_tick_rate(25)
	var racer := make("Node")
	var trial := make_sprint(racer)
	create_tween().tween_property(racer, "position", to_scene(Vector2(21, 0)), 1.0)
	equal(await next_time(trial), 0.435)


func test_a_racer_that_goes_further_than_max_step_in_each_frame_starts_at_once() -> void:
	await set_tick_rate(180)
	var racer := make_mover(900.0, "_process")
	var trial := make_straight(3, LIVE.merged({"racer": racer}))
	for attempt in 2:
		equal(await next_time(trial), 0.111)
		trial.restart()


func test_a_standing_start_gives_the_same_time_at_any_rate_and_in_each_attempt() -> void:
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		var racer := make_mover(24.0, "_process")
		racer.is_moving = false
		var trial := make_sprint(racer, racer, {"countdown": 0.2, "hold_racer": true})
		trial.started.connect(racer.set.bind("is_moving", true))
		for attempt in 2:
			equal(await next_time(trial), 0.5)
			trial.restart()
		free_all([trial, racer])


func test_a_pause_costs_nothing_wherever_in_the_frame_it_comes() -> void:
	await set_tick_rate(180)
	var moments: Array[Callable] = [
		func() -> Signal: return get_tree().process_frame,
		func() -> Signal: return get_tree().physics_frame,
		func() -> Signal: return get_tree().create_timer(0.0).timeout,
	]
	for pauses in moments:
		for resumes in moments:
			var racer := make_mover(23.0, "_process")
			var trial := make_sprint(racer)
			await trial.started
			await frames(2)
			await pauses.call()
			get_tree().paused = true
			await frames(2)
			await resumes.call()
			get_tree().paused = false
			equal(await next_time(trial), 0.435)
			free_all([trial, racer])


func test_a_time_scale_of_zero_is_a_pause_and_any_other_is_practice() -> void:
	await set_tick_rate(25)
	for time_scale: float in [0.0, 0.5]:
		var racer := make_mover(23.0, "_process")
		var trial := make_sprint(racer)
		await trial.started
		await get_tree().physics_frame
		Engine.time_scale = time_scale
		await frames(5)
		Engine.time_scale = 1.0
		var result := await next_result(trial)
		equal([result.time, result.practice_reason], [0.435, &"time_scale" if time_scale else &""])
		free_all([trial, racer])


func test_a_racer_that_moves_in_ticks_has_the_time_that_ticks_alone_give() -> void:
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		var trials := []
		for clock: int in [TimeTrial3D.CLOCK_AUTOMATIC, TimeTrial3D.CLOCK_PHYSICS_TICKS]:
			var racer := make_mover(23.0)
			racer.is_moving = false
			var smoothing := add_named(racer, make_mover(0.1, "_process"), "Smoothing")
			smoothing.target = add_named(racer, make_look(), "Model")
			trials.append(make_sprint(racer, racer, {"clock": clock, "countdown": 0.2}))
			trials[-1].started.connect(racer.set.bind("is_moving", true))
		await trials[1].gate_passed
		await frames(1)
		for trial: Node in trials:
			trial.racer.position += to_scene(Vector2(0, 1))
		await next_result(trials[1])
		equal(trials[0].get_last_result().splits, trials[1].get_last_result().splits)
		equal(trials[0].get_clock_in_use(), TimeTrial3D.CLOCK_PHYSICS_TICKS)


func test_a_racer_that_is_led_in_by_frames_and_then_driven_in_ticks_is_timed_on_ticks() -> void:
	await set_tick_rate(180)
	var racer := make_mover(23.0)
	racer.is_moving = false
	var trial := make_sprint(racer)
	await create_tween().tween_property(racer, "position", to_scene(Vector2(-4, 0)), 0.1).finished
	equal(trial.get_clock_in_use(), trial.CLOCK_FRAMES)
	racer.is_moving = true
	equal([await next_time(trial), trial.get_clock_in_use()], [0.435, trial.CLOCK_PHYSICS_TICKS])


func test_the_clock_may_be_set() -> void:
	await set_tick_rate(180)
	var times := []
	for clock: int in [TimeTrial3D.CLOCK_FRAMES, TimeTrial3D.CLOCK_PHYSICS_TICKS]:
		var racer := make_mover(23.0, "_process")
		var trial := make_sprint(racer, racer, {"clock": clock})
		times.append(await next_time(trial))
		equal(trial.get_clock_in_use(), clock)
	check(times[0] == 0.435 and times[1] != 0.435, str(times))
