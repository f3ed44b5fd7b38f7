extends SceneTree
## Takes the docs' pictures and the README's animation: [code]-- --pictures FOLDER[/code].

const AnimatedWebp := preload("animated_webp.gd")
const Studio := preload("studio.gd")
const SECONDS_OF_TECHNIQUES := 9
const FILM_SIZE := Vector2i(768, 432)
## The animation has one frame for this many ticks.
const FILM_STRIDE := 3
const FILM_QUALITY := 0.5
## The frames of each course's clip, and of the finish that follows the last.
const CLIP_FRAMES := 50
const FINISH_FRAMES := 60

var _folder := OS.get_cmdline_user_args()[-1]
var _studio: Studio
var _game: Game
var _film := AnimatedWebp.new(FILM_SIZE, roundi(FILM_STRIDE * 1000.0 / 60.0), FILM_QUALITY)


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	_studio = Studio.new(self, _folder)
	_game = _studio.game
	await _studio.take("title", 20)
	_game.menus.close()
	var first_courses := _game.ladder.get_rungs().filter(_is_a_first_course)
	for mod: TrialMod in first_courses:
		await _show_techniques(mod)
	if first_courses:
		await _film_finish(first_courses[-1])
	_film.save(_folder.path_join("play.webp"))
	for mod in _game.ladder.get_rungs():
		if mod is not CourseMod:
			await _race(mod)
	_studio.stand(Vector2(-65, 35), Vector2(-67, 15), &"noon")
	_game.menus.open_map()
	await _studio.take("map", 20)
	_game.menus.close()
	for id in _game.mods:
		var path := _game.mods_folder.path_join(id).path_join("tests/screens.gd")
		if ResourceLoader.exists(path):
			await load(path).take_for_docs(_studio, _game.mods[id])
	_game.quit()


func _is_a_first_course(mod: TrialMod) -> bool:
	return mod is CourseMod and mod.medals_needed == 0


## A first lap earns the reward and leaves a ghost, and the second is photographed.
func _race(mod: TrialMod) -> void:
	var trial := mod.trial
	mod.launch()
	_studio.skip_ahead(trial)
	await _studio.driver.wait(2)
	trial.restart()
	_studio.skip_ahead(trial, 0.05)
	for tick in 90:
		_game.player.drive(Vector2.ZERO, -_game.player.global_basis.z, false, false, false)
		trial.step(1.0 / 60.0)
	_studio.skip_ahead(trial, trial.get_best_time() * 0.245)
	await _studio.take(mod.name, 70)
	if mod.cover_gate >= 0:
		await _take_cover(mod)
		_studio.skip_ahead(trial)
		await _studio.take(mod.name + "-results", 110)


## A first lap brings a ghost that is worth racing, and the author's run is photographed and filmed.
func _show_techniques(mod: TrialMod) -> void:
	mod.launch()
	_studio.skip_ahead(mod.trial)
	await _studio.driver.wait(2)
	_studio.driver.replay_author(mod)
	await _studio.take(mod.name, 60 * SECONDS_OF_TECHNIQUES)
	await _film_frames(CLIP_FRAMES)


func _film_finish(mod: TrialMod) -> void:
	RenderingServer.render_loop_enabled = false
	while mod.trial.get_time() < mod.trial.get_medal_times().author_time - 0.6:
		await physics_frame
	await _film_frames(FINISH_FRAMES)


func _film_frames(count: int) -> void:
	for frame in count:
		_film.add(await _studio.draw(FILM_STRIDE))


func _take_cover(mod: TrialMod) -> void:
	_studio.skip_ahead(mod.trial, mod.trial.get_best_ghost().get_splits()[mod.cover_gate] - 1.0)
	await _studio.draw(55)
	var camera := Camera3D.new()
	camera.far = _game.camera.far
	camera.fov = 56.0
	_game.player.rider.add_child(camera)
	_game.overlay.hide()
	camera.position = Vector3(-2.6, 1.9, 3.6)
	camera.rotation = Vector3(-0.13, -0.3, 0.0)
	camera.make_current()
	mod.hud.hide()
	await _studio.take("cover", 1)
	camera.free()
	_game.camera.make_current()
	mod.hud.show()
	_game.overlay.show()
