extends SceneTree
## Measures a whole lap of each trial, with the HUD, the touch controls and two ghosts.
##
## With a window it gives the frame rate beside a plain scene's, and with --draw-calls the most draw
## calls of any frame. With no window it gives the time that the game's logic takes. Those two are
## also measured for the author's run. With --low, it leaves out the high quality. Any other word is
## the name of a trial to measure alone.

## For the frame rate, one frame in this many is drawn and timed.
const STRIDES: Dictionary[String, int] = {"low": 40, "high": 180}
## An untimed lap draws one frame in this many, so that no timed frame compiles a shader.
const WARMING_STRIDE := 400
## The results are watched for this many frames after the finish.
const RESULTS_FRAMES := 120

var _has_window := DisplayServer.get_name() != "headless"
var _counts_draw_calls := "--draw-calls" in OS.get_cmdline_user_args()
var _plain_rate := 0.0
## With no window the game plays no music, so this one plays the densest piece in its place.
var _band := MusicBand.new()


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	_band.play(&"sky")
	_band.set_mood(1.3, true)
	_run.call_deferred()


func _run() -> void:
	if _has_window and not _counts_draw_calls:
		_plain_rate = await _plain_scene()
	var game := Game.new()
	game.is_attended = false
	root.add_child(game)
	game.controls.device = Controls.Device.TOUCH
	var driver := Driver.new(game)
	var is_mod := func(word: String) -> bool: return word in game.mods
	var names := Array(OS.get_cmdline_user_args()).filter(is_mod)
	for mod in game.get_trials():
		if names and String(mod.name) not in names:
			continue
		for quality: String in (
			["low", "high"]
			if _has_window and "--low" not in OS.get_cmdline_user_args()
			else ["low"]
		):
			game.settings.write("quality", quality)
			await _measure(mod, driver, quality)
	game.quit()


func _measure(mod: TrialMod, driver: Driver, quality: String) -> void:
	# A first lap sets the record, whose ghost races beside the next medal's.
	mod.get_records().clear_course(mod.get_course_id())
	mod.launch()
	driver.take_on(mod.trial)
	var ticks := 0
	while mod.trial.get_state_id() != TimeTrialProgress.STATE_FINISHED:
		driver.race_one_tick(mod.trial)
		mod.trial.step(1.0 / 60.0)
		ticks += 1
		if _has_window and ticks % WARMING_STRIDE == 0:
			RenderingServer.render_loop_enabled = true
			await RenderingServer.frame_post_draw
	mod.launch()
	driver.take_on(mod.trial)
	print("figure: %s on %s: %s" % [mod.name, quality, await _lap(mod.trial, quality)])
	if _counts_draw_calls or not _has_window:
		await physics_frame
		driver.replay_author(mod)
		var figure := await _lap(mod.trial, quality)
		print("figure: %s on %s, with techniques: %s" % [mod.name, quality, figure])


func _lap(trial: TimeTrial3D, quality: String) -> String:
	if _counts_draw_calls:
		return await _count_draw_calls(trial)
	var times := await _time_frames(trial, STRIDES[quality] if _has_window else 1)
	var mean := 0.0
	for time in times:
		mean += time / times.size()
	if _has_window:
		var rate := 1000.0 / mean
		return "%.1f frames a second, %.2f of the plain scene's" % [rate, rate / _plain_rate]
	times.sort()
	var slow := times[times.size() * 99 / 100]
	return "logic takes %.2f ms a frame, and %.2f ms at the 99th percentile" % [mean, slow]


func _count_draw_calls(trial: TimeTrial3D) -> String:
	var earlier := trial.get_last_result()
	var in_race := 0
	var frames := 0
	while trial.get_last_result() == earlier:
		await RenderingServer.frame_post_draw
		if trial.get_last_result() == earlier:
			in_race = maxi(in_race, _draw_calls())
			frames += 1
	var with_results := _draw_calls()
	for frame in RESULTS_FRAMES:
		await RenderingServer.frame_post_draw
		with_results = maxi(with_results, _draw_calls())
	var figures := [in_race, frames, with_results]
	return "at most %d draw calls in all %d frames of the race, and %d with the results" % figures


func _draw_calls() -> int:
	return RenderingServer.get_rendering_info(
		RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME
	)


## The milliseconds of one frame in every [param stride], until the finish. No other is drawn.
func _time_frames(trial: TimeTrial3D, stride: int) -> PackedFloat64Array:
	var earlier := trial.get_last_result()
	var times := PackedFloat64Array()
	var frame := 0
	while trial.get_last_result() == earlier:
		frame += 1
		var is_timed := frame % stride == 0
		RenderingServer.render_loop_enabled = is_timed
		var began := Time.get_ticks_usec()
		if not _has_window:
			_band.take(MusicBand.RATE / 60)
		await process_frame
		if is_timed:
			times.append((Time.get_ticks_usec() - began) / 1000.0)
	return times


## One lit plane of 97,000 triangles under a procedural sky.
func _plain_scene() -> float:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 30, 200)
	camera.rotation.x = -0.3
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_SKY
	camera.environment.sky = Sky.new()
	camera.environment.sky.sky_material = ProceduralSkyMaterial.new()
	var sun := DirectionalLight3D.new()
	sun.rotation.x = -1
	var ground := MeshInstance3D.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(600, 600)
	ground.mesh.subdivide_width = 220
	ground.mesh.subdivide_depth = 220
	[camera, sun, ground].map(root.add_child)
	var began := 0
	for frame in 70:
		began = Time.get_ticks_usec() if frame == 10 else began
		await process_frame
	var rate := 60e6 / (Time.get_ticks_usec() - began)
	print("figure: The plain scene: %.1f frames a second" % rate)
	for node: Node in [camera, sun, ground]:
		node.free()
	return rate
