extends "racing.gd"
## The route: where it comes from, and what is measured along it.

const ROAD := TimeTrialProgress.ROUTE_ROAD
const LEGS := TimeTrialProgress.ROUTE_LEGS


func authored_route(trial: Node) -> Array:
	return Array(trial.get_authored_route()).map(from_scene)


func test_the_route_is_the_path_or_else_the_best_run_or_else_the_legs() -> void:
	var trial := make_hairpin()
	var fingerprint: String = trial.get_fingerprint()
	equal([trial.get_route_source(), authored_route(trial)], [LEGS, []])
	var time := race(trial, hairpin_road()).time
	trial.restart()
	equal(trial.get_route_source(), TimeTrialProgress.ROUTE_RUN)
	near(trial.get_progress().length / units(), 190.0, 2.0)

	trial.route = make_path(hairpin_road())
	equal([trial.get_route_source(), authored_route(trial)], [ROAD, hairpin_road()])
	equal([trial.get_fingerprint(), race(trial, hairpin_road()).time], [fingerprint, time])
	at_place(from_scene(trial.get_route_points()[-1]), Vector2(0, 30), 0.1)


func test_progress_is_the_distance_along_the_route() -> void:
	var trial := make_hairpin({"route": make_path(hairpin_road())})
	race(trial, [Vector2(80, 0), Vector2(80, 20)])
	near(trial.get_progress().distance / units(), 100.0, 0.6)
	near(trial.get_progress().length / units(), 190.0, 0.01)


func test_a_path_and_a_trial_may_each_have_any_transform() -> void:
	var trial := make_hairpin()
	trial.position = to_scene(Vector2(300, -70))
	aim(trial, Vector2(3, 4))
	var holder := make("Node")
	aim(holder, Vector2(-1, 2))
	holder.position = to_scene(Vector2(-9, 5))
	holder.scale *= 2.0
	holder.scale.x *= -1.0
	add_child(holder)
	var path := make_path([], holder)
	for place: Vector2 in hairpin_road():
		path.curve.add_point(path.to_local(trial.to_global(to_scene(place))))
	trial.route = path
	for index in hairpin_road().size():
		at_place(authored_route(trial)[index], hairpin_road()[index])


func test_a_circuits_path_may_be_closed_or_open_and_is_followed_round_its_bends() -> void:
	var path := make_path([])
	for degrees: float in [0, 90, 180, 270]:
		var handle: Variant = to_scene(on_track(degrees + 90.0) * 0.5523)
		path.curve.add_point(to_scene(on_track(degrees)), -handle, handle)
	if is_flat:
		path.curve.add_point(to_scene(on_track(0)), -path.curve.get_point_out(0))
	else:
		path.curve.closed = true
	var trial := make_circuit(-5, {"route": path, "laps": 2})
	equal(authored_route(trial)[-1], authored_route(trial)[0])
	near(trial.get_progress().length / units(), 2.0 * TAU * RADIUS, 0.2)
	trial.route = make_path(arc(0, 355))
	near(trial.get_progress().length / units(), 2.0 * TAU * RADIUS, 0.2)
	trial.reverse = true
	at_place(authored_route(trial)[0], on_track(355))
	equal(trial.get_route_source(), ROAD)


func test_editing_moving_or_freeing_the_path_does_not_end_the_race() -> void:
	var path := make_path(hairpin_road())
	var trial := make_hairpin({"route": path, "auto_step": true})
	var endings := listen(trial.cancelled)
	race(trial, [Vector2(20, 0)])
	await ticks(2)

	path.curve.set_point_position(1, to_scene(Vector2(90, 0)))
	check("90" in trial.get_course_text(), "an edit is seen at once")
	path.position = to_scene(Vector2(1, 0))
	await ticks(18)
	check("91" in trial.get_course_text(), "a settled trial sees a move")
	var old_curve: Resource = path.curve
	path.curve = make_path(hairpin_road()).curve
	await ticks(18)
	check("81" in trial.get_course_text(), "it sees another curve")
	equal(old_curve.changed.get_connections(), [])

	expect_warning("the route is not used, because its path has been freed")
	path.free()
	await ticks(18)
	drive(trial, hairpin_road().slice(1))
	equal([endings, trial.route, trial.get_last_result().is_record], [[], null, true])


func test_editing_the_path_after_a_finish_starts_no_new_countdown() -> void:
	var path := make_path(hairpin_road())
	var trial := make_hairpin({"route": path, "countdown": 0.05, "hold_racer": true})
	trial.arm()
	wait(trial, 0.1)
	drive(trial, hairpin_road())
	path.curve.set_point_position(1, to_scene(Vector2(81, 0)))
	wait(trial, 0.1)
	equal(trial.get_state(), &"finished")


func test_a_route_that_cannot_be_used_says_why_and_the_race_runs_without_it() -> void:
	var outside := make_path(hairpin_road(), null)
	var bare := make("Path")
	add_child(bare)
	var causes := {
		outside: "not in the tree",
		bare: "at least two different points",
		make_path([]): "at least two different points",
		make_path([Vector2.ONE, Vector2.ONE]): "at least two different points",
		make_path([Vector2.ZERO, Vector2(1e14, 0)]): "route",
		make_path([Vector2(500, 500), Vector2(900, 500)]): "gate 0",
	}
	for path: Node in causes:
		var trial := make_hairpin({"route": path})
		check(causes[path] in trial.get_route_error(), trial.get_route_error())
		equal([trial.get_course_error(), trial.get_route_source()], ["", LEGS])
		expect_warning("the route is not used")
		equal(race(trial, hairpin_road()).time, 7.6)
	var late := make_hairpin({"route": outside})
	equal(late.get_route_source(), LEGS)
	add_child(outside)
	equal([late.get_route_error(), late.get_route_source()], ["", ROAD])


