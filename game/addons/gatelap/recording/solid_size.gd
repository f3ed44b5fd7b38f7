extends RefCounted
## Measures the collision shapes of a racer's body.
##
## A sprite has clear margins and a model may hold its arms out, so the part that can hit a wall is
## often smaller than what is seen.


## The size of the shapes along the axes of the rig's pose, or null if that says nothing.
static func of(rig: TimeTrialRig) -> Variant:
	var body := rig.body
	var is_rolling_ball := body is RigidBody3D and rig.model != body
	if is_rolling_ball or (body is not CollisionObject3D and body is not CollisionObject2D):
		return null
	var to_pose: Variant = rig.get_pose().affine_inverse() * body.global_transform
	var whole: Variant = null
	for owner_id: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(owner_id):
			continue
		for index: int in body.shape_owner_get_shape_count(owner_id):
			var own: Variant = _bounds_of(body.shape_owner_get_shape(owner_id, index))
			var bounds: Variant = to_pose * body.shape_owner_get_transform(owner_id) * own
			whole = bounds if whole == null else whole.merge(bounds)
	if whole == null or not (whole.has_volume() if whole is AABB else whole.has_area()):
		return null
	return whole.size


static func _bounds_of(shape: Resource) -> Variant:
	return shape.get_rect() if shape is Shape2D else shape.get_debug_mesh().get_aabb()
