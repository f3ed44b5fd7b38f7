@tool
extends RefCounted
## Holds a trial against the scene's own colliders. It needs no editor, so a test can use it too.

const Trials := preload("../parts/trials.gd")


## Each fault's [code]gate[/code], global [code]place[/code] and [code]message[/code].
static func faults(trial: Node) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var gates := Trials.main_gates(trial)
	var rules: Dictionary = trial.get_rules()
	for gate: Dictionary in trial.get_gates():
		var pose: Variant = trial.get_course_transform() * gate.transform
		var note := func(place: Variant, message: String) -> void:
			found.append(
				{
					"gate": gate.index,
					"place": place,
					"message": "Gate %d %s" % [gate.index, message]
				}
			)
		var around := _body_at(trial, pose.origin)
		if around:
			note.call(pose.origin, "is inside %s. Move it out." % around.name)
		elif (gate.index > 0 or rules.circuit) and not rules.any_order:
			var from: Variant = (
				trial.get_course_transform() * gates[gate.index - 1].transform.origin
			)
			var hit := cast(trial, from, pose.origin)
			var forward: Variant = pose.x if pose is Transform2D else -pose.basis.z
			if hit:
				note.call(
					hit.position,
					(
						"has %s in the straight way to it. Move it, or add a gate between."
						% hit.collider.name
					)
				)
			if gate.shape != &"sphere" and forward.dot(from.direction_to(pose.origin)) < -0.2:
				note.call(pose.origin, "faces back the way that the racer comes. Turn it round.")
	return found


## The first collider between two global points, other than the racer's.
static func cast(trial: Node, from: Variant, to: Variant) -> Dictionary:
	var kind: Variant = (
		PhysicsRayQueryParameters3D if trial is Node3D else PhysicsRayQueryParameters2D
	)
	var query: RefCounted = kind.new()
	query.from = from
	query.to = to
	query.exclude = _racer_bodies(trial)
	return _space(trial).intersect_ray(query) if from != to else {}


## Where a gate's centre belongs, for it to stand on the ground; or null if there is none near.
static func on_ground(gate: Node, trial: Node) -> Variant:
	var up: Variant = Vector3.UP if gate is Node3D else Vector2.UP
	var half_height: float = gate.radius
	if gate is Node3D and gate.shape in [gate.SHAPE_RECTANGLE, gate.SHAPE_LINE]:
		half_height = gate.height / 2.0 if gate.shape == gate.SHAPE_RECTANGLE else 1.0
	# A little of it is sunk, so that a racer whose origin is at its feet is well inside.
	var lift := half_height * (0.5 if gate is Node3D else 0.8)
	for headroom: float in [0.0, 4.0 * half_height, 200.0 * half_height]:
		var hit := cast(
			trial, gate.global_position + up * headroom, gate.global_position - up * 1e4
		)
		if hit and hit.normal.dot(up) > 0.0:
			return hit.position + up * lift
	return null


static func _space(trial: Node) -> Object:
	if trial is Node3D:
		return trial.get_world_3d().direct_space_state
	return trial.get_world_2d().direct_space_state


static func _body_at(trial: Node, point: Variant) -> Object:
	var kind: Variant = (
		PhysicsPointQueryParameters3D if trial is Node3D else PhysicsPointQueryParameters2D
	)
	var query: RefCounted = kind.new()
	query.position = point
	query.exclude = _racer_bodies(trial)
	var hits: Array[Dictionary] = _space(trial).intersect_point(query, 1)
	return hits[0].collider if hits else null


static func _racer_bodies(trial: Node) -> Array[RID]:
	var bodies: Array[RID] = []
	if trial.racer:
		for node: Node in [trial.racer] + trial.racer.find_children("*", "", true, false):
			if node is CollisionObject3D or node is CollisionObject2D:
				bodies.append(node.get_rid())
	return bodies
