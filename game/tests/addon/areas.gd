extends "racing.gd"
## Races whose middle gate is an area, at 50 m along a straight of 100 m.

const MIDDLE := Vector2(50, 0)
const FINISH := [Vector2(102, 0)]


## A shape resource of this dimension. Lengths are in metres.
func make_shape(kind: String, lengths := {}) -> Resource:
	var shape: Resource = ClassDB.instantiate(kind + ("Shape2D" if is_flat else "Shape3D"))
	for property: String in lengths:
		shape.set(property, lengths[property] * units())
	return shape


func make_ball(radius: float) -> Resource:
	return make_shape("Circle" if is_flat else "Sphere", {"radius": radius})


## Its size is along and across the course.
func make_block(size: Vector2) -> Resource:
	if is_flat:
		return make_shape("Rectangle", {"size": size})
	return make_shape("Box", {"size": Vector3(size.x, 4, size.y)})


func add_shape(area: Node, shape: Resource, offset := Vector2.ZERO) -> Node:
	var collider := make("CollisionShape")
	collider.shape = shape
	collider.position = to_scene(offset)
	area.add_child(collider)
	return collider


func make_area(shape: Resource, place := MIDDLE) -> Node:
	var area := make("Area")
	area.position = to_scene(place)
	if shape:
		add_shape(area, shape)
	return area


## Turns +X toward +Z in 3D, and toward +Y in 2D.
func turn(node: Node, degrees: float) -> void:
	if is_flat:
		node.rotation_degrees = degrees
	else:
		node.rotation_degrees.y = -degrees


## The gate's node is left far from the area, since its place means nothing.
func trial_with(area: Node, properties := {}) -> Node:
	if not area.is_inside_tree():
		add_child(area)
	var places := [Vector2.ZERO, Vector2(50, 300), Vector2(100, 0)]
	var trial := make_trial(places, Vector2(-2, 0), properties)
	return with_area(trial, area)


## A trial that steps by itself, for a racer with a box of 1 m. The clock starts at 44 m.
func physical_trial_with(area: Node, properties := {}) -> Node:
	add_child(area)
	if not properties.has("racer"):
		properties.racer = make_body("CharacterBody")
	properties.auto_step = true
	var trial := make_trial([Vector2(44, 0), MIDDLE, Vector2(58, 0)], Vector2(42, 0), properties)
	return with_area(trial, area)


func with_area(trial: Node, area: Node) -> Node:
	trial.get_child(1).area = area
	aim(trial.get_child(0), Vector2.RIGHT)
	aim(trial.get_child(2), Vector2.RIGHT)
	return trial


## Moves the racer by a quarter of a metre in each physics tick.
func walk(trial: Node, to: Vector2) -> void:
	while place_of(trial.racer).distance_to(to) > 0.001:
		await ticks(1)
		trial.racer.position = to_scene(place_of(trial.racer).move_toward(to, 0.25))
	await ticks(1)


## Checks that a swept run enters the area at that many metres along the straight.
func enters_at(area: Node, metres: float, speed := 23.0) -> void:
	var trial := trial_with(area)
	var result := race(trial, [Vector2(115, 0)], speed)
	check(result != null and not result.is_scripted, "the run was not swept")
	if result:
		near(result.splits[1], metres / speed, 0.00051)
		equal(trial.add_ghost(TimeTrialGhost.from_bytes(result.ghost.to_bytes())), "")
	trial.free()
