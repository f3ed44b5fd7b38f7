extends "areas.gd"
## An area's shapes are swept exactly, wherever the area is and whatever it does.


func test_round_and_square_shapes_are_entered_at_their_surface() -> void:
	enters_at(make_area(make_block(Vector2(4, 6))), 48.0)
	enters_at(make_area(make_ball(5.0), Vector2(50, 3)), 46.0)
	enters_at(make_area(make_shape("Capsule", {"height": 8.0, "radius": 1.5})), 48.5)
	var lying := make_area(make_shape("Capsule", {"height": 8.0, "radius": 1.5}))
	lying.rotation_degrees = 90.0 if is_flat else Vector3(0, 0, 90)
	enters_at(lying, 46.0)
	if not is_flat:
		enters_at(make_area(make_shape("Cylinder", {"radius": 5.0}), Vector2(50, 4)), 47.0)


func test_a_thin_shape_is_not_tunnelled_through() -> void:
	enters_at(make_area(make_block(Vector2(0.01, 6))), 49.995, 690.0)
	if is_flat:
		var slanted := make_shape("Segment", {"a": Vector2(-3, -1), "b": Vector2(1, 3)})
		enters_at(make_area(slanted), 48.0, 690.0)


func test_a_convex_polygon_is_entered_at_its_side() -> void:
	var shape := make_shape("ConvexPolygon")
	var points := [Vector2(-4, -2), Vector2(4, -2), Vector2(0, 2)].map(to_scene)
	shape.points = points if is_flat else points + [Vector3.UP, Vector3.DOWN]
	enters_at(make_area(shape), 48.0)


func test_a_collision_polygon_keeps_its_notch() -> void:
	var corners := [[-4, -3], [4, -3], [4, 3], [-4, 3], [-4, 2], [1, 1], [1, -1]]
	for build_mode: int in [0, 1] if is_flat else [0]:
		var polygon := make("CollisionPolygon")
		polygon.polygon = corners.map(
			func(corner: Array) -> Vector2: return Vector2(corner[0], corner[1]) * units()
		)
		polygon.set(&"build_mode", build_mode)
		var area := make_area(null, Vector2(50, 0.4))
		area.add_child(polygon)
		enters_at(area, 51.0)


func test_a_world_boundary_has_no_end() -> void:
	var shape := make_shape("WorldBoundary")
	if is_flat:
		shape.normal = Vector2.LEFT
		shape.distance = 3.0 * units()
	else:
		shape.plane = Plane(Vector3.LEFT, 3.0)
	enters_at(make_area(shape, Vector2(50, 40)), 47.0)


func test_offsets_turns_and_scales_of_shapes_areas_and_parents_add_up() -> void:
	var parent := make("Node")
	parent.position = to_scene(Vector2(50, -10))
	parent.scale *= 2.0
	add_child(parent)
	var area := make_area(null, Vector2(0, 2))
	turn(area, 90.0)
	add_shape(area, make_block(Vector2(1, 3)), Vector2(3, 1))
	add_shape(area, make_ball(1.0), Vector2(3, -4))
	add_shape(area, make_ball(9.0)).disabled = true
	parent.add_child(area)
	enters_at(area, 45.0)


func test_the_area_may_be_inside_a_scene_and_the_trial_may_be_moved() -> void:
	var flag := make("Node")
	flag.position = to_scene(Vector2(20, 0))
	flag.add_child(make_area(make_ball(2.0), Vector2(30, 0)))
	add_child(flag)
	var trial := make_straight(3, {"position": to_scene(Vector2(1, 0))})
	trial.get_child(1).area = flag
	near(race(trial, FINISH).splits[1], 47.0 / 25.0, 0.00051)


func test_an_area_that_moves_is_followed_and_the_course_stays_the_same() -> void:
	var area := make_area(make_block(Vector2(2, 2)))
	var trial := trial_with(area)
	var fingerprint: String = trial.get_fingerprint()
	trial.arm()
	var come_nearer := func() -> void: area.position -= to_scene(Vector2(5.0 * TICK, 0))
	drive(trial, FINISH, 25.0, come_nearer)
	# It sets off one tick late, and closes 51 m at 30 m/s. The clock starts after 0.08 s.
	near(trial.get_last_result().splits[1], (51.0 + 5.0 * TICK) / 30.0 - 0.08, 0.001)
	trial.reload_course()
	equal(trial.get_fingerprint(), fingerprint)
	check(not trial.move_gate(1, area.global_transform))


