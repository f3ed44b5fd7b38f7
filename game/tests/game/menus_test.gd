extends TestCase
## Menus, settings, bindings and languages.


func slow_test_every_page_works_by_touch_and_by_gamepad_and_settings_persist() -> void:
	for device: Controls.Device in [Controls.Device.TOUCH, Controls.Device.GAMEPAD]:
		DirAccess.remove_absolute(Settings.PATH)
		await start_game(func(made: Game) -> void: made.is_attended = true)
		var hands := DeviceDriver.new(game, device)
		await hands.choose("Play")
		await hands.press(&"pause")
		for text: String in [
			"Map",
			"Back",
			"Ghosts",
			"Off",
			"Back",
			"Settings",
			"High",
			"-",
			"Controls",
			"Reset",
			"Back",
			"Back"
		]:
			check(get_tree().paused, text)
			await hands.choose(text)
		await hands.choose("Resume")
		var again := Settings.new()
		equal(
			[get_tree().paused, ["author_ghost", "quality", "master_volume"].map(again.read)],
			[false, [true, "low", 0.9]]
		)


func slow_test_losing_focus_pauses() -> void:
	await start_game()
	game.is_attended = true
	game.notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	check(get_tree().paused and game.menus.visible)


func slow_test_rebinding_swaps_keys_persists_and_shows_in_prompts() -> void:
	await start_game()
	var key := InputEventKey.new()
	key.physical_keycode = KEY_SPACE
	key.pressed = true
	game.menus.pause()
	game.menus.rebinding = &"use"
	get_viewport().push_input(key)
	game.menus.close()
	await start_game()
	check(key.is_action(&"use") and not key.is_action(&"jump"))
	equal(game.controls.fill_in("{use} {jump}"), "[Space] [E]")
	await DeviceDriver.new(game, Controls.Device.GAMEPAD).press(&"jump")
	equal(game.controls.fill_in("{use} {jump}"), "[X] [A]")


func slow_test_escape_calls_off_a_rebinding() -> void:
	await start_game()
	var key := InputEventKey.new()
	key.physical_keycode = KEY_ESCAPE
	key.keycode = KEY_ESCAPE
	key.pressed = true
	game.menus.open(game.menus.pages.controls)
	game.menus.rebinding = &"move_forward"
	get_viewport().push_input(key)
	equal([game.menus.rebinding, game.menus.visible], [&"", true])
	equal(game.controls.fill_in("{move_forward} {pause}"), "[W] [Escape]")


func slow_test_someone_who_comes_back_is_no_newcomer_and_can_race_at_once() -> void:
	var attend := func(made: Game) -> void: made.is_attended = true
	await start_game(attend)
	equal(game.menus.get_buttons()[0].text, "Play")
	game.menus.close()
	check("Move with" in game.overlay.get_speech())
	await start_game(attend)
	game.menus.close()
	check("WELCOME BACK" in game.overlay.get_speech(), game.overlay.get_speech())
	for mod: TrialMod in game.ladder.get_rungs().slice(1, 2):
		var id := String(mod.name)
		mod.launch()
		driver.skip_ahead(mod.trial, 1.0)
		await start_game(attend)
		await DeviceDriver.new(game, Controls.Device.GAMEPAD).press(&"jump")
		equal([game.menus.visible, game.trial_in_play], [false, game.mods[id]])


func slow_test_every_page_fits_each_shape_of_screen_in_spanish_with_the_largest_text() -> void:
	await start_game()
	game.settings.write("language", "es")
	game.settings.write("text_size", "largest")
	equal(Style.THEME.get_font_size(&"font_size", &"Label"), 26)
	var pages := ["title", "paused", "ghosts", "settings", "controls", "credits", "map", "looks"]
	pages = (pages + ["ending", "own_ghosts"]).map(game.menus.pages.get)
	pages += game.menus.entries.map(func(entry: Menus.Entry) -> Callable: return entry.page)
	for mod: TrialMod in game.get_trials().slice(0, 1):
		mod.launch()
		driver.skip_ahead(mod.trial)
		mod.launch()
		pages.append(game.menus.pages.share.bind(Parcel.of_ghost(mod)))
	var usual := get_window().size
	for size: Vector2i in [Vector2i(1280, 720), Vector2i(1600, 720), Vector2i(1024, 768)]:
		get_window().size = size
		for page: Callable in pages:
			game.menus.open(page)
			await ticks(3)
			var shown: Control = game.menus._frame.get_child(0)
			var room := get_viewport().get_visible_rect()
			check(room.encloses(shown.get_global_rect()), "%s: %s" % [shown.name, shown.size])
	get_window().size = usual
	game.settings.write("language", "en")
	game.settings.write("text_size", "normal")


