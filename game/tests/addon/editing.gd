extends TestCase
## A level with one trial to edit, in 3D or in 2D. Tests give every distance in metres.

var is_flat := false
var level: Node
var trial: Node
var history := UndoRedo.new()
var editor: TimeTrialCourseEditor


func set_up() -> bool:
	level = make("Node")
	add_child(level)
	trial = make("TimeTrial")
	for part: String in ["show_markers", "show_hud", "show_ghosts", "play_sounds", "use_keys"]:
		trial.set(part, false)
	trial.auto_arm = false
	add(trial, level, "Trial")
	# Gates and paths are in different spaces, unless the trial is at the origin.
	trial.position = at(3, 7)
	editor = TimeTrialCourseEditor.new(trial, history)
	return super()


func tear_down() -> void:
	history.free()
	await super()


## A node of this test's dimension: "Path" gives a Path3D or a Path2D.
func make(kind: String) -> Node:
	return ClassDB.instantiate(kind + ("2D" if is_flat else "3D"))


func add(node: Node, parent: Node, node_name: String) -> Node:
	node.name = node_name
	parent.add_child(node)
	node.owner = level
	return node


func unit() -> float:
	return 50.0 if is_flat else 1.0


## A place seen from above.
func at(x: float, z: float) -> Variant:
	return Vector2(x, z) * unit() if is_flat else Vector3(x, 0.0, z)


## A place seen from the side.
func above(x: float, height: float) -> Variant:
	return Vector2(x, -height) * unit() if is_flat else Vector3(x, height, 0.0)


func add_gate(place: Variant, parent: Node = trial) -> Node:
	var gate := add(make("TimeTrialGate"), parent, "Own%d" % parent.get_child_count())
	gate.position = place
	gate.radius = 2.0 * unit()
	return gate


## A square collider, in the trial's space.
func add_block(centre: Variant, size: float) -> Node:
	var shape := make("CollisionShape")
	shape.shape = RectangleShape2D.new() if is_flat else BoxShape3D.new()
	shape.shape.size = (Vector2.ONE if is_flat else Vector3.ONE) * size * unit()
	var block := make("StaticBody")
	block.position = trial.position + centre
	block.add_child(shape)
	return add(block, level, "Block%d" % level.get_child_count())


func add_path(points: Array) -> Node:
	var path := add(make("Path"), level, "Road")
	path.curve = Curve2D.new() if is_flat else Curve3D.new()
	for point: Variant in points:
		path.curve.add_point(point)
	path.position = at(0, 100)
	return path


func faults() -> Array:
	var found := []
	for fault in editor.check().faults:
		found.append([fault.gate, fault.via, fault.kind])
	return found


## A road that doubles back twice on its way round, 20 m from itself.
func add_switchback() -> Node:
	var corners := [at(0, 0), at(100, 0), at(100, 20), at(20, 20), at(20, 40), at(140, 40)]
	return add_path(corners + [at(140, 100), at(0, 100), at(0, 0)])


## The global direction in which a gate of the course is crossed.
func facing_of(gate: TimeTrialGateInfo) -> Variant:
	var pose: Variant = trial.get_course_transform() * gate.transform
	return (pose.x if is_flat else -pose.basis.z).normalized()


## The width of each gate of the course, in metres to the centimetre.
func widths() -> Array:
	var found := []
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		found.append(roundf(gate.size.x / unit() * 100.0) / 100.0)
	return found


## Makes a gate slide that far to each side of where it rests, once in four seconds.
func slide(gate: Node, reach: Variant) -> void:
	gate.motion = TimeTrialGate3D.MOTION_SLIDE
	gate.motion_period = 4.0
	gate.motion_reach = reach


func same_way(actual: Variant, expected: Variant) -> void:
	var is_same: bool = actual.distance_to(expected.normalized()) < 0.01
	check(is_same, "%s does not point along %s" % [actual, expected])


func same_place(actual: Variant, expected: Variant) -> void:
	check(actual.distance_to(expected) < 0.01 * unit(), "%s is not at %s" % [actual, expected])


## Everything that a saved scene would hold of the trial and the nodes under it.
func snapshot() -> Array:
	var nodes := []
	for node: Node in [trial] + trial.find_children("*", "", true, false):
		var values := {"node": node, "name": node.name, "owner": node.owner}
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				values[property.name] = node.get(property.name)
		nodes.append(values)
	return [nodes, trial.get_course_error(), trial.get_course_text()]


## Makes the edit, and checks that one undo and one redo give exactly the states before and after.
func undone_and_redone(edit: Callable) -> TimeTrialEditResult:
	var before := snapshot()
	var result: TimeTrialEditResult = edit.call()
	check(result.ok, result.message)
	var after := snapshot()
	check(after != before, "the edit changed nothing")
	history.undo()
	equal(snapshot(), before)
	history.redo()
	equal(snapshot(), after)
	return result


## Checks that the edit fails for that cause, and leaves no trace.
func refused(edit: Callable, cause: String) -> TimeTrialEditResult:
	var before := [snapshot(), history.get_history_count()]
	var result: TimeTrialEditResult = edit.call()
	check(not result.ok and cause in result.message, "'%s' lacks '%s'" % [result.message, cause])
	equal([snapshot(), history.get_history_count()], before)
	return result
