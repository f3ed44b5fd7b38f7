@tool
extends RefCounted
## Puts gates on a road, and turns them to face along it. The places and directions come from Rust.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Change := preload("change.gd")
const _GateNodes := preload("gate_nodes.gd")
const _RacerShape := preload("racer_shape.gd")
const _Road := preload("road.gd")
const _RoadWidth := preload("road_width.gd")
const _RouteNodes := preload("route_nodes.gd")
const _Section := preload("road_section.gd")

## A gate is added on the route only if that leaves this share of the usual spacing before it.
const LEAST_SPACING := 0.1
## Without a road, a gate is at least this many of the racer's lengths, heights and widths across.
const WIDTH_IN_SIZES := Vector3(2.5, 3.0, 5.0)


## A [param width] of 0 is looked for in the scene.
static func lay(
	trial: Node, path: Node, count: int, width: float, history: Object
) -> TimeTrialEditResult:
	var road := _Road.new(trial, path)
	var sections := road.even_sections(count)
	if sections.is_empty():
		var cause := TimeTrialRoutes.get_lay_error(road.points(), count, road.is_closed())
		return TimeTrialEditResult._failure("No gates were laid: %s." % cause)
	var sentences := PackedStringArray(["Laid %d gates along %s." % [count, path.name]])
	if width > 0.0:
		for section in sections:
			section.set_width(width)
	else:
		sentences.append_array(_RoadWidth.measure(road, sections))

	var change := _Change.new(trial)
	var old_gates := _GateNodes.main_gates(trial)
	if sections[0].width() == 0.0 and not _has_chosen_size(old_gates):
		sentences.append_array(_size_for_racer(trial, sections))
	for gate in old_gates:
		change.remove_node(gate)
	var gates: Array[Node] = []
	for index in count:
		var gate := _GateNodes.make_like_last(trial, old_gates, index)
		_stand_on(sections[index], gate)
		if sections[index].width() > 0.0:
			_GateNodes.set_width(gate, sections[index].width())
		change.add_node(gate)
		gates.append(gate)
	if trial.route != path:
		_RouteNodes.remove_if_spare(change, trial)
		change.set_property(trial, &"route", path)
	change.set_property(trial, &"circuit", road.is_closed())
	change.commit("Lay gates along path", history)
	return TimeTrialEditResult._success(" ".join(sentences), gates)


## Puts a gate that will follow [param gates] on the trial's route. Returns false, and leaves the
## gate alone, if there is no route or the last gate stands at its end.
static func place_on_route(trial: Node, gate: Node, gates: Array[Node]) -> bool:
	var path: Node = trial.route
	if not path or not path.is_inside_tree() or not _Road.has_curve(path):
		return false
	var road := _Road.new(trial, path)
	var offset := _next_offset(road, gates) if gates else 0.0
	if is_nan(offset):
		return false
	var section := road.section_at(offset)
	if gates:
		_stand_on(section, gate)
		return true
	_RoadWidth.measure(road, [section])
	if section.width() == 0.0:
		_size_for_racer(trial, [section])
	_stand_on(section, gate)
	if section.width() > 0.0:
		_GateNodes.set_width(gate, section.width())
	return true


## Turns [param chosen], or every gate and alternative if that is empty.
static func face_along_route(trial: Node, chosen: Array, history: Object) -> TimeTrialEditResult:
	var nodes := _GateNodes.all_gates(trial)
	var infos := _infos_in_order_of_nodes(trial)
	if infos.size() != nodes.size():
		return TimeTrialEditResult._failure("The course is valid only while it is reversed.")
	var road := _Road.new(trial, trial.route)
	var change := _Change.new(trial)
	var turned: Array[Node] = []
	var left_out := 0
	for index in nodes.size():
		var gate := nodes[index]
		var pose: Variant = _GateNodes.rest_of(gate)
		var is_chosen := chosen.is_empty() or gate in chosen
		if is_chosen and infos[index].route_direction == null:
			left_out += 1
		elif is_chosen:
			pose = _turned_along(road, pose, infos[index].route_direction)
			change.set_property(gate, &"face_along_course", false)
			turned.append(gate)
		# An alternative has to stay where it is when the gate that it is a child of turns.
		if gate in turned or gate.get_parent() in turned:
			change.place_gate(gate, pose)

	var message := "Turned %d of the gates to face along the route." % turned.size()
	if left_out > 0:
		message += " The route does not pass %d of them." % left_out
	if turned.is_empty():
		return TimeTrialEditResult._failure("The route passes none of those gates.")
	change.commit("Face gates along route", history)
	return TimeTrialEditResult._success(message, turned)


## Whether the last gate has a size other than a new gate's.
static func _has_chosen_size(gates: Array[Node]) -> bool:
	if gates.is_empty():
		return false
	for property: StringName in [&"radius", &"width", &"height"]:
		var usual: Variant = ClassDB.class_get_property_default_value(
			gates[-1].get_class(), property
		)
		if gates[-1].get(property) != usual:
			return true
	return false


## Returns a sentence that says so, or none if the racer has no shape.
static func _size_for_racer(trial: Node, sections: Array[_Section]) -> PackedStringArray:
	var shape := _RacerShape.new(trial)
	if not shape.is_known():
		return []
	var widths := shape.size * WIDTH_IN_SIZES
	var scale: float = absf(
		(trial.global_basis.get_scale() if trial is Node3D else trial.global_scale).x
	)
	for section in sections:
		section.set_width(widths[widths.max_axis_index()] / scale)
	return ["No road was found, so the width suits the racer."]


static func _stand_on(section: _Section, gate: Node) -> void:
	gate.transform = section.gate_transform()
	gate.face_along_course = false


## The offset along the curve for a gate after [param gates], or NAN if there is no room.
static func _next_offset(road: _Road, gates: Array[Node]) -> float:
	var last := road.offset_near(_GateNodes.rest_of(gates[-1]).origin)
	var spacing := _GateNodes.STRIDE_3D.length() if road.path is Path3D else _GateNodes.STRIDE_2D.x
	if gates.size() > 1:
		var before := road.offset_near(_GateNodes.rest_of(gates[-2]).origin)
		spacing = fposmod(last - before, road.length())
	var room := road.length() - last
	if road.is_closed():
		var first := road.offset_near(_GateNodes.rest_of(gates[0]).origin)
		room = (road.length() - fposmod(last - first, road.length())) / 2.0
	if spacing == 0.0 or room < spacing * LEAST_SPACING:
		return NAN
	var offset := last + minf(spacing, room)
	return fposmod(offset, road.length()) if road.is_closed() else offset


## A reversed course lists its gates in another order, and turns its route round.
static func _infos_in_order_of_nodes(trial: Node) -> Array[TimeTrialGateInfo]:
	if not trial.reverse:
		return trial.get_gate_infos()
	var change := _Change.new(trial)
	change.set_property(trial, &"reverse", false)
	return change.preview(trial.get_gate_infos)


## A gate's pose, turned to face along [param direction], with the scale that it has.
static func _turned_along(road: _Road, pose: Variant, direction: Variant) -> Variant:
	var section := road.section_facing(road.offset_near(pose.origin), pose.origin, direction)
	var size: Variant = pose.basis.get_scale() if pose is Transform3D else pose.get_scale()
	return section.gate_transform().scaled_local(size.abs())
