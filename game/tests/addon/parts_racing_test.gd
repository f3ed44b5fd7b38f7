extends "hud_track.gd"
## Markers and the pointer with moving and missed gates, and ghosts over laps.

const REACH := 20.0


func part(kind: Script, of: Node = trial) -> Node:
	for node in of.find_children("*", "", true, false):
		if is_instance_of(node, kind):
			return node
	return null


## Where a gate's marker is drawn, in metres seen from above.
func marker_place(index: int, of: Node = trial) -> Vector2:
	if is_2d:
		return part(TimeTrialMarkers2D, of)._markers[index].pose.origin / PIXELS_A_METRE
	var place: Vector3 = part(TimeTrialMarkers3D, of)._markers[index].position
	return Vector2(place.x, place.z)


## Has the second gate slide across the road, once in four seconds.
func make_slide(its_trial: Node) -> void:
	var gate := its_trial.get_child(1)
	gate.motion = TimeTrialGate3D.MOTION_SLIDE
	gate.motion_period = 4.0
	gate.motion_reach = in_scene(Vector2(0, REACH))


func slid_by(seconds: float) -> float:
	return REACH * sin(TAU * seconds / 4.0)


## Looks straight down at that place, and sees only a few metres around it.
func look_down_at(place: Vector2) -> void:
	var camera := Camera3D.new()
	add_child(camera)
	camera.position = Vector3(place.x, 4.0, place.y)
	camera.rotation.x = -PI / 2.0
	camera.make_current()


func ghost_looks() -> Array[Node]:
	return part(TimeTrialGhosts).get_children()


func degrees_of(look: Node) -> float:
	var place: Vector2 = look.position if is_2d else Vector2(look.position.x, look.position.z)
	return fposmod(rad_to_deg(place.angle()), 360.0)


func test_a_marker_follows_its_gate_and_the_burst_comes_from_there() -> void:
	for flat: bool in [true, false]:
		is_2d = flat
		lay_out_straight(3, {}, make_slide)
		drive([Vector2(20, 0)], 20.0)
		await ticks(3)
		near(marker_place(1).distance_to(Vector2(40, REACH)), 0.0, 0.01)
		equal(marker_place(2), Vector2(80, 0))
	drive([Vector2(38, 14), Vector2(42, 14)], 45.0)
	near(part(TimeTrialMarkers3D)._burst.position.z, slid_by(1.55), 0.6)


func test_a_marker_follows_a_gate_that_the_game_moves() -> void:
	var make_free := func(its_trial: Node) -> void:
		its_trial.get_child(1).motion = TimeTrialGate3D.MOTION_FREE
	for flat: bool in [true, false]:
		is_2d = flat
		lay_out_straight(3, {}, make_free)
		drive([Vector2(10, 0)])
		trial.get_child(1).position = in_scene(Vector2(42, 3))
		stand(TICK)
		await ticks(3)
		near(marker_place(1).distance_to(Vector2(42, 3)), 0.0, 0.01)


func test_between_ticks_a_marker_is_drawn_where_the_racer_would_see_it() -> void:
	# There are then five frames to a tick.
	Engine.physics_ticks_per_second = 12
	for flat: bool in [true, false]:
		is_2d = flat
		lay_out_straight(3, {"auto_step": true, "countdown": 0.1}, make_slide)
		await ticks(3)
		var places: Array[float] = []
		for count in 12:
			await get_tree().process_frame
			places.append(marker_place(1).y)
		for index in range(1, places.size()):
			var moved := places[index] - places[index - 1]
			check(moved > 0.3 and moved < 0.6, str(places))
	Engine.physics_ticks_per_second = 60


func test_each_half_of_a_split_screen_sees_the_gate_at_its_own_race_time() -> void:
	lay_out_straight(3, {}, make_slide)
	var other := TimeTrial3D.new()
	other.racer = Node3D.new()
	other.racer.position.x = -1.0
	other.course_source = trial
	other.auto_step = false
	add_child(other.racer)
	add_child(other)
	other.arm()
	drive([Vector2(20, 0)], 20.0)
	other.racer.position.x = 1.0
	other.step(1.0)
	await ticks(3)
	near(marker_place(1).y, slid_by(1.0), 0.01)
	near(marker_place(1, other).y, slid_by(0.5), 0.01)


