extends "racing.gd"
## A respawn finds ground for a racer with weight, and takes a follow camera along.

## The second gate is over the gap that follows the platforms.
const GATES := [Vector2.ZERO, Vector2(9, 0), Vector2(14, 0)]
const SPEED := 8.0


func add_platform(from: float, to: float, top := 0.0) -> Node:
	var platform := make("StaticBody")
	add_box(platform, Vector3(to - from, 1, 6))
	platform.position = to_scene(Vector2((from + to) / 2, 0)) + up(top - 0.5)
	add_child(platform)
	return platform


func make_runner(kind: String, properties := {}) -> Node:
	var body := make_body(kind)
	body.position = up(0.52)
	if body.is_class(make_class("RigidBody")):
		body.lock_rotation = true
	var own := {"racer": body, "auto_step": true}
	return make_trial(GATES, Vector2(-2, 0), properties.merged(own))


func make_class(kind: String) -> String:
	return kind + ("2D" if is_flat else "3D")


## Runs along +X until it is past [param end], and jumps at each of [param take_offs].
func run_to(body: Node, end: float, take_offs := [], gravity := 20.0) -> void:
	var is_rigid := body.is_class(make_class("RigidBody"))
	var property := "linear_velocity" if is_rigid else "velocity"
	for tick in 600:
		await get_tree().physics_frame
		if place_of(body).x > end:
			return
		var rising: float = body.get(property).dot(up(1.0).normalized()) / units()
		if not is_rigid:
			rising -= gravity * TICK
		if take_offs and place_of(body).x > take_offs[0]:
			take_offs.pop_front()
			rising = 7.0
		body.set(property, to_scene(Vector2(SPEED, 0)) + up(rising))
		if not is_rigid:
			body.move_and_slide()
	check(false, "it did not get to %s" % end)


func stands_between(body: Node, from: float, to: float) -> void:
	var along := place_of(body).x
	check(along > from and along < to, "%s is not between %s and %s" % [along, from, to])
	near(height_of(body), 0.5, 0.1)


func test_a_jumper_goes_back_from_the_edge_and_its_ghost_is_accepted() -> void:
	add_platform(-4, 7)
	add_platform(11, 20)
	var trial := make_runner("CharacterBody")
	trial.respawn_mode = trial.RESPAWN_STANDING
	var warnings := listen(trial.wrong_way_changed)
	await run_to(trial.racer, 10.0, [6.9])
	for again in 2:
		check(trial.respawn())
		stands_between(trial.racer, 5.5, 6.55)
	await run_to(trial.racer, 15.0, [6.9])
	var result: TimeTrialResult = trial.get_last_result()
	equal([result.respawns, trial.add_ghost(result.ghost), warnings], [2, "", []])


func test_a_rigid_body_goes_back_to_the_road() -> void:
	add_platform(-4, 7)
	var trial := make_runner("RigidBody")
	await run_to(trial.racer, 10.0, [6.9])
	check(trial.respawn())
	await ticks(40)
	stands_between(trial.racer, 4.0, 6.55)


func test_a_platform_that_has_gone_is_passed_over() -> void:
	add_platform(-4, 4)
	var crumbling := add_platform(4, 7)
	var trial := make_runner("CharacterBody")
	await run_to(trial.racer, 10.0, [6.9])
	crumbling.free()
	trial.respawn()
	stands_between(trial.racer, 2.5, 3.55)


func test_a_gate_with_ground_far_below_is_returned_to() -> void:
	add_platform(-4, 7)
	add_platform(7, 20, -30.0)
	var trial := make_runner("CharacterBody")
	await run_to(trial.racer, 10.0, [6.9])
	trial.respawn()
	near(place_of(trial.racer).x, 9.0, 0.01)


func test_a_moving_respawn_returns_to_the_jump() -> void:
	add_platform(-4, 7)
	var trial := make_runner("CharacterBody")
	trial.respawn_mode = trial.RESPAWN_MOVING
	await run_to(trial.racer, 10.0, [6.9])
	trial.respawn()
	near(place_of(trial.racer).x, 9.0, 0.01)


func test_a_character_that_leaves_a_floor_and_never_falls_returns_to_the_gate() -> void:
	add_platform(-4, 7)
	var trial := make_runner("CharacterBody")
	await run_to(trial.racer, 5.0)
	check(trial.racer.is_on_floor())
	await run_to(trial.racer, 10.0, [5.0], 0.0)
	trial.respawn()
	near(place_of(trial.racer).x, 9.0, 0.01)


func test_a_run_that_counts_is_not_put_nearer_to_the_next_gate() -> void:
	add_platform(-4, 7)
	var trial := make_runner("CharacterBody")
	trial.respawn_mode = trial.RESPAWN_STANDING
	# The course doubles back over the platform, 4 m from the gate in the gap.
	trial.get_child(2).position = to_scene(Vector2(5, 0)) + up(6.0)
	trial.get_child(2).radius = units()
	for index in 3:
		aim(trial.get_child(index), Vector2.RIGHT)
	await run_to(trial.racer, 10.0, [6.9])
	trial.respawn()
	stands_between(trial.racer, -2.0, 4.0)


func add_camera(racer: Node) -> Node:
	var camera := make("Camera")
	camera.top_level = true
	if is_flat:
		camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	racer.add_child(camera)
	return camera


func test_a_follow_camera_keeps_its_distance_and_its_fixed_angle() -> void:
	var trial := make_straight(3)
	var camera := add_camera(trial.racer)
	var follow := func() -> void: camera.position = trial.racer.position + to_scene(Vector2(-4, 1))
	trial.arm()
	drive(trial, [Vector2(70, 0)], 25.0, follow)
	aim(trial.racer, Vector2.LEFT)
	trial.respawn()
	at_place(place_of(camera), Vector2(46, 1))
	trial.restart()
	at_place(place_of(camera), Vector2(-6, 1))
	equal(camera.rotation, camera.rotation * 0.0)


func test_a_camera_that_does_not_follow_is_left_alone() -> void:
	var trial := make_straight(3)
	var camera := add_camera(trial.racer)
	race(trial, [Vector2(70, 0)])
	var before := place_of(camera)
	trial.respawn()
	at_place(place_of(camera), before)


func test_a_camera_may_be_freed_after_a_gate() -> void:
	var trial := make_straight(3)
	var camera := add_camera(trial.racer)
	race(trial, [Vector2(70, 0)])
	camera.free()
	check(trial.respawn())
	at_place(place_of(trial.racer), Vector2(50, 0))


func test_a_chase_camera_is_behind_the_racer_again_after_a_turn() -> void:
	var trial := make_straight(3)
	var camera := add_camera(trial.racer)
	var chase := func(way: Vector2) -> void:
		camera.position = trial.racer.position - to_scene(way * 4.0)
		aim(camera, way)
	trial.arm()
	drive(trial, [Vector2(70, 0)], 25.0, chase.bind(Vector2.RIGHT))
	chase.call(Vector2.UP)
	trial.respawn()
	# A 2D camera does not swing round its racer.
	at_place(place_of(camera), Vector2(50, 4) if is_flat else Vector2(46, 0))
	at_place(front_of(camera.global_transform), Vector2.UP if is_flat else Vector2.RIGHT)
