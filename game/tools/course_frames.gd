extends SceneTree
## Takes frames along the author's run on each course, as one sheet a course:
## [code]-- [MOD ...] --sheets FOLDER[/code].

const COLUMNS := 4
const ROWS := 3
const FRAME := Vector2i(640, 360)

var _game: Game
var _driver: Driver


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	RenderingServer.render_loop_enabled = false
	_game = Game.new()
	_game.is_attended = false
	root.add_child(_game)
	_driver = Driver.new(_game)
	var words := OS.get_cmdline_user_args()
	for mod in _game.get_trials():
		if mod.name in words or words.size() == 2:
			var sheet := await _make_sheet(mod)
			sheet.save_png(words[-1].path_join(mod.name + ".png"))
	_game.quit()


## The first frame is just after the start, and the last shows the results.
func _make_sheet(mod: TrialMod) -> Image:
	await physics_frame
	var run := _driver.replay_author(mod)
	var sheet := Image.create(COLUMNS * FRAME.x, ROWS * FRAME.y, false, Image.FORMAT_RGB8)
	var last := COLUMNS * ROWS - 1
	for number in last:
		var seconds := 0.3 + run.get_time() * number / last
		while mod.trial.get_time() < seconds and mod.trial.get_due_gate() >= 0:
			await physics_frame
		await _add_frame(sheet, number)
	while mod.trial.get_due_gate() >= 0 and not mod.is_showing_results():
		await physics_frame
	await _driver.wait(70)
	await _add_frame(sheet, last)
	return sheet


func _add_frame(sheet: Image, number: int) -> void:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var frame := root.get_texture().get_image()
	frame.convert(Image.FORMAT_RGB8)
	frame.resize(FRAME.x, FRAME.y, Image.INTERPOLATE_LANCZOS)
	var place := Vector2i(number % COLUMNS, number / COLUMNS) * FRAME
	sheet.blit_rect(frame, Rect2i(Vector2i.ZERO, FRAME), place)
