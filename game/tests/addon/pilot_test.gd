extends "track.gd"
## What the pilot learns of a course. The examples test how it drives.

const Route := preload("res://addons/gatelap/pilot/route.gd")


func speeds_at_gates(route: Route) -> Array[float]:
	var speeds: Array[float] = []
	for index: int in trial.get_gate_count():
		speeds.append(route.speed_for(index, 0.0, 0.0))
	return speeds


func test_the_ends_of_a_straight_are_turns_only_on_a_circuit() -> void:
	lay_out([0, 50, 100])
	var open := speeds_at_gates(Route.new(trial))
	equal([open[0], open[2]], [open[1], open[1]])
	trial.circuit = true
	var circuit := speeds_at_gates(Route.new(trial))
	equal(circuit[1], open[1])
	check(circuit[0] < open[0] / 2.0 and circuit[2] < open[2] / 2.0)


func test_trouble_slows_the_gate_that_was_really_passed_before() -> void:
	lay_out([0, 50, 100, 150, 200], {"any_order": true})
	var route := Route.new(trial)
	var before := speeds_at_gates(route)
	route.note_pass(3, before[3])
	route.note_trouble(1)
	route.learn()
	var after := speeds_at_gates(route)
	var slowed := range(5).filter(func(index: int) -> bool: return after[index] < before[index])
	equal(slowed, [1, 3])
