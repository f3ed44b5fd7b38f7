extends ModTestCase
## A new player's first minute, with real keys from the X server.
##
## It knows only what the screen shows: the keys that the welcome names, and which side of the
## player the gold flags are on.

var _held := ""


func hold(keys: String) -> void:
	if keys != _held:
		ask_for_keys(("keyup a d " if _held else "") + ("keydown " + keys if keys else "keyup w"))
		_held = keys


func test_a_new_player_reaches_a_finish_line_within_a_minute() -> void:
	await restart_game(func(made: Game) -> void: made.is_attended = true)
	var began := Engine.get_physics_frames()
	var seconds := func() -> float: return (Engine.get_physics_frames() - began) / 60.0
	ask_for_keys("mousemove 320 60")
	await ticks(30)
	ask_for_keys("key Return")
	while "marked START" not in text_under(game.overlay) and seconds.call() < 60.0:
		await ticks(1)
	check("Move with [W] [A] [S] [D]" in text_under(game.overlay))
	while not game.is_showing_results() and seconds.call() < 60.0:
		var flags := trial.get_gate_transform(maxi(trial.get_due_gate(), 0)).origin
		var aside := (flags * game.camera.global_transform).x
		hold("w" if absf(aside) < 2.5 else "w d" if aside > 0.0 else "w a")
		await ticks(12)
	hold("")
	check(game.is_showing_results(), "at %s" % player.position)
	print("The first finish came after %.1f s." % seconds.call())
	while Input.is_anything_pressed() and seconds.call() < 90.0:
		await ticks(1)
