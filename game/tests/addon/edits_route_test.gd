extends "editing.gd"
## Facing and checking gates on a route, and checking moving gates. edits_route_2d_test.gd runs the
## same tests in 2D.

const RouteLines := preload("res://addons/gatelap/editor/route_lines.gd")
const Sweep := preload("res://addons/gatelap/editing/sweep.gd")


## Three gates on a road that goes out, back and out again. Its middle gate is on the way back.
func lay_zigzag() -> void:
	var corners := [at(0, 0), at(100, 0), at(100, 20), at(0, 20), at(0, 40), at(100, 40)]
	trial.route = add_path(corners)
	trial.route.position = trial.position
	for place: Variant in [at(10, 0), at(50, 20), at(90, 40)]:
		add_gate(place)


func facings() -> Array:
	return trial.get_gate_infos().map(facing_of)


func test_a_gate_against_the_route_is_a_fault_until_it_is_turned() -> void:
	lay_zigzag()
	equal(faults(), [[1, 0, TimeTrialCourseFault.Kind.BACKWARDS]])
	var result := undone_and_redone(editor.face_along_route)
	equal([result.gates.size(), faults()], [3, []])
	same_way(facings()[0], at(1, 0))
	same_way(facings()[1], at(-1, 0))
	same_place(trial.get_child(1).position, at(50, 20))


func test_the_gates_of_a_reversed_trial_face_the_way_that_it_is_raced() -> void:
	lay_zigzag()
	add_gate(at(95, 40))
	trial.reverse = true
	undone_and_redone(editor.face_along_route.bind([trial.get_child(1)]))
	same_way(facings()[2], at(1, 0))
	equal([trial.get_child(2).face_along_course, trial.reverse], [true, true])


func test_turning_a_gate_keeps_its_size_its_motion_and_the_place_of_its_alternative() -> void:
	lay_zigzag()
	var gate := trial.get_child(1)
	var alternative := add_gate(at(0, 3), gate)
	gate.scale *= 2.0
	slide(gate, at(1, 0))
	undone_and_redone(editor.face_along_route.bind([gate]))
	same_place(trial.to_local(alternative.global_position), at(50, 26))
	equal([widths(), alternative.face_along_course], [[4.0, 8.0, 8.0, 4.0], true])
	same_place(trial.get_gate_transform_at(1, 0, 1.0).origin, at(51, 20))


func test_a_road_that_is_driven_twice_turns_each_gate_its_own_way() -> void:
	trial.route = add_path([at(0, 0), at(100, 0), at(0, 0.01)])
	trial.route.position = trial.position
	for x: float in [10, 90, 60, 20]:
		add_gate(at(x, 0))
	editor.face_along_route()
	same_way(facings()[0], at(1, 0))
	same_way(facings()[3], at(-1, 0))


func test_an_alternative_far_from_the_route_is_left_as_it_is() -> void:
	lay_zigzag()
	var alternative := add_gate(at(0, 300), trial.get_child(1))
	check("does not pass 1 of them" in editor.face_along_route().message)
	check(alternative.face_along_course)
	refused(editor.face_along_route.bind([alternative]), "passes none")


func test_gates_cannot_be_turned_without_a_route() -> void:
	refused(editor.face_along_route, "has no gates")
	add_gate(at(0, 0))
	add_gate(at(20, 0))
	refused(editor.face_along_route, "has no route")
	trial.route = add_path([])
	refused(editor.face_along_route, "Road has no curve")
	refused(editor.face_along_route.bind([level]), "not a gate of this trial")


func test_the_check_follows_the_route_round_a_hairpin() -> void:
	lay_zigzag()
	editor.face_along_route()
	add_block(at(30, 10), 8)
	trial.racer = add_block(at(0, 0), 1)
	await ticks(2)
	equal(editor.check().message.get_slice("\n", 0), "No faults: the route to each gate is clear.")
	var wall := add_block(at(100, 10), 4)
	await ticks(2)
	equal(faults(), [[1, 0, TimeTrialCourseFault.Kind.BLOCKED]])
	var fault := editor.check().faults[0]
	equal(fault.collider, wall)
	check("on the route to it" in fault.message)
	trial.route = null
	check("in the straight way to it" in editor.check().message)


func test_the_check_finds_a_gate_that_the_route_does_not_pass() -> void:
	lay_zigzag()
	editor.face_along_route()
	trial.get_child(2).position = at(90, 400)
	check([2, 0, TimeTrialCourseFault.Kind.OFF_ROUTE] in faults(), editor.check().message)
	refused(editor.face_along_route, "The route is not used")


