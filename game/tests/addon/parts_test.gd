extends "track.gd"
## The markers, HUD, ghosts and keys that a trial comes with.

const Turns := preload("res://addons/gatelap/parts/turns.gd")
const Survey := preload("res://addons/gatelap/editor/survey.gd")


func parts_of(kind: Script) -> Array:
	return trial.find_children("*", "", true, false).filter(
		func(node: Node) -> bool: return is_instance_of(node, kind)
	)


func test_each_part_comes_by_itself_and_can_be_replaced_or_switched_off() -> void:
	lay_out([0, 20], {"play_sounds": false})
	equal(
		[TimeTrialHud, TimeTrialMarkers3D, TimeTrialGhosts, TimeTrialSounds].map(parts_of).map(len),
		[1, 1, 1, 0]
	)
	var own := TimeTrialHud.new()
	own.theme = Theme.new()
	own.theme.set_font_size(&"font_size", &"TimeTrialClock", 99)
	trial.add_child(own)
	trial.show_markers = false
	trial.step(TICK)
	await ticks(2)
	equal([parts_of(TimeTrialHud), parts_of(TimeTrialMarkers3D)], [[own], []])
	equal(own.find_children("*", "Label", true, false)[0].get_theme_font_size(&"font_size"), 99)


func test_the_hud_tells_the_race_from_countdown_to_result() -> void:
	lay_out([0, 10, 20], {"countdown": 1.0, "gold_time": 9.0, "auto_arm": false})
	var shows := func(parts: Array) -> void:
		await ticks(2)
		check(parts.all(text_under(trial).contains), text_under(trial))
	trial.arm()
	await shows.call(["0.000", "Gate 0 / 3", "Gold 9.000", "|1"])
	go(9.0)
	await shows.call(["False start"])
	for speed: float in [10.0, 20.0]:
		trial.restart()
		trial.step(1.0)
		go(15.0, speed)
		await shows.call(["Gate 2 / 3", "GO!", " ahead"])
		go(21.0, speed)
	await shows.call(
		[
			"1.050",
			"Gold  ·  New record!",
			"-1.050 on your best",
			"Sum of best",
			"Recent: 1.050   2.100"
		]
	)


func test_gates_take_their_turns_through_laps() -> void:
	lay_out([0, 10, 20, 30])
	run_once(10.0, 5.0)
	equal(Turns.of(trial), [Turns.Turn.PASSED, Turns.Turn.NEXT, Turns.Turn.AFTER, Turns.Turn.LATER])
	trial.laps = 2
	trial.get_child(0).face_along_course = false
	trial.get_child(0).rotation.y = -PI / 2.0
	run_once(10.0, 5.0)
	equal(Turns.of(trial)[0], Turns.Turn.LATER)


func test_the_released_helper_scripts_still_answer() -> void:
	lay_out([0, 20], {"gold_time": 1.0, "silver_time": 3.0})
	var widgets: Script = load("res://addons/gatelap/parts/widgets.gd")
	var next_medal := func(best: float) -> StringName: return widgets.next_medal(trial, best)
	equal([4.0, 2.0, 0.5].map(next_medal), [&"silver", &"gold", &""])
	var meshes: Script = load("res://addons/gatelap/parts/marker_meshes.gd")
	var frame_mesh: Mesh = meshes.new().frame(&"rectangle", Vector2(10, 4), 0.1, false)
	near(frame_mesh.get_aabb().size.y, 4.0, 0.1)


func test_2d_markers_follow_a_change_of_course() -> void:
	racer = Node2D.new()
	lay_out([0, 500, 1000])
	trial.get_child(2).free()
	trial.get_child(1).position.x = 700.0
	trial.step(TICK)
	await ticks(2)
	var markers: Array = parts_of(TimeTrialMarkers2D)[0]._markers
	equal([markers.size(), markers[1].pose.origin], [2, Vector2(700, 0)])


func test_the_burst_comes_from_the_way_that_was_taken_even_at_the_finish() -> void:
	lay_out([0, 20])
	trial.get_child(1).position.z = 30.0
	trial.get_child(1).face_along_course = false
	var other_way := TimeTrialGate3D.new()
	other_way.position.z = -30.0
	trial.get_child(1).add_child(other_way)
	check(run_once() != null, "the run finishes by the alternative")
	equal(parts_of(TimeTrialMarkers3D)[0]._burst.position, Vector3(20, 0, 0))


func test_the_ghost_follows_the_best_run_fades_near_the_camera_and_has_no_body() -> void:
	racer = CharacterBody3D.new()
	lay_out([0, 20])
	var camera := Camera3D.new()
	add_child(camera)
	run_once()
	run_once(5.0, 7.5)
	await ticks(2)
	var look: Node3D = parts_of(TimeTrialGhosts)[0].get_child(-1)
	near(look.position.x, 15.0, 0.2)
	check(look.visible and look.find_children("*", "CollisionObject3D", true, false).is_empty())
	camera.position.x = 14.0
	await ticks(2)
	check(not look.visible)


func test_a_ghosts_look_is_told_the_same_as_an_object_or_as_a_dictionary() -> void:
	lay_out([0, 20], {"show_ghosts": false})
	var parts: Array[TimeTrialGhosts] = []
	for kind: Script in [TypedLook, DictionaryLook]:
		var look: Node3D = kind.new()
		var part := TimeTrialGhosts.new()
		part.look = PackedScene.new()
		part.look.pack(look)
		look.free()
		trial.add_child(part)
		parts.append(part)
	run_once()
	run_once(5.0, 5.0)
	await ticks(2)
	var info: TimeTrialGhostInfo = parts[0].get_child(-1).info
	near(info.velocity_3d.distance_to(Vector3(10, 0, 0)), 0.0, 0.1)
	near(info.time, 1.0, TICK * 1.5)
	equal([info.colour, info.solidity, info.ghost.get_time()], [parts[0].colours[0], 0.6, 2.0])
	var expected := {
		"colour": info.colour,
		"solidity": info.solidity,
		"channels": info.channels,
		"velocity": info.velocity_3d,
		"time": info.time,
	}
	equal(parts[1].get_child(-1).look, expected)


func test_one_key_restarts() -> void:
	lay_out([0, 20])
	run_once(10.0, 9.0)
	var key := InputEventKey.new()
	key.physical_keycode = KEY_BACKSPACE
	key.pressed = true
	get_viewport().push_input(key)
	await ticks(2)
	equal([racer.position.x, trial.get_state()], [-1.0, &"armed"])


func test_the_course_check_finds_a_wall_in_the_way_and_snaps_to_its_top() -> void:
	lay_out([0, 20, 40])
	var wall := CSGBox3D.new()
	wall.use_collision = true
	wall.name = &"Wall"
	wall.position.x = 30.0
	add_child(wall)
	await ticks(3)
	var faults := Survey.faults(trial)
	equal(
		[faults.size(), faults[0].gate, faults[0].place.x, "Wall" in faults[0].message],
		[1, 2, 29.5, true]
	)
	trial.get_child(1).position = Vector3(30, 9, 0)
	near(Survey.on_ground(trial.get_child(1), trial).y, 3.0, 0.01)


class TypedLook:
	extends Node3D

	var info: TimeTrialGhostInfo

	func show_ghost_info(given: TimeTrialGhostInfo) -> void:
		info = given


class DictionaryLook:
	extends Node3D

	var look := {}

	func show_ghost(given: Dictionary) -> void:
		look = given
