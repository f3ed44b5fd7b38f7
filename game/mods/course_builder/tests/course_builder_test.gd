extends ModTestCase

const Shelf := preload("../shelf.gd")
const GATES: Array[Vector3] = [Vector3(-42, 0, 174), Vector3(-45, 0, 158), Vector3(-46, 0, 142)]


func tear_down() -> void:
	await super()
	empty_the_profile()


func empty_the_profile() -> void:
	for folder: String in [Shelf.FOLDER + "/mine", Shelf.FOLDER + "/friends", GhostFolder.PATH]:
		DirAccess.make_dir_recursive_absolute(folder)
		for file in DirAccess.get_files_at(folder):
			DirAccess.remove_absolute(folder.path_join(file))
	DirAccess.remove_absolute(Settings.PATH)
	TimeTrialRecords.set_default(TimeTrialRecords.new())


func course() -> BuiltCourse:
	return mod.built_race.item.course


func press_at(place: Vector3, action: StringName) -> void:
	place.y = maxf(place.y, Island.ground(place.x, place.z).y)
	player.put(place, Vector3.FORWARD, player.mount)
	await ticks(2)
	await driver.press(action)


func build(mount: Mount = null, gates := GATES) -> void:
	mod.begin(mount)
	for gate in gates:
		await press_at(gate, &"use")


func finish() -> void:
	mod.built_race.launch()
	driver.skip_ahead(mod.built_race.trial)
	player.pilot = Callable()
	await ticks(2)


func has_button(text: String) -> bool:
	var is_it := func(it: Button) -> bool: return it.text == text and not it.disabled
	return game.menus.get_buttons().any(is_it)


func open_at_the_title(device: Controls.Device) -> DeviceDriver:
	await restart_game(func(made: Game) -> void: made.is_attended = true)
	var hands := DeviceDriver.new(game, device)
	await hands.choose("Build")
	return hands


## The maker has one device, and the friend the other.
func build_share_and_race(makers: Controls.Device, friends: Controls.Device) -> void:
	var hands := await open_at_the_title(makers)
	await hands.choose("On foot")
	for gate in GATES:
		await hands.walk_to(gate, 1.0)
		await hands.press(&"use")
	await hands.press(&"gate_widen")
	await hands.press(&"restart")
	await hands.race(mod.built_race.trial)
	await ticks(20)
	var time: float = mod.built_race.trial.get_last_result().time
	equal([course().get_author_time(), course().get_gates()[2].width], [time, 9.0])
	if makers == Controls.Device.TOUCH:
		var button: Button = mod.built_race.hud.find_child("Next", true, false)
		await hands._tap(button.get_global_transform_with_canvas() * (button.size / 2.0), 0)
	else:
		await hands.press(&"next")
	await hands.choose("Copy the code")
	equal(game.controls.device, makers)

	empty_the_profile()
	hands = await open_at_the_title(friends)
	equal(mod.shelf.get_items(), [])
	await hands.choose("Paste a code")
	await hands.choose("Race")
	var raced: TimeTrial3D = mod.built_race.trial
	equal(raced.get_ghosts().map(func(it: TimeTrialGhost) -> float: return it.get_time()), [time])
	await ticks(200)
	var ghost: Node3D = get_tree().get_first_node_in_group(&"ghost_looks")
	check(ghost.visible and ghost.position.distance_to(player.position) > 6.0, "the ghost runs")
	await hands.race(raced)
	equal([raced.get_medal_times().author_time, raced.get_state()], [time, &"finished"])
	equal(course().get_author_time(), time)


func slow_test_it_is_built_by_gamepad_and_an_empty_profile_pastes_it_and_races_its_ghost() -> void:
	await build_share_and_race(Controls.Device.GAMEPAD, Controls.Device.TOUCH)


func slow_test_it_is_built_by_touch_and_an_empty_profile_pastes_it_and_races_its_ghost() -> void:
	await build_share_and_race(Controls.Device.TOUCH, Controls.Device.GAMEPAD)


func slow_test_gates_are_moved_inserted_resized_and_removed_and_each_change_is_undone() -> void:
	await build()
	var built := course().get_id()
	await press_at(GATES[1], &"gate_move")
	await press_at(Vector3(-44, 0, 150), &"use")
	near(course().get_points()[2].z, 150.0, 0.1)
	await driver.press(&"gate_narrow")
	await press_at(Vector3(-43, 0, 162), &"gate_move")
	await press_at(Vector3(-41, 0, 163), &"use")
	await press_at(GATES[0], &"gate_remove")
	equal(course().get_gates().map(func(it: Dictionary) -> float: return it.width), [8.0, 7.0, 8.0])
	var changed := course().get_id()
	for step in 4:
		await driver.press(&"edit_undo")
	equal(course().get_id(), built)
	for step in 4:
		await driver.press(&"edit_redo")
	await press_at(GATES[2], &"use")
	check("too close" in game.overlay.get_speech())
	await restart_game()
	equal(mod.shelf.get_items()[0].course.get_id(), changed)


