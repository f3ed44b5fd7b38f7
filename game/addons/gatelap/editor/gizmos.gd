@tool
extends EditorNode3DGizmoPlugin
## Draws 3D gates with their directions and size handles, the route, motions and faults.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _CoursePicture := preload("course_picture.gd")
const _Outlines := preload("outlines.gd")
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
## The two balls that mark a fault have these radii, as shares of the first gate's width.
const MARK_RADII: Array[float] = [0.1, 0.15]

var pictures: Dictionary[Node, _CoursePicture] = {}

## For each trial, the id of the gate node that was last drawn at each place of its picture.
var _node_ids: Dictionary[Node, Dictionary] = {}


func _init() -> void:
	create_material("gate", Color("ff7a00"), false, true)
	create_material("route", Color("2f7dff"), false, true)
	create_material("sweep", Color("c04dff"), false, true)
	create_material("fault", Color("ff3020"), false, true)
	create_handle_material("handles")


## Redraws the gate nodes at the places that have changed, or all of them.
func redraw_gates(trial: TimeTrial3D, all: bool) -> void:
	var picture := pictures[trial]
	var node_ids: Dictionary = _node_ids.get(trial, {})
	for place in picture.changed_places:
		var node: Node3D = instance_from_id(node_ids.get(place, 0))
		if node:
			node.update_gizmos()
		elif place not in picture.outlines:
			all = true
	if all:
		for node: Node3D in trial.find_children("*", "TimeTrialGate3D"):
			node.update_gizmos()


func forget(trial: Node) -> void:
	_node_ids.erase(trial)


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
	var picture: _CoursePicture = pictures.get(parent)
	var place := picture.place_of(gate) if picture else -1
	if place < 0:
		return Transform3D.IDENTITY
	_node_ids.get_or_add(parent, {})[place] = gate.get_instance_id()
	var pose: Transform3D = parent.get_course_transform() * picture.gates[place].transform_3d
	return Transform3D((gate.global_basis.inverse() * pose.basis).orthonormalized())


func _draw_gate(gizmo: EditorNode3DGizmo, gate: TimeTrialGate3D) -> void:
	# Such a gate is where its area is, so the trial draws it.
	if gate.area:
		return
	var properties := _size_properties(gate)
	var size := Vector2(gate.width, gate.height)
	if "radius" in properties:
		size = Vector2.ONE * gate.radius * 2.0
	var turn := _turn_of(gate)
	var shape: TimeTrialGateInfo.Shape = SHAPES.get(gate.shape, TimeTrialGateInfo.SHAPE_RING)
	var lines := turn * _Outlines.of_gate(shape, size)
	if gate.scripted:
		lines = _Outlines.of_scripted(size.x / 2.0)
	_add_lines(gizmo, lines, "gate")
	gizmo.add_collision_segments(lines)

	var handles := PackedVector3Array([Vector3.RIGHT * size.x / 2.0])
	if "height" in properties:
		handles.append(Vector3.UP * size.y / 2.0)
	gizmo.add_handles(turn * handles, get_material("handles", gizmo), [])


func _draw_trial(gizmo: EditorNode3DGizmo, trial: TimeTrial3D) -> void:
	var picture: _CoursePicture = pictures.get(trial)
	if not picture or picture.gates.is_empty():
		return
	var to_trial := trial.global_transform.affine_inverse() * trial.get_course_transform()
	_add_lines(gizmo, to_trial * (picture.route + picture.legs), "route")
	_add_lines(gizmo, to_trial * picture.joined(picture.outlines), "gate")
	_add_lines(gizmo, to_trial * picture.joined(picture.sweeps), "sweep")
	var mark := PackedVector3Array()
	for share in MARK_RADII:
		mark.append_array(_Outlines.sphere(picture.gates[0].size.x * share))
	var marks := PackedVector3Array()
	for fault: RefCounted in picture.faults:
		marks.append_array(Transform3D(Basis(), trial.to_local(fault.position)) * mark)
	_add_lines(gizmo, marks, "fault")


## Draws at full strength, where Godot would dim the lines of a node that is not selected.
func _add_lines(gizmo: EditorNode3DGizmo, lines: PackedVector3Array, material: String) -> void:
	if lines.is_empty():
		return
	var solid: StandardMaterial3D = get_material(material, gizmo)
	solid.albedo_color.a = 1.0
	solid.no_depth_test = true
	gizmo.add_lines(lines, solid)
