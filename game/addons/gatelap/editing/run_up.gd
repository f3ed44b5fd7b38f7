@tool
extends RefCounted
## Where the racer starts, and its way to gate 0, in the space of [code]scenery.gd[/code].

const Scenery := preload("scenery.gd")

## The start, or null if nothing shows where a racer that is made at run time appears.
var start: Variant
## The stretch of the route that leads from beside the start to gate 0, if there is one.
var approach := PackedVector3Array()

var _trial: Node
var _to_world: Variant
var _gate: TimeTrialGateInfo
var _legs: Array[TimeTrialLeg]
var _starts_with_ghost := false


func _init(trial: Node, legs: Array[TimeTrialLeg]) -> void:
	_trial = trial
	_legs = legs
	_to_world = trial.get_course_transform()
	_gate = trial.get_gate_info(0)
	var found: Variant = _find_start()
	if found == null:
		return
	start = Scenery.lift(found)
	var line := _line_to_first_gate()
	if (
		trial.get_route_source() == TimeTrialProgress.ROUTE_ROAD
		and _distance_to(line) < _gate.size.x
	):
		approach = _from_nearest_point(line)


## How far the racer starts past gate 0, or 0 if it has that gate ahead or is credited with it.
func distance_past_first_gate() -> float:
	# The ghost passes gate 0. Its clock starts there, so rounding may put its first pose just past.
	if _starts_with_ghost:
		return 0.0
	var is_flat := _trial is Node2D
	var has_sides := (
		_gate.shape not in [TimeTrialGateInfo.SHAPE_SPHERE, TimeTrialGateInfo.SHAPE_VOLUME]
	)
	if start == null or not has_sides or _gate.has_unsure_facing:
		return 0.0
	var rules: TimeTrialRules = _trial.get_rules_info()
	var pose: Variant = _to_world * _gate.transform
	var facing := Scenery.lift(pose.x if is_flat else -pose.basis.z).normalized()
	var past: float = (start - Scenery.lift(pose.origin)).dot(facing)
	var place: Variant = Scenery.lower_for(_trial, start)
	if (
		past <= 0.0
		or rules.any_order
		or _trial.is_just_past_line(_to_world.affine_inverse() * place)
	):
		return 0.0
	# On a winding course, a place can be past the plane of the gate and still on the way to it.
	var to_approach := _distance_to(_line_to_first_gate())
	if to_approach < _gate.size.x or rules.circuit:
		return past if _distance_to(_line_of_leg(1)) < to_approach else 0.0
	return past


func _find_start() -> Variant:
	var rig: TimeTrialRig = _trial.get_rig()
	var has_raced: bool = not Engine.is_editor_hint() and _trial.get_elapsed() > 0.0
	if _trial.get_rules_info().start_transform != null or (rig and has_raced):
		return _trial.get_start_transform().origin
	if rig and rig.body.is_inside_tree():
		return rig.get_pose().origin
	var run: TimeTrialGhost = _trial.get_author_run()
	if run:
		_starts_with_ghost = true
		var pose: Variant = (
			run.get_transform_2d(0.0) if _trial is Node2D else run.get_transform_3d(0.0)
		)
		return _to_world * pose.origin
	return null


## The last leg of a circuit, or the part of an open route that comes before gate 0.
func _line_to_first_gate() -> PackedVector3Array:
	if _trial.get_rules_info().circuit:
		return _line_of_leg(0)
	var route := Scenery.lift_all(_to_world * _trial.get_authored_route())
	var centre := Scenery.lift(_to_world * _gate.transform.origin)
	var nearest := INF
	var line := PackedVector3Array()
	for index in range(1, route.size()):
		var point := Geometry3D.get_closest_point_to_segment(centre, route[index - 1], route[index])
		if point.distance_to(centre) > nearest and nearest < _gate.size.x:
			break
		nearest = point.distance_to(centre)
		line.resize(index + 1)
		line[index - 1] = route[index - 1]
		line[index] = point
	return line


func _line_of_leg(gate: int) -> PackedVector3Array:
	for leg in _legs:
		if leg.gate == gate and not leg.is_run_up:
			return Scenery.lift_all(_to_world * leg.points)
	return []


func _distance_to(line: PackedVector3Array) -> float:
	return _from_nearest_point(line)[0].distance_to(start) if line.size() > 1 else INF


func _from_nearest_point(line: PackedVector3Array) -> PackedVector3Array:
	var nearest := line[0]
	var next := 1
	for index in range(1, line.size()):
		var point := Geometry3D.get_closest_point_to_segment(start, line[index - 1], line[index])
		if point.distance_to(start) <= nearest.distance_to(start):
			nearest = point
			next = index
	return PackedVector3Array([nearest]) + line.slice(next)