func test_the_check_finds_gates_whose_facing_nothing_shows() -> void:
	add_gate(at(0, 0))
	add_gate(at(50, 0))
	trial.circuit = true
	equal(
		faults(),
		[
			[0, 0, TimeTrialCourseFault.Kind.UNSURE_FACING],
			[1, 0, TimeTrialCourseFault.Kind.UNSURE_FACING]
		]
	)


func test_the_check_finds_a_grid_far_past_the_line() -> void:
	editor.lay_along_path(add_switchback(), 4)
	trial.countdown = 3.0
	trial.start_line = add(make("Marker"), level, "Grid")
	trial.start_line.position = at(60, 100)
	equal(faults(), [[0, 0, TimeTrialCourseFault.Kind.GRID]])


func test_the_route_is_drawn_in_place_of_the_legs_that_it_covers() -> void:
	lay_zigzag()
	add_gate(at(0, 300), trial.get_child(1))
	var lines := RouteLines.of_trial(trial)
	equal(lines.slice(0, 4), [at(0, 0), at(100, 0), at(100, 0), at(100, 20)])
	equal(lines.slice(-4), [at(10, 0), at(50, 320), at(50, 320), at(90, 40)])
	check(at(50, 20) not in lines)
	trial.route = null
	equal(RouteLines.of_trial(trial).slice(0, 2), [at(10, 0), at(50, 20)])


func test_a_slide_is_drawn_to_both_ends_whatever_its_phase() -> void:
	add_gate(at(0, 0))
	var gate := add_gate(at(30, 0))
	slide(gate, at(0, 6))
	gate.motion_phase = 0.37
	var poses := Sweep.poses(trial, trial.get_gate_infos()[1])
	same_place(poses[2].origin, at(30, 6))
	same_place(poses[6].origin, at(30, -6))


func test_the_check_follows_a_gate_through_its_motion() -> void:
	add_gate(at(0, 0))
	var gate := add_gate(at(30, 0))
	var wall := add_block(at(30, -8), 2)
	slide(gate, at(0, 6))
	gate.motion_phase = 0.1
	await ticks(2)
	equal(faults(), [])
	gate.motion_reach = at(0, 20)
	equal(faults(), [[1, 0, TimeTrialCourseFault.Kind.BURIED]])
	var fault := editor.check().faults[0]
	equal(fault.message, "Gate 1 moves into %s. Change its motion." % wall.name)
	gate.motion = TimeTrialGate3D.MOTION_FREE
	equal(faults(), [])


func test_the_check_finds_a_gate_that_moves_through_another() -> void:
	add_gate(at(0, 0))
	var gate := add_gate(at(30, 0))
	var ball := add_gate(at(0, 10), gate)
	ball.shape = TimeTrialGate2D.SHAPE_CIRCLE if is_flat else TimeTrialGate3D.SHAPE_SPHERE
	add_gate(at(60, 0))
	equal(faults(), [])
	slide(gate, at(0, 10))
	equal(faults(), [[1, 1, TimeTrialCourseFault.Kind.OVERLAP]])


func test_a_gate_that_is_in_motion_is_snapped_and_put_back_where_it_rests() -> void:
	add_block(above(30, -2), 4)
	add_gate(above(0, 9))
	var gate := add_gate(above(30, 9))
	slide(gate, above(10, 0))
	gate.motion_phase = 0.25
	trial.racer = add(make("Node"), level, "Racer")
	trial.arm()
	await ticks(3)
	same_place(gate.position, above(40, 9))
	check(editor.snap_to_ground([gate]).ok)
	await ticks(2)
	same_place(trial.get_gate_infos()[1].transform.origin, above(30, 1.6 if is_flat else 1.0))
	history.undo()
	same_place(trial.get_gate_infos()[1].transform.origin, above(30, 9))


func test_the_check_says_why_a_route_cannot_be_read() -> void:
	add_gate(at(0, 0))
	add_gate(at(50, 0))
	trial.route = add_path([])
	refused(editor.check, "The route is not used, because its path needs a curve")


func test_an_author_time_is_set_with_the_medals_and_kept_without_them() -> void:
	add_gate(at(0, 0))
	add_gate(at(50, 0))
	undone_and_redone(editor.set_medals_with_author.bind(9.5, 10.0, 15.0, 24.0))
	undone_and_redone(editor.set_medals.bind(11.0, 15.0, 24.0))
	equal([trial.author_time, trial.gold_time], [9.5, 11.0])
	refused(editor.set_medals.bind(9.0, 15.0, 24.0), "faster than the author time")
