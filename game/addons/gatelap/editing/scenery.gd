@tool
extends RefCounted
## Asks a world's physics about the colliders that stay where they are, in either dimension.
##
## Every position is global and in 3D. A 2D world stands upright in the XY plane, with Y up.

const ALL_LAYERS := 0xFFFFFFFF
## A 2D trial counts this many pixels to the metre.
const PIXELS_PER_METRE := 50.0
const MOST_OVERLAPS := 32
## A ray gives up after it has gone through this many colliders that do not count.
const MOST_RETRIES := 32
const ON_ANOTHER_THREAD := "physics runs on its own thread, and answers only during a physics tick"

var is_flat: bool
## The length of a metre in the world's units.
var metre: float
## The bodies that were gone through because they move, by name.
var passed_bodies: Dictionary[String, bool] = {}
## A collider that is no obstacle for now, or null.
var ignored: Object

var _space: Object
var _ray: RefCounted
var _overlap: RefCounted
var _excluded: Array[RID] = []
var _one_way: Dictionary[Vector2i, bool] = {}


## Physics that runs on its own thread answers only during a physics tick.
static func can_be_asked(node: Node) -> bool:
	var setting := "physics/%s/run_on_separate_thread" % ("3d" if node is Node3D else "2d")
	return Engine.is_in_physics_frame() or not ProjectSettings.get_setting_with_override(setting)


## A point or a direction of either dimension, in 3D.
static func lift(vector: Variant) -> Vector3:
	return Vector3(vector.x, -vector.y, 0.0) if vector is Vector2 else vector


## A point or a direction in the dimension of [param node].
static func lower_for(node: Node, vector: Vector3) -> Variant:
	if node is Node2D:
		return Vector2(vector.x, -vector.y)
	return vector


static func metre_in(node: Node) -> float:
	return PIXELS_PER_METRE if node is Node2D else 1.0


static func lift_all(points: Variant) -> PackedVector3Array:
	var lifted := PackedVector3Array()
	for point: Variant in points:
		lifted.append(lift(point))
	return lifted


## The bodies at and under a node, which may be null.
static func bodies_of(racer: Node) -> Array[RID]:
	var bodies: Array[RID] = []
	if not racer:
		return bodies
	var kind := "CollisionObject3D" if racer is Node3D else "CollisionObject2D"
	for node: Node in [racer] + racer.find_children("*", kind, true, false):
		if node.is_class(kind):
			bodies.append(node.get_rid())
	return bodies


## The bodies of a rig, which may be null, with those that are only joined to it.
static func bodies_of_rig(rig: TimeTrialRig) -> Array[RID]:
	if not rig:
		return []
	var bodies := bodies_of(rig.root)
	for body in rig.get_bodies():
		bodies.append_array(bodies_of(body))
	return bodies


## [param node] is any spatial node of the world.
func _init(node: Node, excluded: Array[RID], mask := ALL_LAYERS) -> void:
	is_flat = node is Node2D
	metre = metre_in(node)
	if Engine.is_editor_hint():
		_settle_editors_physics()
	if is_flat:
		_space = node.get_world_2d().direct_space_state
		_ray = PhysicsRayQueryParameters2D.new()
		_overlap = PhysicsShapeQueryParameters2D.new()
	else:
		_space = node.get_world_3d().direct_space_state
		_ray = PhysicsRayQueryParameters3D.new()
		_overlap = PhysicsShapeQueryParameters3D.new()
	_ray.collision_mask = mask
	_overlap.collision_mask = mask
	_excluded = excluded.duplicate()
	_ray.exclude = _excluded
	_overlap.exclude = _excluded


## A point or a direction in the world's own dimension.
func lower(vector: Vector3) -> Variant:
	if is_flat:
		return Vector2(vector.x, -vector.y)
	return vector


## The first surface between two points that a racer could stand on, as the hit of a ray. Moving
## platforms and one-way platforms count, and loose bodies do not.
func surface_between(from: Vector3, to: Vector3) -> Dictionary:
	if from == to:
		return {}
	_ray.from = lower(from)
	_ray.to = lower(to)
	for retry in MOST_RETRIES:
		var hit: Dictionary = _space.intersect_ray(_ray)
		if hit and _is_loose(hit.collider):
			_exclude(hit.rid)
			continue
		if hit and is_flat:
			hit.position = lift(hit.position)
			hit.normal = lift(hit.normal)
		return hit
	return {}


## The first obstacle on a line through the points, as the hit of a ray.
func obstacle_along(points: PackedVector3Array) -> Dictionary:
	for index in range(1, points.size()):
		var hit := _obstacle_between(points[index - 1], points[index])
		if hit:
			return hit
	return {}


## The obstacle that holds a point, or null.
func obstacle_at(point: Vector3) -> Object:
	var query: RefCounted
	if is_flat:
		query = PhysicsPointQueryParameters2D.new()
	else:
		query = PhysicsPointQueryParameters3D.new()
	query.position = lower(point)
	query.exclude = _excluded
	query.collision_mask = _ray.collision_mask
	for hit: Dictionary in _space.intersect_point(query, MOST_OVERLAPS):
		if _is_obstacle(hit):
			return hit.collider
	return null


