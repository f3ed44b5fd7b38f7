extends Camera3D
## Chases a ghost from behind its nose, at a distance that suits the racer, and stays out of walls.

const _FIELD_OF_VIEW := 60.0
## The distance behind the racer, in its lengths.
const _LENGTHS_BEHIND := 2.3
const _PITCH_DEGREES := -18.0
const _LEAST_PITCH_DEGREES := -85.0
const _MOST_PITCH_DEGREES := 20.0
## How quickly it comes round behind the racer and moves back out from a wall, for each second.
const _EASING_RATE := 5.0
## The room kept from a wall, in the racer's lengths.
const _WALL_MARGIN := 0.15
## A run whose nose agrees less with its way, as a rolling ball's does, is chased along its way.
const _LEAST_NOSE_AGREEMENT := 0.5
const _NOSE_CHECKS := 32
## A racer that moves by fewer lengths a second has no way.
const _LEAST_SPEED := 0.2

## How far it is behind, as a multiple of the usual distance.
var distance_factor := 1.0

var _bounds: AABB
var _length := 1.0
var _nose: Vector3
var _wall_mask := 0xFFFFFFFF
var _racers_bodies: Array[RID] = []
## The game's own camera is orthogonal, so this one looks the same way.
var _fixed_view: Variant
var _fixed_size := 1.0
var _fixed_distance := 1.0
var _follows_nose := true
var _yaw := 0.0
var _orbit := Vector2(0.0, deg_to_rad(_PITCH_DEGREES))
var _focus: Vector3
var _wanted_offset: Vector3
## How much of the wanted offset is clear of walls, and how much of it is in use.
var _clear_share := 1.0
var _share := 1.0
var _has_threaded_physics: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread")


func _init(rig: TimeTrialRig, games_camera: Camera3D) -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_bounds = rig.get_bounds()
	_length = _bounds.get_longest_axis_size()
	_nose = rig.get_nose()
	for body: PhysicsBody3D in rig.get_bodies():
		_racers_bodies.append(body.get_rid())
	if rig.get_bodies() and rig.get_bodies()[0].collision_mask != 0:
		_wall_mask = rig.get_bodies()[0].collision_mask
	fov = _FIELD_OF_VIEW
	if games_camera:
		_take_after(games_camera, rig)
	near = minf(near, _length * _WALL_MARGIN / 2.0)


func _physics_process(_delta: float) -> void:
	# Physics on its own thread can be asked only during a tick.
	if _has_threaded_physics:
		_look_for_walls()


func begin_following(ghost: TimeTrialGhost) -> void:
	var agreement := 0.0
	var weight := 0.0
	for check in _NOSE_CHECKS:
		var time := ghost.get_duration() * (check + 0.5) / _NOSE_CHECKS
		var velocity := ghost.get_velocity_3d(time).slide(Vector3.UP)
		var nose := (ghost.get_transform_3d(time).basis * _nose).slide(Vector3.UP)
		agreement += velocity.dot(nose)
		weight += velocity.length()
	_follows_nose = agreement >= _LEAST_NOSE_AGREEMENT * weight


## Turns the view round the racer, by radians sideways and downwards.
func orbit(turn: Vector2) -> void:
	_orbit.x -= turn.x
	var least := deg_to_rad(_LEAST_PITCH_DEGREES)
	_orbit.y = clampf(_orbit.y - turn.y, least, deg_to_rad(_MOST_PITCH_DEGREES))


## [param seconds] have passed since the last call. With INF it goes to its place at once.
func follow(pose: Transform3D, velocity: Vector3, seconds: float) -> void:
	var easing := 1.0 - exp(-_EASING_RATE * seconds)
	_focus = pose * _bounds.get_center() if _follows_nose else pose.origin
	if _fixed_view != null:
		size = _fixed_size * distance_factor
		global_transform = Transform3D(_fixed_view, _focus + _fixed_view.z * _fixed_distance)
		return
	var way := pose.basis * _nose if _follows_nose else velocity / _length
	if Vector2(way.x, way.z).length() > _LEAST_SPEED:
		_yaw = lerp_angle(_yaw, atan2(-way.x, -way.z), easing)
	var view := Basis.from_euler(Vector3(_orbit.y, _yaw + _orbit.x, 0.0))
	_focus.y += _bounds.size.y / 2.0
	_wanted_offset = view.z * _length * _LENGTHS_BEHIND * distance_factor
	if not _has_threaded_physics:
		_look_for_walls()
	_share = minf(_clear_share, lerpf(_share, _clear_share, easing))
	global_transform = Transform3D(view, _focus + _wanted_offset * _share)


func _look_for_walls() -> void:
	var distance := _wanted_offset.length()
	if distance == 0.0:
		return
	var margin := _length * _WALL_MARGIN
	# The ray begins within the racer, since the top of its bounds may touch a ceiling.
	var from := _focus + Vector3.DOWN * _bounds.size.y / 4.0
	var to := _focus + _wanted_offset * (1.0 + margin / distance)
	var ray := PhysicsRayQueryParameters3D.create(from, to, _wall_mask, _racers_bodies)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	_clear_share = 1.0
	if hit:
		var share := from.distance_to(hit.position) / from.distance_to(to)
		_clear_share = clampf(share * (1.0 + margin / distance) - margin / distance, 0.0, 1.0)


func _take_after(games_camera: Camera3D, rig: TimeTrialRig) -> void:
	environment = games_camera.environment
	compositor = games_camera.compositor
	cull_mask = games_camera.cull_mask | 1
	near = games_camera.near
	far = maxf(games_camera.far, _length * _LENGTHS_BEHIND * 10.0)
	# Physical attributes would take over the field of view.
	if games_camera.attributes is CameraAttributesPractical:
		attributes = games_camera.attributes.duplicate()
		attributes.dof_blur_far_enabled = false
		attributes.dof_blur_near_enabled = false
	if games_camera.projection == PROJECTION_ORTHOGONAL:
		projection = PROJECTION_ORTHOGONAL
		keep_aspect = games_camera.keep_aspect
		_fixed_view = games_camera.global_basis.orthonormalized()
		_fixed_size = games_camera.size
		var to_camera: Vector3 = games_camera.global_position - rig.get_pose().origin
		_fixed_distance = maxf(to_camera.dot(_fixed_view.z), _length * _LENGTHS_BEHIND)
