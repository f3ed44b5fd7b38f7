extends "animating.gd"
## The replay viewer.

var is_2d := false
var camera: Node
var fast: TimeTrialGhost
var slow: TimeTrialGhost
var replay: TimeTrialReplay


func set_up() -> bool:
	super()
	racer = Node2D.new() if is_2d else Node3D.new()
	if is_2d:
		add(racer, Polygon2D.new(), "Body").polygon = [Vector2.ZERO, Vector2(50, 0), Vector2(0, 50)]
	else:
		add_box(racer, "Body")
		racer.rotation.y = -PI / 2.0
	camera = add(racer, Camera2D.new() if is_2d else Camera3D.new(), "Camera")
	if is_2d:
		camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	lay_out([0.0, 20.0 * units()], {"play_sounds": false, "racer_name": "Hare"})
	fast = run_once(10.0 * units(), 21.0 * units()).ghost
	trial.racer_name = "[b]Tortoise"
	slow = run_once(5.0 * units(), 21.0 * units()).ghost
	return true


func tear_down() -> void:
	if is_instance_valid(replay):
		replay.close()
	await super()


func current_camera() -> Node:
	return get_viewport().get_camera_2d() if is_2d else get_viewport().get_camera_3d()


func looks() -> Array:
	return find(trial, "ReplayStage").figures.map(
		func(figure: RefCounted) -> Node: return figure.node
	)


func send_key(code: Key, is_pressed: bool) -> void:
	var key := InputEventKey.new()
	key.physical_keycode = code
	key.pressed = is_pressed
	get_viewport().push_input(key)


func tap(code: Key) -> void:
	send_key(code, true)
	send_key(code, false)


func tap_button(index: JoyButton) -> void:
	for is_pressed: bool in [true, false]:
		var button := InputEventJoypadButton.new()
		button.device = 2
		button.button_index = index
		button.pressed = is_pressed
		get_viewport().push_input(button)


func click(control: Control, share := 0.5) -> void:
	for is_pressed: bool in [true, false]:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.pressed = is_pressed
		var place := control.size * Vector2(share, 0.5)
		button.position = control.get_global_transform_with_canvas() * place
		get_viewport().push_input(button, true)


func test_two_runs_play_together_with_their_names_and_gap() -> void:
	replay = TimeTrialReplay.open(trial, [slow, fast])
	await ticks(61)
	near(replay.time, 1.0, 2.0 * TICK)
	near(looks()[0].position.x / units(), 5.0 * replay.time, 0.05)
	near(looks()[1].position.x / units(), 10.0 * replay.time, 0.05)
	near(replay.get_gap(), 0.5, 0.03)
	var text := text_under(replay)
	check("Latest run  ·  4.000" in text and "vs Hare  ·  2.000" in text and "behind" in text, text)
	replay.follow_next()
	await ticks(2)
	near(replay.get_gap(), -replay.time, 0.03)
	near(current_camera().global_position.x / units(), looks()[1].position.x / units(), 3.0)
	replay.speed = 4.0
	await ticks(60)
	equal([replay.time, replay.is_playing], [replay.get_duration(), false])
	near(replay.get_gap(), -2.0, 0.001)


func test_without_ghosts_it_shows_the_latest_run_and_the_best_but_no_run_twice() -> void:
	replay = TimeTrialReplay.open(trial)
	equal(
		replay.get_ghosts().map(func(run: TimeTrialGhost) -> float: return run.get_time()),
		[4.0, 2.0]
	)
	replay = TimeTrialReplay.open(trial, [fast, null, trial.get_best_ghost()])
	equal(replay.get_ghosts(), [fast])
	check(is_nan(replay.get_gap()) and not replay.get_node(replay.switch_button).visible)
	replay.close()
	check(not get_tree().paused, "opening the second closed the first")


func test_the_keyboard_a_gamepad_and_the_mouse_all_work_it() -> void:
	replay = TimeTrialReplay.open(trial, [slow, fast])
	tap(KEY_RIGHT)
	tap(KEY_SPACE)
	tap(KEY_UP)
	tap(KEY_TAB)
	equal([replay.time, replay.is_playing, replay.speed, replay.followed], [1.0, false, 2.0, 1])
	send_key(KEY_RIGHT, true)
	await ticks(30)
	send_key(KEY_RIGHT, false)
	near(replay.time, 2.0, 0.2)
	for index: JoyButton in [JOY_BUTTON_X, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_Y, JOY_BUTTON_A]:
		tap_button(index)
	equal([replay.time, replay.is_playing, replay.speed, replay.followed], [0.0, true, 1.0, 0])
	click(replay.get_node(replay.pause_button))
	click(replay.get_node(replay.slower_button))
	click(replay.get_node(replay.timeline), 0.75)
	equal([replay.is_playing, replay.speed], [false, 0.5])
	near(replay.time, 3.0, 0.1)
	var closings := listen(replay.closed)
	tap(KEY_ESCAPE)
	equal(closings.size(), 1)


func test_a_run_under_way_is_held_and_comes_back_as_it_was() -> void:
	trial.auto_step = true
	run_once(10.0 * units(), 5.0 * units())
	await ticks(2)
	var hud: Node = trial.find_children("*", "TimeTrialHud", true, false)[0]
	var state := func() -> Array:
		var seen_by := [racer.visible, hud.visible, current_camera() == camera]
		return seen_by + [get_tree().paused, trial.paused, racer.transform, trial.get_time()]
	var before: Array = state.call()
	var results := listen(trial.finished)
	replay = TimeTrialReplay.open(trial, [fast])
	tap(KEY_BACKSPACE)
	get_tree().paused = false
	await ticks(150)
	equal(state.call(), [false, false, false, true, true] + before.slice(5))
	replay.close()
	equal(state.call(), before)
	equal([results, trial.get_best_time(), trial.get_practice_reason()], [[], 2.0, &""])
	await ticks(2)
	check(not is_instance_valid(replay) and not find(trial, "ReplayStage"))


func test_a_paused_game_stays_paused_and_a_freed_level_closes_the_replay() -> void:
	get_tree().paused = true
	TimeTrialReplay.open(trial).close()
	check(get_tree().paused)
	get_tree().paused = false
	replay = TimeTrialReplay.open(trial)
	trial.free()
	racer.free()
	await ticks(2)
	check(not is_instance_valid(replay) and not get_tree().paused)


func test_it_says_why_it_cannot_open() -> void:
	expect_warning("there is no run to show")
	equal(TimeTrialReplay.open(trial, [null]), null)
	trial.racer = null
	expect_warning("the trial has no racer to copy")
	equal(TimeTrialReplay.open(trial, [fast]), null)
	check(not get_tree().paused)


func test_a_designers_scene_may_leave_out_any_control() -> void:
	var bare := TimeTrialReplay.new()
	var scene := PackedScene.new()
	scene.pack(bare)
	bare.free()
	replay = TimeTrialReplay.open(trial, [slow, fast], scene)
	tap(KEY_RIGHT)
	await ticks(2)
	equal([text_under(replay), replay.time > 1.0], ["", true])
