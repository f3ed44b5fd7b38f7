extends SceneTree
## Over a whole lap of each trial, with the HUD and two ghosts: with a window, draw calls and the
## frame rate beside a plain scene's; with none, the time that the game's logic takes.

## With a window, one frame in this many is drawn and timed.
const STRIDE := 20

var _is_drawn := DisplayServer.get_name() != "headless"


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	_run.call_deferred()


func _run() -> void:
	var plain := await _plain_scene() if _is_drawn else 0.0
	var game := Game.new()
	game.is_attended = false
	root.add_child(game)
	game.settings.write("author_ghost", true)
	game.controls.device = Controls.Device.TOUCH
	var driver := Driver.new(game)
	for mod in game.get_trials():
		mod.trial.restart()
		driver.take_on(mod.trial)
		while mod.trial.get_state() != &"finished":
			driver.race_one_tick(mod.trial)
			mod.trial.step(1.0 / 60.0)
		for quality: String in ["low", "high"] if _is_drawn else ["low"]:
			game.settings.write("quality", quality)
			mod.trial.restart()
			driver.take_on(mod.trial)
			print("figure: %s: %s" % [mod.name, await _lap(mod.trial, quality, plain)])
	game.quit()


func _lap(trial: TimeTrial3D, quality: String, plain: float) -> String:
	var earlier := trial.get_last_result()
	var times := []
	var peak := 0
	while trial.get_last_result() == earlier:
		RenderingServer.render_loop_enabled = false
		for tick in (STRIDE if quality == "low" else 3 * STRIDE) - 1 if _is_drawn else 0:
			await process_frame
		if trial.get_last_result() != earlier:
			break
		RenderingServer.render_loop_enabled = true
		var began := Time.get_ticks_usec()
		await process_frame
		times.append((Time.get_ticks_usec() - began) / 1000.0)
		peak = maxi(
			peak,
			RenderingServer.get_rendering_info(
				RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME
			)
		)
	var mean: float = (
		times.reduce(func(sum: float, time: float) -> float: return sum + time) / times.size()
	)
	times.sort()
	if not _is_drawn:
		return (
			"logic takes %.2f ms a frame, and %.2f ms at the 99th percentile"
			% [mean, times[times.size() * 99 / 100]]
		)
	return (
		"on %s, at most %d draw calls, %.1f frames a second, %.2f of the plain scene's"
		% [quality, peak, 1000.0 / mean, 1000.0 / mean / plain]
	)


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
