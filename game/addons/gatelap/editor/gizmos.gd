@tool
extends EditorNode3DGizmoPlugin
## Draws 3D gates with their directions and size handles, the route, motions and faults.

const Sweep := preload("../editing/sweep.gd")
const Outlines := preload("outlines.gd")
const RouteLines := preload("route_lines.gd")
## The shape of a gate node, as the course knows it.
const SHAPES: Dictionary[int, TimeTrialGateInfo.Shape] = {
	TimeTrialGate3D.SHAPE_RING: TimeTrialGateInfo.SHAPE_RING,
	TimeTrialGate3D.SHAPE_RECTANGLE: TimeTrialGateInfo.SHAPE_RECTANGLE,
	TimeTrialGate3D.SHAPE_LINE: TimeTrialGateInfo.SHAPE_LINE,
	TimeTrialGate3D.SHAPE_SPHERE: TimeTrialGateInfo.SHAPE_SPHERE,
}
## A dragged size is rounded to this many metres, and is never smaller.
const SIZE_STEP := 0.1
## How many metres a handle's axis and the line of sight reach.
const FAR := 4096.0
## A node and a gate of the course that are this many metres apart are the same gate.
const SAME_PLACE := 0.01

## Each trial's [TimeTrialCourseFault] objects.
var faults: Dictionary[Node, Array] = {}

## Every gate's gizmo needs the whole course, so it is kept by the trial's id for one frame.
var _infos: Dictionary[int, Array] = {}
var _infos_frame := -1


func _init() -> void:
	create_material("gate", Color("ff7a00"), false, true)
	create_material("route", Color("2f7dff"), false, true)
	create_material("sweep", Color("c04dff"), false, true)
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
		_draw_trial(gizmo, node)
	else:
		_draw_gate(gizmo, node)


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _size_properties(gizmo.get_node_3d())[id]


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(_get_handle_name(gizmo, id, false))


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, point: Vector2
) -> void:
	var gate := gizmo.get_node_3d()
	var property := _get_handle_name(gizmo, id, false)
	var axis := Vector3.UP if property == "height" else Vector3.RIGHT
	var to_gate := (gate.global_transform * _turn_of(gate)).affine_inverse()
	var eye := camera.project_ray_origin(point)
	var horizon := eye + camera.project_ray_normal(point) * FAR
	var nearest := Geometry3D.get_closest_points_between_segments(
		Vector3.ZERO, axis * FAR, to_gate * eye, to_gate * horizon
	)
	var reach := nearest[0].length()
	var size := reach if property == "radius" else reach * 2.0
	gate.set(property, maxf(snappedf(size, SIZE_STEP), SIZE_STEP))
	gate.update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, before: Variant, cancel: bool
) -> void:
	var gate := gizmo.get_node_3d()
	var property := _get_handle_name(gizmo, id, false)
	if cancel:
		gate.set(property, before)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Resize gate")
	history.add_do_property(gate, property, gate.get(property))
	history.add_undo_property(gate, property, before)
	history.commit_action()


## The properties that size the gate, in the order of its handles.
func _size_properties(gate: TimeTrialGate3D) -> Array[String]:
	match gate.shape:
		TimeTrialGate3D.SHAPE_RECTANGLE:
			return ["width", "height"]
		TimeTrialGate3D.SHAPE_LINE:
			return ["width"]
	return ["radius"]


## From the way that the course makes the gate face, to the node's own space.
func _turn_of(gate: Node3D) -> Transform3D:
	var parent := gate.get_parent()
	if parent is TimeTrialGate3D:
		parent = parent.get_parent()
	var trial := parent as TimeTrial3D
	if not trial:
		return Transform3D.IDENTITY
	var to_world := trial.get_course_transform()
	for info in _gate_infos_of(trial):
		var pose := to_world * info.transform_3d
		if pose.origin.distance_to(gate.global_position) < SAME_PLACE:
			return Transform3D((gate.global_basis.inverse() * pose.basis).orthonormalized())
	return Transform3D.IDENTITY


func _gate_infos_of(trial: TimeTrial3D) -> Array[TimeTrialGateInfo]:
	if _infos_frame != Engine.get_process_frames():
		_infos_frame = Engine.get_process_frames()
		_infos.clear()
	if trial.get_instance_id() not in _infos:
		_infos[trial.get_instance_id()] = trial.get_gate_infos()
	return _infos[trial.get_instance_id()]


func _draw_gate(gizmo: EditorNode3DGizmo, gate: TimeTrialGate3D) -> void:
	var properties := _size_properties(gate)
	var size := Vector2(gate.width, gate.height)
	if "radius" in properties:
		size = Vector2.ONE * gate.radius * 2.0
	var turn := _turn_of(gate)
	var shape: TimeTrialGateInfo.Shape = SHAPES.get(gate.shape, TimeTrialGateInfo.SHAPE_RING)
	var lines := turn * Outlines.of_gate(shape, size)
	_add_lines(gizmo, lines, "gate")
	gizmo.add_collision_segments(lines)

	var handles := PackedVector3Array([Vector3.RIGHT * size.x / 2.0])
	if "height" in properties:
		handles.append(Vector3.UP * size.y / 2.0)
	gizmo.add_handles(turn * handles, get_material("handles", gizmo), [])


func _draw_trial(gizmo: EditorNode3DGizmo, trial: TimeTrial3D) -> void:
	_add_lines(gizmo, PackedVector3Array(RouteLines.of_trial(trial)), "route")
	for gate in trial.get_gate_infos():
		if Sweep.has_stated_motion(gate):
			_draw_sweep(gizmo, trial, gate)
		if trial.course_file:
			_add_lines(gizmo, gate.transform_3d * Outlines.of_gate(gate.shape, gate.size), "gate")
	var mark := Outlines.sphere(1.0) + Outlines.sphere(1.5)
	for fault: RefCounted in faults.get(trial, []):
		_add_lines(gizmo, Transform3D(Basis(), trial.to_local(fault.position)) * mark, "fault")


func _draw_sweep(gizmo: EditorNode3DGizmo, trial: TimeTrial3D, gate: TimeTrialGateInfo) -> void:
	var lines := PackedVector3Array(RouteLines.pairs_along(Sweep.track(trial, gate)))
	var opening := Outlines.of_opening(gate.shape, gate.size)
	for pose: Transform3D in Sweep.poses(trial, gate):
		if not pose.is_equal_approx(gate.transform_3d):
			lines.append_array(pose * opening)
	_add_lines(gizmo, lines, "sweep")


## Draws at full strength, where Godot would dim the lines of a node that is not selected.
func _add_lines(gizmo: EditorNode3DGizmo, lines: PackedVector3Array, material: String) -> void:
	if lines.is_empty():
		return
	var solid: StandardMaterial3D = get_material(material, gizmo)
	solid.albedo_color.a = 1.0
	solid.no_depth_test = true
	gizmo.add_lines(lines, solid)
