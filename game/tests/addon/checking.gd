extends "editing.gd"
## A level for the course check, seen from the side. The racer starts at 0, and runs along X.

# gdlint: ignore=constant-name
const Kind := TimeTrialCourseFault.Kind


## A static box between two places along X and two heights. In 3D it lies across the whole road.
func add_slab(from: float, to: float, bottom: float, top: float, kind := "StaticBody") -> Node:
	var slab := add_box(kind, Vector3(to - from, top - bottom, 40.0))
	slab.position = above((from + to) / 2.0, (bottom + top) / 2.0)
	return slab


func add_box(kind: String, size: Vector3) -> Node:
	var shape := make("CollisionShape")
	shape.shape = RectangleShape2D.new() if is_flat else BoxShape3D.new()
	shape.shape.size = Vector2(size.x, size.y) * unit() if is_flat else size
	var body := make(kind)
	body.add_child(shape)
	return add(body, level, "%s%d" % [kind, level.get_child_count()])


## Solid ground under a line of places along X and heights.
func add_terrain(profile: Array[Vector2]) -> void:
	var outline := PackedVector2Array(profile)
	outline.append_array([Vector2(profile[-1].x, -30.0), Vector2(profile[0].x, -30.0)])
	var shape := make("CollisionPolygon")
	if is_flat:
		outline = Transform2D().scaled(Vector2(unit(), -unit())) * outline
	else:
		shape.depth = 40.0
	shape.polygon = outline
	add(make("StaticBody"), level, "Terrain").add_child(shape)


## A car that is 4 m long, 1.4 m high and 2 m wide, with its origin in its middle.
func add_car() -> Node:
	var car := add_box("RigidBody", Vector3(4.0, 1.4, 2.0))
	car.freeze = true
	car.position = above(0, 0.7)
	trial.racer = car
	trial.racer_nose = above(1, 0)
	return car


## A character that is 1.8 m high.
func add_runner() -> Node:
	var runner := add_box("CharacterBody", Vector3(0.6, 1.8, 0.6))
	runner.position = above(0, 0.9)
	trial.racer = runner
	return runner


## Gates of 8 m at places along X and heights. The trial goes to the origin.
func add_gates(places: Array[Vector2]) -> void:
	trial.position = at(0, 0)
	for place in places:
		add_gate(above(place.x, place.y)).radius = 4.0 * unit()


## Flat ground, with gates at 10, 50 and 90 m whose centres are 2.5 m above it.
func lay_road() -> void:
	add_slab(-20, 120, -2, 0)
	add_gates([Vector2(10, 2.5), Vector2(50, 2.5), Vector2(90, 2.5)])


func add_route(places: Array[Vector2]) -> void:
	var points := []
	for place in places:
		points.append(above(place.x, place.y))
	trial.route = add_path(points)
	trial.route.position = at(0, 0)


## The result of the check, once physics knows the colliders.
func checked() -> TimeTrialEditResult:
	await ticks(2)
	return editor.check()


func expect_success() -> void:
	var result := await checked()
	check(result.ok, result.message)


func expect_fault(gate: int, kind: Kind, collider: Object = null) -> void:
	var result := await checked()
	check(faults() == [[gate, 0, kind]] and result.faults[0].collider == collider, result.message)


func expect_unchecked(words: String) -> void:
	var result := await checked()
	var is_named := words in " ".join(result.unchecked) and words in result.message
	check(is_named and not result.ok and "No faults" not in result.message, result.message)
	equal(faults(), [])
