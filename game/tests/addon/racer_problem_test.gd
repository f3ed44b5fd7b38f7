extends "racers.gd"
## What a trial says when it cannot start.


func says(trial: Node, words: String) -> void:
	var problem: String = trial.get_start_problem()
	check(words in problem, '"%s" does not say "%s"' % [problem, words])


func test_a_sound_trial_has_no_problem_before_during_or_after_a_race() -> void:
	var trial := make_straight(2)
	equal(trial.get_start_problem(), "")
	for place: Vector2 in [Vector2(20, 0), Vector2(55, 0), Vector2(30, 0), Vector2(-9, 0)]:
		drive(trial, [place])
		equal(trial.get_start_problem(), "")
	check(trial.get_last_result() != null)


func test_a_missing_course_or_racer_is_named() -> void:
	says(make_straight(0), "it has no gates")
	var trial := make_straight(2)
	trial.racer = null
	says(trial, "it has no racer")


func test_a_racer_beyond_the_first_gate_is_one_until_it_goes_back() -> void:
	var gates := [Vector2.ZERO, Vector2(50, 0)]
	var trial := make_trial(gates, Vector2(30, 2))
	says(trial, "stands beyond gate 0")
	drive(trial, [Vector2(30, 40), Vector2(-9, 40)])
	equal(trial.get_start_problem(), "")
	says(make_straight(2, {"start_line": add_line(Vector2(9, 0), Vector2.RIGHT)}), "its start is")
	equal(make_trial(gates, Vector2(1, 0), {"countdown": 1.0}).get_start_problem(), "")
	equal(make_circuit(20).get_start_problem(), "")


func test_a_gate_that_is_crossed_backwards_or_missed_says_so_until_it_is_passed() -> void:
	var trial := make_circuit(10)
	drive(trial, arc(10, -10))
	says(trial, "only backwards")
	drive(trial, arc(-10, 10))
	equal(trial.get_start_problem(), "")
	trial = make_straight(2)
	drive(trial, [Vector2(-2, 6), Vector2(3, 6)])
	says(trial, "outside the opening")


func test_a_rule_that_refuses_the_start_is_named() -> void:
	var trial := make_straight(2, {"condition": func() -> bool: return false})
	drive(trial, [Vector2(3, 0)])
	says(trial, "its condition did not allow it")


func test_a_racer_that_is_too_fast_for_max_step_is_warned_of() -> void:
	expect_warning("over max_step")
	var racer := make_mover(900.0)
	racer.position = to_scene(Vector2(-40, 0))
	var trial := make_sprint(racer)
	await ticks(20)
	says(trial, "raise max_step")


func test_a_teleport_is_no_problem() -> void:
	var trial := make_straight(2)
	trial.arm()
	trial.racer.position = to_scene(Vector2(-60, 0))
	wait(trial, 0.1)
	equal(trial.get_start_problem(), "")


func test_a_tiny_trial_says_so_before_anything_moves() -> void:
	var trial := make_straight(2)
	trial.scale *= 0.01
	says(trial, "scaled by 0.010")
	trial.scale *= 50.0
	equal(trial.get_start_problem(), "")


func test_a_racer_that_stands_still_while_its_neighbour_drives_off_is_the_wrong_node() -> void:
	var marker := add_named(self, make("Node"), "Spawn")
	var car := add_named(self, make_mover(20.0), "Car")
	car.position = to_scene(GRID)
	var trial := make_sprint(marker)
	await ticks(20)
	says(trial, "its racer, Spawn, never moves, but Car does")
	marker.position += to_scene(Vector2(-1, 0))
	await ticks(2)
	equal(trial.get_start_problem(), "")


func test_a_trial_under_its_racer_says_so() -> void:
	var trial := make_straight(2)
	trial.reparent(trial.racer)
	says(trial, "moves with its racer")
