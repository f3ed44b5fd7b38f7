extends "racers.gd"
## How a trial works out that a 3D racer has its nose at +Z.


func nose_after_restart(trial: Node) -> Vector2:
	trial.restart()
	return from_scene(trial.racer.global_basis.z)


func make_imported() -> Node:
	var racer := make("CharacterBody")
	add_named(racer, make_look(), "Model").scene_file_path = "res://car.glb"
	return racer


func test_a_vehicle_faces_the_road_whichever_way_its_start_line_was_turned() -> void:
	for way: Vector2 in [Vector2.RIGHT, Vector2.LEFT]:
		var car := make_vehicle()
		car.freeze = true
		var trial := make_straight(2, {"racer": car, "start_line": add_line(Vector2(-5, 0), way)})
		at_place(nose_after_restart(trial), Vector2.RIGHT)


func test_an_imported_model_keeps_the_end_first_that_it_stood_with() -> void:
	for front: Vector2 in [Vector2.RIGHT, Vector2.LEFT]:
		var racer := make_imported()
		aim(racer, front)
		var line := add_line(Vector2(-5, 0), Vector2.RIGHT)
		var trial := make_straight(2, {"racer": racer, "start_line": line})
		at_place(nose_after_restart(trial), -front)


func test_a_racer_that_was_only_left_facing_backwards_takes_the_axes_of_its_line() -> void:
	var trial := make_straight(2, {"start_line": add_line(Vector2(-5, 0), Vector2.RIGHT)})
	aim(trial.racer, Vector2.LEFT)
	at_place(nose_after_restart(trial), Vector2.LEFT)


func test_the_end_that_goes_through_gates_first_is_the_nose() -> void:
	var racer := make("Node")
	racer.add_child(make_look())
	var line := add_line(Vector2(-5, 0), Vector2.RIGHT)
	var trial := make_straight(3, {"racer": racer, "start_line": line})
	trial.arm()
	aim(racer, Vector2.LEFT)
	drive(trial, [Vector2(60, 0)])
	trial.respawn()
	at_place(from_scene(racer.global_basis.z), Vector2.RIGHT)
	at_place(nose_after_restart(trial), Vector2.RIGHT)
	equal(trial.get_rig().get_nose(), Vector3.BACK)