func test_a_course_with_no_moving_gate_does_no_work_at_a_tick() -> void:
	var works := func(node: Node) -> bool: return node.is_physics_processing()
	for flat: bool in [true, false]:
		is_2d = flat
		lay_out_straight(3, {}, make_slide)
		await ticks(2)
		equal(trial.find_children("*", "", true, false).filter(works).size(), 2)
		trial.get_child(1).motion = TimeTrialGate3D.MOTION_NONE
		drive([Vector2(10, 0)])
		await ticks(2)
		equal(trial.find_children("*", "", true, false).filter(works), [])


func test_the_pointer_follows_a_moving_gate() -> void:
	lay_out_straight(3, {}, make_slide)
	look_down_at(Vector2(40, 0))
	drive([Vector2(20, 0)], 20.0)
	await ticks(3)
	near(hud_node("Pointer").rotation, PI / 2.0, 0.01)
	stand(1.0)
	await ticks(3)
	check(not hud_node("Pointer").visible)
	stand(1.0)
	await ticks(3)
	near(hud_node("Pointer").rotation, -PI / 2.0, 0.01)


func test_after_a_miss_the_pointer_and_the_markers_lead_on_only_if_there_is_a_penalty() -> void:
	look_down_at(Vector2(60, 0))
	for penalty: float in [0.0, 2.0]:
		lay_out_straight(4, {"miss_penalty": penalty})
		drive([Vector2(5, 0), Vector2(35, 8), Vector2(45, 8)])
		await ticks(3)
		near(cos(hud_node("Pointer").rotation), 1.0 if penalty else -1.0, 0.01)
		var markers: TimeTrialMarkers3D = part(TimeTrialMarkers3D)
		var colour: Color = markers._markers[2].material_override.get_shader_parameter(&"colour")
		equal(colour, markers.next_colour if penalty else markers.after_colour)
	look_down_at(Vector2(40, 0))
	await ticks(3)
	check(not hud_node("Pointer").visible, "the missed gate is in view")


func test_each_hot_lap_races_the_best_run_so_far_from_the_line() -> void:
	for flat: bool in [true, false]:
		is_2d = flat
		lay_out_round()
		drive_round(360.0, 60.0)
		drive_round(450.0)
		await ticks(2)
		equal(ghost_looks().size(), 1)
		near(degrees_of(ghost_looks()[0]), 60.0, 2.0)
		drive_round(720.0)
		drive_round(780.0, 60.0)
		await ticks(2)
		equal(ghost_looks().size(), 1)
		near(degrees_of(ghost_looks()[0]), 90.0, 2.0)


func test_the_best_laps_ghost_sets_off_on_each_lap_whatever_the_penalties() -> void:
	var add_ghosts := func(its_trial: Node) -> void:
		var ghosts := TimeTrialGhosts.new()
		ghosts.show_best_lap = true
		its_trial.add_child(ghosts)
	for flat: bool in [true, false]:
		is_2d = flat
		lay_out_round({"laps": 4, "miss_penalty": 2.0}, add_ghosts)
		drive_round(350.0)
		equal(ghost_looks(), [])
		drive_round(360.0)
		drive_round(390.0, 60.0)
		drive_round(420.0, 60.0, RADIUS + 8.0)
		drive_round(480.0, 60.0)
		await ticks(2)
		near(degrees_of(ghost_looks()[0]), 180.0, 2.0)
		drive_round(720.0, 60.0)
		drive_round(840.0, 120.0)
		await ticks(2)
		near(degrees_of(ghost_looks()[0]), 90.0, 2.0)
		drive_round(1080.0, 120.0)
		drive_round(1140.0, 60.0)
		await ticks(2)
		near(degrees_of(ghost_looks()[0]), 120.0, 2.5)
		drive_round(1450.0)
		await ticks(2)
		equal(ghost_looks().size(), 2)


func test_the_best_laps_ghost_is_not_drawn_unless_it_is_asked_for() -> void:
	lay_out_round({"laps": 3})
	drive_round(400.0)
	check(trial.get_best_lap_ghost() != null)
	equal(ghost_looks(), [])
