@tool
extends RefCounted
## The room that a racer takes up, in the space that [code]scenery.gd[/code] uses.
##
## Its own space has its origin under the middle of the racer, its nose toward +X and its top
## toward +Y.

## Where the shape comes from.
enum Source { COLLIDERS, STATED_SIZE, LOOKS, NOTHING }

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Scenery := preload("scenery.gd")

## A racer rolls over a kerb that is this share of its height.
const KERB_SHARE := 0.35
## Without a shape, a rod is used. These are its greatest length in metres, its greatest length as a
## share of the first gate's width, and its thickness and kerb as shares of its length.
const ROD_METRES := 1.0
const ROD_SHARE_OF_GATE := 0.25
const ROD_THICKNESS := 0.1
const ROD_KERB := 0.5
## The core reaches this share of the way to the racer's sides. The rest allows for rounded poses,
## and for a body that sinks a little into what it hits.
const CORE_SHARE := 0.8

var source := Source.NOTHING
## The racer's parts, or null if there is no racer yet.
var rig: TimeTrialRig
## Its length, height and width. In 2D the width is 0.
var size: Vector3
## The highest step that it takes without a jump.
var kerb := 0.0
## How far above the ground its timed position is.
var ride_height := 0.0
## From its timed position to its middle, in its pose and in the world's own dimension.
var middle: Variant
var mask := _Scenery.ALL_LAYERS
## The bodies that never stop it: its own, and its exceptions.
var own_bodies: Array[RID] = []

var _is_flat: bool
var _shapes: Array[Resource] = []
## Where each shape is. In 2D these are the world's own transforms, with Y down.
var _poses: Array = []
## A diamond, which is inside the racer whether that is a box, a capsule or a ball.
var _core: Resource


func _init(trial: Node) -> void:
	_is_flat = trial is Node2D
	rig = trial.get_rig()
	if rig and not rig.body.is_inside_tree():
		rig = null
	var stated: Variant = trial.racer_size.abs()
	if rig:
		_read_bodies()
	# A recording states the size of the racer's looks, which may be larger than what collides.
	if rig and _take_colliders():
		source = Source.COLLIDERS
	elif stated:
		_take_box(stated, _nose_of(trial), Source.STATED_SIZE)
	elif rig and rig.get_visuals() and rig.get_size():
		_take_box(rig.get_size(), rig.get_nose(), Source.LOOKS)
	else:
		_take_rod(trial)
	var turn: Variant = _turn_to(_nose_of(trial))
	middle = turn * middle
	_make_core(turn)


func is_known() -> bool:
	return source != Source.NOTHING


func largest_side() -> float:
	return size[size.max_axis_index()]


## An obstacle that the racer would touch at that pose of its own space, or nothing.
func obstacle_at(scenery: _Scenery, pose: Transform3D) -> Dictionary:
	var world_pose: Variant = pose
	if _is_flat:
		var top: Vector2 = scenery.lower(pose.basis.y)
		world_pose = Transform2D(-top.orthogonal(), -top, scenery.lower(pose.origin))
	for index in _shapes.size():
		var hit := scenery.obstacle_touching(_shapes[index], world_pose * _poses[index])
		if hit:
			return hit
	return {}


## An obstacle that reaches well into the racer, or nothing. [param pose] is in the world's own
## dimension. It is turned as the racer's pose is, and stands at the racer's middle.
func obstacle_at_core(scenery: _Scenery, pose: Variant) -> Dictionary:
	return scenery.obstacle_touching(_core, pose)


func _make_core(turn: Variant) -> void:
	var half := size * CORE_SHARE / 2.0
	if _is_flat:
		var corners: PackedVector2Array = [
			Vector2(half.x, 0), Vector2(0, half.y), Vector2(-half.x, 0), Vector2(0, -half.y)
		]
		_core = ConvexPolygonShape2D.new()
		_core.points = turn * corners
		return
	var tips := PackedVector3Array()
	for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		tips.append_array([axis * half, -axis * half])
	_core = ConvexPolygonShape3D.new()
	_core.points = turn * tips


func _read_bodies() -> void:
	own_bodies = _Scenery.bodies_of_rig(rig)
	if rig.body is CollisionObject3D or rig.body is CollisionObject2D:
		mask = rig.body.collision_mask
	if rig.body is PhysicsBody3D or rig.body is PhysicsBody2D:
		for exception: Node in rig.body.get_collision_exceptions():
			own_bodies.append_array(_Scenery.bodies_of(exception))


