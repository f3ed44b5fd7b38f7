extends RefCounted
## Something that moves in the level: the evidence that it is the racer, and its take.

const RoadProbe := preload("../editing/road_probe.gd")
const RacerNames := preload("racer_names.gd")
const Signs := preload("signs.gd")
const SolidSize := preload("solid_size.gd")

## It is moved in _process() once it has moved in this many frames and in no tick between them.
const FRAMES_TO_BE_SURE := 2
## A game with no limit on its frame rate would fill the take in minutes.
const SHORTEST_STEP := 1.0 / 125.0
const SECONDS_BETWEEN_ROADS := 0.1
## An animation squashes and stretches a racer, so its size is the median of several.
const SECONDS_BETWEEN_SIZES := 0.3
const MOST_SIZES := 15

var rig: TimeTrialRig
var evidence := TimeTrialRacerEvidence.new()
## It has been the likeliest racer, so its take is kept up whatever its score.
var has_led := false
var found_at := 0.0

var _recording := TimeTrialRecording.new()
var _animation: TimeTrialAnimationSampler
## What it has in common with the node that a game makes in its place.
var _kind: Array
var _is_described := false
var _reads_input := false
var _is_named_player := false
var _bounds := []
var _solid_size: Variant
var _trial_scale := 1.0
var _place: Variant
var _place_at_road: Variant
var _frames_moved := 0
var _is_grounded := false
var _is_remade := false
var _pose_seconds := -INF
var _road_seconds := -INF
var _size_seconds := -INF


static func _kind_of(node: Node) -> Array:
	return [node.get_class(), node.scene_file_path, node.get_script()]


## Make it before the racer sets off, since its rig and its animation take this as its rest.
func _init(of_rig: TimeTrialRig, seconds: float) -> void:
	rig = of_rig
	rig.look()
	_animation = TimeTrialAnimationSampler.of(rig)
	_kind = _kind_of(rig.root)
	_recording.racer_name = rig.root.name
	_reads_input = Signs.reads_input(rig.root)
	_is_named_player = Signs.is_named_player(rig.root) or Signs.is_named_player(rig.body)
	_place = rig.get_pose().origin
	_place_at_road = _place
	_measure(seconds)


func is_present() -> bool:
	for node: Node in [rig.root, rig.body, rig.model]:
		if not node or not node.is_inside_tree():
			return false
	return true


## Whether [param node] is this racer made again. The engine renames one that is added while the
## old one is still there.
func is_remade_as(node: Node) -> bool:
	var names := [_recording.racer_name, String(node.name)]
	var is_renamed: bool = names[0].begins_with("@") or names[1].begins_with("@")
	return _kind_of(node) == _kind and (names[0] == names[1] or is_renamed)


func carry_on_as(new_rig: TimeTrialRig) -> void:
	rig = new_rig
	rig.look()
	_is_remade = true
	_place = rig.get_pose().origin
	_place_at_road = _place
	_animation.set_rig(rig)


func glimpse(input_changes: int) -> void:
	var root := rig.root
	var camera := Signs.camera_of(root)
	var holds_camera := camera != null and (camera == root or root.is_ancestor_of(camera))
	evidence.set_hints(holds_camera, _reads_input, _is_named_player)
	var place: Variant = rig.get_pose().origin
	evidence.note(place, Signs.camera_position(root), Signs.off_centre(root, place), input_changes)


## Adds to its take after a physics tick, in which the colliders can be asked.
func follow_tick(trial: Node, seconds: float) -> void:
	rig.look()
	if _has_moved():
		_frames_moved = 0
	if seconds >= _size_seconds + SECONDS_BETWEEN_SIZES and _bounds.size() < MOST_SIZES:
		_measure(seconds)
	_is_grounded = _stands_on_something()
	if _frames_moved < FRAMES_TO_BE_SURE:
		_add_pose(trial, seconds)
	if seconds >= _road_seconds + SECONDS_BETWEEN_ROADS:
		_road_seconds = seconds
		_add_road(trial)


