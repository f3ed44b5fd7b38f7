extends "animating.gd"
## The replay's chase camera in 3D.


## Opens a replay of a box that drives along X, paused halfway. Returns where the camera is from it.
func camera_offset(length: float, properties := {}) -> Vector3:
	racer = Node3D.new()
	add_box(racer, "Body").scale = Vector3.ONE * length
	racer.rotation.y = PI / 2.0
	lay_out([0, 20], properties.merged(NO_PARTS))
	var replay := TimeTrialReplay.open(trial, [run_once().ghost])
	replay.is_playing = false
	replay.time = 1.0
	await ticks(3)
	var offset := get_viewport().get_camera_3d().global_position - Vector3(10, 0, 0)
	replay.close()
	return offset


func test_it_is_behind_the_racer_by_its_length_whichever_way_the_nose_is_given() -> void:
	var small := await camera_offset(1.0, {"racer_nose": Vector3.BACK})
	var large := await camera_offset(10.0, {"racer_nose": Vector3.FORWARD})
	near(small.x, -2.2, 0.1)
	near(large.distance_to(small * 10.0), 0.0, 0.3)


func test_it_looks_the_way_that_an_orthogonal_camera_of_the_game_does() -> void:
	var camera := add(self, Camera3D.new(), "Camera")
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.position.z = 30.0
	var offset := await camera_offset(1.0)
	near(offset.distance_to(Vector3(0, 0, 30)), 0.0, 0.05)


func test_it_stays_in_front_of_a_wall() -> void:
	var wall := add(self, StaticBody3D.new(), "Wall")
	var shape := BoxShape3D.new()
	shape.size = Vector3(1, 20, 20)
	add(wall, CollisionShape3D.new(), "Shape").shape = shape
	wall.position.x = 8.0
	await ticks(2)
	var offset := await camera_offset(1.0)
	near(offset.x, -1.35, 0.1)
