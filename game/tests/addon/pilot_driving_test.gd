extends "editing.gd"
## The pilot drives a small car. pilot_driving_2d_test.gd runs the same tests in 2D.

var car: Car
var pilot: TimeTrialPilot


## Moves its parent as the ui_ actions say, and notes how far it strays from a path.
class Car:
	extends Node
	const ACCELERATION := 14.0
	const TOP_SPEED := 25.0
	const TURN_RATE := 2.0
	const GRIP := 14.0
	const WALKING_SPEED := 12.0

	var unit := 1.0
	var speed := 0.0
	## It goes straight in the direction that is pressed, and does not steer.
	var is_walking := false
	var road: Node
	var furthest_from_road := 0.0
	## Until the pilot first puts it on the start, it may stand anywhere.
	var is_on_its_way := false

	func _physics_process(delta: float) -> void:
		var body := get_parent()
		if is_walking:
			_walk(body, delta)
		else:
			_drive(body, delta)
		if road and is_on_its_way and Engine.get_physics_frames() % 10 == 0:
			var place: Variant = road.to_local(body.global_position)
			var distance: float = place.distance_to(road.curve.get_closest_point(place)) / unit
			furthest_from_road = maxf(furthest_from_road, distance)

	func stop() -> void:
		speed = 0.0

	func _walk(body: Node, delta: float) -> void:
		var stick := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
		var step := stick * WALKING_SPEED * unit * delta
		body.position += step if body is Node2D else Vector3(step.x, 0, step.y)

	func _drive(body: Node, delta: float) -> void:
		speed += Input.get_axis(&"ui_down", &"ui_up") * ACCELERATION * delta
		speed = clampf(speed, -TOP_SPEED, TOP_SPEED)
		var rate := minf(TURN_RATE, GRIP / maxf(absf(speed), 0.1))
		var turn := Input.get_axis(&"ui_left", &"ui_right") * rate * signf(speed) * delta
		if body is Node2D:
			body.rotation += turn
			body.position += body.transform.x * speed * unit * delta
		else:
			body.rotate_y(-turn)
			body.position -= body.basis.z * speed * delta


func set_up() -> bool:
	super()
	car = Car.new()
	car.unit = unit()
	trial.racer = add(make("Node"), level, "Racer")
	trial.racer.add_child(car)
	trial.start_line = add(make("Marker"), level, "Grid")
	trial.start_line.position = at(-6, 100)
	if not is_flat:
		trial.start_line.rotation.y = -PI / 2.0
	trial.auto_arm = true
	pilot = add(TimeTrialPilot.new(), trial, "Pilot")
	pilot.patience = 6.0
	pilot.tried.connect(car.stop.unbind(1))
	trial.started.connect(car.set.bind(&"is_on_its_way", true))
	return true


## A test goes on inside the signal that ended its last try, where nothing may be freed.
func tear_down() -> void:
	await ticks(1)
	await super()


## A road that goes out, back and out again, 24 m from itself.
func add_zigzag() -> Node:
	car.road = add_path([at(0, 0), at(60, 0), at(60, 24), at(0, 24), at(0, 48), at(60, 48)])
	return car.road


func all_finish(times: PackedFloat64Array) -> void:
	check(not times.is_empty() and Array(times).all(is_finite), "the times are %s" % times)


func test_the_pilot_keeps_to_the_route_between_gates_that_are_far_apart() -> void:
	var road := add_zigzag()
	editor.lay_along_path_with_width(road, 2, 10.0 * unit())
	trial.start_line.position = at(-2, 100)
	var times := await pilot.drive(2)
	all_finish(times)
	check(car.furthest_from_road < 4.0, "it was %.1f m off the road" % car.furthest_from_road)
	check(times[1] < times[0], "the second try was no faster: %s" % times)
	check(times[1] > pilot.patience, "the leg is too short to try the pilot's patience")


func test_a_racer_that_moves_by_direction_keeps_to_the_route_too() -> void:
	editor.lay_along_path_with_width(add_zigzag(), 2, 10.0 * unit())
	trial.start_line.position = at(-2, 100)
	car.is_walking = true
	pilot.style = TimeTrialPilot.Style.DIRECTION
	all_finish(await pilot.drive(1))
	check(car.furthest_from_road < 3.0, "it was %.1f m off the road" % car.furthest_from_road)


func test_the_pilot_takes_gates_in_any_order_as_the_route_comes_to_them() -> void:
	editor.lay_along_path_with_width(add_zigzag(), 7, 10.0 * unit())
	trial.any_order = true
	var passes := listen(trial.gate_passed)
	all_finish(await pilot.drive(1))
	equal(passes.map(func(heard: Array) -> int: return heard[0]), range(7))


func test_the_pilot_drives_laps_with_hot_laps_and_from_a_held_grid() -> void:
	var corners := [at(0, 0), at(25, 0), at(25, 25), at(-25, 25), at(-25, 0), at(0, 0)]
	editor.lay_along_path_with_width(add_path(corners), 1, 10.0 * unit())
	var flying := await pilot.drive(2)
	all_finish(flying)
	check(flying[1] > 6.0, "a try did not go round: %s" % flying)
	trial.countdown = 1.0
	trial.hold_racer = true
	all_finish(await pilot.drive(1))


func test_the_pilot_meets_a_sliding_gate_with_a_route_and_without() -> void:
	var path := add_path([at(0, 0), at(120, 0)])
	var gates := editor.lay_along_path_with_width(path, 3, 4.0 * unit()).gates
	slide(gates[1], at(0, 7))
	gates[1].motion_period = 8.0
	var misses := listen(trial.gate_missed)
	for route: Node in [path, null]:
		for phase: float in [0.0, 0.25, 0.6]:
			trial.route = route
			gates[1].motion_phase = phase
			var times := await pilot.drive(1)
			check(times[0] < 10.0, "it took %s at phase %s" % [times, phase])
	equal(misses, [])


func test_the_pilot_meets_a_gate_that_the_game_moves() -> void:
	var path := add_path([at(0, 0), at(120, 0)])
	var gate := editor.lay_along_path_with_width(path, 3, 4.0 * unit()).gates[1]
	gate.motion = TimeTrialGate3D.MOTION_FREE
	await ticks(2)
	create_tween().tween_property(gate, ^"position", gate.position + at(0, 15), 10.0)
	var times := await pilot.drive(1)
	check(times[0] < 10.0, "it took %s" % times)
