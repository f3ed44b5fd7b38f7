extends "racing.gd"
## Holding the racer on its grid until the countdown is over.

const HELD := {"auto_step": true, "hold_racer": true, "countdown": 1.0}
const GRID := Vector2(-2, 0)

## It keeps its speed in a variable, where no trial can reach it.
const RUNNER := """extends %s
var speed := 0.0
var forward: Variant
func %s(delta: float) -> void:
	speed += 10.0 * delta
	position += forward * speed * delta
"""
const WALKER := """extends %s
var push: Variant
func _physics_process(delta: float) -> void:
	velocity += push * delta
	move_and_slide()
"""
const PUSHER := """extends %s
var push: Variant
func _physics_process(_delta: float) -> void:
	%s
"""


func give_script(node: Node, source: String) -> void:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	node.set_script(script)


func make_runner(callback := "_physics_process") -> Node:
	var runner := make("Node")
	give_script(runner, RUNNER % [runner.get_class(), callback])
	runner.forward = to_scene(Vector2.RIGHT)
	return runner


## A character half a metre above a floor.
func make_walker(gravity: float) -> Node:
	add_floor()
	var walker := make_body("CharacterBody")
	give_script(walker, WALKER % walker.get_class())
	walker.push = to_scene(Vector2(10, 0)) + up(-gravity)
	walker.position = up(1.0)
	return walker


func test_a_script_neither_creeps_nor_stores_up_speed() -> void:
	for callback: String in ["_physics_process", "_process"]:
		var runner := make_runner(callback)
		var trial := make_straight(2, HELD.merged({"racer": runner}))
		await ticks(2)
		runner.speed = 0.0
		trial.restart()
		var grid := place_of(runner)
		await trial.started
		equal([place_of(runner), runner.speed], [grid, 0.0])
		await ticks(30)
		near(runner.speed, 5.0, 0.2)


func test_a_racer_that_another_node_moves_makes_no_false_start() -> void:
	var trial := make_straight(2, HELD.merged({"auto_step": false}, true))
	trial.arm()
	for tick in 60:
		trial.racer.position += to_scene(Vector2(5, 1))
		aim(trial.racer, Vector2.UP if tick % 2 else Vector2.LEFT)
		trial.paused = tick == 30
		trial.step(TICK)
		at_place(place_of(trial.racer), GRID)
	trial.step(TICK)
	equal(trial.get_state(), &"racing")
	check(trial.racer.transform.is_equal_approx(trial.get_start_transform()))


func test_a_character_with_gravity_is_lowered_to_the_floor_and_one_without_is_not() -> void:
	for gravity: float in [10.0, 0.0]:
		var walker := make_walker(gravity)
		var trial := make_straight(2, HELD.merged({"racer": walker}))
		trial.false_start_distance = 0.1 * units()
		for attempt in 2:
			await until(func() -> bool: return trial.get_state() == &"countdown")
			var grid := place_of(walker)
			await trial.started
			near(place_of(walker).x, grid.x, 0.001)
			near(height_of(walker), 0.5 if gravity else 1.0, 0.02)
			equal([walker.velocity.length(), walker.is_on_floor()], [0.0, gravity > 0.0])
			await ticks(5)
			trial.restart()
		trial.free()
		walker.free()


func test_a_rigid_body_settles_and_gathers_neither_speed_nor_spin() -> void:
	add_floor()
	var body := make_body("RigidBody")
	body.position = up(1.0)
	var trial := make_straight(2, HELD.merged({"racer": body}))
	trial.arm()
	body.constant_force = to_scene(Vector2(40, 0))
	body.set("constant_torque", 900.0 if is_flat else Vector3(0, 5, 0))
	await trial.started
	near(place_of(body).x, GRID.x, 0.001)
	near(height_of(body), 0.5, 0.03)
	near(from_scene(body.linear_velocity).length(), 0.0, 0.2)
	equal([body.angular_velocity, body.rotation], [body.rotation * 0.0, body.rotation * 0.0])
	await ticks(20)
	check(place_of(body).x > GRID.x + 0.5, "it is let go")


