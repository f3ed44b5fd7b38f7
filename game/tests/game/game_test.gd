extends TestCase
## The game with whatever mods are there.


func scripts_in(folder: String) -> Array:
	var paths := Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		paths += scripts_in(folder.path_join(inner))
	return paths.filter(func(path: String) -> bool: return path.ends_with(".gd"))


func slow_test_every_script_compiles_with_its_types() -> void:
	for path: String in scripts_in("res://"):
		check(load(path).get_instance_base_type() != &"", path)


func test_it_starts_on_the_beach_with_every_mod_whose_needs_are_there() -> void:
	await start_game()
	check(game.player.global_position.distance_to(Island.place(&"beach")) < 0.1)
	var present := ModLoader.names_in("res://mods")
	for id in present:
		var mod: Mod = load("res://mods/%s/mod.tscn" % id).instantiate()
		var lacking := Array(mod.needs).filter(
			func(need: String) -> bool: return need not in present
		)
		mod.free()
		equal(id in game.mods, lacking.is_empty())
		for need: String in lacking:
			check(
				(
					"The mod %s is switched off: it needs the mod %s." % [id, need]
					in game.overlay.warnings
				)
			)


func test_the_save_keeps_the_records_of_a_mod_that_is_gone() -> void:
	var records := TimeTrialRecords.open("user://gone.json")
	records.grant_reward("a_mod_that_is_gone", "hat")
	records.flush()
	TimeTrialRecords.set_default(TimeTrialRecords.open("user://gone.json"))
	await start_game()
	TimeTrialRecords.get_default().grant_reward("another", "coat")
	TimeTrialRecords.get_default().flush()
	check(TimeTrialRecords.open("user://gone.json").has_reward("a_mod_that_is_gone", "hat"))


func slow_test_a_broken_course_file_switches_off_only_its_own_trial() -> void:
	for id: String in ["broken", "whole"]:
		var folder := "user://mods/" + id
		var last := "position = [9, 0, 0]" if id == "whole" else "positon = [9, 0, 0]"
		write_file(
			folder + "/course.toml", "id = 'a'\n[[gates]]\nposition = [0, 0, 0]\n[[gates]]\n" + last
		)
		var scene := (
			'[gd_scene format=3]\n[ext_resource type="Script" '
			+ 'path="res://core/trial_mod.gd" id="1"]\n'
		)
		scene += '[ext_resource type="Script" path="res://addons/gatelap/parts/hud.gd" id="2"]\n'
		scene += '[node name="Mod" type="Node3D"]\nscript = ExtResource("1")\n'
		scene += (
			'[node name="Trial" type="TimeTrial3D" parent="."]\ncourse_file = "%s/course.toml"\n'
			% folder
		)
		write_file(
			folder + "/mod.tscn",
			(
				scene
				+ '[node name="Hud" type="CanvasLayer" parent="Trial"]\nscript = ExtResource("2")\n'
			)
		)
	await start_game(func(made: Game) -> void: made.mods_folder = "user://mods")
	equal(game.mods.keys(), ["whole"])
	check("user://mods/broken/course.toml:5: unknown key `positon`" in text_under(game.overlay))


func slow_test_a_save_that_cannot_be_written_is_told_and_play_goes_on() -> void:
	expect_warning("new records last until you quit")
	TimeTrialRecords.set_default(
		TimeTrialRecords.open(write_file("user://a_file", "") + "/records.json")
	)
	await start_game()
	Input.action_press(&"move_forward")
	await ticks(30)
	check("cannot use" in text_under(game.overlay) and game.player.get_velocity().length() > 5.0)


func slow_test_the_player_runs_walks_jumps_and_reads_a_sign() -> void:
	await start_game()
	Input.action_press(&"move_right")
	await ticks(40)
	near(game.player.get_velocity().x, 6.4, 0.2)
	Input.action_release(&"move_right")
	await ticks(20)
	Input.action_press(&"move_right")
	Input.action_press(&"ease")
	await ticks(20)
	near(game.player.get_velocity().x, 2.4, 0.1)
	await driver.press(&"jump")
	await ticks(15)
	check(game.player.get_height_above_ground() > 0.7)
	await driver.use(game.get_children().filter(func(it: Node) -> bool: return it is Signpost)[0])
	check("[M] opens the map" in game.overlay.get_speech(), game.overlay.get_speech())


func slow_test_the_camera_stays_out_of_the_ground_and_the_walls() -> void:
	await start_game()
	var house := Island.houses()[0]
	var to_house := Transform3D(Basis.looking_at(-house.front), house.position).affine_inverse()
	var walls := AABB(house.size * Vector3(-0.5, 0, -0.5), house.size).grow(0.2)
	for place: Vector3 in [
		house.position + house.front * (house.size.z / 2.0 + 0.4),
		Island.place(&"summit") + Vector3(0, 0, 30)
	]:
		game.player.put(place, Vector3.FORWARD)
		for step in 60:
			game.camera.turn(Vector2(0.7, sin(step) * 0.9))
			await ticks(2)
			var eye := game.camera.global_position
			check(
				eye.y > Island.ground(eye.x, eye.z).y + 0.2 and not walls.has_point(to_house * eye),
				str(eye)
			)


func slow_test_only_a_ghost_setting_has_the_ghosts_chosen_again() -> void:
	await start_game()
	game.settings.write("medal_ghost", false)
	for mod: TrialMod in game.ladder.get_rungs().slice(-4):
		mod.launch()
		mod.trial.add_ghost(
			TimeTrialGhost.load_file(mod.get_ghost_path(TimeTrialMedals.MEDAL_GOLD))
		)
		game.settings.write("sensitivity", 3.5 - game.settings.read("sensitivity"))
		equal(mod.trial.get_ghosts().size(), 1)
		game.settings.write("friend_ghosts", not game.settings.read("friend_ghosts"))
		equal(mod.trial.get_ghosts().size(), 0)


func slow_test_an_author_medal_brings_the_reward_and_is_on_the_sign_and_the_map() -> void:
	await start_game(func(made: Game) -> void: made.mods_folder = "res://no_mods")
	var mod := TrialMod.new()
	mod.game = game
	mod.reward = "hat"
	mod.reward_text = "A hat!"
	var trial := TimeTrial3D.new()
	trial.name = &"Trial"
	trial.course_file = write_file(
		"user://authored/course.toml",
		(
			"id = 'authored'\n[medals]\nauthor = 2.5\ngold = 3\nsilver = 4\nbronze = 5\n"
			+ "[[gates]]\nposition = [0, 0, 0]\n[[gates]]\nposition = [9, 0, 0]\n"
		)
	)
	var hud := TimeTrialHud.new()
	hud.name = &"Hud"
	trial.add_child(hud)
	mod.add_child(trial)
	game.mods["authored"] = mod
	game.add_child(mod)

	trial.racer = Node3D.new()
	trial.racer.position.x = -1.0
	mod.add_child(trial.racer)
	trial.arm()
	trial.racer.position.x = 10.0
	trial.step(1.1)
	equal([trial.get_last_result().medal, mod.has_reward()], [&"author", true])
	check(mod.get_standing().begins_with("Author medal: 2.500. Gold 3.000"), mod.get_standing())
	game.menus.open(game.menus.pages.map)
	check(": Author medal|Author 2.500" in text_under(game.menus), text_under(game.menus))