func slow_test_a_fault_is_named_and_marked_where_it_is() -> void:
	await build(null, [Vector3(-30, 0, 190), Vector3(-30, 0, 207)])
	check("Gate 2: In the water" in text_under(mod), text_under(mod))
	check(course().get_faults()[0].place.z > 200.0)
	await driver.press(&"edit_undo")
	check("In the water" not in text_under(mod))


func slow_test_each_mount_builds_a_course_that_it_can_finish() -> void:
	equal(mod.shelf.get_items(), [])
	for mount: Mount in game.mounts.values():
		mod.begin(mount)
		for gate: int in [1, 2]:
			var aside := Vector3(18, 6.0 * float(mount.follows_camera), 5) * gate
			await press_at(course().get_points()[0] + aside, &"use")
		await finish()
		equal([player.mount, is_finite(course().get_author_time())], [mount, true])


func slow_test_it_is_shared_only_while_its_makers_finish_stands() -> void:
	await build()
	var draft := course().get_code(true)
	await driver.press(&"next")
	check(has_button("Race") and not has_button("Share"))
	game.sharing.take_text(draft)
	check("has not finished" in game.overlay.warnings[-1])
	game.menus.close()
	mod.built_race.launch()
	driver.skip_ahead(mod.built_race.trial, 4.0)
	await driver.press(&"respawn")
	driver.skip_ahead(mod.built_race.trial)
	equal([mod.built_race.trial.get_state(), course().get_author_time()], [&"finished", INF])
	await finish()
	check(mod.built_race.item.is_finished())
	await driver.press(&"use")
	await driver.press(&"gate_widen")
	check(not mod.built_race.item.is_finished())
	await driver.press(&"edit_undo")
	check(mod.built_race.item.is_finished())


func slow_test_a_file_is_taken_in_however_it_was_saved_and_its_names_stay_text() -> void:
	await build()
	await finish()
	course().set_title("Play")
	course().set_maker("../[b]{use}%d")
	var code := course().get_code(true)
	var ghost_code: String = Parcel.of_ghost(mod.built_race).get_code.call()
	empty_the_profile()
	await restart_game()
	game.settings.write("language", "es")
	var path := "user://sent.txt"
	FileAccess.open(path, FileAccess.WRITE).store_buffer((char(0xFEFF) + code).to_utf16_buffer())
	for drop in 2:
		get_window().files_dropped.emit(PackedStringArray([path]))
	var title: Label = game.menus.find_child("Title", true, false)
	equal([title.text, title.can_auto_translate()], ["Play", false])
	check("De ../[b]{use}%d" in text_under(game.menus), text_under(game.menus))
	equal(DirAccess.get_files_at(Shelf.FOLDER + "/friends").size(), 1)
	game.sharing.take_text(ghost_code)
	check(game.overlay.get_speech().begins_with("Play\nUn fantasma"), game.overlay.get_speech())
	game.settings.write("language", "en")


func slow_test_a_damaged_file_on_the_shelf_is_reported_and_kept_and_its_name_not_reused() -> void:
	var path := write_file(Shelf.FOLDER + "/mine/1.brumacosta", "BRUMA1abc")
	await build()
	check("1.brumacosta: The code is cut short" in game.overlay.warnings[-1])
	equal([FileAccess.get_file_as_string(path), course().get_title()], ["BRUMA1abc", "My course 2"])


func slow_test_another_course_ends_the_editing_and_a_course_can_be_deleted() -> void:
	await build()
	var item: Shelf.Item = mod.built_race.item
	for other: TrialMod in game.get_trials().slice(0, 1):
		game.race(other)
		equal([mod.get_offers(), game.trial_in_play], [{}, other])
	game.menus.open(game.menus.entries[0].page)
	mod.open_course(item)
	var hands := DeviceDriver.new(game, Controls.Device.TOUCH)
	await hands.choose("Delete")
	check(FileAccess.file_exists(item.path))
	await hands.choose("Press again to delete")
	equal([FileAccess.file_exists(item.path), has_button("My course 1")], [false, false])
