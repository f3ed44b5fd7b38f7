extends "track.gd"
## The HUD and the results as scenes that a designer has copied and changed.

const HUD := preload("res://addons/gatelap/parts/hud.tscn")
const RESULTS := preload("res://addons/gatelap/parts/results.tscn")
const RULES := {"countdown": 1.0, "gold_time": 1.0, "silver_time": 9.0, "auto_arm": false}
## Text that each element shows at some point of [method race_twice], by its node's path.
const SHOWN: Dictionary[String, String] = {
	"ClockPanel/Column/Clock": "|0.750|",
	"ClockPanel/Column/Gap": "|-0.75 ahead|",
	"ClockPanel/Column/Against": "|vs your best|",
	"ProgressPanel/Column/Counts/Gate": "|Gate 2 / 3|",
	"ProgressPanel/Column/Target/Goal": "|Gold 1.000|",
	"NoticePanel/Notice": "best segment|",
	"Banner": "|GO!|",
	"Panel/Column/Headline/Words/Verdict": "|Silver  ·  New record!|",
	"Panel/Column/Headline/Words/Gap": "|-1.050 on your best|",
	"Panel/Column/Headline/Words/NextMedal": "|Gold needs 1.000|",
	"Panel/Column/Splits/GateColumn/GateHeading": "|Gate|",
	"Panel/Column/Splits/TimeColumn/TimeCell": "|0.550|",
	"Panel/Column/Splits/GapColumn/GapCell": "|-0.550|",
	"Panel/Column/Splits/SegmentColumn/SegmentCell": "|best 0.500|",
	"Panel/Column/SumOfBest": "|Sum of best: 1.050|",
	"Panel/Column/Recent": "|Recent: 1.050   2.100|",
}

var hud: TimeTrialHud


## Changes a copy of a scene, and saves and loads it as the editor would.
func copy_of(scene: PackedScene, change: Callable) -> PackedScene:
	var layout := scene.instantiate()
	change.call(layout)
	var copy := PackedScene.new()
	copy.pack(layout)
	layout.free()
	var path := "user://" + scene.resource_path.get_file()
	ResourceSaver.save(copy, path)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


func move(node: Node, to: Node) -> void:
	var layout := node.owner
	node.owner = null
	node.reparent(to, false)
	node.owner = layout
	for inner in node.find_children("*", "", true, false):
		inner.owner = layout


func show_with(hud_layout: PackedScene, results_layout: PackedScene, theme: Theme = null) -> void:
	if trial:
		trial.free()
		racer.free()
		racer = null
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	lay_out([0, 10, 20], RULES.merged({"show_hud": false, "show_markers": false}))
	hud = TimeTrialHud.new()
	hud.hud_layout = hud_layout
	hud.results_layout = results_layout
	hud.theme = theme
	trial.add_child(hud)


func node_named(node_name: String) -> Control:
	return hud.find_child(node_name, true, false)


func race_to(place: float, speed: float) -> void:
	racer.position.x = -1.0
	trial.arm()
	trial.step(1.0)
	go(place, speed)
	await ticks(2)


## Returns all the text that was seen during a second, faster run and in its results.
func race_twice() -> String:
	await race_to(21.0, 10.0)
	await race_to(14.0, 20.0)
	var seen := text_under(hud)
	go(21.0, 20.0)
	await ticks(2)
	return "|%s|%s|" % [seen, text_under(hud)]


## Checks that every element showed its text, other than those at or under that path.
func check_all_but(missing: String, seen: String) -> void:
	for path in SHOWN:
		var is_missing := (path + "/").begins_with(missing + "/")
		if path == "ClockPanel/Column/Against" and missing == "ClockPanel/Column/Gap":
			is_missing = true
		check((SHOWN[path] in seen) != is_missing, "%s without %s: %s" % [path, missing, seen])
	# The gap to the medal is the one gap of a layout that has no place for another.
	var lacks_gap := "ClockPanel/Column/Gap/".begins_with(missing + "/")
	check(("|0.0 tied|" in seen) == lacks_gap, "the pace without %s: %s" % [missing, seen])


