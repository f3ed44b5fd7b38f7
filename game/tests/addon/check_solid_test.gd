extends "checking.gd"
## The course check with what only 3D has: width, banks, grid maps and flight.

const RoadProbe := preload("res://addons/gatelap/editing/road_probe.gd")


## A wall of 1 m by 3 m that reaches from one place across the road to another.
func add_wall(x: float, from: float, to: float) -> Node:
	var wall := add_box("StaticBody", Vector3(1, 3, to - from))
	wall.position = Vector3(x, 1.5, (from + to) / 2.0)
	return wall


func test_a_gap_has_to_be_as_wide_as_the_car() -> void:
	lay_road()
	add_car()
	add_wall(30, -20, -0.6)
	var right := add_wall(30, 1.7, 20)
	await expect_success()
	right.position.z -= 0.5
	await ticks(2)
	equal(faults(), [[1, 0, Kind.BLOCKED]])


func test_a_route_that_brushes_a_wall_is_no_fault() -> void:
	lay_road()
	add_car()
	add_box("StaticBody", Vector3(60, 3, 1)).position = Vector3(50, 1.5, 0.6)
	add_route([Vector2(0, 0.7), Vector2(100, 0.7)])
	await expect_success()


func test_the_racer_does_not_get_round_a_barrier_on_top_of_the_wall_beside_it() -> void:
	lay_road()
	add_car()
	add_box("StaticBody", Vector3(30, 1.5, 9)).position = Vector3(30, 0.75, 5.55)
	var barrier := add_wall(30, -20, 0)
	await expect_fault(1, Kind.BLOCKED, barrier)


func test_a_banked_road_is_no_fault() -> void:
	add_slab(-20, 120, -0.1, 0).rotation.x = 0.7
	add_gates([Vector2(10, 1), Vector2(50, 1), Vector2(90, 1)])
	add_car()
	await expect_success()


func test_a_vehicle_clears_what_its_wheels_lift_it_over() -> void:
	lay_road()
	var truck := add_box("VehicleBody", Vector3(2, 1, 4))
	truck.freeze = true
	truck.position.y = 1.5
	var wheel: VehicleWheel3D = add(VehicleWheel3D.new(), truck, "Wheel")
	wheel.position.y = -0.9
	wheel.wheel_radius = 0.6
	trial.racer = truck
	add_slab(30, 31, 0, 0.8)
	await expect_success()
	await expect_fault(2, Kind.BLOCKED, add_slab(70, 75, 1.8, 9))


func test_a_plane_flies_over_a_wall_and_not_through_a_tower() -> void:
	add_slab(-20, 120, -2, 0)
	add_slab(30, 31, 0, 20)
	add_gates([Vector2(10, 30), Vector2(50, 30), Vector2(90, 30)])
	add_car().position.y = 30.0
	await expect_success()
	trial.racer.position.y = 0.7
	await expect_unchecked("whether the racer can fly")
	trial.racer.position.y = 30.0
	await expect_fault(2, Kind.BLOCKED, add_slab(70, 71, 0, 40))


func test_a_racer_on_the_last_leg_of_a_circuit_is_not_past_the_line() -> void:
	add_slab(-200, 200, -2, 0).scale.z = 20.0
	await ticks(2)
	editor.lay_along_path_with_width(add_switchback(), 4, 8.0)
	add_car().position = Vector3(60, 0.7, 200)
	await expect_success()
	trial.racer.position = Vector3(9, 0.7, 100)
	await expect_fault(0, Kind.BEHIND_START)


func test_a_road_ends_where_another_mesh_of_the_same_body_begins() -> void:
	var ground := add(StaticBody3D.new(), level, "Ground")
	for strip: Vector2 in [Vector2(-50, 47), Vector2(-3, 8), Vector2(5, 45)]:
		var plane := PlaneMesh.new()
		plane.size = Vector2(200, strip.y)
		plane.center_offset.z = strip.x + strip.y / 2.0
		add(CollisionShape3D.new(), ground, "Strip").shape = plane.create_trimesh_shape()
	add_car()
	await ticks(2)
	same_place(RoadProbe.edges_beside(trial.get_rig(), Vector3.RIGHT), Vector2(3, 5))


func test_the_low_walls_of_a_grid_map_give_a_small_racer_its_road() -> void:
	lay_road()
	var kerb := BoxShape3D.new()
	kerb.size = Vector3(2, 0.4, 0.2)
	var map: GridMap = add(GridMap.new(), level, "Track")
	map.cell_center_y = false
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [kerb, Transform3D(Basis(), Vector3(0, 0.2, 0))])
	for x in 50:
		map.set_cell_item(Vector3i(x, 0, -1), 0)
		map.set_cell_item(Vector3i(x, 0, 1), 0)
	trial.racer = add_box("CharacterBody", Vector3(0.4, 0.3, 0.8))
	trial.racer.position = Vector3(1, 0.15, 0)
	add_route([Vector2(5, 0), Vector2(95, 0)])
	await ticks(3)
	same_place(RoadProbe.edges_beside(trial.get_rig(), Vector3.RIGHT), Vector2(0.9, 2.9))
	editor.lay_along_path(trial.route, 2)
	equal(widths(), [3.8, 3.8])
	await expect_success()
