extends "editing.gd"
## The width, slope and bank that laid gates take from a 3D road.


func add_extrusion(path: Node, section: Rect2) -> CSGPolygon3D:
	var road := CSGPolygon3D.new()
	road.polygon = [
		section.position,
		Vector2(section.position.x, section.end.y),
		section.end,
		Vector2(section.end.x, section.position.y),
	]
	road.mode = CSGPolygon3D.MODE_PATH
	road.path_interval = 5.0
	add(road, level, "Surface%d" % level.get_child_count())
	road.path_node = road.get_path_to(path)
	return road


## A box of that size, with the middle of its top at a global place.
func add_slab(top: Vector3, size: Vector3, turn := Basis()) -> void:
	var slab := add_block(Vector3.ZERO, 1.0)
	slab.get_child(0).shape.size = size
	slab.global_transform = Transform3D(turn, top - turn.y * size.y / 2.0)


func test_a_curve_that_is_closed_by_its_flag_makes_a_circuit() -> void:
	var path := add_path([at(0, 0), at(40, 0), at(40, 40), at(0, 40)])
	path.curve.closed = true
	path.set_meta(&"width", PackedFloat32Array([4, 4, 4, 8]))
	var gates := editor.lay_along_path(path, 8).gates
	check(trial.circuit)
	same_place(gates[7].global_position, at(0, 120))
	equal(widths().slice(6), [8.0, 6.0])


func test_gates_take_the_width_and_surface_of_the_polygon_that_lies_across_the_path() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	add_extrusion(path, Rect2(-0.1, 0, 0.2, 0.6))
	add_extrusion(path, Rect2(8, 0, 30, 2))
	var road := add_extrusion(path, Rect2(-4, 0, 12, 0.5))
	var result := undone_and_redone(editor.lay_along_path.bind(path, 2))
	check(String(road.name) in result.message)
	equal(widths(), [12.0, 12.0])
	var middle_of_road: Vector3 = Vector3(0, 0.5, 102)
	same_place(result.gates[0].global_position, middle_of_road)
	await ticks(2)
	near(road.get_aabb().get_center().z, middle_of_road.z, 0.01)


func test_a_road_to_one_side_of_its_path_gets_gates_that_the_path_goes_through() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	add_extrusion(path, Rect2(0, -1, 10, 1))
	same_place(editor.lay_along_path(path, 2).gates[0].global_position, at(0, 104.5))
	equal(widths(), [11.0, 11.0])


func test_gates_slope_and_bank_as_a_follower_of_the_path_does() -> void:
	add_gate(at(0, 0)).shape = TimeTrialGate3D.SHAPE_RECTANGLE
	var path := add_path([Vector3.ZERO, Vector3(80, 20, 0)])
	path.curve.set_point_tilt(1, 0.6)
	var follower: PathFollow3D = add(PathFollow3D.new(), path, "Follower")
	follower.rotation_mode = PathFollow3D.ROTATION_ORIENTED
	follower.progress_ratio = 0.5
	for has_extrusion: bool in [false, true]:
		if has_extrusion:
			add_extrusion(path, Rect2(-5, -1, 10, 1))
		editor.lay_along_path(path, 3)
		var gate: TimeTrialGateInfo = trial.get_gate_infos()[1]
		same_way(facing_of(gate), Vector3(4, 1, 0))
		same_way(gate.transform_3d.basis.y, follower.global_basis.y)
		near(absf(gate.transform_3d.basis.y.z), sin(0.3), 0.01)


func test_gates_on_a_spiral_without_tilt_stay_level() -> void:
	var points := []
	for step in 49:
		points.append(Vector3(30 * cos(step * TAU / 24), step * 2.0, 30 * sin(step * TAU / 24)))
	for gate in editor.lay_along_path(add_path(points), 7).gates:
		near(gate.basis.x.y, 0.0, 0.001)


func test_gates_are_laid_on_a_road_that_is_baked_into_more_points_than_a_route_holds() -> void:
	var points := []
	for index in 151:
		points.append(at(index * 200, 0))
	var path := add_path(points)
	check(path.curve.get_baked_points().size() > 100_000)
	var gates := editor.lay_along_path(path, 3).gates
	near(gates[1].global_position.x, 15_000.0, 0.1)
	near(gates[2].global_position.x, 30_000.0, 0.1)


func test_gates_are_laid_on_a_path_that_goes_straight_up() -> void:
	editor.lay_along_path(add_path([Vector3.ZERO, Vector3(0, 60, 0)]), 3)
	same_way(facing_of(trial.get_gate_infos()[1]), Vector3.UP)


func test_the_width_and_bank_are_measured_from_the_collider_under_the_path() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	var bank := Basis(Vector3.RIGHT, 0.3)
	add_slab(at(45, 100), Vector3(100, 1, 9), bank)
	add_slab(Vector3(45, -4, 100), Vector3(500, 1, 500))
	await ticks(2)
	var result := editor.lay_along_path(path, 3)
	equal(widths(), [9.0, 9.0, 9.0])
	same_way(result.gates[1].basis.y, bank.y)


func test_walls_give_the_width_on_open_ground_and_a_gap_in_them_takes_the_median() -> void:
	add_gate(at(0, 0))
	var path := add_path([at(0, 0), at(90, 0)])
	add_slab(at(45, 100), Vector3(500, 1, 500))
	await ticks(2)
	editor.lay_along_path(path, 3)
	equal(widths(), [4.0, 4.0, 4.0])
	add_slab(Vector3(20, 2, 94.5), Vector3(60, 2, 1))
	add_slab(Vector3(20, 2, 107.5), Vector3(60, 2, 1))
	await ticks(2)
	same_place(editor.lay_along_path(path, 3).gates[1].global_position, at(45, 101))
	equal(widths(), [12.0, 12.0, 12.0])


func test_a_gate_that_was_laid_on_a_bridge_is_snapped_to_the_bridge() -> void:
	add_slab(Vector3(45, 0.1, 100), Vector3(100, 0.05, 8))
	add_slab(Vector3(45, -10, 100), Vector3(500, 1, 500))
	await ticks(2)
	var gates := editor.lay_along_path(add_path([at(0, 0), at(90, 0)]), 2).gates
	editor.snap_to_ground()
	near(gates[0].global_position.y, 2.1, 0.01)


func test_a_route_on_the_surface_of_a_hilly_road_is_not_blocked_by_it() -> void:
	var path := add_path([at(0, 0), Vector3(40, 6, 0), at(80, 0), Vector3(120, 4, 30)])
	for point in 4:
		path.curve.set_point_in(point, Vector3(-15, 0, 0))
		path.curve.set_point_out(point, Vector3(15, 0, 0))
	add_extrusion(path, Rect2(-5, -1, 10, 1)).use_collision = true
	await ticks(3)
	editor.lay_along_path(path, 3)
	equal(faults(), [])
	add_slab(Vector3(80, 3, 100), Vector3(1, 3, 10))
	await ticks(2)
	equal(faults(), [[2, 0, TimeTrialCourseFault.Kind.BLOCKED]])
