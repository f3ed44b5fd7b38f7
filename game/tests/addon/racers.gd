extends "racing.gd"
## Racers of several builds, which go along +X, in either dimension.

const LIVE := {"auto_step": true}
const GRID := Vector2(-2, 0)

## A still root, whose model copies a rolling ball.
const BALL_CAR := """extends %s
var velocity: Variant
var spin: Variant
func _physics_process(_delta: float) -> void:
	$Ball.linear_velocity = velocity
	$Ball.angular_velocity = spin
	$Model.position = $Ball.position
"""
## Moves the node in target, or else itself, at a steady speed.
const MOVER := """extends %s
var velocity: Variant
var target: Node = self
var is_moving := true
func %s(delta: float) -> void:
	if is_moving:
		target.position += velocity * delta
"""

## Godot compiles each source once.
var _scripts := {}


func with_script(node: Node, source: String) -> Node:
	if not _scripts.has(source):
		var script := GDScript.new()
		script.source_code = source
		script.reload()
		_scripts[source] = script
	node.set_script(_scripts[source])
	return node


func add_named(parent: Node, child: Node, title: String) -> Node:
	child.name = title
	parent.add_child(child)
	return child


## A box that can be seen, of that length along the nose and that width.
func make_look(length := 2.0, width := 1.0) -> Node:
	if is_flat:
		var polygon := Polygon2D.new()
		var half := Vector2(length, width) * PIXELS_PER_METRE / 2.0
		polygon.polygon = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
		return polygon
	var instance := MeshInstance3D.new()
	instance.mesh = BoxMesh.new()
	instance.mesh.size = Vector3(width, 1.0, length)
	return instance


func make_weightless_body() -> Node:
	var body := make_body("RigidBody")
	body.gravity_scale = 0.0
	body.linear_damp_mode = body.DAMP_MODE_REPLACE
	body.can_sleep = false
	return body


func make_ball_car(speed := 20.0) -> Node:
	var car := make("Node")
	with_script(car, BALL_CAR % car.get_class())
	add_named(car, make_weightless_body(), "Ball")
	aim(add_named(car, make_look(), "Model"), Vector2.RIGHT)
	car.velocity = to_scene(Vector2(speed, 0))
	car.spin = 20.0 if is_flat else Vector3(0, 0, -20)
	return car


func make_mover(speed: float, callback := "_physics_process") -> Node:
	var mover := make("Node")
	with_script(mover, MOVER % [mover.get_class(), callback])
	mover.velocity = to_scene(Vector2(speed, 0))
	return mover


## Gates at 0, 5 and 10 m. [param whole] stands 2 m before them, and [param racer] is timed.
func make_sprint(whole: Node, racer: Node = whole, properties := {}) -> Node:
	whole.position += to_scene(GRID)
	if not whole.is_inside_tree():
		add_child(whole)
	var gates := [Vector2.ZERO, Vector2(5, 0), Vector2(10, 0)]
	return make_trial(gates, Vector2.ZERO, properties.merged(LIVE).merged({"racer": racer}))


## The next result, or null with a failure if there is none in time.
func next_result(trial: Node, most_ticks := 300) -> TimeTrialResult:
	var before: TimeTrialResult = trial.get_last_result()
	await until(func() -> bool: return trial.get_last_result() != before, most_ticks)
	return trial.get_last_result() if trial.get_last_result() != before else null


func next_time(trial: Node, most_ticks := 300) -> float:
	var result := await next_result(trial, most_ticks)
	return result.time if result else INF


func ghost_pose(ghost: TimeTrialGhost, seconds: float) -> Variant:
	return ghost.get_transform_2d(seconds) if is_flat else ghost.get_transform_3d(seconds)


func add_line(place: Vector2, way: Vector2) -> Node:
	var line := make("Marker")
	line.position = to_scene(place)
	aim(line, way)
	add_child(line)
	return line


func free_all(nodes: Array) -> void:
	for node: Node in nodes:
		node.free()
