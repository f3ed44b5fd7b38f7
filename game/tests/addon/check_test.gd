extends "checking.gd"
## What the course check finds with the racer's shape. check_2d_test.gd runs the same tests in 2D.

const OldSurvey := preload("res://addons/gatelap/editor/survey.gd")


func test_a_wall_under_the_gates_centres_stops_every_kind_of_racer() -> void:
	lay_road()
	add_car()
	await expect_success()
	var wall := add_slab(30, 31, 0, 2)
	await expect_fault(1, Kind.BLOCKED, wall)
	near(editor.check().faults[0].position.x / unit(), 30.0, 0.01)
	trial.racer.free()
	add_runner()
	await expect_fault(1, Kind.BLOCKED, wall)
	trial.racer.free()
	trial.racer = add(make("Node"), level, "Bare")
	await expect_fault(1, Kind.BLOCKED, wall)


func test_a_wall_is_found_whatever_the_height_of_the_route() -> void:
	lay_road()
	add_car()
	var wall := add_slab(70, 70.1, 0, 2)
	for height: float in [-0.1, 0.0, 0.7, 2.5]:
		add_route([Vector2(0, height), Vector2(40, height + 0.01), Vector2(100, height)])
		await expect_fault(2, Kind.BLOCKED, wall)


func test_a_wall_before_the_first_gate_is_found() -> void:
	lay_road()
	add_car()
	await expect_fault(0, Kind.BLOCKED, add_slab(5, 6, 0, 2))


func test_a_roof_is_a_fault_only_if_it_is_lower_than_the_racer() -> void:
	lay_road()
	add_car()
	trial.racer_size = Vector2(4, 3) * unit() if is_flat else Vector3(4, 3, 2)
	var roof := add_slab(25, 35, 1.55, 9)
	await expect_success()
	roof.position += above(0, -0.3)
	await expect_fault(1, Kind.BLOCKED, roof)


func test_a_racer_past_the_first_gate_is_found_unless_a_countdown_credits_it() -> void:
	lay_road()
	add_car().position = above(12, 0.7)
	await expect_fault(0, Kind.BEHIND_START)
	check("2.0 m behind" in editor.check().message)
	trial.countdown = 3.0
	await expect_success()
	trial.racer.position = above(35, 0.7)
	await expect_fault(0, Kind.BEHIND_START)


func test_a_gate_that_is_too_small_too_high_or_too_low_is_found() -> void:
	lay_road()
	add_car()
	var gate := trial.get_child(1)
	gate.radius = 0.5 * unit()
	gate.position = above(50, 0.7)
	await expect_fault(1, Kind.TOO_SMALL)
	gate.radius = 4.0 * unit()
	gate.position = above(50, 9)
	await expect_fault(1, Kind.OUT_OF_REACH)
	gate.radius = 1.2 * unit()
	gate.position = above(50, 0)
	trial.racer.get_child(0).position = above(0, -1)
	trial.racer.position = above(0, 1.7)
	await expect_fault(1, Kind.OUT_OF_REACH)


func test_hills_kerbs_ramps_and_ledges_are_no_faults() -> void:
	var hill: Array[Vector2] = [Vector2(-20, 0), Vector2(15, 0), Vector2(30, 9), Vector2(45, 0)]
	var ramp: Array[Vector2] = [Vector2(60, 0), Vector2(63, 2), Vector2(63.01, 0), Vector2(120, 0)]
	add_terrain(hill + ramp)
	add_slab(75, 80, 0, 0.3)
	add_gates([Vector2(10, 2), Vector2(50, 2), Vector2(90, 2)])
	add_car()
	await expect_success()
	add_route(hill + ramp)
	await expect_success()


func test_a_route_that_jumps_a_pit_and_a_wall_is_no_fault() -> void:
	add_slab(-20, 25, -9, 0)
	add_slab(25, 35, -9, -6)
	add_slab(35, 120, -9, 0)
	add_gates([Vector2(10, 2), Vector2(50, 2), Vector2(90, 2)])
	add_car()
	await expect_success()
	add_slab(70, 71, 0, 2)
	add_route(
		[
			Vector2(0, 0.7),
			Vector2(58, 0.7),
			Vector2(67, 3),
			Vector2(74, 3),
			Vector2(83, 0.7),
			Vector2(99, 0.7)
		]
	)
	await expect_success()


