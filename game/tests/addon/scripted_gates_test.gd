extends "areas.gd"
## Gate nodes that a signal or the freeing of a node passes.

signal boss_beaten(by: Node)

const PATH := "user://scripted_gates.toml"
const FILE := """id = "boss"

[[gates]]
position = [0, 0, 0]

[[gates]]
position = [50, 0, 0]
"""


func tear_down() -> void:
	DirAccess.remove_absolute(PATH)
	await super()


func trial_with_boss(boss: Node, properties := {}) -> Node:
	add_child(boss)
	var trial := make_straight(3, properties)
	trial.get_child(1).passed_by_freeing = boss
	trial.restart()
	return trial


func test_only_a_signal_passes_a_scripted_gate_and_it_is_never_missed() -> void:
	var trial := make_straight(3, {"miss_penalty": 2.0})
	var gate: Node = trial.get_child(1)
	gate.scripted = true
	boss_beaten.connect(gate.pass_gate.unbind(1))
	var missed := listen(trial.gate_missed)
	trial.restart()
	check(not gate.pass_gate())
	drive(trial, FINISH + [Vector2(90, 0)])
	equal([trial.get_splits().size(), missed], [1, []])
	boss_beaten.emit(self)
	drive(trial, FINISH)
	equal(trial.get_last_result().scripted_passes, 1)
	check(trial.get_gate_infos()[1].is_scripted)


func test_freeing_a_node_passes_its_gate_and_keeps_the_course() -> void:
	var boss := Node.new()
	var trial := trial_with_boss(boss)
	var fingerprint: String = trial.get_fingerprint()
	drive(trial, [Vector2(60, 0)])
	equal(trial.get_splits().size(), 1)
	boss.queue_free()
	drive(trial, FINISH)
	var result: TimeTrialResult = trial.get_last_result()
	near(result.splits[1], 2.4, 1.1 * TICK)
	check(result.is_scripted and result.is_record)
	await ticks(2)
	trial.reload_course()
	equal(trial.get_fingerprint(), fingerprint)


func test_a_node_that_is_freed_early_passes_its_gate_as_soon_as_that_is_due() -> void:
	var boss := Node.new()
	var trial := trial_with_boss(boss)
	wait(trial, 0.1)
	boss.free()
	drive(trial, [Vector2(2, 0)])
	equal(trial.get_splits().size(), 2)


func test_a_run_without_the_node_can_finish_but_is_practice() -> void:
	expect_warning("was gone before the run began")
	var boss := Node.new()
	var trial := trial_with_boss(boss)
	boss.free()
	var result := race(trial, FINISH)
	near(result.splits[1], 1.8, 1.1 * TICK)
	equal([result.practice_reason, result.is_record], [&"game", false])


func test_the_links_survive_packing_a_scene() -> void:
	var level := make("Node")
	var trial := make("TimeTrial")
	var gate := make_gate(Vector2.ZERO)
	var area := make_area(make_ball(1.0))
	level.add_child(trial)
	level.add_child(area)
	trial.add_child(gate)
	for node in level.find_children("*", "", true, false):
		node.owner = level
	gate.area = area
	gate.passed_by_freeing = area
	gate.pass_on_touch = true
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var copy := scene.instantiate()
	gate = copy.get_child(0).get_child(0)
	var links := [gate.area, gate.passed_by_freeing, gate.pass_on_touch, gate.scripted]
	equal(links, [copy.get_child(1), copy.get_child(1), true, false])
	copy.free()


func test_a_scripted_gate_is_converted_both_ways() -> void:
	var text := FILE + "scripted = true\nradius = 2\n"
	var trial := make_trial([], Vector2.ZERO, {"course_file": write_file(PATH, text)})
	trial.course_id = ""
	var editor := TimeTrialCourseEditor.new(trial)
	check(editor.convert_to_nodes().ok)
	check(trial.get_child(1).scripted)
	check(editor.convert_to_file(PATH).ok)
	equal(FileAccess.get_file_as_string(PATH), text)


func test_a_conversion_that_would_lose_something_is_refused_by_name() -> void:
	var text := FILE + 'solids = [{ shape = "sphere", radius = 2 }]\n'
	var of_file := make_trial([], Vector2.ZERO, {"course_file": write_file(PATH, text)})
	var refusal := TimeTrialCourseEditor.new(of_file).convert_to_nodes()
	check(not refusal.ok and "Gate 1 is made of solids" in refusal.message, refusal.message)

	var with_signal := make_straight(2)
	boss_beaten.connect(with_signal.get_child(1).pass_gate)
	var ties := {
		"an area": trial_with(make_area(make_ball(1.0))),
		"whose freeing": trial_with_boss(Node.new()),
		"a signal": with_signal,
	}
	for tie: String in ties:
		refusal = TimeTrialCourseEditor.new(ties[tie]).convert_to_file(PATH)
		check(not refusal.ok and tie in refusal.message, refusal.message)
	equal(FileAccess.get_file_as_string(PATH), text)
