extends "racers.gd"
## Racers that are made of several nodes.

const PICKS: Array[NodePath] = [^".", ^"Model", ^"Ball"]


func test_any_part_of_a_ball_car_is_timed_with_an_upright_ghost_and_restarts() -> void:
	for pick in PICKS:
		var car := make_ball_car()
		var trial := make_sprint(car, car.get_node(pick))
		var result := await next_result(trial)
		near(result.time, 0.5, 0.002)
		for seconds: float in [0.1, 0.2, 0.33]:
			at_place(front_of(ghost_pose(result.ghost, seconds)), Vector2.RIGHT, 0.02)
		var rig: TimeTrialRig = trial.get_rig()
		equal([rig.root, rig.model], [car, car.get_node("Model")])
		equal(Array(rig.get_bodies()), [car.get_node("Ball")])
		equal(Array(rig.get_visuals()), [car.get_node("Model")])

		aim(car.get_node("Model"), Vector2.UP)
		trial.restart()
		at_place(place_of(car.get_node("Ball")), GRID, 0.4)
		at_place(place_of(car.get_node("Model")), GRID, 0.4)
		at_place(front_of(car.get_node("Model").global_transform), Vector2.RIGHT)
		at_place(place_of(car), GRID)
		near(await next_time(trial), 0.5, 0.002)
		free_all([trial, car])


func test_any_part_of_a_ball_car_is_held_and_respawns() -> void:
	for pick in PICKS:
		var car := make_ball_car()
		var line := add_line(Vector2(-3, 1), Vector2.RIGHT)
		var held := {"countdown": 0.3, "hold_racer": true, "start_line": line}
		var trial := make_sprint(car, car.get_node(pick), held)
		await trial.started
		for part: String in ["Ball", "Model"]:
			at_place(place_of(car.get_node(part)), Vector2(-3, 1), 0.01)
		await until(func() -> bool: return place_of(car.get_node("Ball")).x > 8.0)
		check(trial.respawn())
		await ticks(2)
		for part: String in ["Ball", "Model"]:
			at_place(place_of(car.get_node(part)), Vector2(5, 1), 0.7)
		free_all([trial, car])


func test_a_marble_keeps_rolling_even_with_a_shadow_beside_it() -> void:
	var car := make_ball_car()
	car.get_node("Model").scale *= 0.5
	add_named(car.get_node("Ball"), make_look(1.0), "Glass")
	var trial := make_sprint(car)
	var ghost := (await next_result(trial)).ghost
	equal(trial.get_rig().model, car.get_node("Ball"))
	var axis: Variant = Vector2.RIGHT if is_flat else Vector3.RIGHT
	var early: Variant = ghost_pose(ghost, 0.1) * axis - ghost_pose(ghost, 0.1).origin
	var late: Variant = ghost_pose(ghost, 0.2) * axis - ghost_pose(ghost, 0.2).origin
	check(early.dot(late) < 0.5)


func test_a_top_level_model_gives_a_ball_its_heading() -> void:
	var ball := make_weightless_body()
	var model := add_named(ball, make_look(), "Model")
	model.top_level = true
	var rig := TimeTrialRig.of(ball)
	equal([rig.root, rig.body, rig.model], [ball, ball, model])
	ball.free()


func test_a_plain_child_that_a_script_moves_is_followed_on_either_clock() -> void:
	for callback: String in ["_physics_process", "_process"]:
		var root := make_mover(20.0, callback)
		root.target = add_named(root, make("Node"), "Hull")
		root.target.add_child(make_look())
		var trial := make_sprint(root)
		var changes := listen(trial.racer_changed)
		near(await next_time(trial), 0.5, 0.001)
		equal([trial.get_rig().body, changes.size()], [root.target, 1])
		trial.restart()
		at_place(place_of(root.target), GRID, 0.4)
		near(await next_time(trial), 0.5, 0.001)
		free_all([trial, root])


func test_such_a_child_is_held_when_another_node_moves_it() -> void:
	var root := make("Node")
	var driver := add_named(self, make_mover(20.0), "Driver")
	driver.target = add_named(root, make_look(), "Hull")
	var trial := make_sprint(root, root, {"countdown": 0.3, "hold_racer": true})
	await trial.started
	at_place(place_of(driver.target), GRID, 0.4)
	near(await next_time(trial), 0.6, 0.02)


func test_a_root_that_moves_stays_the_body_whatever_moves_under_it() -> void:
	for kind: String in ["CharacterBody", "Node"]:
		var root := make_mover(20.0)
		root.is_moving = false
		var child := add_named(root, make(kind), "Child")
		child.add_child(make_look())
		var trial := make_sprint(root)
		for tick in 6:
			await ticks(1)
			child.position += to_scene(Vector2(0.05, 0))
		root.is_moving = true
		equal(await next_time(trial), 0.5)
		equal(trial.get_rig().body, root)
		trial.restart()
		at_place(place_of(root), GRID)
		free_all([trial, root])


func test_a_model_that_catches_up_with_its_root_is_not_taken_for_the_body() -> void:
	for is_top_level: bool in [true, false]:
		var root := make_mover(20.0)
		root.is_moving = false
		var model := add_named(root, make_look(), "Model")
		model.top_level = is_top_level
		var line := add_line(Vector2(-2, 0), Vector2.RIGHT)
		root.position = to_scene(Vector2(-30, 0))
		var trial := make_sprint(root, root, {"countdown": 0.3, "start_line": line})
		await ticks(2)
		trial.restart()
		var changes := listen(trial.racer_changed)
		for behind: float in [30.0, 30.0, 10.0, 0.0, -1.0, 0.0]:
			model.global_position = to_scene(GRID - Vector2(behind, 0))
			await ticks(1)
		equal([changes, trial.get_state(), trial.get_rig().body], [[], &"countdown", root])
		free_all([trial, root])


