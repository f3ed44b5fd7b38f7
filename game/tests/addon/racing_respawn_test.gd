extends "racing.gd"
## Where a respawn and a restart put the racer, and what a respawn means.


func same_axes(actual: Variant, expected: Variant) -> void:
	for axis in 2 if is_flat else 3:
		var error: float = (actual[axis] - expected[axis]).length()
		check(error < 0.001, "%s is not turned as %s" % [actual, expected])


func turn_of(node: Node) -> Variant:
	return node.global_transform if is_flat else node.global_basis


func add_start_line(trial: Node, way: Vector2) -> void:
	var line := make("Marker")
	line.position = to_scene(Vector2(-9, 1))
	aim(line, way)
	add_child(line)
	trial.start_line = line


func test_the_racer_returns_to_its_own_place_and_turn_whatever_its_scale() -> void:
	var scales := [
		Vector3.ONE, Vector3(2, 0.5, 3), Vector3(-1, 1, 1), Vector3(1, -2, -1), -Vector3.ONE
	]
	for size: Vector3 in scales:
		var racer := make("Node")
		aim(racer, Vector2(-2, 1))
		if is_flat:
			racer.scale = Vector2(size.x, size.y)
		else:
			racer.rotation.z = 0.4
			racer.scale = size
		var trial := make_straight(3, {"racer": racer})
		var first_turn: Variant = turn_of(racer)
		var first_scale: Variant = racer.scale
		trial.arm()
		racer.rotation *= 0.5
		var at_gate: Variant = turn_of(racer)
		drive(trial, [Vector2(40, 3), Vector2(60, 3)])
		racer.rotation *= 0.0
		racer.scale = racer.scale.abs()

		check(trial.respawn())
		at_place(place_of(racer), Vector2(50, 3))
		same_axes(turn_of(racer), at_gate)
		check(racer.scale.is_equal_approx(first_scale), "the scale is %s" % racer.scale)
		trial.restart()
		at_place(place_of(racer), Vector2(-2, 0))
		same_axes(turn_of(racer), first_turn)


func test_it_does_so_under_a_turned_and_mirrored_parent() -> void:
	var holder := make("Node")
	aim(holder, Vector2(1, 1))
	holder.scale.x = -2.0
	add_child(holder)
	var trial := make_straight(3)
	var racer: Node = trial.racer
	racer.reparent(holder, false)
	aim(racer, Vector2(3, -1))
	var at_gate: Variant = turn_of(racer)
	trial.arm()
	for metres in 60:
		racer.global_position = to_scene(Vector2(metres, 1))
		trial.step(TICK)
	racer.rotation *= 0.5
	trial.respawn()
	at_place(place_of(racer), Vector2(50, 1))
	same_axes(turn_of(racer), at_gate)


func test_a_trial_that_records_no_ghost_still_knows_how_the_racer_faced() -> void:
	var trial := make_straight(3, {"auto_step": true, "record_ghost": false})
	race(trial, [Vector2(46, 0)])
	aim(trial.racer, Vector2(1, 2))
	for tick in 8:
		await ticks(1)
		trial.racer.position += to_scene(Vector2(0.9, 0))
	aim(trial.racer, Vector2.LEFT)
	trial.respawn()
	at_place(front_of(trial.racer.global_transform), Vector2(1, 2).normalized())


func test_a_body_that_passed_a_gate_at_road_level_is_put_back_on_the_road() -> void:
	add_floor()
	var body := make_body("RigidBody")
	body.position = up(0.5)
	body.lock_rotation = true
	body.constant_force = to_scene(Vector2(60, 0))
	var gates := [Vector2.ZERO, Vector2(8, 0), Vector2(100, 0)]
	var trial := make_trial(gates, Vector2(-2, 0), {"racer": body, "auto_step": true})
	await until(func() -> bool: return trial.get_due_gate() == 2)
	await ticks(10)
	body.constant_force *= 0.0
	trial.respawn()
	near(height_of(body), 0.5, 0.03)
	await ticks(30)
	near(height_of(body), 0.5, 0.03)
	near(place_of(body).x, 8.0, 0.05)


func test_a_standing_respawn_counts_and_costs_its_penalty() -> void:
	var racer := make("CharacterBody")
	var trial := make_straight(3, {"racer": racer, "gold_time": 9.0, "respawn_penalty": 2.0})
	check("respawn_penalty" in trial.get_course_error(), "practice has no penalty")
	check("set respawn_mode to" in trial.get_course_error(), trial.get_course_error())
	trial.respawn_mode = trial.RESPAWN_STANDING
	var penalties := listen(trial.respawned)
	race(trial, [Vector2(75.1, 0)])
	racer.velocity = to_scene(Vector2(25, 0))
	trial.respawn()
	equal([racer.velocity.length(), penalties, trial.get_progress().penalty], [0.0, [2.0], 2.0])
	drive(trial, [Vector2(102, 0)])
	var result: TimeTrialResult = trial.get_last_result()
	equal([result.medal, result.respawns, result.penalty], [&"gold", 1, 2.0])
	near(result.time, 7.0, 0.01)
	equal(trial.add_ghost(result.ghost), "")
	equal(trial.get_rules_info().respawn_mode, trial.RESPAWN_STANDING)


func test_a_moving_respawn_gives_the_velocity_of_the_pass_in_the_worlds_axes() -> void:
	for kind: String in ["CharacterBody", "RigidBody"]:
		var racer := make(kind)
		var property := "velocity" if kind == "CharacterBody" else "linear_velocity"
		var trial := make_straight(3, {"racer": racer})
		trial.respawn_mode = trial.RESPAWN_MOVING
		if is_flat:
			trial.rotate(PI / 2)
		else:
			trial.rotate_y(-PI / 2)
		racer.position = to_scene(Vector2(0, -2))
		trial.arm()
		drive(trial, [Vector2(0, 55)], 20.0)
		drive(trial, [Vector2(3, 60)], 5.0)
		trial.respawn()
		at_place(place_of(racer), Vector2(0, 50))
		at_place(from_scene(racer.get(property)), Vector2(0, 20), 0.01)
		equal(trial.get_respawn_velocity(), racer.get(property))
		trial.restart()
		equal(racer.get(property).length(), 0.0)


func test_a_game_that_listens_is_given_the_pose_and_moves_the_racer_itself() -> void:
	var trial := make_straight(3)
	var asked := listen(trial.respawn_requested)
	aim(trial.racer, Vector2.UP)
	trial.arm()
	drive(trial, [Vector2(40, 2), Vector2(60, 2)])
	aim(trial.racer, Vector2.LEFT)
	trial.respawn()
	at_place(from_scene(asked[0].origin), Vector2(50, 2))
	at_place(front_of(asked[0]), Vector2.UP)
	check(place_of(trial.racer).x > 59.0 and trial.get_progress().is_practice)


func test_a_start_line_turns_a_racer_that_is_not_turned_at_all() -> void:
	var floating := make("CharacterBody")
	floating.motion_mode = floating.MOTION_MODE_FLOATING
	for racer: Node in [floating, make("RigidBody"), make("Node"), make("Area")]:
		var trial := make_straight(2, {"racer": racer})
		add_start_line(trial, Vector2(1, 1))
		trial.restart()
		at_place(place_of(racer), Vector2(-9, 1))
		at_place(front_of(racer.global_transform), Vector2(1, 1).normalized())
