extends SceneTree
## Takes every screen and twelve places: [code]-- [WORD ...] --pictures FOLDER[/code].
##
## The words [code]es[/code], [code]touch[/code] and [code]largest[/code] set the language, the
## device and the text size. [code]places[/code], [code]races[/code], [code]menus[/code] and
## [code]mods[/code] take only those parts. A mod's own are taken by its tests/screens.gd.

const Studio := preload("studio.gd")
const PARTS: Array[String] = ["places", "races", "menus", "mods"]
## For each place: where the player stands, where they look, and the hour.
const PLACES := {
	"beach": [Vector2(-40, 191), Vector2(-42, 150), &"morning"],
	"wood": [Vector2(-48.5, 102), Vector2(-56, 80), &"morning"],
	"village": [Vector2(-65, 35), Vector2(-67, 15), &"noon"],
	"mill": [Vector2(-138, 12), Vector2(-104, -10), &"evening"],
	"granary": [Vector2(-92, 27), Vector2(-120, 34), &"evening"],
	"meadow": [Vector2(-181, 32), Vector2(-150, 16), &"afternoon"],
	"goats": [Vector2(11, 26), Vector2(28, 16), &"noon"],
	"pier": [Vector2(61, 30), Vector2(95, 31), &"morning"],
	"dolmen": [Vector2(12, 104), Vector2(30, 108), &"morning"],
	"lighthouse": [Vector2(-160, 90), Vector2(-192, 140), &"sunset"],
	"summit": [Vector2(-53.5, -112.5), Vector2(-66, -119), &"evening"],
	"sea": [Vector2(104, 44), Vector2(70, 26), &"evening"],
}
const PAGES: Array[String] = [
	"paused", "map", "looks", "ghosts", "own_ghosts", "settings", "controls", "credits", "ending"
]

var _words := OS.get_cmdline_user_args()
var _studio: Studio
var _game: Game


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	_studio = Studio.new(self, _words[-1])
	_game = _studio.game
	_game.settings.write("language", "es" if "es" in _words else "en")
	_game.settings.write("text_size", "largest" if "largest" in _words else "normal")
	if "touch" in _words:
		_game.controls.device = Controls.Device.TOUCH
		_game.controls.changed.emit()
	_game.menus.refresh()
	await _studio.take("menu-title", 20)
	_game.menus.close()
	var parts := PARTS.filter(func(part: String) -> bool: return part in _words)
	for part: String in parts if parts else PARTS:
		await call("_take_" + part)
	_game.quit()


func _take_places() -> void:
	for place: String in PLACES:
		_studio.stand.callv(PLACES[place])
		await _studio.take("place-" + place, 75)


func _take_races() -> void:
	for mod in _game.ladder.get_rungs():
		if mod.medals_needed > 0:
			continue
		_game.player.pilot = Callable()
		mod.launch()
		await _studio.take("race-%s-start" % mod.name, 20)
		_studio.skip_ahead(mod.trial)
		await _studio.driver.wait(2)
		var run := _studio.driver.replay_author(mod)
		await _studio.take("race-%s" % mod.name, 60 * 9)
		while mod.trial.get_due_gate() >= 0 and mod.trial.get_time() < run.get_time() - 2.2:
			_game.player.pilot.call()
			mod.trial.step(1.0 / 60.0)
		_game.camera.get_behind()
		await _studio.take("race-%s-finish" % mod.name, 8)
		await _studio.take("race-%s-results" % mod.name, 225)
		_game.take_step(&"respawn")
		_game.replay.time = 6.0
		await _studio.take("race-%s-replay" % mod.name, 30)
		_game.replay.close()


func _take_menus() -> void:
	var mod := _game.get_trials()[0]
	mod.launch()
	_studio.skip_ahead(mod.trial)
	mod.launch()
	_studio.skip_ahead(mod.trial, 5.0)
	await _studio.driver.wait(10)
	for page in PAGES:
		_game.menus.open(_game.menus.pages[page])
		await _studio.take("menu-" + page, 90 if page == "ending" else 15)
	_game.menus.open_share(Parcel.of_ghost(mod))
	await _studio.take("menu-share", 15)
	_game.menus.close()


func _take_mods() -> void:
	for id in _game.mods:
		var path := _game.mods_folder.path_join(id).path_join("tests/screens.gd")
		if ResourceLoader.exists(path):
			await load(path).take(_studio, _game.mods[id])