func test_a_character_that_turns_only_its_model_has_that_heading() -> void:
	var root := make_mover(20.0)
	var model := add_named(root, make_look(), "Model")
	var trial := make_sprint(root)
	await ticks(2)
	aim(model, Vector2(1, 1))
	var ghost := (await next_result(trial)).ghost
	at_place(front_of(ghost_pose(ghost, 0.3)), Vector2(1, 1).normalized(), 0.02)
	trial.restart()
	at_place(front_of(model.global_transform), front_of(root.global_transform))
	check(is_zero_approx(absf(root.rotation) if is_flat else root.rotation.length()))


func test_what_stays_behind_is_no_part_of_the_look() -> void:
	var root := make("Node")
	var ball := add_named(root, make_weightless_body(), "Ball")
	add_named(root, make_look(), "Pad")
	ball.linear_velocity = to_scene(Vector2(20, 0))
	var trial := make_sprint(root)
	await next_result(trial)
	equal([trial.get_rig().model, trial.get_rig().get_visuals().size()], [ball, 0])


## The trailer is 3 m behind, and pinned to the truck.
func make_lorry() -> Node:
	var lorry := make("Node")
	for title: String in ["Truck", "Trailer"]:
		add_named(lorry, make_weightless_body(), title).add_child(make_look())
		aim(lorry.get_node(title), Vector2.RIGHT)
	lorry.get_node("Trailer").position = to_scene(Vector2(-3, 0))
	var joint := make("PinJoint")
	joint.position = to_scene(Vector2(-1.5, 0))
	joint.node_a = ^"../Truck"
	joint.node_b = ^"../Trailer"
	lorry.add_child(joint)
	return lorry


func test_a_trailer_goes_with_its_truck_to_a_start_a_gate_and_a_grid() -> void:
	for pick: NodePath in [^".", ^"Truck"]:
		var lorry := make_lorry()
		var truck := lorry.get_node("Truck")
		var trailer := lorry.get_node("Trailer")
		truck.constant_force = to_scene(Vector2(100, 0))
		var trial := make_sprint(lorry, lorry.get_node(pick))
		await until(func() -> bool: return place_of(truck).x > 8.0)
		trial.respawn()
		at_place(place_of(truck), Vector2(5, 0), 0.01)
		at_place(place_of(trailer), Vector2(2, 0), 0.05)
		equal(trailer.linear_velocity.length(), 0.0)

		trial.start_line = add_line(Vector2(-4, -4), Vector2.DOWN)
		trial.countdown = 0.3
		trial.hold_racer = true
		trial.restart()
		await trial.started
		at_place(place_of(truck), Vector2(-4, -4), 0.01)
		at_place(place_of(trailer), Vector2(-4, -7), 0.05)
		at_place(front_of(trailer.global_transform), Vector2.DOWN, 0.01)
		await ticks(1)
		free_all([trial, lorry])


func test_cars_that_share_a_parent_are_separate_racers() -> void:
	var field := make("Node")
	var cars := [make_weightless_body(), make_weightless_body()]
	for car: Node in cars:
		car.add_child(make_look())
		field.add_child(car)
	var rig := TimeTrialRig.of(cars[1])
	equal([rig.root, Array(rig.get_bodies())], [cars[1], [cars[1]]])
	field.free()


func test_a_mesh_that_was_chosen_takes_its_body_along() -> void:
	var body := make_weightless_body()
	var mesh := add_named(body, make_look(), "Mesh")
	body.linear_velocity = to_scene(Vector2(20, 0))
	var trial := make_sprint(body, mesh)
	await next_result(trial)
	trial.restart()
	at_place(place_of(body), GRID, 0.4)
	at_place(from_scene(mesh.position), Vector2.ZERO)


func test_an_empty_holder_follows_the_vehicle_that_it_is_given() -> void:
	var holder := make("Node")
	var trial := make_sprint(holder)
	await ticks(3)
	var car := add_named(holder, make_ball_car(), "Car")
	near(await next_time(trial), 0.5, 0.002)
	trial.restart()
	at_place(place_of(car.get_node("Ball")), GRID, 0.4)


func test_a_rig_measures_the_look_or_else_the_shapes_unless_the_size_is_set() -> void:
	var car := make_ball_car()
	car.scale *= 2.0
	var size: Variant = Vector2(200, 100) if is_flat else Vector3(2, 2, 4)
	check(TimeTrialRig.of(car).get_size().is_equal_approx(size), "outside the tree")
	check(TimeTrialRig.of(car).get_bounds().position.is_equal_approx(-size / 2.0))
	car.scale *= 0.5
	car.get_node("Model").hide()
	check(
		TimeTrialRig.of(car).get_size().is_equal_approx(Vector2(50, 50) if is_flat else Vector3.ONE)
	)
	var trial := make_sprint(car, car, {"racer_size": size})
	check(trial.get_rig().get_size().is_equal_approx(size))
	equal([TimeTrialRig.of(self), TimeTrialRig.of(null)], [null, null])
	trial.racer = null
	equal(trial.get_rig(), null)
	trial.free()