func slow_test_sensitivity_and_inverted_look_reach_the_camera() -> void:
	await start_game()
	game.settings.write("sensitivity", 2.0)
	game.settings.write("invert_look", true)
	var before := game.camera.pitch
	game.camera.turn(Vector2(0.0, 0.1))
	near(game.camera.pitch - before, 0.2, 0.001)


func slow_test_touch_buttons_are_thumb_sized_apart_and_inside_the_safe_area() -> void:
	await start_game()
	game.touch.slots[&"spare"] = TouchControls.Slot.THUMB_FAR
	game.touch.safe_share = Rect2(0.06, 0.0, 0.88, 0.95)
	var screen := get_viewport().get_visible_rect().size
	var safe := Rect2(game.touch.safe_share.position * screen, game.touch.safe_share.size * screen)
	for action in game.touch.slots:
		var centre := game.touch.get_button_centre(action)
		check(safe.grow(-TouchControls.RADIUS).has_point(centre), action)
		for other in game.touch.slots:
			var gap := centre.distance_to(game.touch.get_button_centre(other))
			check(gap == 0.0 or gap > 2.0 * TouchControls.RADIUS, "%s and %s" % [action, other])
	# About 10 mm on a phone that is 68 mm high.
	check(2.0 * TouchControls.RADIUS / 720.0 * 68.0 > 9.0)


func test_settings_of_version_1_open_and_odd_ones_give_way() -> void:
	var settings := Settings.new("res://tests/game/settings-v1.json")
	equal(
		["language", "sensitivity", "bindings"].map(settings.read), ["es", 1.5, {"use.key": 32.0}]
	)
	settings = Settings.new(
		write_file("user://odd.json", '{"language": "xx", "sensitivity": 99, "bindings": 3}')
	)
	equal(["language", "sensitivity", "bindings"].map(settings.read), ["en", 3.0, {}])
	check(
		(
			Settings.new(write_file("user://cut.json", "{")).problems
			and FileAccess.file_exists("user://cut.json.damaged")
		)
	)
	Settings.new(write_file("user://newer.json", '{"version": 2}')).write("quality", "low")
	equal(FileAccess.get_file_as_string("user://newer.json"), '{"version": 2}')


func slow_test_every_page_and_sign_is_in_spanish_too() -> void:
	await start_game()
	game.settings.write("language", "es")
	var texts := []
	var has_digit := RegEx.create_from_string("\\d")
	for page: String in [
		"title", "paused", "ghosts", "settings", "controls", "credits", "map", "looks", "ending"
	]:
		game.menus.open(game.menus.pages[page])
		var shown := game.menus.find_children("*", "Control", true, false).map(
			func(it: Control) -> Variant:
				return it.get(&"text") if it.can_auto_translate() else null
		)
		# On these pages, text with a number in it is translated as it is put together.
		if page in ["map", "looks", "ending"]:
			shown = shown.filter(func(it: Variant) -> bool: return it and not has_digit.search(it))
		texts += shown
	texts += (
		TimeTrialHud.REASONS.values()
		+ game.get_trials().map(func(mod: TrialMod) -> String: return mod.reward_text)
	)
	for technique: Technique in game.flair.techniques.values():
		texts += [technique.cheer, technique.lesson]
	texts += [Coach.TRY_AGAIN, Coach.LOST, Coach.PRACTICE]
	texts += game.find_children("*", "Label3D", true, false).map(
		func(label: Label3D) -> String: return label.text
	)
	texts += get_tree().get_nodes_in_group(Usable.GROUP).map(
		func(usable: Usable) -> String: return usable.verb
	)
	var words := RegEx.create_from_string("^(?!.*·).*[a-z]{2}")
	var same := ["Brumacosta", "Español", "Normal"]
	var is_missing := func(it: Variant) -> bool: return it and words.search(it) and tr(it) == it
	equal(texts.filter(is_missing).filter(func(it: String) -> bool: return it not in same), [])
	game.settings.write("language", "en")
