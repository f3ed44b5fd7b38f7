extends "levels.gd"
## The level select, as a designer sets it up and a player uses it.

const LEVEL_SELECT := preload("res://addons/gatelap/menus/level_select.tscn")


func make_level(properties: Dictionary) -> TimeTrialLevel:
	var level := TimeTrialLevel.new()
	for property: String in properties:
		level.set(property, properties[property])
	return level


## Hill is open, Flat needs gold on it, and the last line is the tour.
func open_menu() -> TimeTrialLevelSelect:
	var tour := save_tour(true, {"gold_time": 1.5, "silver_time": 3.0})
	var menu: TimeTrialLevelSelect = LEVEL_SELECT.instantiate()
	menu.levels = [
		make_level({"scene": path_of("hill")}),
		make_level({"scene": path_of("flat"), "unlock": TimeTrialLevel.Unlock.GOLD}),
		make_level({"tour": tour, "title": "The cup"}),
	]
	get_tree().change_scene_to_file(save_scene(menu, "menu"))
	return await arrive_at_menu()


func arrive_at_menu() -> TimeTrialLevelSelect:
	await frames(6)
	return get_tree().current_scene as TimeTrialLevelSelect


func row_of(menu: Node, index: int) -> Button:
	return menu.find_child("Levels").get_child(index + 1)


func id_in(path: String) -> String:
	return make_level({"scene": path}).get_course_id()


func real_id_in(path: String, trial_path: NodePath) -> String:
	var level: Node = load(path).instantiate()
	var id: String = level.get_node(trial_path).get_rules_info().course_id
	level.free()
	return id


func test_the_keys_play_a_level_lead_back_and_unlock_the_next() -> void:
	var menu := await open_menu()
	equal(text_under(row_of(menu, 1)), "Flat|Locked: needs Gold on Hill|-")
	press_key(KEY_DOWN)
	press_key(KEY_ENTER)
	equal(menu.play(menu.levels[1]), false)
	press_key(KEY_UP)
	press_key(KEY_ENTER)
	finish(await arrive(), 20.0)
	await frames(10)
	equal(current_level(), "hill")

	get_tree().paused = true
	press_key(KEY_F10)
	press_key(KEY_ESCAPE)
	menu = await arrive_at_menu()
	equal([get_tree().paused, get_tree().has_group(&"time_trial_way_back")], [false, false])
	equal(text_under(row_of(menu, 0)), "Hill|Gold|1.000")
	equal(text_under(menu.find_child("TopTen")), "Top ten|1|-||1.000")
	press_key(KEY_DOWN)
	equal(text_under(menu.find_child("TopTen")), "Top ten|No times yet")
	press_key(KEY_ENTER)
	await arrive()
	equal(current_level(), "flat")


func test_a_gamepad_plays_the_tour_and_the_mouse_leads_back() -> void:
	await open_menu()
	for button: JoyButton in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		press_pad(button)
	for stage in 3:
		finish(await arrive())
		await frames(8)
	click(get_tree().get_first_node_in_group(&"time_trial_way_back").find_child("Button"))
	var menu := await arrive_at_menu()
	equal(text_under(row_of(menu, 2)), "The cup|Tour of 3 stages  ·  Silver|7.000")
	equal(get_viewport().gui_get_focus_owner(), row_of(menu, 2))


func test_records_are_cleared_only_after_a_yes() -> void:
	var menu := await open_menu()
	var records := TimeTrialRecords.get_default()
	click(row_of(menu, 0))
	finish(await arrive(), 20.0)
	get_tree().change_scene_to_file(path_of("menu"))
	menu = await arrive_at_menu()
	for answer: JoyButton in [JOY_BUTTON_A, JOY_BUTTON_B]:
		for button: JoyButton in [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A]:
			press_pad(button)
		check("the top ten of Hill?" in text_under(menu))
		press_pad(answer)
		check("the top ten of Hill?" not in text_under(menu))
	equal(records.get_best_time("hill"), 1.0)

	for button: String in ["ClearRecord", "Yes"]:
		click(menu.find_child(button))
		await frames(3)
	equal([text_under(row_of(menu, 0)), menu.is_unlocked(menu.levels[1])], ["Hill|Gold|-", true])
	for button: String in ["ClearAll", "Yes"]:
		click(menu.find_child(button))
		await frames(3)
	equal([text_under(row_of(menu, 0)), menu.is_unlocked(menu.levels[1])], ["Hill|-", false])


func test_the_course_id_in_a_saved_scene_is_the_one_that_its_trial_uses() -> void:
	var unnamed := save_level("unnamed", {"course_id": ""})
	var head := (
		'[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n' % unnamed
	)
	var inherits := head + '[node name="Level" instance=ExtResource("1")]\n'
	var holds := (
		head
		+ '[node name="Main" type="Node"]\n[node name="In" parent="." instance=ExtResource("1")]\n'
	)
	var new_id := '[node name="Trial" parent="%s" index="1"]\ncourse_id = "renamed"\n'
	var file := {"course_id": "", "course_file": "res://mods/footrace/course.toml"}
	var ids := []
	for case: Array in [
		[save_level("flat"), "Trial"],
		[unnamed, "Trial"],
		[write_file(path_of("heir"), inherits), "Trial"],
		[write_file(path_of("holder"), holds), "In/Trial"],
		[write_file(path_of("heir_2"), inherits + new_id % "."), "Trial"],
		[write_file(path_of("holder_2"), holds + new_id % "In"), "In/Trial"],
		[save_level("from_file", file, []), "Trial"],
	]:
		equal(id_in(case[0]), real_id_in(case[0], case[1]))
		ids.append(id_in(case[0]))
	equal(
		ids,
		["flat", "unnamed/Trial", "heir/Trial", "unnamed/Trial", "renamed", "renamed", "footrace"]
	)


func test_bad_levels_are_reported_and_deleted_nodes_are_done_without() -> void:
	expect_warning('its scene "res://none.tscn" does not exist')
	expect_warning("holds no saved time trial")
	var menu: TimeTrialLevelSelect = LEVEL_SELECT.instantiate()
	for node: String in ["Side", "Question", "Picture", "MedalBox", "Header"]:
		menu.find_child(node).free()
	menu.changes_scenes = false
	menu.levels = [
		make_level({"scene": "res://none.tscn"}),
		null,
		make_level({"scene": save_scene(Node.new(), "bare")}),
		make_level({"scene": save_level("hill"), "unlock": 1, "unlock_course_id": "racing"}),
	]
	var chosen := listen(menu.level_chosen)
	add_child(menu)
	await frames(4)
	equal(
		text_under(menu),
		"None|This level cannot be loaded|-|Bare|-|Hill|Locked: finish Racing|-",
	)
	race(make_straight(2, {"records": null}), [Vector2(60, 0)])
	equal([menu.play(menu.levels[0]), menu.play(menu.levels[3])], [false, true])
	await frames(2)
	equal([chosen, get_tree().current_scene], [[menu.levels[3]], null])
