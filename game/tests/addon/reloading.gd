extends TestCase
## A level in a scene file, where a ball pushes through loose crates from one gate to the next.
## The test itself plays the menu that loads it.

signal poked

const Level := preload("reloading/level.gd")
const Racer := preload("reloading/racer.gd")
const MOST_TICKS := 300
const CRATE_COUNT := 6

static var _scene_count := 0

var is_3d := true
## The reloads keep these pointing at the present level.
var level: Node
var trial: Node
var members: Array[Node] = []
var heard := 0
var greeted := 0

var _paths := PackedStringArray()


func tear_down() -> void:
	# The test may have ended in a signal of the level.
	await get_tree().process_frame
	if get_tree().current_scene:
		get_tree().unload_current_scene()
	for child in get_children():
		child.free()
	for path in _paths:
		DirAccess.remove_absolute(path)
	await super()


func hear() -> void:
	heard += 1


func greet(other: Node) -> void:
	other.started.connect(func() -> void: greeted += 1)


func make(kind: String, title := "") -> Node:
	var node: Node = ClassDB.instantiate(kind + ("3D" if is_3d else "2D"))
	if title:
		node.name = title
	return node


## A place in metres, along the course and up from the floor.
func at(along: float, up: float) -> Variant:
	if is_3d:
		return Vector3(along, up, 0.0)
	return Vector2(along, -up) * 50.0


func make_body(kind: String, title: String, place: Variant, size: Vector2) -> Node:
	var body := make(kind, title)
	body.position = place
	var collider := make("CollisionShape", "Shape")
	collider.shape = BoxShape3D.new() if is_3d else RectangleShape2D.new()
	if is_3d:
		collider.shape.size = Vector3(size.x, size.y, size.x)
	else:
		collider.shape.size = size * 50.0
	body.add_child(collider)
	return body


func make_racer() -> Node:
	var racer := make_body("RigidBody", "Racer", at(0.0, 0.6), Vector2.ONE)
	racer.set_script(Racer)
	racer.add_to_group(&"racers", true)
	return racer


func make_trial(racer: Node) -> Node:
	var made := make("TimeTrial", "Trial")
	made.course_id = "reloading"
	made.restart_mode = made.RESTART_RELOAD_LEVEL
	made.racer = racer
	made.racer_group = &"" if racer else &"racers"
	for part: String in ["show_markers", "show_hud", "show_ghosts", "play_sounds"]:
		made.set(part, false)
	for along: float in [1.0, 7.0]:
		var gate := make("TimeTrialGate", "Gate%d" % along)
		gate.position = at(along, 1.0)
		made.add_child(gate)
	return made


func make_level(has_racer := true, has_trial := true) -> Node:
	var made := make("Node", "Level")
	made.set_script(Level)
	made.add_child(make_body("StaticBody", "Floor", at(0.0, -0.5), Vector2(200.0, 1.0)))
	for number in CRATE_COUNT:
		var place: Variant = at(2.5 + 0.1 * number, 0.25 + 0.5 * number)
		var crate := make_body("RigidBody", "Crate%d" % number, place, Vector2(0.5, 0.5))
		crate.mass = 0.2
		made.add_child(crate)
	if has_racer:
		made.add_child(make_racer())
	if has_trial:
		made.add_child(make_trial(made.get_node_or_null(^"Racer")))
	return made


## Saves the node as a scene, frees it, and returns a new instance.
func through_file(node: Node) -> Node:
	for child in node.find_children("*", "", true, false):
		if not child.owner:
			child.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	discard(node)
	_scene_count += 1
	_paths.append("user://reloading_%d.tscn" % _scene_count)
	ResourceSaver.save(scene, _paths[-1])
	return load(_paths[-1]).instantiate()


## Frees a node that has never been in the tree, where a level would have adopted its timer.
func discard(node: Node) -> void:
	for part: Node in [node] + node.get_children():
		if part is Level:
			part.spare.free()
	node.free()


func prepare(made: Node = null) -> void:
	level = through_file(made if made else make_level())
	level.listener = self
	trial = level.get_node_or_null(^"Trial")


func open(made: Node = null) -> void:
	prepare(made)
	add_child(level)


## The time of the run that is next finished, or INF.
func finish() -> float:
	var before: TimeTrialResult = trial.get_last_result()
	for tick in MOST_TICKS:
		await ticks(1)
		if is_instance_valid(trial) and trial.get_last_result() not in [before, null]:
			return trial.get_last_result().time
	failures.append("the run was not finished")
	return INF


## Restarts as a player would, and checks that the level is another one.
func reload() -> void:
	var old := level.get_instance_id()
	check(trial.restart(), "the restart was refused")
	await ticks(3)
	check(not is_instance_id_valid(old), "the old level is still there")
	check(is_instance_valid(level) and level.is_inside_tree(), "there is no new level")


## A list that grows each time that a level enters the tree.
func count_loads() -> Array:
	var loads := []
	child_entered_tree.connect(func(node: Node) -> void: loads.append(node.name))
	return loads
