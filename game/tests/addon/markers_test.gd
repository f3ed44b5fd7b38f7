extends "hud_track.gd"
## Which gates the 3D markers draw.

var markers: TimeTrialMarkers3D


func lay_out_with(properties: Dictionary) -> void:
	var add_markers := func(to: Node) -> void:
		markers = TimeTrialMarkers3D.new()
		for property: String in properties:
			markers.set(property, properties[property])
		to.add_child(markers)
	lay_out_straight(5, {"play_sounds": false}, add_markers)
	await ticks(2)


func shown() -> Array:
	return range(5).filter(func(gate: int) -> bool: return markers._markers[gate].visible)


func test_fitted_markers_draw_the_next_two_gates() -> void:
	await lay_out_with({})
	equal(shown(), [0, 1])
	drive([Vector2(50, 0)])
	await ticks(2)
	equal(shown(), [2, 3])
	trial.restart()
	await ticks(2)
	equal(shown(), [0, 1])


func test_the_whole_course_is_drawn_while_no_gate_is_due() -> void:
	await lay_out_with({})
	drive([Vector2(10, 0)])
	trial.auto_arm = false
	trial.cancel()
	await ticks(2)
	equal(shown(), [0, 1, 2, 3, 4])
	trial.restart()
	await ticks(2)
	equal(shown(), [0, 1])


func test_the_later_gates_are_drawn_on_request_and_when_unfitted_or_unlit() -> void:
	for properties: Dictionary in [
		{"show_later": true}, {"fit_to_racer": false}, {"is_lit": false}
	]:
		await lay_out_with(properties)
		equal(shown(), [0, 1, 2, 3, 4])


func test_a_fitted_frame_has_no_arrowhead_under_it() -> void:
	for is_fitted: bool in [true, false]:
		await lay_out_with({"fit_to_racer": is_fitted})
		var bounds := markers._markers[0].custom_aabb
		check(bounds.end.y > 1.4, "there is one above: %s" % bounds)
		equal(bounds.position.y > -1.2, is_fitted)
