extends "editing.gd"
## The edits and the check of TimeTrialCourseEditor. edits_2d_test.gd runs the same tests in 2D.


func test_the_first_gate_is_added_ahead_of_the_racer() -> void:
	trial.racer = add(make("Node"), level, "Racer")
	trial.racer.position = at(40, 0)
	var gate := undone_and_redone(editor.add_gate).gates[0]
	same_place(gate.global_position, at(43, 0) if is_flat else at(40, -10))
	equal([gate.name, gate.get_parent(), gate.owner], [&"Gate0", trial, level])


func test_a_further_gate_copies_the_last_and_keeps_the_spacing() -> void:
	add_gate(at(0, 0))
	add_gate(at(10, 5)).shape = 1
	var gate := undone_and_redone(editor.add_gate).gates[0]
	same_place(gate.position, at(20, 10))
	equal([gate.shape, gate.radius, trial.get_gate_count()], [1, 2.0 * unit(), 3])


func test_gates_are_laid_from_end_to_end_of_an_open_path() -> void:
	add_gate(at(0, 0))
	add(Node.new(), trial, "Between")
	add_gate(at(0, 9), add_gate(at(10, 0)))
	trial.circuit = true
	var path := add_path([at(0, 0), at(90, 0)])
	var gates := undone_and_redone(editor.lay_along_path.bind(path, 4)).gates
	equal([trial.get_gate_count(), trial.circuit, gates[3].radius], [4, false, 2.0 * unit()])
	for index in 4:
		same_place(gates[index].global_position, at(30 * index, 100))


func test_a_closed_path_makes_a_circuit_with_no_gate_twice() -> void:
	var corners := [at(0, 0), at(40, 0), at(40, 40), at(0, 40)]
	var path := add_path(corners + [at(0, 0)])
	var gates := undone_and_redone(editor.lay_along_path.bind(path, 4)).gates
	check(trial.circuit)
	for index in 4:
		same_place(gates[index].global_position, corners[index] + at(0, 100))


func test_a_path_that_cannot_be_used_is_refused() -> void:
	add_gate(at(0, 0))
	var path := add_path([])
	refused(editor.lay_along_path.bind(path, 4), "Road has no curve")
	refused(editor.lay_along_path.bind(level, 4), "has to be a Path")
	refused(editor.lay_along_path.bind(null, 4), "has to be a Path")
	refused(editor.lay_along_path.bind(add_path([at(0, 0), at(9, 0)]), 1), "at least 2")


func test_gates_and_their_alternatives_are_each_snapped_to_their_own_ground() -> void:
	add_block(above(0, -2), 4)
	add_block(above(10, 1), 4)
	var gate := add_gate(above(0, 9))
	var alternative := add_gate(above(10, 0), gate)
	var over_nothing := add_gate(above(50, 9))
	await ticks(2)
	var result := undone_and_redone(editor.snap_to_ground)
	var lift := 1.6 if is_flat else 1.0
	same_place(gate.position, above(0, lift))
	same_place(trial.to_local(alternative.global_position), above(10, 3 + lift))
	same_place(over_nothing.position, above(50, 9))
	equal(Array(result.gates), [gate, alternative])
	equal(result.message, "There is no collider under 1 of the gates.")


func test_only_the_chosen_gates_are_snapped() -> void:
	add_block(above(0, -20), 40)
	var chosen := add_gate(above(0, 9))
	var other := add_gate(above(10, 9))
	var over_nothing := add_gate(above(50, 9))
	await ticks(2)
	undone_and_redone(editor.snap_to_ground.bind([chosen]))
	same_place(chosen.position, above(0, 1.6 if is_flat else 1.0))
	same_place(other.position, above(10, 9))
	refused(editor.snap_to_ground.bind([over_nothing]), "no collider")
	refused(editor.snap_to_ground.bind([level]), "not a gate of this trial")


func test_medals_raise_the_time_limit_only_as_far_as_bronze_needs() -> void:
	add_gate(at(0, 0))
	add_gate(at(50, 0)).extension = 5.0
	trial.time_limit = 20.0
	undone_and_redone(editor.set_medals.bind(10.0, 15.0, 24.0))
	equal([trial.gold_time, trial.silver_time, trial.bronze_time], [10.0, 15.0, 24.0])
	equal(trial.time_limit, 20.0)
	undone_and_redone(editor.set_medals.bind(10.0, 15.0, 40.0))
	equal([trial.time_limit, trial.get_course_error()], [35.0, ""])