func test_a_very_long_curve_is_thinned_and_keeps_its_ends() -> void:
	var count := 100_500
	var path := make_path([], null)
	path.curve.point_count = count
	for index in count:
		path.curve.set_point_position(index, to_scene(Vector2(index * 0.01, 0)))
	add_child(path)
	var trial := make_straight(3, {"route": path})
	var points: Variant = trial.get_authored_route()
	equal([points.size(), trial.get_route_error()], [100_000, ""])
	at_place(from_scene(points[-1]), Vector2(1004.99, 0))


func test_a_long_winding_curve_is_read_more_coarsely() -> void:
	var path := make_path([], null)
	var handle: Variant = to_scene(Vector2(0, 900))
	for index in 400:
		path.curve.add_point(to_scene(Vector2(50 * index, 0)), -handle, handle)
	path.curve.bake_interval = 1e6
	add_child(path)
	var points: Variant = make_straight(3, {"route": path}).get_authored_route()
	check(points.size() > 25_000 and points.size() <= 100_000, str(points.size()))


func test_a_path_without_handles_gives_exactly_its_own_points() -> void:
	var places := [Vector2(-2, 0), Vector2(137, 0.125), Vector2(137.625, 0.25), Vector2(152, 0)]
	equal(authored_route(make_straight(4, {"route": make_path(places)})), places)


func test_a_follower_and_a_course_file_have_the_route_too() -> void:
	var host := make_hairpin({"route": make_path(hairpin_road())})
	var follower := make_rival(host, Vector2(-2, 0))
	var file := write_file("user://road.toml", host.get_course_text())
	var from_file := make_trial([], Vector2(-2, 0), {"course_file": file})
	equal([authored_route(follower), authored_route(from_file)], [hairpin_road(), hairpin_road()])
	host.route.position = to_scene(Vector2(1, 0))
	equal(authored_route(follower)[1], Vector2(81, 0))
	follower.route = make_path(hairpin_road())
	check("course_source" in follower.get_route_error())


func test_a_hairpin_is_not_the_wrong_way_and_going_back_along_it_is() -> void:
	for has_path: bool in [false, true]:
		var trial := make_hairpin()
		if has_path:
			trial.route = make_path(hairpin_road())
		var alarms := listen(trial.wrong_way_changed)
		race(trial, hairpin_road())
		race(trial, hairpin_road())
		race(trial, [Vector2(80, 0), Vector2(80, 25)])
		equal(alarms, [])
		drive(trial, [Vector2(80, 0), Vector2(40, 0)])
		equal(alarms, [true])


func test_gates_and_legs_say_how_the_route_runs_through_them() -> void:
	var trial := make_hairpin()
	equal(trial.get_gate_infos()[1].route_direction, null)
	trial.route = make_path(hairpin_road())
	at_place(from_scene(trial.get_gate_infos()[1].route_direction * units()), Vector2.LEFT)
	var points := Array(trial.get_legs()[-1].points).map(from_scene)
	equal(points, [Vector2.ZERO, Vector2(80, 0), Vector2(80, 30), Vector2(0, 30)])


func test_gates_are_laid_along_points_in_the_scenes_units() -> void:
	var points: Variant = make_hairpin({"route": make_path(hairpin_road())}).get_authored_route()
	var middle := TimeTrialRoutes.lay_gates(points, 3, false)[1]
	near(middle.distance / units(), 97.0, 0.001)
	at_place(from_scene(middle.position), Vector2(80, 15))
	at_place(from_scene(middle.direction * units()), Vector2.DOWN)
	equal(TimeTrialRoutes.get_lay_error(points, 3, false), "")
	equal(TimeTrialRoutes.lay_gates(points, -1, false).size(), 0)
	check("PackedVector3Array" in TimeTrialRoutes.get_lay_error("a road", 3, false))


func test_the_one_gap_names_what_it_is_against() -> void:
	var friend := make_straight(2, {"racer_name": "[b]Blue"})
	var ghost := race(friend, [Vector2(52, 0)], 50.0).ghost
	var trial := make_straight(2)
	race(trial, [Vector2(25, 0)])
	equal(trial.get_gap_info(), null)

	trial.gold_time = 4.0
	race(trial, [Vector2(25, 0)])
	var gap: TimeTrialGap = trial.get_gap_info()
	equal([gap.against, gap.medal_id], [TimeTrialGap.AGAINST_MEDAL, TimeTrialMedals.MEDAL_GOLD])

	trial.add_ghost(ghost)
	race(trial, [Vector2(25, 0)])
	gap = trial.get_gap_info()
	equal([gap.against, gap.name], [TimeTrialGap.AGAINST_GHOST, "[b]Blue"])
	near(gap.seconds, 0.5, 0.02)

	race(trial, [Vector2(52, 0)], 12.5)
	race(trial, [Vector2(25, 0)])
	equal(trial.get_gap_info().against, TimeTrialGap.AGAINST_BEST)
	near(trial.get_gap_info().seconds, -1.0, 0.02)
