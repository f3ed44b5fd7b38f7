extends "editing.gd"
## Laying gates along a road. edits_laying_2d_test.gd runs the same tests in 2D.

## The racer of these tests covers this many metres in a step.
const STRIDE := 2.0


## Drives once round a closed path, from just before its start, and returns the alarms and misses.
func drive_round(path: Node) -> Array:
	trial.auto_step = false
	trial.racer = add(make("Node"), level, "Racer")
	var alarms := listen(trial.wrong_way_changed)
	var misses := listen(trial.gate_missed)
	var length: float = path.curve.get_baked_length()
	var offset := -1.5 * STRIDE * unit()
	trial.racer.global_position = path.to_global(path.curve.sample_baked(length + offset))
	trial.arm()
	while offset < length + STRIDE * unit():
		offset += STRIDE * unit()
		var place: Variant = path.curve.sample_baked(fposmod(offset, length))
		trial.racer.global_position = path.to_global(place)
		trial.step(0.05)
	return alarms + misses


func test_gates_on_a_switchback_face_along_the_path_and_not_toward_their_neighbours() -> void:
	var path := add_switchback()
	undone_and_redone(editor.lay_along_path.bind(path, 4))
	var gates: Array[TimeTrialGateInfo] = trial.get_gate_infos()
	same_place(trial.to_global(gates[1].transform.origin), at(60, 120))
	same_way(facing_of(gates[1]), at(-1, 0))
	same_way(facing_of(gates[2]), at(1, 0))
	equal([trial.route, trial.get_route_source()], [path, TimeTrialProgress.ROUTE_ROAD])
	equal(faults(), [])


func test_a_closed_path_can_be_finished_with_any_number_of_gates() -> void:
	var path := add_switchback()
	for count: int in [1, 2, 3, 5, 8, 13, 32]:
		check(editor.lay_along_path(path, count).ok)
		var finishes := listen(trial.finished)
		equal([count, drive_round(path), finishes.size()], [count, [], 1])


func test_a_reversed_trial_races_the_laid_gates_against_the_path() -> void:
	trial.reverse = true
	editor.lay_along_path(add_path([at(0, 0), at(90, 0)]), 3)
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		same_way(facing_of(gate), at(-1, 0))
	equal(faults(), [])


func test_a_turned_and_stretched_path_is_laid_along_as_it_is_seen() -> void:
	var path := add_path([at(0, 0), at(10, 0), at(10, 30)])
	path.scale = Vector2(3, 1) if is_flat else Vector3(3, 1, 1)
	path.rotation = PI / 2.0 if is_flat else Vector3(0, -PI / 2.0, 0)
	trial.rotation = 1.0 if is_flat else Vector3(0, 1, 0)
	var gates := editor.lay_along_path(path, 4).gates
	same_place(gates[1].global_position, at(0, 120))
	same_place(gates[2].global_position, at(-10, 130))
	same_way(facing_of(trial.get_gate_infos()[1]), at(0, 1))
	same_way(facing_of(trial.get_gate_infos()[2]), at(-1, 0))


func test_a_given_width_comes_before_the_roads() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	path.set_meta(&"width", 7.0 * unit())
	undone_and_redone(editor.lay_along_path_with_width.bind(path, 2, 12.5 * unit()))
	equal(widths(), [12.5, 12.5])
	refused(editor.lay_along_path_with_width.bind(path, 2, -1.0), "width has to be above 0")
	refused(editor.lay_along_path_with_width.bind(path, 2, NAN), "width has to be above 0")
	refused(editor.lay_along_path.bind(path, 1_000_000), "at most")


func test_the_width_is_the_paths_metadata_and_is_scaled_with_it() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	path.set_meta(&"road_width", 7.0 * unit())
	equal(
		editor.lay_along_path(path, 2).message,
		"Laid 2 gates along Road. The width is the path's road_width."
	)
	equal(widths(), [7.0, 7.0])
	path.scale = Vector2(1, 2) if is_flat else Vector3(1, 1, 2)
	editor.lay_along_path(path, 2)
	equal(widths(), [14.0, 14.0])


func test_a_width_for_each_point_is_blended_between_them() -> void:
	var path := add_path([at(0, 0), at(20, 0), at(80, 0)])
	path.set_meta(&"width", [4 * unit(), 6 * unit(), 12 * unit()])
	editor.lay_along_path(path, 5)
	equal(widths(), [4.0, 6.0, 8.0, 10.0, 12.0])


func test_a_width_that_makes_no_sense_is_named_and_passed_over() -> void:
	add_gate(at(0, 0))
	var path := add_path([at(0, 0), at(90, 0)])
	for value: Variant in ["wide", -3.0, [5.0], [5.0, INF]]:
		path.set_meta(&"width", value)
		check("The path's width is ignored" in editor.lay_along_path(path, 2).message)
		equal(widths(), [4.0, 4.0])


func test_the_first_gate_is_added_where_the_route_begins() -> void:
	trial.route = add_path([at(0, 0), at(0, 90)])
	trial.route.set_meta(&"width", 7.0 * unit())
	var gate := undone_and_redone(editor.add_gate).gates[0]
	same_place(gate.global_position, at(0, 100))
	editor.add_gate()
	equal(widths(), [7.0, 7.0])
	same_way(facing_of(trial.get_gate_infos()[0]), at(0, 1))


func test_a_further_gate_follows_the_route_round_a_bend() -> void:
	trial.route = add_switchback()
	add_gate(trial.to_local(at(10, 100)))
	add_gate(trial.to_local(at(80, 100)))
	var gate := undone_and_redone(editor.add_gate).gates[0]
	same_place(gate.global_position, at(70, 120))
	same_way(facing_of(trial.get_gate_infos()[2]), at(-1, 0))


func test_a_gate_that_is_added_to_a_full_circuit_goes_halfway_to_the_line() -> void:
	editor.lay_along_path(add_path([at(0, 0), at(40, 0), at(40, 40), at(0, 40), at(0, 0)]), 4)
	same_place(editor.add_gate().gates[0].global_position, at(0, 120))


func test_a_gate_that_is_added_past_the_end_of_the_route_goes_straight_on() -> void:
	editor.lay_along_path(add_path([at(0, 0), at(90, 0)]), 4)
	same_place(editor.add_gate().gates[0].global_position, at(120, 100))


func test_a_path_that_would_be_removed_with_the_gates_is_refused() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	path.reparent(add_gate(at(0, 0)))
	refused(editor.lay_along_path.bind(path, 4), "belongs to a gate")