func test_a_rigid_body_high_in_the_air_hangs_there() -> void:
	add_floor()
	var body := make_body("RigidBody")
	body.position = up(4.0)
	var trial := make_straight(2, HELD.merged({"racer": body}))
	trial.arm()
	await trial.started
	near(height_of(body), 4.0, 0.001)
	equal(body.linear_velocity.length(), 0.0)
	await ticks(30)
	check(height_of(body) < 3.5, "it is let go")


func test_the_racer_is_let_go_whatever_ends_the_countdown() -> void:
	var endings: Array[Callable] = [
		func(trial: Node) -> void: trial.cancel(),
		func(trial: Node) -> void: trial.hold_racer = false,
		func(trial: Node) -> void: trial.countdown = 0.0,
		func(trial: Node) -> void: trial.racer = make_straight(2).racer,
		func(trial: Node) -> void: remove_child(trial),
		func(trial: Node) -> void: trial.queue_free(),
	]
	for ending in endings:
		var runner := make_runner()
		var trial := make_straight(2, HELD.merged({"racer": runner}))
		await ticks(4)
		check(not runner.is_physics_processing())
		ending.call(trial)
		await ticks(2)
		check(runner.is_physics_processing(), "ending %d" % endings.find(ending))
		if is_instance_valid(trial):
			trial.free()


func test_a_script_that_was_off_stays_off_and_a_freed_racer_ends_the_hold() -> void:
	var runner := make_runner()
	var trial := make_straight(2, HELD.merged({"racer": runner}))
	runner.set_physics_process(false)
	await trial.started
	await ticks(1)
	check(not runner.is_physics_processing())
	trial.restart()
	var endings := listen(trial.cancelled)
	runner.free()
	await ticks(2)
	equal(endings, [&"racer_lost"])


func test_the_game_may_still_move_a_held_racer_by_saying_so() -> void:
	var trial := make_straight(2, HELD.merged({"auto_step": false}, true))
	trial.arm()
	trial.notify_teleport()
	trial.racer.position = to_scene(Vector2(-8, 2))
	wait(trial, 0.1)
	at_place(place_of(trial.racer), Vector2(-8, 2))

	var asked := listen(trial.restart_requested)
	trial.restart()
	trial.racer.global_transform = asked[0]
	wait(trial, 0.1)
	trial.racer.position += to_scene(Vector2.ONE)
	wait(trial, 1.0)
	at_place(place_of(trial.racer), GRID)
	equal(trial.get_state(), &"racing")


func test_the_grid_moves_with_the_trial() -> void:
	var trial := make_straight(2, HELD)
	await ticks(3)
	trial.position = to_scene(Vector2(0, 30))
	await until(func() -> bool: return trial.get_state() == &"racing")
	at_place(place_of(trial.racer), GRID + Vector2(0, 30))


func test_a_body_that_the_game_has_disabled_is_held_too() -> void:
	var body := make_body("RigidBody")
	body.process_mode = PROCESS_MODE_DISABLED
	var trial := make_straight(2, HELD.merged({"racer": body}))
	await until(func() -> bool: return trial.get_state() == &"racing")
	at_place(place_of(body), GRID)


func test_a_rigid_body_with_no_weight_does_not_creep_however_it_is_pushed() -> void:
	var pushes: Array[String] = [
		"apply_central_force(push)", "constant_force = push", "linear_velocity = push"
	]
	for push in pushes:
		var body := make_body("RigidBody")
		give_script(body, PUSHER % [body.get_class(), push])
		body.push = to_scene(Vector2.ZERO)
		body.gravity_scale = 0.0
		var trial := make_straight(2, HELD.merged({"racer": body}))
		trial.arm()
		body.push = to_scene(Vector2(10, 0))
		await trial.started
		await ticks(1)
		at_place(place_of(body), GRID, 0.17 if "velocity" in push else 0.01)
		trial.free()
		body.free()


func test_a_follower_is_held_for_as_long_as_its_source_holds() -> void:
	var host := make_straight(2, HELD)
	var runner := make_runner()
	var follower := make_rival(host, Vector2(-4, 2), {"racer": runner, "auto_step": true})
	await ticks(30)
	at_place(place_of(runner), Vector2(-4, 2), 0.02)
	equal(follower.get_state(), &"countdown")
	host.hold_racer = false
	await ticks(2)
	check(runner.is_physics_processing())