## An obstacle that a shape touches, or nothing. [param pose] is in the world's own dimension.
func obstacle_touching(shape: Resource, pose: Variant) -> Dictionary:
	_overlap.shape = shape
	_overlap.transform = pose
	var hits: Array[Dictionary] = _space.intersect_shape(_overlap, MOST_OVERLAPS)
	var excluded_before := _excluded.size()
	for hit in hits:
		if _is_obstacle(hit):
			return hit
		if _is_loose(hit.collider):
			_exclude(hit.rid)
	# A heap of loose bodies can fill the list, and hide a wall.
	if hits.size() == MOST_OVERLAPS and _excluded.size() > excluded_before:
		return obstacle_touching(shape, pose)
	return {}


## Whether anything at all, even a loose body, is within a box.
func has_colliders_in(bounds: AABB) -> bool:
	if is_flat:
		_overlap.shape = RectangleShape2D.new()
		_overlap.shape.size = Vector2(bounds.size.x, bounds.size.y)
		_overlap.transform = Transform2D(0.0, lower(bounds.get_center()))
	else:
		_overlap.shape = BoxShape3D.new()
		_overlap.shape.size = bounds.size
		_overlap.transform = Transform3D(Basis(), bounds.get_center())
	# Physics on its own thread has to catch up with every shape that was just made.
	_server().shape_get_type(_overlap.shape_rid)
	return not _space.intersect_shape(_overlap, 1).is_empty()


func _obstacle_between(from: Vector3, to: Vector3) -> Dictionary:
	for retry in MOST_RETRIES:
		var hit := surface_between(from, to)
		if not hit or _is_obstacle(hit):
			return hit
		from = hit.position.move_toward(to, from.distance_to(to) / MOST_RETRIES)
	return {}


func _is_obstacle(hit: Dictionary) -> bool:
	var body: Object = hit.collider
	if _is_loose(body) or body is AnimatableBody3D or body is AnimatableBody2D:
		passed_bodies[String(body.name)] = true
		return false
	if ignored and body == ignored:
		return false
	return not is_flat or not _is_one_way(hit)


func _is_loose(body: Object) -> bool:
	if body is RigidBody3D or body is RigidBody2D:
		return not body.freeze
	if body is CharacterBody3D or body is CharacterBody2D:
		return true
	return body is PhysicalBone3D or body is SoftBody3D


func _exclude(body: RID) -> void:
	_excluded.append(body)
	_ray.exclude = _excluded
	_overlap.exclude = _excluded


func _is_one_way(hit: Dictionary) -> bool:
	var body: Object = hit.collider
	if body is CollisionObject2D:
		return body.is_shape_owner_one_way_collision_enabled(body.shape_find_owner(hit.shape))
	if body is not TileMapLayer and body is not TileMap:
		return false
	var key := Vector2i(hit.rid.get_id(), hit.shape)
	if key not in _one_way:
		_one_way[key] = _is_one_way_tile(body, _middle_of_shape(hit.rid, hit.shape))
	return _one_way[key]


## Tiles share their bodies, so a tile is found by the place of its shape.
func _middle_of_shape(body: RID, index: int) -> Vector2:
	var corners: Variant = PhysicsServer2D.shape_get_data(
		PhysicsServer2D.body_get_shape(body, index)
	)
	var middle := Vector2.ZERO
	for corner: Vector2 in corners:
		middle += corner / corners.size()
	var pose: Transform2D = PhysicsServer2D.body_get_state(
		body, PhysicsServer2D.BODY_STATE_TRANSFORM
	)
	return pose * PhysicsServer2D.body_get_shape_transform(body, index) * middle


func _is_one_way_tile(map: Node2D, place: Vector2) -> bool:
	var cell: Vector2i = map.local_to_map(map.to_local(place))
	var tiles: Array[TileData] = []
	if map is TileMapLayer:
		tiles.append(map.get_cell_tile_data(cell))
	else:
		for layer: int in map.get_layers_count():
			tiles.append(map.get_cell_tile_data(layer, cell))
	for tile in tiles:
		if tile and _has_one_way_polygon(tile, map.tile_set):
			return true
	return false


func _has_one_way_polygon(tile: TileData, tile_set: TileSet) -> bool:
	for layer in tile_set.get_physics_layers_count():
		for polygon in tile.get_collision_polygons_count(layer):
			if tile.is_collision_polygon_one_way(layer, polygon):
				return true
	return false


## Godot Physics takes in an added shape when its body moves or at its next step, and never steps in
## the editor. An impulse on any body takes in every such shape too.
func _settle_editors_physics() -> void:
	var server := _server()
	if not is_flat and ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics":
		return
	var body: RID = server.body_create()
	server.body_apply_central_impulse(body, lower(Vector3.ZERO))
	# Physics on its own thread answers only once it has done that.
	server.body_get_mode(body)
	server.free_rid(body)


func _server() -> Object:
	return PhysicsServer2D if is_flat else PhysicsServer3D