func test_a_runner_takes_steps_and_gaps_but_not_a_cliff() -> void:
	add_slab(-20, 20, -2, 0)
	add_slab(20, 30, -2, 1.5)
	add_slab(33, 40, -2, 3)
	add_slab(40, 120, -2, 1)
	add_slab(60, 61, 1, 2)
	add_gates([Vector2(10, 2), Vector2(50, 3), Vector2(90, 3)])
	add_runner()
	await expect_success()
	check("has to jump 1.5 m" in editor.check().message, editor.check().message)
	await expect_fault(2, Kind.BLOCKED, add_slab(70, 85, 1, 12))


func test_loose_bodies_doors_and_other_layers_do_not_stop_the_racer() -> void:
	lay_road()
	add_car()
	var crate := add_slab(20, 22, 0, 2, "RigidBody")
	add_slab(30, 32, 0, 2, "CharacterBody")
	var door := add_slab(49, 51, 0, 5, "AnimatableBody")
	var fence := add_slab(70, 71, 0, 2)
	fence.collision_layer = 2
	await expect_success()
	var message := editor.check().message
	check(String(door.name) in message and "taken to be out of the way" in message, message)
	crate.free()
	trial.racer.collision_mask = 3
	await expect_fault(2, Kind.BLOCKED, fence)


func test_racer_size_stands_in_for_a_racer_that_is_made_at_run_time() -> void:
	lay_road()
	var roof := add_slab(25, 35, 1.5, 9)
	trial.racer_path = ^"../Car"
	await expect_unchecked("nothing shows where the racer starts")
	trial.start_line = add(make("Marker"), level, "Start")
	await expect_unchecked("the racer has no shape")
	trial.racer_size = Vector2(4, 1.6) * unit() if is_flat else Vector3(2, 1.6, 4)
	await expect_fault(1, Kind.BLOCKED, roof)


func test_a_trial_without_a_racer_does_not_pass() -> void:
	lay_road()
	var result := await checked()
	check(not result.ok and "The trial cannot start" in result.message, result.message)
	equal(OldSurvey.faults(trial).size(), 1)


func test_a_level_that_is_not_built_yet_does_not_pass() -> void:
	add_gates([Vector2(10, 2), Vector2(50, 2), Vector2(90, 2)])
	add_runner()
	await expect_unchecked("no colliders")
	add_slab(-20, 20, -2, 0)
	await expect_unchecked("the way to gate 2 has hardly any ground")


func test_physics_on_its_own_thread_is_asked_only_during_a_tick() -> void:
	lay_road()
	add_car()
	var setting := "physics/%s/run_on_separate_thread" % ("2d" if is_flat else "3d")
	ProjectSettings.set_setting(setting, true)
	await expect_success()
	await get_tree().process_frame
	var result := editor.check()
	ProjectSettings.set_setting(setting, false)
	check(not result.ok and "its own thread" in result.unchecked[0], result.message)


func test_gates_in_any_order_pass_only_if_open_ways_join_them() -> void:
	lay_road()
	add_car()
	trial.any_order = true
	await expect_success()
	add_slab(70, 71, 0, 2)
	await expect_unchecked("no open straight way leads to gate 2")


func test_a_scripted_gate_may_be_inside_a_collider_or_behind_one() -> void:
	lay_road()
	add_car()
	trial.get_child(2).scripted = true
	add_slab(89, 91, 0, 5)
	await expect_success()
	add_slab(70, 71, 0, 2)
	await expect_unchecked("a script passes a gate")


func test_an_area_may_surround_a_collider_and_the_way_to_it_is_checked() -> void:
	lay_road()
	add_car()
	trial.get_child(2).area = add_slab(88, 92, 0, 5, "Area")
	add_slab(89, 91, 0, 5)
	await expect_success()
	await expect_fault(2, Kind.BLOCKED, add_slab(70, 71, 0, 2))


func test_gates_that_are_laid_at_ground_level_suit_the_racer_and_have_no_faults() -> void:
	add_slab(-50, 150, -2, 0).scale = Vector2.ONE if is_flat else Vector3(1, 1, 9)
	add_runner()
	for height: float in [0.0, -0.1]:
		add_route([Vector2(5, height), Vector2(95, height)])
		await ticks(2)
		editor.lay_along_path(trial.route, 8)
		equal(widths().slice(6), [5.4, 5.4])
		await expect_success()
