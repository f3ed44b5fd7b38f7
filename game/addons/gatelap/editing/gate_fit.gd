@tool
extends RefCounted
## Checks that each gate stands in the open, and that the racer can get through it.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Findings := preload("findings.gd")
const _Gait := preload("gait.gd")
const _RacerShape := preload("racer_shape.gd")
const _Scenery := preload("scenery.gd")
const _Sweep := preload("sweep.gd")

## A gate on a road has its centre in the surface. It is buried only if it is this many metres deep.
const SHALLOWEST_BURIAL := 0.25
## A moving gate's centre may graze the ground, so its track is also tried this many metres higher.
const CLEARANCE := 0.5
## The ground is looked for down to this many of the gate's widths.
const DEEPEST_GROUND := 50.0

## The collider that holds a gate, by the gate's index and via.
var burials: Dictionary[Vector2i, Object] = {}

var _trial: Node
var _scenery: _Scenery
var _shape: _RacerShape
var _gait: _Gait
var _findings: _Findings
var _to_world: Variant


func _init(
	trial: Node, scenery: _Scenery, shape: _RacerShape, gait: _Gait, findings: _Findings
) -> void:
	_trial = trial
	_scenery = scenery
	_shape = shape
	_gait = gait
	_findings = findings
	_to_world = trial.get_course_transform()


## [param leaps] has the height of the racer's feet at the gates that a route leads to.
func check_openings(leaps: Dictionary[Vector2i, float]) -> void:
	for gate in _openings():
		if Vector2i(gate.index, gate.via) in burials:
			continue
		if _shape.is_known() and gate.shape != TimeTrialGateInfo.SHAPE_SPHERE:
			_check_size(gate)
		var stands_still := gate.motion == TimeTrialGateInfo.MOTION_NONE
		if _gait.keeps_to_ground and stands_still and is_finite(gate.size.y):
			_check_reach(gate, leaps.get(Vector2i(gate.index, gate.via), -INF))


func check_burials() -> void:
	for gate in _openings():
		var centre := _centre_of(gate)
		var body := _scenery.obstacle_at(centre)
		if body and _scenery.obstacle_at(centre + _up(SHALLOWEST_BURIAL)):
			_bury(gate, centre, body, "is inside %s. Move it out.")
		elif _Sweep.has_stated_motion(gate):
			_check_motion(gate)


## An area may well surround a solid thing, and no movement passes a scripted gate.
func _openings() -> Array[TimeTrialGateInfo]:
	var openings: Array[TimeTrialGateInfo] = []
	for gate: TimeTrialGateInfo in _trial.get_gate_infos():
		if not gate.is_scripted and gate.shape != TimeTrialGateInfo.SHAPE_VOLUME:
			openings.append(gate)
	return openings


func _check_motion(gate: TimeTrialGateInfo) -> void:
	var track := PackedVector3Array()
	for point: Variant in _Sweep.track(_trial, gate):
		track.append(_Scenery.lift(_to_world * point))
	if not _scenery.obstacle_along(track):
		return
	var hit := _scenery.obstacle_along(Transform3D(Basis(), _up(CLEARANCE)) * track)
	if hit:
		_bury(gate, hit.position, hit.collider, "moves into %s. Change its motion.")


func _check_size(gate: TimeTrialGateInfo) -> void:
	var size := gate.size * _scale_of_course()
	var needed := Vector2(_shape.size.z, _shape.size.y)
	if _scenery.is_flat:
		needed.x = needed.y
	for axis in 2:
		if size[axis] < needed[axis]:
			var metres := Vector2(size[axis], needed[axis]) / _scenery.metre
			var words := "is %.2f m across, and the racer is %.2f m. Make the gate larger."
			_add(TimeTrialCourseFault.Kind.TOO_SMALL, gate, words % [metres.x, metres.y])
			return


func _check_reach(gate: TimeTrialGateInfo, leap: float) -> void:
	var centre := _centre_of(gate)
	var half_height := _half_height(gate)
	var ground := _gait.ground_under(centre, gate.size.x * _scale_of_course() * DEEPEST_GROUND)
	if not ground:
		return
	var highest: float = maxf(ground.position.y, leap) + _shape.ride_height
	# A racer without a shape may have its origin anywhere in its body.
	var slack := _shape.size.y if _shape.is_known() else _shape.size.x
	var shortfall := centre.y - half_height - highest
	if shortfall > maxf(_gait.jump, slack):
		var words := "is %.1f m above the racer. Lower it, or draw the route through the jump."
		_add(TimeTrialCourseFault.Kind.OUT_OF_REACH, gate, words % (shortfall / _scenery.metre))
		return
	var is_upright := half_height * 4.0 > gate.size.y * _scale_of_course()
	if is_upright and centre.y + half_height < ground.position.y + _shape.ride_height:
		var words := "is so low that the racer passes over it. Raise it, or make it larger."
		_add(TimeTrialCourseFault.Kind.OUT_OF_REACH, gate, words)


## How far the opening reaches above and below its centre, however it is turned.
func _half_height(gate: TimeTrialGateInfo) -> float:
	var pose: Variant = _to_world * gate.transform
	var half := gate.size / 2.0
	if gate.shape == TimeTrialGateInfo.SHAPE_SPHERE:
		return half.y * _scale_of_course()
	if _scenery.is_flat:
		return absf(pose.y.y) * half.x
	var rises := Vector2(pose.basis.x.y, pose.basis.y.y).abs() * half
	return rises.length() if gate.shape == TimeTrialGateInfo.SHAPE_RING else rises.x + rises.y


func _scale_of_course() -> float:
	return _to_world.x.length() if _scenery.is_flat else _to_world.basis.x.length()


func _centre_of(gate: TimeTrialGateInfo) -> Vector3:
	return _Scenery.lift(_to_world * gate.transform.origin)


func _up(metres: float) -> Vector3:
	return Vector3.UP * metres * _scenery.metre


func _add(kind: TimeTrialCourseFault.Kind, gate: TimeTrialGateInfo, words: String) -> void:
	_findings.add_fault(kind, gate.index, gate.via, _scenery.lower(_centre_of(gate)), words)


func _bury(gate: TimeTrialGateInfo, place: Vector3, body: Object, words: String) -> void:
	burials[Vector2i(gate.index, gate.via)] = body
	var kind := TimeTrialCourseFault.Kind.BURIED
	words = words % _Findings.name_of(body)
	var fault := _findings.add_fault(kind, gate.index, gate.via, _scenery.lower(place), words)
	fault.collider = body
