extends "racing.gd"
## What only 3D has: height, and Godot's own vehicle.


func test_a_bridge_over_the_due_gate_costs_nothing() -> void:
	var trial := make_straight(3, {"miss_penalty": 3.0})
	race(trial, [Vector2(2, 0)])
	for point: Vector3 in [
		Vector3(40, 7, 0), Vector3(65, 7, 0), Vector3(50, 3, 30), Vector3(30, 0, 0)
	]:
		while trial.racer.position != point:
			trial.racer.position = trial.racer.position.move_toward(point, 0.5)
			trial.step(TICK)
	drive(trial, [Vector2(102, 0)])
	equal(trial.get_last_result().penalty, 0.0)


func test_a_vehicle_drives_on_toward_the_next_gate_after_a_respawn() -> void:
	add_floor()
	var car := make_vehicle()
	var gates := [Vector2.ZERO, Vector2(10, 0), Vector2(200, 0)]
	var trial := make_trial(gates, Vector2(-3, 0), {"racer": car, "auto_step": true})
	car.engine_force = 1500.0
	await until(func() -> bool: return trial.get_due_gate() == 2)
	await ticks(10)
	trial.respawn()
	await ticks(90)
	check(car.position.x > 15.0, "it is at %s" % car.position)


func test_a_held_vehicle_settles_on_its_wheels_and_gains_nothing_from_the_throttle() -> void:
	add_floor()
	var distances: Array[float] = []
	for throttle_in_countdown: float in [0.0, 1500.0]:
		var car := make_vehicle()
		var trial := make_straight(2, {"racer": car, "auto_step": true, "countdown": 2.0})
		car.engine_force = throttle_in_countdown
		car.steering = 0.3 if throttle_in_countdown else 0.0
		trial.hold_racer = true
		trial.false_start_distance = 0.05
		await until(func() -> bool: return trial.get_elapsed() > -0.1 and trial.get_elapsed() < 0.0)
		car.steering = 0.0
		await trial.started
		at_place(place_of(car), Vector2(-2, 0))
		at_place(front_of(car.global_transform), Vector2.LEFT, 0.01)
		check(car.position.y < 0.8 and car.get_child(1).is_in_contact(), str(car.position))
		car.engine_force = 1500.0
		await ticks(60)
		distances.append(car.position.x + 2.0)
		trial.free()
		car.free()
	check(distances[0] > 3.0)
	near(distances[1], distances[0], 0.1)


func test_a_vehicle_restarts_nose_first_on_a_reversed_course() -> void:
	var car := make_vehicle()
	car.freeze = true
	var trial := make_straight(3, {"racer": car, "reverse": true})
	trial.arm()
	trial.restart()
	check(car.position.x > 100.0 and car.global_basis.z.x < -0.99, str(car.global_transform))


func test_a_vehicle_faces_the_road_from_a_start_whose_z_does() -> void:
	var line := Marker3D.new()
	line.position.x = -5.0
	aim(line, Vector2.LEFT)
	add_child(line)
	var text := """id = "nose"
[start]
position = [-5, 0, 0]
facing = [-1, 0, 0]
[[gates]]
position = [0, 0, 0]
[[gates]]
position = [50, 0, 0]
"""
	var file := write_file("user://nose.toml", text)
	var of_file := make_trial([], Vector2.ZERO, {"course_file": file})
	for trial: Node in [make_straight(2, {"start_line": line}), of_file]:
		trial.restart()
		check(trial.racer.global_basis.z.is_equal_approx(Vector3.RIGHT))
		equal(trial.get_layout_faults().size(), 0)


func test_the_wheels_of_a_vehicle_at_rest_are_not_taken_for_the_real_racer() -> void:
	var gates := [Vector2.ZERO, Vector2(10, 0)]
	var trial := make_trial(gates, Vector2(-30, 0), {"racer": make_vehicle(), "auto_step": true})
	for tick in 4:
		await ticks(1)
		equal(trial.get_start_problem(), "")
