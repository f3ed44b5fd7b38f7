@tool
extends EditorNode3DGizmoPlugin
## Draws 3D gates with their directions and size handles, the route, and faults.

const Trials := preload("../parts/trials.gd")

var faults: Dictionary[Node, Array] = {}


func _init() -> void:
	create_material("gate", Color("ff7a00"), false, true)
	create_material("route", Color("2f7dff"), false, true)
	create_material("fault", Color("ff3020"), false, true)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "TimeTrial"


func _has_gizmo(node: Node3D) -> bool:
	return node is TimeTrial3D or node is TimeTrialGate3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if node is TimeTrial3D:
		return _draw_trial(gizmo, node)
	var turn := _turn_of(node)
	var size := Vector2(node.width, node.height)
	if "radius" in _sizes_of(node):
		size = Vector2.ONE * node.radius * 2.0
	var lines := turn * _outline([&"ring", &"rectangle", &"line", &"sphere"][node.shape], size)
	_add(gizmo, lines, "gate")
	gizmo.add_collision_segments(lines)
	var handles := PackedVector3Array([Vector3(size.x / 2.0, 0, 0), Vector3(0, size.y / 2.0, 0)])
	gizmo.add_handles(
		turn * handles.slice(0, _sizes_of(node).size()), get_material("handles", gizmo), []
	)


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _sizes_of(gizmo.get_node_3d())[id]


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(_get_handle_name(gizmo, id, false))


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, point: Vector2
) -> void:
	var gate := gizmo.get_node_3d()
	var to_gate := (gate.global_transform * _turn_of(gate)).affine_inverse()
	var eye := camera.project_ray_origin(point)
	var axis := Vector3.UP if id == 1 else Vector3.RIGHT
	var sight := (
		to_gate * PackedVector3Array([eye, eye + camera.project_ray_normal(point) * 4096.0])
	)
	var nearest := Geometry3D.get_closest_points_between_segments(
		Vector3.ZERO, axis * 4096.0, sight[0], sight[1]
	)
	var size := _get_handle_name(gizmo, id, false)
	gate.set(
		size, maxf(snappedf(nearest[0].length() * (1.0 if size == "radius" else 2.0), 0.1), 0.1)
	)
	gate.update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, before: Variant, cancel: bool
) -> void:
	var gate := gizmo.get_node_3d()
	var size := _get_handle_name(gizmo, id, false)
	if cancel:
		return gate.set(size, before)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Resize gate")
	history.add_do_property(gate, size, gate.get(size))
	history.add_undo_property(gate, size, before)
	history.commit_action()


func _sizes_of(gate: TimeTrialGate3D) -> Array:
	return [["radius"], ["width", "height"], ["width"], ["radius"]][gate.shape]


## From the way that the course makes the gate face, to the node's own space.
func _turn_of(gate: Node3D) -> Transform3D:
	var trial := gate.get_parent()
	if trial is TimeTrialGate3D:
		trial = trial.get_parent()
	if trial is TimeTrial3D:
		for entry: Dictionary in trial.get_gates():
			var pose: Transform3D = trial.get_course_transform() * entry.transform
			if pose.origin.distance_to(gate.global_position) < 0.01:
				return Transform3D((gate.global_basis.inverse() * pose.basis).orthonormalized())
	return Transform3D.IDENTITY


func _draw_trial(gizmo: EditorNode3DGizmo, trial: TimeTrial3D) -> void:
	var gates := Trials.main_gates(trial)
	var route := PackedVector3Array()
	for index in range(0 if trial.get_rules().get("circuit") else 1, gates.size()):
		route.append_array([gates[index - 1].transform.origin, gates[index].transform.origin])
	_add(gizmo, route, "route")
	if trial.course_file:
		for gate: Dictionary in trial.get_gates():
			_add(gizmo, gate.transform * _outline(gate.shape, gate.size), "gate")
	for fault: Dictionary in faults.get(trial, []):
		var mark := _outline(&"sphere", Vector2.ONE * 2.0) + _outline(&"sphere", Vector2.ONE * 3.0)
		_add(gizmo, Transform3D(Basis(), trial.to_local(fault.place)) * mark, "fault")


## Always at full strength: Godot would dim the lines of a node that is not selected.
func _add(gizmo: EditorNode3DGizmo, lines: PackedVector3Array, material: String) -> void:
	if lines:
		var solid: StandardMaterial3D = get_material(material, gizmo)
		solid.albedo_color.a = 1.0
		solid.no_depth_test = true
		gizmo.add_lines(lines, solid)


## Pairs of points: the opening, and an arrow through it.
func _outline(shape: StringName, size: Vector2) -> PackedVector3Array:
	var half := Vector3(size.x, size.x * 0.5 if shape == &"line" else size.y, 0.0) / 2.0
	var lines := PackedVector3Array()
	if shape in [&"ring", &"sphere"]:
		for step in 32:
			for end: int in [step, step + 1]:
				lines.append(Vector3.RIGHT.rotated(Vector3.BACK, end * TAU / 32.0) * half.x)
	else:
		var flipped := half * Vector3(-1, 1, 0)
		lines = [half, -flipped, flipped, -half]
		lines += PackedVector3Array(
			(
				[half, flipped, -half, -flipped]
				if shape == &"rectangle"
				else [half * Vector3.LEFT, half * Vector3.RIGHT]
			)
		)
	if shape == &"sphere":
		return (
			lines
			+ Transform3D(Basis(Vector3.UP, PI / 2.0)) * lines
			+ Transform3D(Basis(Vector3.RIGHT, PI / 2.0)) * lines
		)
	var tip := Vector3.FORWARD * half.x * 0.8
	lines.append_array([Vector3.ZERO, tip])
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.UP, Vector3.DOWN]:
		lines.append_array([tip, tip * 0.7 + side * half.x * 0.15])
	return lines
