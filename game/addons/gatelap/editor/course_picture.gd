@tool
extends RefCounted
## The lines that show one trial in the editor, as pairs of points in the course's space.
##
## When a gate is moved, only what belongs to that gate is worked out again. A place is a position
## in the trial's list of gates and alternatives.

const Outlines := preload("outlines.gd")
const RouteLines := preload("route_lines.gd")
const Sweep := preload("../editing/sweep.gd")

## A node and a gate of the course that are this many metres, or pixels, apart are the same gate.
const SAME_PLACE_3D := 0.01
const SAME_PLACE_2D := 0.5

var gates: Array[TimeTrialGateInfo] = []
## The box round each gate of a 2D trial.
var boxes: Array[Rect2] = []
## The outlines by place. In 3D it has only the gates that no node's gizmo draws.
var outlines: Dictionary[int, Variant] = {}
## The tracks and poses of the gates that have a stated motion, by place.
var sweeps: Dictionary[int, Variant] = {}
var route: Variant
## The straight ways that the route does not cover.
var legs: Variant
## The faults that "Check course" found. A change of the course clears them.
var faults: Array = []
## The places that changed at the latest refresh.
var changed_places := PackedInt32Array()

var _trial: Node
var _watcher: TimeTrialGateWatcher
var _route_state := 0
var _rules_state := 0
var _has_nodes := true


func _init(trial: Node) -> void:
	_trial = trial
	_watcher = trial.watch_gates()
	route = _packed([])
	legs = _packed([])


## Takes in what has changed, and returns whether anything has.
func refresh() -> bool:
	var has_nodes: bool = not _trial.course_file and not _trial.course_source
	if has_nodes != _has_nodes:
		_has_nodes = has_nodes
		_watcher = _trial.watch_gates()
	var route_points: Variant = _trial.get_authored_route()
	changed_places = _watcher.take_changed_gates()
	var has_changed := not changed_places.is_empty() or gates.size() != _watcher.get_count()
	_read_changed_gates()

	var rules: Dictionary = _trial.get_rules()
	var route_state := hash([route_points, rules.get("circuit"), gates[0].size.x if gates else 0.0])
	if route_state != _route_state:
		_route_state = route_state
		route = _packed(RouteLines.of_route(_trial))
		has_changed = true
	var errors := [_trial.get_route_error(), _trial.get_course_error()]
	var rules_state := hash([rules, errors, _trial.get_fingerprint(), _trial.racer])
	if rules_state != _rules_state:
		_rules_state = rules_state
		has_changed = true
	if has_changed:
		legs = _packed(RouteLines.of_legs(_trial, gates.size() > _trial.get_gate_count()))
		faults = []
	return has_changed


## The place of the gate that stands where a gate node does, or -1.
func place_of(node: Node) -> int:
	var point: Variant = _trial.get_course_transform().affine_inverse() * node.global_position
	var tolerance := SAME_PLACE_3D if node is Node3D else SAME_PLACE_2D
	for place in _watcher.find_near(point, 0.0):
		if gates[place].transform.origin.distance_to(point) < tolerance:
			return place
	return -1


## All the lines of [member outlines] or [member sweeps].
func joined(lines_by_place: Dictionary[int, Variant]) -> Variant:
	var lines: Variant = _packed([])
	for place in lines_by_place:
		lines.append_array(lines_by_place[place])
	return lines


func _read_changed_gates() -> void:
	for place in range(_watcher.get_count(), gates.size()):
		outlines.erase(place)
		sweeps.erase(place)
	gates.resize(_watcher.get_count())
	boxes.resize(gates.size())
	for place in changed_places:
		var gate := _watcher.get_info(place)
		gates[place] = gate
		outlines.erase(place)
		sweeps.erase(place)
		if _trial is Node2D:
			boxes[place] = Rect2(gate.transform_2d.origin, Vector2.ZERO).grow(gate.size.x / 2.0)
			outlines[place] = gate.transform_2d * Outlines.of_info_2d(gate)
		elif not _has_nodes or gate.shape == TimeTrialGateInfo.SHAPE_VOLUME:
			outlines[place] = gate.transform_3d * Outlines.of_info_3d(gate)
		if Sweep.has_stated_motion(gate):
			sweeps[place] = _sweep_of(gate)


func _sweep_of(gate: TimeTrialGateInfo) -> Variant:
	var lines: Variant = _packed(RouteLines.pairs_along(Sweep.track(_trial, gate)))
	var opening: Variant
	if _trial is Node2D:
		opening = Outlines.of_info_2d(gate, false)
	else:
		opening = Outlines.of_info_3d(gate, false)
	for pose: Variant in Sweep.poses(_trial, gate):
		if not pose.is_equal_approx(gate.transform):
			lines.append_array(pose * opening)
	return lines


func _packed(points: Array) -> Variant:
	if _trial is Node2D:
		return PackedVector2Array(points)
	return PackedVector3Array(points)