func _nose_of(trial: Node) -> Variant:
	if rig:
		return rig.get_nose()
	if trial.racer_nose:
		return trial.racer_nose
	return Vector2.RIGHT if _is_flat else Vector3.FORWARD


## From a space whose nose is +X, to the racer's pose.
func _turn_to(nose: Variant) -> Variant:
	if _is_flat:
		return Transform2D(nose.angle(), Vector2.ZERO)
	return Transform3D(Basis(Vector3.UP, atan2(-nose.z, nose.x)))


## Returns whether the racer's body has any shape with a size.
func _take_colliders() -> bool:
	var body := rig.body
	if body is not CollisionObject3D and body is not CollisionObject2D:
		return false
	var frame: Variant = rig.get_pose().orthonormalized() * _turn_to(rig.get_nose())
	var from_body: Variant = frame.affine_inverse() * body.global_transform
	for owner_id: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(owner_id):
			continue
		for index: int in body.shape_owner_get_shape_count(owner_id):
			var shape: Resource = body.shape_owner_get_shape(owner_id, index)
			if _is_solid(shape):
				_shapes.append(shape)
				_poses.append(from_body * body.shape_owner_get_transform(owner_id))
	if _shapes.is_empty():
		return false
	var bounds := _bounds_of_shape(0)
	for index in _shapes.size():
		bounds = bounds.merge(_bounds_of_shape(index))
	for wheel: Node in body.find_children("*", "VehicleWheel3D", false, false):
		var hub: Vector3 = from_body * wheel.position
		bounds = bounds.expand(hub + Vector3.DOWN * wheel.wheel_radius)
		kerb = maxf(kerb, wheel.wheel_radius)
	_stand(bounds)
	return true


func _is_solid(shape: Resource) -> bool:
	for kind: String in ["SeparationRayShape", "WorldBoundaryShape", "ConcavePolygonShape"]:
		if shape.get_class().begins_with(kind):
			return false
	return true


func _bounds_of_shape(index: int) -> AABB:
	if _is_flat:
		var rect: Rect2 = _poses[index] * _shapes[index].get_rect()
		return AABB(_Scenery.lift(rect.position), _Scenery.lift(rect.size)).abs()
	var outline: PackedVector3Array = _shapes[index].get_debug_mesh().surface_get_arrays(0)[0]
	var bounds := AABB(_poses[index] * outline[0], Vector3.ZERO)
	for point: Vector3 in _poses[index] * outline:
		bounds = bounds.expand(point)
	return bounds


## [param box] is in the racer's pose.
func _take_box(box: Variant, nose: Variant, new_source: Source) -> void:
	source = new_source
	var turn: Variant = _turn_to(nose).inverse()
	if _is_flat:
		var turned: Rect2 = turn * Rect2(Vector2.ZERO, box)
		_add_box(_Scenery.lift(turned.size).abs())
	else:
		var turned: AABB = turn * AABB(Vector3.ZERO, box)
		_add_box(turned.size)


func _take_rod(trial: Node) -> void:
	var length := ROD_METRES * _Scenery.metre_in(trial)
	if trial.get_gate_count() > 0:
		length = minf(length, trial.get_gate_info(0).size.x * ROD_SHARE_OF_GATE)
	_add_box(Vector3(1.0, ROD_THICKNESS, ROD_THICKNESS) * length)
	kerb = length * ROD_KERB


func _add_box(sides: Vector3) -> void:
	# A flat sprite, or a size with one side left at 0, still needs a solid box.
	sides = sides.maxf(sides[sides.max_axis_index()] * ROD_THICKNESS)
	if _is_flat:
		_shapes.append(RectangleShape2D.new())
		_shapes[0].size = Vector2(sides.x, sides.y)
		_poses.append(Transform2D())
	else:
		_shapes.append(BoxShape3D.new())
		_shapes[0].size = sides
		_poses.append(Transform3D())
	_stand(_bounds_of_shape(0))


## Moves the origin from the timed position to the ground under the middle of [param bounds].
func _stand(bounds: AABB) -> void:
	size = bounds.size
	kerb = maxf(kerb, size.y * KERB_SHARE)
	ride_height = maxf(-bounds.position.y, 0.0)
	var centre := bounds.get_center()
	if _is_flat:
		middle = Vector2(centre.x, -centre.y)
	else:
		middle = centre
	var feet := centre + Vector3.DOWN * size.y / 2.0
	for index in _poses.size():
		_poses[index] = _poses[index].translated(Vector2(-feet.x, feet.y) if _is_flat else -feet)
