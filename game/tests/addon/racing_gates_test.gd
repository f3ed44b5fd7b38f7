extends "racing.gd"
## Setting up a moving gate: the vectors that it is given, and where its node may be in the tree.

const Printout := preload("printout.gd")
const STATED: Array[String] = ["slide", "swing", "orbit"]


func make_road(way: Vector2, properties := {}) -> Node:
	return make_trial([Vector2.ZERO, way * 40.0, way * 80.0], way * -2.0, properties)


## The middle gate of the same course from a file, where it has only the key `motion`.
func info_from_file(still: Node, kind: String) -> TimeTrialGateInfo:
	var tables: PackedStringArray = still.get_course_text().split("[[gates]]\n")
	tables[2] = 'motion = "%s"\n%s' % [kind, tables[2]]
	var file := write_file("user://usual.toml", "[[gates]]\n".join(tables))
	return make_trial([], Vector2.ZERO, {"course_file": file}).get_gate_infos()[1]


func test_a_chosen_motion_has_the_vectors_that_a_course_file_gives() -> void:
	# A file hangs a ring from above, where a 2D gate cannot go.
	var shapes := [TimeTrialGate2D.SHAPE_CIRCLE] if is_flat else range(4)
	for shape: int in shapes:
		for kind in STATED:
			var trial := make_road(Vector2(0.6, 0.8))
			var gate := trial.get_child(1)
			gate.shape = shape
			var usual := info_from_file(trial, kind)
			gate.motion = gate.get("MOTION_" + kind.to_upper())
			var info: TimeTrialGateInfo = trial.get_gate_infos()[1]
			var what := "%s of shape %d" % [kind, shape]
			check(info.motion_reach.is_equal_approx(usual.motion_reach), what)
			check(info.motion_pivot.is_equal_approx(usual.motion_pivot), what)
			check(is_flat or info.motion_axis.is_equal_approx(usual.motion_axis), what)
			equal(info.motion_degrees, usual.motion_degrees)


func test_a_slide_goes_to_the_right_whichever_way_the_course_is_raced() -> void:
	for is_reversed: bool in [false, true]:
		var trial := make_road(Vector2.DOWN, {"reverse": is_reversed})
		var gate := trial.get_child(1)
		var alternative := gate.duplicate()
		alternative.position = to_scene(Vector2(30, 0))
		alternative.radius = 2.0 * units()
		aim(alternative, Vector2.DOWN)
		gate.add_child(alternative)
		gate.motion = gate.MOTION_SLIDE
		alternative.motion = gate.MOTION_SLIDE
		at_place(from_scene(gate.motion_reach), Vector2(-5, 0))
		at_place(from_scene(alternative.motion_reach), Vector2(-2, 0))


func test_vectors_that_were_set_or_saved_are_kept() -> void:
	var trial := make_road(Vector2(0.6, 0.8))
	var gate := trial.get_child(1)
	var default_reach: Variant = gate.motion_reach
	gate.motion_reach = default_reach
	gate.motion = gate.MOTION_SLIDE
	equal(gate.motion_reach, default_reach)
	trial.get_child(2).motion = gate.MOTION_SWING

	for child in trial.get_children():
		child.owner = trial
	var scene := PackedScene.new()
	scene.pack(trial)
	var loaded := scene.instantiate()
	add_child(loaded)
	equal(loaded.get_course_text(), trial.get_course_text())


func test_gates_under_another_node_are_left_out_with_one_line_in_the_log() -> void:
	var printout := Printout.new()
	OS.add_logger(printout)
	var trial := make_straight(2)
	trial.get_child(1).add_child(make_gate(Vector2(0, 20)))
	var boat := make("Node")
	boat.name = "Boat"
	boat.add_child(make_gate(Vector2(20, 0)))
	boat.add_child(make_gate(Vector2(30, 0)))
	trial.add_child(boat)
	OS.remove_logger(printout)
	equal([trial.get_gate_count(), printout.lines.size()], [2, 1])
	check("gates under Boat are left out" in "".join(printout.lines))


func test_a_free_gate_rides_on_a_boat_by_a_remote_transform() -> void:
	var trial := make_road(Vector2.RIGHT)
	var gate := trial.get_child(1)
	gate.motion = gate.MOTION_FREE
	var boat := make("Node")
	boat.position = gate.position
	var remote := make("RemoteTransform")
	boat.add_child(remote)
	add_child(boat)
	remote.remote_path = remote.get_path_to(gate)
	race(trial, [Vector2(10, 0)])
	boat.position += to_scene(Vector2(0, 20))
	remote.force_update_transform()
	drive(trial, [Vector2(35, 20), Vector2(45, 20), Vector2(75, 0), Vector2(82, 0)])
	check(trial.get_last_result().is_record)
