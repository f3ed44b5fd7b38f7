# gdlint: disable=max-public-methods
extends TestCase
## Races in either dimension. A place is a Vector2 in metres, on the ground as seen from above.

const PIXELS_PER_METRE := 50.0
const PARTS: Array[String] = ["show_markers", "show_hud", "show_ghosts", "play_sounds", "use_keys"]
## The radius of the round track.
const RADIUS := 40.0

var is_flat := false


func tear_down() -> void:
	Engine.physics_ticks_per_second = 60
	await super()


## How many of the scene's units make a metre.
func units() -> float:
	return PIXELS_PER_METRE if is_flat else 1.0


## A node of the class Node3D or Node2D, for "Node".
func make(kind: String) -> Node:
	return ClassDB.instantiate(kind + ("2D" if is_flat else "3D"))


func to_scene(place: Vector2) -> Variant:
	if is_flat:
		return place * PIXELS_PER_METRE
	return Vector3(place.x, 0, place.y)


func from_scene(point: Variant) -> Vector2:
	return point / PIXELS_PER_METRE if is_flat else Vector2(point.x, point.z)


func place_of(node: Node) -> Vector2:
	return from_scene(node.global_position)


func at_place(actual: Vector2, expected: Vector2, within := 0.002) -> void:
	check(actual.distance_to(expected) <= within, "%s is not at %s" % [actual, expected])


## Points a node's front, which is -Z or +X, along [param way].
func aim(node: Node, way: Vector2) -> void:
	if is_flat:
		node.rotation = way.angle()
	else:
		node.basis = Basis.looking_at(to_scene(way))
	if "face_along_course" in node:
		node.face_along_course = false


func front_of(transform: Variant) -> Vector2:
	return from_scene(transform.x if is_flat else -transform.basis.z).normalized()


## A ring of radius 5 m.
func make_gate(place: Vector2) -> Node:
	var gate := make("TimeTrialGate")
	gate.position = to_scene(place)
	gate.radius = 5.0 * units()
	return gate


## A trial with no parts that is stepped by hand, and its racer, which stands at [param grid].
func make_trial(gates: Array, grid: Vector2, properties := {}) -> Node:
	var trial := make("TimeTrial")
	for place: Vector2 in gates:
		trial.add_child(make_gate(place))
	for part in PARTS:
		trial.set(part, false)
	var racer: Node = properties.racer if properties.has("racer") else make("Node")
	racer.position += to_scene(grid)
	if not racer.is_inside_tree():
		add_child(racer)
	trial.racer = racer
	trial.course_id = "racing"
	trial.auto_step = false
	trial.records = TimeTrialRecords.new()
	for property: String in properties:
		trial.set(property, properties[property])
	add_child(trial)
	return trial


## Gates every 50 m along +X, with the racer 2 m before the first.
func make_straight(count: int, properties := {}) -> Node:
	var gates := range(count).map(func(index: int) -> Vector2: return Vector2(50 * index, 0))
	return make_trial(gates, Vector2(-2, 0), properties)


## Four gates on the round track, with the line at 0 degrees.
func make_circuit(grid_degrees: float, properties := {}) -> Node:
	var gates := [0, 90, 180, 270].map(on_track)
	return make_trial(gates, on_track(grid_degrees), properties.merged({"circuit": true}))


## The road leaves one gate, runs out for 80 m, and comes back to the next, 30 m to the side.
func make_hairpin(properties := {}) -> Node:
	var trial := make_trial([Vector2.ZERO, Vector2(0, 30)], Vector2(-2, 0), properties)
	aim(trial.get_child(0), Vector2.RIGHT)
	aim(trial.get_child(1), Vector2.LEFT)
	return trial


func hairpin_road() -> Array:
	return [Vector2(-2, 0), Vector2(80, 0), Vector2(80, 30), Vector2(-2, 30)]


func make_rival(host: Node, grid: Vector2, properties := {}) -> Node:
	return make_trial([], grid, properties.merged({"course_source": host}))


func make_path(places: Array, parent: Node = self) -> Node:
	var path := make("Path")
	path.curve = ClassDB.instantiate(&"Curve2D" if is_flat else &"Curve3D")
	for place: Vector2 in places:
		path.curve.add_point(to_scene(place))
	if parent:
		parent.add_child(path)
	return path


func on_track(degrees: float) -> Vector2:
	return Vector2.from_angle(deg_to_rad(degrees)) * RADIUS


## The places from one angle to another, either way round, in steps of 5 degrees.
func arc(from: int, to: int) -> Array:
	var step := 5 if to > from else -5
	return range(from, to + step, step).map(on_track)


## Goes through the places at a steady speed, with a step at each sixtieth of a second.
func drive(trial: Node, places: Array, speed := 25.0, after_step := Callable()) -> void:
	var at := from_scene(trial.racer.position)
	var stride := speed * TICK
	var left := stride
	for place: Vector2 in places:
		while at.distance_to(place) >= left:
			at = at.move_toward(place, left)
			left = stride
			trial.racer.position = to_scene(at)
			trial.step(TICK)
			if after_step:
				after_step.call()
		left -= at.distance_to(place)
		at = place


## Restarts, drives, and returns the result of this run, or null if it did not finish.
func race(trial: Node, places: Array, speed := 25.0) -> TimeTrialResult:
	var before: TimeTrialResult = trial.get_last_result()
	trial.restart()
	drive(trial, places, speed)
	return trial.get_last_result() if trial.get_last_result() != before else null


func wait(trial: Node, seconds: float) -> void:
	for tick in roundi(seconds / TICK):
		trial.step(TICK)


## Waits for at most [param most] physics ticks.
func until(holds: Callable, most := 600) -> void:
	for tick in most:
		if holds.call():
			return
		await get_tree().physics_frame
	check(false, "it did not happen within %d ticks" % most)


## A body with a box of 1 m.
func make_body(kind: String) -> Node:
	var body := make(kind)
	add_box(body, Vector3.ONE)
	return body


func add_box(body: Node, size: Vector3) -> void:
	var collider := make("CollisionShape")
	collider.shape = ClassDB.instantiate(&"RectangleShape2D" if is_flat else &"BoxShape3D")
	if is_flat:
		collider.shape.size = Vector2(size.x, size.y) * PIXELS_PER_METRE
	else:
		collider.shape.size = size
	body.add_child(collider)


## That many metres upwards, which in 2D is a side view's up.
func up(metres: float) -> Variant:
	if is_flat:
		return Vector2.UP * metres * PIXELS_PER_METRE
	return Vector3.UP * metres


func height_of(node: Node) -> float:
	return node.global_position.dot(up(1.0).normalized()) / units()


## Its top is at a height of 0.
func add_floor() -> void:
	var ground := make("StaticBody")
	add_box(ground, Vector3(500, 2, 500))
	ground.position = up(-1.0)
	add_child(ground)


## A car of Godot's own, with its nose, which is +Z, along +X.
func make_vehicle() -> VehicleBody3D:
	var car := VehicleBody3D.new()
	car.mass = 500.0
	add_box(car, Vector3(1.5, 0.4, 3.0))
	for x: float in [-0.8, 0.8]:
		for z: float in [-1.1, 1.1]:
			var wheel := VehicleWheel3D.new()
			wheel.position = Vector3(x, -0.1, z)
			wheel.use_as_traction = true
			wheel.suspension_stiffness = 60.0
			car.add_child(wheel)
	car.position.y = 1.0
	car.rotation_degrees.y = 90.0
	return car
