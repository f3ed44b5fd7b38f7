@tool
extends RefCounted
## The places that the author's run went through, in the space of [code]scenery.gd[/code].
##
## The walker only guesses how a racer moves. A run shows where it did get through, and that still
## holds wherever no collider has come to stand in the run's way.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _RacerShape := preload("racer_shape.gd")
const _Scenery := preload("scenery.gd")

## The run is read this often, and more often where the racer goes further than its spacing.
const SECONDS_A_SAMPLE := 1.0 / 30.0
const MOST_SUBSAMPLES := 16
## Poses are kept this share of the racer's length apart.
const SPACING := 0.2
## A run vouches for the places within this many of the racer's sizes.
const REACH := 1.0
## A step between two samples is a teleport if it is this many of the racer's sizes long, and this
## many times as long as the steps round it.
const TELEPORT_IN_SIZES := 2.0
const TELEPORT_IN_STEPS := 5.0
## The racer's height above the ground is taken from this many poses. It may be in the air for most
## of its run, so the height is the one that this share of them is below.
const HEIGHT_SAMPLES := 256
const SHARE_ON_GROUND := 0.03
## The ground under the run is looked for down to this many of the racer's sizes.
const DEEPEST_GROUND := 2.0

var _run: TimeTrialGhost
var _to_world: Variant
var _scenery: _Scenery
var _shape: _RacerShape
var _keeps_to_ground: bool
var _reach: float
## The racer's poses in the world's own dimension, by the cube of the world that they are in.
var _poses: Dictionary[Vector3i, Array] = {}
## The two ends of each teleport.
var _teleports: Array[PackedVector3Array] = []
## From the racer's timed position to its middle, in its pose.
var _to_middle: Variant


func _init(trial: Node, scenery: _Scenery, shape: _RacerShape, keeps_to_ground: bool) -> void:
	_run = trial.get_author_run()
	_to_world = trial.get_course_transform()
	_scenery = scenery
	_shape = shape
	_keeps_to_ground = keeps_to_ground
	_reach = shape.largest_side() * REACH


## How far above the ground the racer's timed position is. There has to be a run. A box does not say
## where in it that position is, but the run does.
func ride_height() -> float:
	if _shape.source == _RacerShape.Source.COLLIDERS:
		return _shape.ride_height
	var depth := _shape.largest_side() * DEEPEST_GROUND
	var heights := PackedFloat64Array()
	for sample in HEIGHT_SAMPLES:
		var origin := _Scenery.lift(_pose_at(_run.get_duration() * sample / HEIGHT_SAMPLES).origin)
		var top := origin + Vector3.UP * _shape.kerb
		var ground := _scenery.surface_between(top, origin + Vector3.DOWN * depth)
		if ground:
			heights.append(origin.y - ground.position.y)
	if heights.is_empty():
		return _shape.ride_height
	heights.sort()
	return heights[int(heights.size() * SHARE_ON_GROUND)]


## Whether the run came by [param middle], and nothing is in its way anywhere near there.
func is_open_near(middle: Vector3) -> bool:
	var near := _poses_near(middle)
	if _is_in_teleport(middle):
		return true
	for pose: Variant in near:
		if _shape.obstacle_at_core(_scenery, pose):
			return false
	return not near.is_empty()


## The first obstacle between two places of the racer's middle, if it is in the run's way too.
func obstacle_between(from: Vector3, to: Vector3) -> Dictionary:
	if not _run:
		return {}
	var hit := _scenery.obstacle_along([from, to])
	if not hit:
		return {}
	var near := _poses_near(hit.position)
	if _is_in_teleport(hit.position):
		return {}
	for pose: Variant in near:
		if _shape.obstacle_at_core(_scenery, pose).get("collider") == hit.collider:
			return hit
	return {}


func _poses_near(middle: Vector3) -> Array:
	if _run and _poses.is_empty():
		_read_run()
	var near := []
	var cube := _cube_of(middle)
	for x in range(-1, 2):
		for y in range(-1, 2):
			for z in range(-1, 2):
				for pose: Variant in _poses.get(cube + Vector3i(x, y, z), []):
					if _Scenery.lift(pose.origin).distance_to(middle) <= _reach:
						near.append(pose)
	return near


func _read_run() -> void:
	_to_middle = _shape.middle
	if _shape.source != _RacerShape.Source.COLLIDERS and _keeps_to_ground:
		_to_middle = _scenery.lower(Vector3.UP * (_shape.size.y / 2.0 - ride_height()))
	var middles := PackedVector3Array()
	for sample in ceili(_run.get_duration() / SECONDS_A_SAMPLE) + 1:
		middles.append(_Scenery.lift(_centred_pose_at(sample * SECONDS_A_SAMPLE).origin))

	var spacing := _shape.size.x * SPACING
	var latest := middles[0]
	_keep(0.0)
	for sample in range(1, middles.size()):
		var gap := latest.distance_to(middles[sample])
		if gap < spacing:
			continue
		latest = middles[sample]
		var steps := mini(ceili(gap / spacing), MOST_SUBSAMPLES)
		if _is_teleport(middles, sample):
			_teleports.append(middles.slice(sample - 1, sample + 1))
			steps = 1
		for step in steps:
			_keep((sample - float(step) / steps) * SECONDS_A_SAMPLE)


## A teleport can fall across two samples, so it is compared with the steps beyond those.
func _is_teleport(middles: PackedVector3Array, sample: int) -> bool:
	var usual := maxf(_step_to(middles, sample - 2), _step_to(middles, sample + 2))
	var shortest := maxf(usual * TELEPORT_IN_STEPS, _shape.largest_side() * TELEPORT_IN_SIZES)
	return _step_to(middles, sample) > shortest


func _step_to(middles: PackedVector3Array, sample: int) -> float:
	if sample < 1 or sample >= middles.size():
		return 0.0
	return middles[sample - 1].distance_to(middles[sample])


func _is_in_teleport(point: Vector3) -> bool:
	for ends in _teleports:
		var nearest := Geometry3D.get_closest_point_to_segment(point, ends[0], ends[1])
		if nearest.distance_to(point) <= _reach:
			return true
	return false


func _keep(seconds: float) -> void:
	var pose: Variant = _centred_pose_at(seconds)
	_poses.get_or_add(_cube_of(_Scenery.lift(pose.origin)), []).append(pose)


func _centred_pose_at(seconds: float) -> Variant:
	return _pose_at(seconds).translated_local(_to_middle)


func _pose_at(seconds: float) -> Variant:
	if _scenery.is_flat:
		return (_to_world * _run.get_transform_2d(seconds)).orthonormalized()
	return (_to_world * _run.get_transform_3d(seconds)).orthonormalized()


func _cube_of(point: Vector3) -> Vector3i:
	return Vector3i((point / _reach).floor())
