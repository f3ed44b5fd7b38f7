extends "areas.gd"
## A racer whose body touches an area, with the engine's own physics.

const END := Vector2(59, 0)
## The racer's box touches a ball of 0.5 m here, and its position misses it.
const GRAZED := Vector2(50, 0.8)


func make_coin(place: Vector2) -> Node:
	var coin := make_area(make_ball(0.5), place)
	coin.body_entered.connect(coin.queue_free.unbind(1))
	return coin


## A wall across the course, of a shape that cannot be swept or that is told not to be.
func trial_with_unswept_wall(properties := {}) -> Node:
	if is_flat:
		var trial := physical_trial_with(make_area(make_block(Vector2(0.2, 6))), properties)
		trial.get_child(1).pass_on_touch = true
		return trial
	expect_warning("cannot be swept (it has a ConcavePolygonShape3D)")
	var mesh := BoxMesh.new()
	mesh.size = Vector3(0.2, 6, 6)
	return physical_trial_with(make_area(mesh.create_trimesh_shape()), properties)


func finish_of(trial: Node) -> TimeTrialResult:
	await walk(trial, END)
	return trial.get_last_result()


func test_a_coin_that_frees_itself_first_is_still_swept() -> void:
	var coin := make_coin(Vector2(50.1, 0))
	var result := await finish_of(physical_trial_with(coin))
	check(not is_instance_valid(coin) and not result.is_scripted)
	near(result.splits[1], 5.6 / 15.0, 0.00051)


func test_a_coin_that_is_only_grazed_passes_at_the_nearest_point() -> void:
	var trial := physical_trial_with(make_coin(GRAZED))
	var missed := listen(trial.gate_missed)
	var result := await finish_of(trial)
	equal([result.scripted_passes, result.is_record, missed], [1, true, []])
	near(result.splits[1], 6.0 / 15.0, 1.1 * TICK)
	equal(trial.add_ghost(result.ghost), "")


func test_a_coin_that_the_game_frees_by_other_means_counts_if_the_racer_is_at_it() -> void:
	for aside: float in [0.8, 3.0]:
		var coin := make_area(make_ball(0.5), Vector2(50, aside))
		coin.monitoring = false
		var trial := physical_trial_with(coin)
		await walk(trial, Vector2(49.75, 0))
		coin.free()
		equal(await finish_of(trial) != null, aside < 1.0)
		trial.free()


func test_a_coin_that_an_earlier_run_took_is_touched_where_it_was() -> void:
	var trial := physical_trial_with(make_coin(GRAZED))
	var first := await finish_of(trial)
	trial.restart()
	var second := await finish_of(trial)
	check(trial.get_child(1).area == null and second != first)
	near(second.splits[1], first.splits[1], 1.1 * TICK)


func test_a_racer_that_stops_against_the_area_has_passed_it() -> void:
	var trial := physical_trial_with(make_area(make_ball(0.5)))
	await walk(trial, Vector2(49.25, 0))
	await ticks(4)
	equal(trial.get_splits().size(), 2)


func test_another_body_a_teleport_and_a_failed_condition_pass_nothing() -> void:
	var trial := physical_trial_with(make_area(make_ball(0.5), GRAZED))
	await walk(trial, Vector2(46, 0))
	var other := make_body("CharacterBody")
	other.position = to_scene(GRAZED)
	add_child(other)
	await ticks(4)
	trial.notify_teleport()
	trial.racer.position = to_scene(MIDDLE)
	await ticks(6)
	await walk(trial, Vector2(46, 0))
	trial.condition = func() -> bool: return false
	await walk(trial, Vector2(54, 0))
	equal(trial.get_splits().size(), 1)
	trial.condition = Callable()
	await walk(trial, Vector2(46, 0))
	equal(trial.get_splits().size(), 2)


func test_a_touch_before_the_gate_is_due_is_forgotten() -> void:
	var trial := physical_trial_with(make_area(make_ball(0.5), Vector2(40, 0.8)))
	await ticks(5)
	await walk(trial, Vector2(38, 0))
	await walk(trial, Vector2(47, 0))
	equal(trial.get_splits().size(), 1)


func test_one_crossing_of_a_lap_line_counts_once() -> void:
	var area := make_area(make_block(Vector2(0.2, 6)))
	add_child(area)
	var properties := {"racer": make_body("CharacterBody"), "auto_step": true, "laps": 2}
	var trial := make_trial([MIDDLE], Vector2(47, 0), properties)
	trial.get_child(0).area = area
	await walk(trial, Vector2(53, 0))
	equal(trial.get_splits().size(), 1)
	await walk(trial, Vector2(47, 0))
	equal([trial.get_splits().size(), trial.is_scripted()], [2, false])


func test_an_unswept_area_passes_at_its_own_report_and_the_run_says_so() -> void:
	var trial := trial_with_unswept_wall()
	var splits_at_touch := []
	var note_splits := func(_body: Node) -> void: splits_at_touch.append(trial.get_splits().size())
	trial.get_child(1).area.body_entered.connect(note_splits)
	var result := await finish_of(trial)
	equal([splits_at_touch[0], result.scripted_passes], [2, 1])
	near(result.splits[1], 5.5 / 15.0, 2.1 * TICK)


func test_an_unswept_area_that_cannot_sense_the_racer_is_passed_by_reaching_it() -> void:
	var result := await finish_of(trial_with_unswept_wall({"racer": make("Node")}))
	equal(result.scripted_passes, 1)
	near(result.splits[1], 6.0 / 15.0, 0.001)


func test_the_area_of_a_scripted_gate_only_gives_its_place() -> void:
	var trial := physical_trial_with(make_area(make_ball(2.0)))
	trial.get_child(1).scripted = true
	equal(await finish_of(trial), null)
	check(trial.get_child(1).pass_gate())