func test_medals_out_of_order_are_refused_and_no_limit_is_invented() -> void:
	add_gate(at(0, 0))
	add_gate(at(50, 0))
	refused(editor.set_medals.bind(20.0, 15.0, 40.0), "faster than gold")
	refused(editor.set_medals.bind(NAN, 15.0, 40.0), "gold must be above zero")
	undone_and_redone(editor.set_medals.bind(10.0, 15.0, 40.0))
	equal(trial.time_limit, 0.0)


func test_the_check_finds_each_kind_of_fault_in_the_order_of_the_gates() -> void:
	for x: float in [0, 20, 40, 60, 80, 200]:
		add_gate(at(x, 0))
	await ticks(2)
	equal(faults(), [])
	var wall := add_block(at(10, 0), 2)
	add_block(at(40, 0), 2)
	var turned := trial.get_child(5)
	turned.face_along_course = false
	turned.rotation = PI if is_flat else Vector3(0, PI / 2, 0)
	add_gate(at(0, 1), trial.get_child(4))
	await ticks(2)
	var result := editor.check()
	equal(
		faults(),
		[
			[1, 0, TimeTrialCourseFault.Kind.BLOCKED],
			[2, 0, TimeTrialCourseFault.Kind.BURIED],
			[4, 1, TimeTrialCourseFault.Kind.OVERLAP],
			[5, 0, TimeTrialCourseFault.Kind.BACKWARDS]
		]
	)
	equal([result.ok, result.faults[0].collider], [false, wall])
	same_place(result.faults[0].position, trial.position + at(9, 0))
	same_place(result.faults[3].position, turned.global_position)
	equal(
		result.faults[2].message,
		"Alternative 1 of gate 4: it cuts through gate 4. Move them apart."
	)


func test_the_check_follows_the_way_from_an_alternative_and_back_to_the_start() -> void:
	add_gate(at(0, 0))
	add_gate(at(0, 20), add_gate(at(40, 0)))
	add_gate(at(80, -20))
	add_block(at(50, 10), 2)
	add_block(at(40, -10), 2)
	await ticks(2)
	equal(faults(), [[2, 0, TimeTrialCourseFault.Kind.BLOCKED]])
	trial.circuit = true
	equal(
		faults(),
		[[0, 0, TimeTrialCourseFault.Kind.BLOCKED], [2, 0, TimeTrialCourseFault.Kind.BLOCKED]]
	)
	trial.any_order = true
	equal(faults(), [])


func test_the_check_ignores_the_racer_and_fails_without_a_course() -> void:
	refused(editor.check, "has no course")
	add_gate(at(0, 0))
	add_gate(at(20, 0))
	var body := add_block(at(10, 0), 2)
	await ticks(2)
	equal(faults(), [[1, 0, TimeTrialCourseFault.Kind.BLOCKED]])
	trial.racer = body
	equal(faults(), [[0, 0, TimeTrialCourseFault.Kind.BEHIND_START]])


func test_without_a_history_an_edit_frees_what_it_removes() -> void:
	var old_gate := add_gate(at(0, 0))
	var path := add_path([at(0, 0), at(90, 0)])
	check(TimeTrialCourseEditor.new(trial).lay_along_path(path, 3).ok)
	await ticks(2)
	equal([is_instance_valid(old_gate), trial.get_gate_count()], [false, 3])


func test_the_history_frees_a_gate_that_no_redo_can_bring_back() -> void:
	var gate := editor.add_gate().gates[0]
	history.undo()
	check(is_instance_valid(gate))
	history.clear_history()
	check(not is_instance_valid(gate))


func test_a_trial_that_cannot_be_edited_says_why() -> void:
	refused(editor.set_medals.bind(1.0, 2.0, 3.0), "has no course")
	refused(editor.snap_to_ground, "has no gates")
	trial.course_file = "user://nowhere.toml"
	refused(editor.add_gate, "in a course file")
	trial.course_source = add(make("TimeTrial"), level, "Source")
	refused(editor.add_gate, "belongs to Source")
	editor.history = level
	refused(editor.add_gate, "has to be an UndoRedo")
	editor.trial = make("TimeTrial")
	refused(editor.add_gate, "not in the scene tree")
	editor.trial.free()
	refused(editor.add_gate, "no TimeTrial3D or TimeTrial2D")


func test_the_check_follows_the_run_up() -> void:
	add_gate(at(0, 0))
	add_gate(at(20, 0))
	trial.start_line = add(make("Marker"), trial, "Grid")
	trial.start_line.position = at(-20, 0)
	add_block(at(-10, 0), 2)
	await ticks(2)
	check(trial.get_legs()[0].is_run_up)
	equal(faults(), [[0, 0, TimeTrialCourseFault.Kind.BLOCKED]])
