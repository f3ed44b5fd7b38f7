extends TestCase
## The game on a phone and in a browser: their keys, and the buttons that can work there.

const Notices := preload("res://core/notices.gd")


func press(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = true
	get_viewport().push_input(event)
	await ticks(2)


func go_back() -> void:
	game.notification(NOTIFICATION_WM_GO_BACK_REQUEST)


func buttons_on(page: String) -> Array:
	game.menus.open(game.menus.pages[page])
	return game.menus.get_buttons().map(func(button: Button) -> String: return button.text)


func slow_test_a_phones_own_keys_leave_the_stick_in_hand() -> void:
	await start_game()
	var hands := DeviceDriver.new(game, Controls.Device.TOUCH)
	await hands._lean(Vector2.UP)
	for key: Key in [KEY_VOLUMEUP, KEY_VOLUMEDOWN, KEY_BACK, KEY_MEDIAPLAY, KEY_UNKNOWN]:
		await press(key)
		check(game.touch.visible and game.touch._stick.y < -0.9, OS.get_keycode_string(key))
	await press(KEY_Z)
	check(not game.touch.visible and game.touch._stick == Vector2.ZERO)
	hands._let_go()


func slow_test_back_pauses_leaves_a_page_and_resumes() -> void:
	await start_game()
	game.is_attended = true
	go_back()
	check(get_tree().paused)
	game.menus.open(game.menus.pages.controls)
	game.menus.rebinding = &"use"
	await press(KEY_BACK)
	equal(game.menus.rebinding, &"use")
	go_back()
	equal([game.menus.rebinding, game.menus._stack.size()], [&"", 2])
	go_back()
	equal(game.menus.get_buttons()[0].text, "Resume")
	go_back()
	check(not get_tree().paused and not game.menus.visible)


func slow_test_a_button_that_cannot_work_is_not_offered() -> void:
	await start_game()
	var folder := "Save my ghosts and show the folder"
	var picker := "Open a file"
	game.host.can_pick_files = false
	check("Quit" in buttons_on("title") and "Quit" in buttons_on("paused"))
	check(folder in buttons_on("ghosts") and picker not in buttons_on("ghosts"))
	check("drop its file" in text_under(game.menus))
	var settings := buttons_on("settings").size()

	for ability: String in ["can_quit", "can_show_folders", "takes_drops", "can_fill_screen"]:
		game.host.set(ability, false)
	game.host.can_pick_files = true
	check("Quit" not in buttons_on("title") and "Quit" not in buttons_on("paused"))
	check(picker in buttons_on("ghosts") and folder not in buttons_on("ghosts"))
	check("drop its file" not in text_under(game.menus))
	equal(buttons_on("settings").size(), settings - 1)


func slow_test_turning_the_credits_reaches_every_notice() -> void:
	await start_game()
	var hands := DeviceDriver.new(game, Controls.Device.GAMEPAD)
	buttons_on("credits")
	check("godot-rust" in text_under(game.menus))
	await hands.choose("Next")
	check(Engine.get_license_text().strip_edges() in text_under(game.menus))
	await hands.choose("Previous")
	await hands.choose("Previous")
	check(Notices.sections()[-1].strip_edges() in text_under(game.menus))