func follow_frame(trial: Node, seconds: float) -> void:
	if _has_moved():
		_frames_moved += 1
	if _frames_moved >= FRAMES_TO_BE_SURE and seconds >= _pose_seconds + SHORTEST_STEP:
		_add_pose(trial, seconds)


## Notes how the trial can find it. It searches the tree, so it is done once, for a likely racer.
func describe(trial: Node, is_set: bool) -> void:
	if not _is_described or is_set != _recording.is_racer_set:
		_is_described = true
		_recording.is_racer_set = is_set
		_recording.racer_nose = rig.get_nose()
		_solid_size = SolidSize.of(rig)
		RacerNames.describe(rig, trial, _recording)


func take() -> TimeTrialTake:
	var bounds: Variant = _usual_bounds()
	var middle: float = bounds.get_center().y * (1.0 if bounds is AABB else -1.0)
	_recording.racer_size = bounds.size if _solid_size == null else bounds.size.min(_solid_size)
	_recording.take.set_racer_size(bounds.size / _trial_scale, middle / _trial_scale)
	return _recording.take


func recording() -> TimeTrialRecording:
	take().set_animation(_animation.to_bytes())
	return _recording


func _has_moved() -> bool:
	var before: Variant = _place
	_place = rig.get_pose().origin
	return _place != before


func _measure(seconds: float) -> void:
	_size_seconds = seconds
	_bounds.append(rig.get_bounds())
	_bounds.sort_custom(
		func(a: Variant, b: Variant) -> bool: return a.size.length() < b.size.length()
	)
	evidence.set_build(
		_usual_bounds().size, Signs.is_body(rig.body), not rig.get_visuals().is_empty()
	)


func _usual_bounds() -> Variant:
	return _bounds[_bounds.size() >> 1]


func _add_pose(trial: Node, seconds: float) -> void:
	var to_world: Variant = trial.get_course_transform()
	_trial_scale = to_world.basis.x.length() if trial is Node3D else to_world.x.length()
	var pose: Variant = to_world.affine_inverse() * rig.get_pose()
	_recording.take.add_pose(seconds, pose, _is_grounded, _is_remade)
	_is_remade = false
	_pose_seconds = seconds
	_animation.sample(seconds)


func _add_road(trial: Node) -> void:
	var from: Variant = _place_at_road
	_place_at_road = _place
	# Measuring takes many rays, so it is kept for the likely racer.
	if not has_led or from.is_equal_approx(_place):
		return
	var edges := RoadProbe.edges_beside(rig, from.direction_to(_place)) / _trial_scale
	var to_course: Variant = trial.get_course_transform().affine_inverse()
	_recording.take.add_road_edges(to_course * _place - to_course * from, edges.x, edges.y)


func _stands_on_something() -> bool:
	var body := rig.body
	if body is CharacterBody2D:
		return body.is_on_floor()
	if body is CharacterBody3D and body.is_on_floor():
		return true
	if body is Node3D:
		var query := PhysicsRayQueryParameters3D.new()
		return _has_collider_toward(Vector3.DOWN, query, body.get_world_3d().direct_space_state)
	if body is RigidBody2D and not body.get_gravity().is_zero_approx():
		var query := PhysicsRayQueryParameters2D.new()
		return _has_collider_toward(Vector2.DOWN, query, body.get_world_2d().direct_space_state)
	return false


## It looks half of the racer's height past its underside.
func _has_collider_toward(down: Variant, query: RefCounted, space: Object) -> bool:
	var bounds: Variant = _usual_bounds()
	var own_bodies: Array[RID] = []
	for body in rig.get_bodies():
		own_bodies.append(body.get_rid())
	query.exclude = own_bodies
	query.from = rig.get_pose() * bounds.get_center()
	query.to = query.from + down * bounds.size.y
	return not space.intersect_ray(query).is_empty()
