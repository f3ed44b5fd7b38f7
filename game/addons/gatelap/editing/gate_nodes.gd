@tool
extends RefCounted
## Finds and makes the gate nodes of a trial, in either dimension.

## How far a second gate is put from the first. The first is put half as far from the racer.
const STRIDE_3D := Vector3(0, 0, -20)
const STRIDE_2D := Vector2(300, 0)
## A gate's size arrives in single precision, and the inspector should not show the error.
const SIZE_STEP := 0.0001
## A measured width is rounded to this.
const WIDTH_STEP := 0.01


static func is_gate(node: Object) -> bool:
	return node is TimeTrialGate3D or node is TimeTrialGate2D


## The gates that are direct children of [param parent].
static func main_gates(parent: Node) -> Array[Node]:
	var gates: Array[Node] = []
	gates.assign(parent.get_children().filter(is_gate))
	return gates


## Each gate, followed by its alternatives.
static func all_gates(trial: Node) -> Array[Node]:
	var gates: Array[Node] = []
	for gate in main_gates(trial):
		gates.append(gate)
		gates.append_array(main_gates(gate))
	return gates


## Where a gate or an alternative rests, in the trial's space. In a game it may have moved away.
static func rest_of(gate: Node) -> Variant:
	if is_gate(gate.get_parent()):
		return gate.get_parent().rest_transform * gate.rest_transform
	return gate.rest_transform


## A new gate with the shape and size of the last of [param gates], if there is one.
static func make_like_last(trial: Node, gates: Array[Node], index: int) -> Node:
	var gate := _make(trial, "Gate%d" % index)
	if gates:
		for property: StringName in [&"shape", &"radius", &"width", &"height"]:
			if property in gate:
				gate.set(property, gates[-1].get(property))
	return gate


## Sets the width of every shape, so that it holds if the shape is changed later.
static func set_width(gate: Node, width: float) -> void:
	var rounded := maxf(snappedf(width, WIDTH_STEP), WIDTH_STEP)
	gate.radius = rounded / 2.0
	if gate is TimeTrialGate3D:
		gate.width = rounded


## Where a gate after [param gates] goes, in the trial's own space.
static func next_position(trial: Node, gates: Array[Node]) -> Variant:
	var stride: Variant = STRIDE_3D if trial is Node3D else STRIDE_2D
	if gates.size() > 1:
		stride = rest_of(gates[-1]).origin - rest_of(gates[-2]).origin
	if gates:
		return rest_of(gates[-1]).origin + stride
	var racer: Node = trial.racer
	if not racer or not racer.is_inside_tree():
		return Vector3.ZERO if trial is Node3D else Vector2.ZERO
	# Unlike other nodes, a VehicleBody3D drives toward its +Z.
	var ahead: Variant = -stride if racer is VehicleBody3D else stride
	return trial.to_local(racer.to_global(ahead / 2.0))


## New nodes for the gates of a trial's course. Each alternative is a child of its gate.
static func make_from_course(trial: Node) -> Array[Node]:
	var gates: Array[Node] = []
	for info: TimeTrialGateInfo in trial.get_gate_infos():
		if info.via == 0:
			gates.append(_make_from_info(trial, info, "Gate%d" % info.index))
			continue
		var alternative := _make_from_info(trial, info, "Alternative%d" % info.via)
		alternative.transform = gates[-1].transform.affine_inverse() * alternative.transform
		gates[-1].add_child(alternative)
	return gates


static func _make(trial: Node, gate_name: String) -> Node:
	var gate: Node = TimeTrialGate3D.new() if trial is Node3D else TimeTrialGate2D.new()
	gate.name = gate_name
	return gate


static func _make_from_info(trial: Node, info: TimeTrialGateInfo, gate_name: String) -> Node:
	var gate := _make(trial, gate_name)
	gate.transform = info.transform
	gate.label = info.label
	gate.extension = info.extension
	gate.scripted = info.is_scripted
	gate.face_along_course = info.faces_along_course
	if gate is TimeTrialGate3D:
		_shape_3d(gate, info)
	else:
		_shape_2d(gate, info)
	if info.motion != TimeTrialGateInfo.MOTION_NONE:
		_copy_motion(gate, info)
	return gate


## The info has the node's properties under the same names. The node shows those that its motion
## uses, and the others keep their defaults.
static func _copy_motion(gate: Node, info: TimeTrialGateInfo) -> void:
	gate.motion = info.motion
	for property in gate.get_property_list():
		if property.name.begins_with("motion_") and property.usage & PROPERTY_USAGE_EDITOR:
			gate.set(property.name, info.get(property.name))


static func _shape_3d(gate: TimeTrialGate3D, info: TimeTrialGateInfo) -> void:
	match info.shape:
		TimeTrialGateInfo.SHAPE_RING:
			gate.shape = TimeTrialGate3D.SHAPE_RING
			gate.radius = snappedf(info.size.x / 2.0, SIZE_STEP)
		TimeTrialGateInfo.SHAPE_SPHERE:
			gate.shape = TimeTrialGate3D.SHAPE_SPHERE
			gate.radius = snappedf(info.size.x / 2.0, SIZE_STEP)
		TimeTrialGateInfo.SHAPE_LINE:
			gate.shape = TimeTrialGate3D.SHAPE_LINE
			gate.width = snappedf(info.size.x, SIZE_STEP)
		TimeTrialGateInfo.SHAPE_RECTANGLE:
			gate.shape = TimeTrialGate3D.SHAPE_RECTANGLE
			gate.width = snappedf(info.size.x, SIZE_STEP)
			gate.height = snappedf(info.size.y, SIZE_STEP)


static func _shape_2d(gate: TimeTrialGate2D, info: TimeTrialGateInfo) -> void:
	var is_circle := info.shape == TimeTrialGateInfo.SHAPE_SPHERE
	gate.shape = TimeTrialGate2D.SHAPE_CIRCLE if is_circle else TimeTrialGate2D.SHAPE_RING
	gate.radius = snappedf(info.size.x / 2.0, SIZE_STEP)
