extends ModTestCase
## Real keys, from the X server.


func until(holds: Callable) -> void:
	var began := Time.get_ticks_msec()
	while not holds.call() and Time.get_ticks_msec() - began < 40_000:
		await ticks(1)
	check(holds.call(), "stuck at %s" % player.position)


func hold(keys: String, holds: Callable) -> void:
	ask_for_keys("keydown " + keys)
	await until(holds)
	ask_for_keys("keyup " + keys)
	await until(func() -> bool: return not Input.is_anything_pressed())


func test_it_is_entered_and_started() -> void:
	await restart_game(func(made: Game) -> void: made.is_attended = true)
	game.settings.write("quality", "low")
	ask_for_keys("mousemove 320 60")
	await ticks(30)
	await hold("Return", func() -> bool: return Input.is_action_pressed(&"ui_accept"))
	await until(func() -> bool: return not game.menus.visible)
	await hold("d+w", func() -> bool: return player.position.x > -38.5)
	await hold("w", func() -> bool: return game.get_usable() == game.mods["broom"].pickup)
	await hold("e", func() -> bool: return game.mounts[&"broom"].is_owned)
	await hold("d+w", func() -> bool: return game.get_usable() == mod.get_node(^"Sign"))
	await hold("e", func() -> bool: return trial.get_state() == &"armed")
	await hold("r", func() -> bool: return player.get_mount() == &"broom")
	await hold("w", func() -> bool: return trial.get_state() == &"racing")
	await hold("Escape", func() -> bool: return get_tree().paused)