func test_the_scenes_have_sample_text_and_none_of_it_shows_in_play() -> void:
	for scene: PackedScene in [HUD, RESULTS]:
		var layout := scene.instantiate()
		for label: Label in layout.find_children("*", "Label"):
			check(label.visible and not label.text.is_empty(), label.name)
		layout.free()
	show_with(null, null)
	await ticks(2)
	equal(text_under(hud), "")
	trial.arm()
	await ticks(2)
	equal(text_under(hud), "0.000|Gate 0 / 3|Gold 1.000|1")
	check_all_but("nothing", await race_twice())


func test_a_rearranged_copy_shows_everything_where_it_was_put() -> void:
	var rearrange_hud := func(layout: TimeTrialHudLayout) -> void:
		var clock: Label = layout.get_node(layout.clock)
		clock.name = &"Stopwatch"
		layout.clock = ^"Stopwatch"
		move(clock, layout)
		clock.set_anchors_and_offsets_preset(Control.PRESET_BOTTOM_RIGHT)
		clock.grow_horizontal = Control.GROW_DIRECTION_BEGIN
		clock.grow_vertical = Control.GROW_DIRECTION_BEGIN
		clock.add_theme_font_size_override(&"font_size", 64)
		move(layout.get_node(layout.time_left), clock)
		move(layout.get_node(layout.notice), layout.get_node(^"ProgressPanel/Column"))
		layout.get_node(^"NoticePanel").free()
	var rearrange_results := func(layout: TimeTrialResultsLayout) -> void:
		layout.get_node(^"Panel").position = Vector2(500, 40)
		move(layout.get_node(^"Panel/Column/Splits/SegmentColumn"), layout)
		layout.get_node(^"Panel/Column").move_child(layout.get_node(layout.recent), 0)
	show_with(copy_of(HUD, rearrange_hud), copy_of(RESULTS, rearrange_results))
	var seen := await race_twice()
	check_all_but("nothing", seen)
	check("|Recent: 1.050   2.100|1.050|" in seen, seen)
	equal(node_named("Panel").global_position, Vector2(516, 56))

	await race_to(5.0, 10.0)
	var clock := node_named("Stopwatch")
	var screen := get_viewport().get_visible_rect().size / hud.scale
	near(clock.get_global_rect().end.distance_to(screen - Vector2(16, 16)), 0.0, 0.01)
	check(clock.is_visible_in_tree() and clock.get_theme_font_size(&"font_size") == 64)

	trial.cancel()
	await ticks(2)
	equal(text_under(hud), "Attempt given up")
	check(node_named("ProgressPanel").visible and not node_named("ClockPanel").visible)


func slow_test_any_one_node_can_be_deleted() -> void:
	for scene: PackedScene in [HUD, RESULTS]:
		var state := scene.get_state()
		for index in range(1, state.get_node_count()):
			var path := str(state.get_node_path(index)).trim_prefix("./")
			var copy := copy_of(scene, func(layout: Node) -> void: layout.get_node(path).free())
			show_with(copy if scene == HUD else null, copy if scene == RESULTS else null)
			check_all_but(path, await race_twice())


func test_a_copy_with_nothing_left_shows_nothing() -> void:
	var empty := func(layout: Node) -> void:
		for child in layout.get_children():
			child.free()
	show_with(copy_of(HUD, empty), copy_of(RESULTS, empty))
	hud.notify("Hello")
	equal(await race_twice(), "|||")


func test_a_node_that_was_hidden_stays_hidden_and_one_can_be_freed_in_play() -> void:
	var hide_panel := func(layout: Node) -> void: layout.get_node(^"ClockPanel").hide()
	show_with(copy_of(HUD, hide_panel), null)
	check_all_but("ClockPanel", await race_twice())
	show_with(null, null)
	node_named("ClockPanel").free()
	check_all_but("ClockPanel", await race_twice())


