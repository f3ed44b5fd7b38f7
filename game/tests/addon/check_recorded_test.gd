extends "checking.gd"
## The course check on runs that touch the level. check_recorded_2d_test.gd runs them in 2D.

const GHOST := "user://check_recorded_test.ghost"
const SPEED := 12.0
## Up the face of a cliff that is higher than any jump that the check takes for granted.
const CLIMB: Array[Vector2] = [
	Vector2(0, 0.9), Vector2(29.7, 0.9), Vector2(29.7, 10.9), Vector2(60, 10.9)
]


func tear_down() -> void:
	if FileAccess.file_exists(GHOST):
		DirAccess.remove_absolute(GHOST)
	await super()


func lay_cliff() -> void:
	add_slab(-20, 30, -2, 0)
	add_slab(30, 90, -2, 10)


## Records the racer as it goes through places along X and heights, and takes it back to the first.
## It teleports to the place whose index is [param teleport].
func record(places: Array[Vector2], teleport := -1) -> void:
	trial.position = at(0, 0)
	var racer: Node = trial.racer
	var recorder := TimeTrialCourseRecorder.new()
	recorder.trial = trial
	add_child(recorder)
	for place in places:
		var goal: Variant = above(place.x, place.y)
		if places.find(place) == teleport:
			await ticks(1)
			racer.position = goal
		while racer.position != goal:
			await ticks(1)
			racer.position = racer.position.move_toward(goal, SPEED * unit() * TICK)
	await ticks(2)
	recorder.finish()
	var result := editor.apply_recording(recorder.get_recording(), GHOST)
	check(result.ok, result.message)
	recorder.free()
	racer.position = above(places[0].x, places[0].y)


## As in the editor, when the game makes its racer at run time.
func remove_racer() -> void:
	trial.racer.free()
	trial.racer = null
	trial.racer_path = ^"../Runner"
	trial.racer_size = Vector2(0.6, 1.8) * unit() if is_flat else Vector3(0.6, 1.8, 0.6)


func expect_no_faults() -> void:
	var result := await checked()
	check(result.faults.is_empty() and result.unchecked.is_empty(), result.message)


## The obstacle is taken away again.
func expect_blocked_by(obstacle: Node) -> void:
	var result := await checked()
	var colliders := []
	for fault in result.faults:
		colliders.append(fault.collider)
	check(obstacle in colliders, result.message)
	obstacle.free()


func test_a_drawn_route_may_rise_flush_against_a_wall_but_not_inside_it() -> void:
	lay_cliff()
	add_runner()
	add_gates([Vector2(10, 2), Vector2(50, 12)])
	for x: float in [29.6, 29.7, 29.75, 29.8]:
		add_route([CLIMB[0], Vector2(x, 0.9), Vector2(x, 10.9), CLIMB[3]])
		await expect_success()
	add_route([CLIMB[0], Vector2(31, 0.9), Vector2(31, 10.9), CLIMB[3]])
	await ticks(2)
	equal(faults(), [[1, 0, Kind.BLOCKED]])


func test_a_recorded_climb_is_open_until_something_is_put_across_it() -> void:
	lay_cliff()
	add_runner()
	await record(CLIMB)
	for has_racer: bool in [true, false]:
		if not has_racer:
			remove_racer()
		await expect_no_faults()
		await expect_blocked_by(add_slab(15, 15.05, 0, 2))
		await expect_blocked_by(add_slab(45, 46, 10, 12))
		await expect_blocked_by(add_slab(20, 30, 5, 5.2))


func test_a_run_shows_that_a_racer_fits_where_its_box_does_not() -> void:
	add_slab(-20, 90, -2, 0)
	var roof := add_slab(20, 30, 1.82, 9)
	add_runner()
	await record([Vector2(0, 0.9), Vector2(60, 0.9)])
	await expect_no_faults()
	remove_racer()
	await expect_no_faults()
	roof.position += above(0, -0.4)
	await expect_blocked_by(roof)


func test_a_recorded_drop_down_a_narrow_shaft_is_open_until_it_gets_a_lid() -> void:
	add_slab(-20, 20, 8, 10)
	add_slab(20.62, 90, 8, 10)
	add_slab(-20, 90, -2, 0)
	add_runner().position = above(0, 10.9)
	await record([Vector2(0, 10.9), Vector2(20.31, 10.9), Vector2(20.31, 0.9), Vector2(60, 0.9)])
	await expect_no_faults()
	await expect_blocked_by(add_slab(19, 22, 9.5, 10))


func test_an_author_ghost_that_starts_on_the_first_gate_is_not_past_it() -> void:
	add_slab(-20, 90, -2, 0)
	add_runner()
	await record([Vector2(0, 0.9), Vector2(40, 0.9)])
	remove_racer()
	# The ghost crosses a leaning gate off its centre, and is rounded to one side or the other.
	var gate := trial.get_node(^"Gate0")
	gate.position += above(0, 0.5)
	if is_flat:
		gate.rotate(-0.3)
	else:
		gate.rotate_z(0.3)
	for nudge in 12:
		gate.position += above(0.0137, 0)
		await expect_no_faults()


func test_a_recorded_teleport_goes_through_a_wall() -> void:
	add_slab(-20, 120, -2, 0)
	add_slab(45, 50, 0, 30)
	add_runner()
	await record([Vector2(0, 0.9), Vector2(30, 0.9), Vector2(70, 0.9), Vector2(100, 0.9)], 2)
	await expect_no_faults()
	await expect_blocked_by(add_slab(80, 81, 0, 2))


func test_a_run_that_is_mostly_in_the_air_is_not_taken_into_the_ground() -> void:
	add_slab(-20, 90, -2, 0)
	add_slab(36, 44, 1.85, 30)
	add_runner()
	var hops: Array[Vector2] = []
	for x: float in [0, 8, 16, 24, 48, 56, 64]:
		hops.append_array(
			[Vector2(x, 0.9), Vector2(x + 2, 4), Vector2(x + 6, 4), Vector2(x + 7.9, 0.9)]
		)
	await record(hops)
	remove_racer()
	await expect_no_faults()
	await expect_blocked_by(add_slab(20, 21, 0, 6))


func test_a_racer_without_a_shape_is_told_what_to_set() -> void:
	lay_road()
	trial.racer = add(make("Node"), level, "Bare")
	await expect_unchecked("Set the trial's racer_size")
	trial.racer_size = Vector2.ONE * unit() if is_flat else Vector3.ONE
	await expect_success()
