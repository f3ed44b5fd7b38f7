@tool
extends RefCounted
## Asks the physics space of a trial's world about its colliders, other than the racer's.


## The first collider between two global points, as the hit of a ray.
static func cast(trial: Node, from: Variant, to: Variant) -> Dictionary:
	return cast_along(trial, [from, to])


## The first collider on a line through global points, as the hit of a ray.
static func cast_along(trial: Node, points: Array) -> Dictionary:
	var query: RefCounted
	if trial is Node3D:
		query = PhysicsRayQueryParameters3D.new()
	else:
		query = PhysicsRayQueryParameters2D.new()
	query.exclude = _racer_bodies(trial)
	var space := _space(trial)
	for index in range(1, points.size()):
		if points[index - 1] == points[index]:
			continue
		query.from = points[index - 1]
		query.to = points[index]
		var hit: Dictionary = space.intersect_ray(query)
		if hit:
			return hit
	return {}


## The collider that holds a global point, or null.
static func body_at(trial: Node, point: Variant) -> Object:
	var query: RefCounted
	if trial is Node3D:
		query = PhysicsPointQueryParameters3D.new()
	else:
		query = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.exclude = _racer_bodies(trial)
	var hits: Array[Dictionary] = _space(trial).intersect_point(query, 1)
	return hits[0].collider if hits else null


static func _space(trial: Node) -> Object:
	if trial is Node3D:
		return trial.get_world_3d().direct_space_state
	return trial.get_world_2d().direct_space_state


static func _racer_bodies(trial: Node) -> Array[RID]:
	var bodies: Array[RID] = []
	if not trial.racer:
		return bodies
	for node: Node in [trial.racer] + trial.racer.find_children("*", "", true, false):
		if node is CollisionObject3D or node is CollisionObject2D:
			bodies.append(node.get_rid())
	return bodies
