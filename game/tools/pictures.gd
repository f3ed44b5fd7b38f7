extends SceneTree
## Takes the game's pictures for the docs: [code]-- --pictures FOLDER[/code].
## With [code]--all[/code] before that, it also takes each trial's start and finish, and every menu.

const SECONDS_OF_TECHNIQUES := 9

var _game: Game
var _driver: Driver
var _is_all := "--all" in OS.get_cmdline_user_args()


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_game = Game.new()
	root.add_child(_game)
	_driver = Driver.new(_game)
	_game.is_attended = false
	for mount: Mount in _game.mounts.values():
		mount.is_owned = true
	if "--es" in OS.get_cmdline_user_args():
		_game.settings.write("language", "es")
		_game.controls.device = Controls.Device.TOUCH
		_game.controls.changed.emit()
	await _take("title", 8, false)
	_game.menus.close()
	await _take("beach", 3, false)
	for mod in _game.ladder.get_rungs():
		if mod is not CourseMod:
			await _race(mod)
		elif mod.medals_needed == 0:
			await _show_techniques(mod)
	_game.trial_in_play.leave()
	_game.player.pilot = Callable()
	_game.player.put(Island.place(&"village") + Vector3(1, 0, 13), Vector3(-0.3, 0, -1))
	await _take("village", 30, false)
	for page: String in ["map", "paused", "settings", "controls", "ghosts", "looks", "ending"]:
		_game.menus.open(_game.menus.pages[page])
		await _take(page, 90, page == "map")
	_game.quit()


## A first lap earns the reward and leaves a ghost, and the second is photographed.
func _race(mod: TrialMod) -> void:
	var trial := mod.trial
	mod.launch()
	_advance(trial, INF)
	await _driver.wait(2)
	trial.restart()
	_advance(trial, 0.05)
	for tick in 45:
		_game.player.drive(Vector2.ZERO, -_game.player.global_basis.z, false, false, false)
		trial.step(1.0 / 60.0)
	await _take(mod.name + "-start", 20, false)
	_advance(trial, trial.get_best_time() * 0.245)
	await _take(mod.name, 60, true)
	var is_on_cover := mod.cover_gate >= 0
	if is_on_cover:
		await _take_cover(mod)
	_advance(trial, trial.get_best_time() - 3.0)
	await _take(mod.name + "-finish", 30, false)
	_advance(trial, INF)
	await _take(mod.name + "-results", 70, is_on_cover)


## A first lap brings a ghost that is worth racing, and the author's run is photographed.
func _show_techniques(mod: TrialMod) -> void:
	mod.launch()
	_advance(mod.trial, INF)
	await _take(mod.name + "-results", 70, false)
	_driver.replay_author(mod)
	await _take(mod.name, 60 * SECONDS_OF_TECHNIQUES, true)


func _take_cover(mod: TrialMod) -> void:
	_advance(mod.trial, mod.trial.get_best_ghost().get_splits()[mod.cover_gate] - 2.2)
	await _driver.wait(55)
	var camera := Camera3D.new()
	camera.far = _game.camera.far
	camera.fov = 56.0
	_game.player.rider.add_child(camera)
	_game.overlay.hide()
	camera.position = Vector3(-2.6, 1.9, 3.6)
	camera.rotation = Vector3(-0.13, -0.3, 0.0)
	camera.make_current()
	mod.hud.hide()
	await _take("cover", 1, true)
	camera.free()
	mod.hud.show()
	_game.overlay.show()


func _advance(trial: TimeTrial3D, until: float) -> void:
	_driver.skip_ahead(trial, until)
	_game.player.reset_physics_interpolation()
	_game.camera.get_behind()
	_game.overlay.hush()


func _take(picture: String, settling_ticks: int, is_for_docs: bool) -> void:
	RenderingServer.render_loop_enabled = false
	await _driver.wait(settling_ticks)
	RenderingServer.render_loop_enabled = true
	if is_for_docs or _is_all:
		await _driver.wait(1)
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_webp(
			OS.get_cmdline_user_args()[-1].path_join(picture + ".webp"), true, 0.92
		)