func test_a_freed_or_disabled_area_leaves_its_gate_where_it_was() -> void:
	var area := make_area(make_ball(2.0))
	var trial := trial_with(area)
	var fingerprint: String = trial.get_fingerprint()
	area.get_child(0).disabled = true
	trial.reload_course()
	near(race(trial, FINISH).splits[1], 1.92, 0.00051)
	area.free()
	trial.reload_course()
	near(race(trial, FINISH).splits[1], 1.92, 0.00051)
	equal([trial.get_fingerprint(), trial.get_child(1).area], [fingerprint, null])


func test_the_course_has_the_place_in_the_scene_and_the_size_that_ready_gives() -> void:
	var level := make("Node")
	var trial := make_straight(3)
	var area := make_area(make_ball(1.0))
	var grow_and_stray := func() -> void:
		area.get_child(0).shape = make_ball(3.0)
		area.position += to_scene(Vector2(1, 0))
	area.ready.connect(grow_and_stray)
	trial.reparent(level, false)
	level.add_child(area)
	trial.get_child(1).area = area
	trial.ready.connect(trial.get_fingerprint)
	trial.request_ready()
	add_child(level)
	var info: TimeTrialGateInfo = trial.get_gate_infos()[1]
	at_place(from_scene(info.transform.origin), MIDDLE)
	near(info.size.x, 6.0 * units(), 0.001)
	near(race(trial, FINISH).splits[1], 48.0 / 25.0, 0.00051)


func test_a_rival_an_alternative_and_a_reversed_course_have_the_area_too() -> void:
	var area := make_area(make_ball(2.0), Vector2(40, 0))
	add_child(area)
	var places := [Vector2(100, 0), Vector2(80, 0), Vector2(50, 30), Vector2.ZERO]
	var host := make_trial(places, Vector2(-2, 0), {"reverse": true})
	aim(host.get_child(3), Vector2.LEFT)
	var alternative := make_gate(Vector2(0, 9))
	alternative.area = area
	host.get_child(2).add_child(alternative)
	area.position = to_scene(Vector2(45, 0))
	near(race(make_rival(host, Vector2(-2, 0)), FINISH).splits[1], 43.0 / 25.0, 0.00051)


func test_the_info_has_the_outline_in_the_gates_own_space() -> void:
	var trial := trial_with(make_area(make_block(Vector2(4, 6)), Vector2(50, 1)))
	var info: TimeTrialGateInfo = trial.get_gate_infos()[1]
	equal([info.shape, info.is_scripted], [TimeTrialGateInfo.SHAPE_VOLUME, false])
	var ends: Variant = info.lines_2d if is_flat else info.lines_3d
	equal(ends.size(), 8 if is_flat else 24)
	for end: Variant in ends:
		at_place((from_scene(info.transform * end) - Vector2(50, 1)).abs(), Vector2(2, 3))
	check(trial.get_gate_infos()[0].lines_3d.is_empty())


func test_a_saved_course_file_has_the_same_course() -> void:
	var area := make_area(make_ball(2.0))
	turn(add_shape(area, make_block(Vector2(1, 3)), Vector2(3, 1)), 25.0)
	var trial := trial_with(area)
	var path := "user://areas.toml"
	equal(trial.save_course_file(path), "")
	var copy := make_trial([], Vector2(-2, 0), {"course_file": path})
	equal(copy.get_fingerprint(), trial.get_fingerprint())
	equal(race(copy, FINISH).splits, race(trial, FINISH).splits)
	DirAccess.remove_absolute(path)


func test_without_an_area_or_a_shape_the_gate_is_its_own_and_says_so() -> void:
	expect_warning("its area has no collision shape")
	expect_warning("has none under it")
	for node: Node in [make_area(null), make("Node")]:
		add_child(node)
		var trial := make_straight(3)
		trial.get_child(1).area = node
		near(race(trial, FINISH).splits[1], 2.0, 0.00051)