func test_the_pointer_goes_to_the_side_of_the_gate_even_from_inside_a_panel() -> void:
	var camera := Camera3D.new()
	add_child(camera)
	camera.position = Vector3(-40, 0, 5)
	var into_panel := func(layout: TimeTrialHudLayout) -> void:
		move(layout.get_node(layout.pointer), layout.get_node(^"ClockPanel/Column"))
	for scene: PackedScene in [HUD, copy_of(HUD, into_panel)]:
		show_with(scene, null)
		await race_to(5.0, 10.0)
		var pointer := node_named("Pointer")
		var area := node_named("HudLayout").get_global_rect()
		var share := (pointer.global_position - area.position) / area.size
		check(pointer.is_visible_in_tree())
		near(share.distance_to(Vector2(0.86, 0.5)), 0.0, 0.001)
		hud.show_pointer = false
		await ticks(2)
		check(not pointer.visible)


func test_the_huds_theme_lies_over_a_copys_which_lies_over_the_default() -> void:
	var restyle := func(layout: Control) -> void:
		layout.theme = Theme.new()
		layout.theme.set_color(&"gold", &"TimeTrialHud", Color.BLUE)
		layout.theme.set_color(&"ahead", &"TimeTrialHud", Color.BLUE)
	var over := Theme.new()
	over.set_color(&"ahead", &"TimeTrialHud", Color.RED)
	show_with(copy_of(HUD, restyle), null, over)
	await race_to(21.0, 10.0)
	await race_to(14.0, 20.0)
	equal(
		[node_named("Goal").self_modulate, node_named("Gap").self_modulate], [Color.BLUE, Color.RED]
	)
	equal(node_named("Clock").get_theme_font_size(&"font_size"), 42)
	node_named("HudLayout").theme.set_color(&"gold", &"TimeTrialHud", Color.GREEN)
	await ticks(8)
	equal(node_named("Goal").self_modulate, Color.GREEN)


func test_a_finish_makes_and_frees_no_node_and_leaves_nothing_of_the_last() -> void:
	show_with(null, null)
	var nodes := hud.find_children("*", "", true, false)
	await race_twice()
	check(node_named("Medal").visible and node_named("GapChart").visible)
	trial.get_child(1).free()
	trial.silver_time = 1.5
	await race_to(21.0, 10.0)
	equal(hud.find_children("*", "", true, false), nodes)
	check(not node_named("Medal").visible and not node_named("GapChart").visible)
	check("|Gate|1|2|Time|" in text_under(hud), text_under(hud))
	check("on your best" not in text_under(hud), text_under(hud))


func test_a_scene_in_the_wrong_place_gets_a_warning() -> void:
	expect_warning("is not a TimeTrialHudLayout, so the default is shown")
	expect_warning("set its scene as the Results Layout of a TimeTrialHud")
	show_with(RESULTS, null)
	trial.add_child(RESULTS.instantiate())
	check_all_but("nothing", await race_twice())


func test_an_element_of_the_wrong_class_gets_a_warning() -> void:
	expect_warning("ClockPanel in user://hud.tscn is not a Label")
	var misdirect := func(layout: TimeTrialHudLayout) -> void: layout.banner = ^"ClockPanel"
	show_with(copy_of(HUD, misdirect), null)
	check_all_but("Banner", await race_twice())


func test_a_level_with_a_hud_and_its_layouts_is_instantiated_on_a_thread() -> void:
	var level := Node3D.new()
	lay_out([0, 10, 20], RULES.duplicate(), level)
	hud = TimeTrialHud.new()
	hud.hud_layout = HUD
	hud.results_layout = RESULTS
	trial.add_child(hud)
	racer.name = &"Racer"
	trial.name = &"Trial"
	hud.name = &"Hud"
	for node: Node in [racer, trial] + trial.get_children():
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()

	var thread := Thread.new()
	thread.start(scene.instantiate)
	level = thread.wait_to_finish()
	add_child(level)
	racer = level.get_node(^"Racer")
	trial = level.get_node(^"Trial")
	hud = level.get_node(^"Trial/Hud")
	check_all_but("nothing", await race_twice())


func test_the_results_script_works_by_itself() -> void:
	lay_out([0, 20], {"show_hud": false})
	var results: Control = load("res://addons/gatelap/parts/results.gd").new()
	add_child(results)
	results.present(trial, run_once(), 5.0, "Again")
	await ticks(2)
	check(text_under(results).begins_with("2.000|"), text_under(results))
	check(text_under(results).ends_with("|Again"), text_under(results))
