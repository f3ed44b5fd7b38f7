extends RefCounted
## A game that is posed for pictures. Only the frames that are taken are drawn.

var game: Game
var driver: Driver

var _tree: SceneTree
var _folder: String


func _init(tree: SceneTree, folder: String) -> void:
	_tree = tree
	_folder = folder
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	game = Game.new()
	game.settings.is_saved = false
	tree.root.add_child(game)
	game.is_attended = false
	driver = Driver.new(game)


## Waits for that many ticks, and returns the frame after them.
func draw(settling_ticks: int) -> Image:
	RenderingServer.render_loop_enabled = false
	await driver.wait(settling_ticks)
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	return _tree.root.get_texture().get_image()


func take(picture: String, settling_ticks: int) -> void:
	# The bounds of many copies of a mesh are a drawn frame late.
	await draw(settling_ticks - 1)
	var image := await draw(1)
	image.save_webp(_folder.path_join(picture + ".webp"), true, 0.92)


## Has the plain autopilot race to that time, or to the end, with no frames.
func skip_ahead(trial: TimeTrial3D, until := INF) -> void:
	driver.skip_ahead(trial, until)
	game.player.reset_physics_interpolation()
	game.player.rider.transform = game.player.transform
	game.camera.get_behind()
	game.overlay.hush()


## Leaves any course, and stands the player at that x and z, facing a place.
func stand(at: Vector2, toward: Vector2, hour: StringName) -> void:
	if game.trial_in_play:
		game.trial_in_play.leave()
	game.player.pilot = Callable()
	game.world.set_hour(hour)
	game.overlay.hush()
	game.player.put(Island.ground(at.x, at.y), Vector3(toward.x - at.x, 0, toward.y - at.y))


## Presses the button of the open page that has that text, in English.
func press(text: String) -> void:
	for button: Button in game.menus.get_buttons():
		if button.text == text:
			button.pressed.emit()
			break
	await driver.wait(3)
