extends RefCounted
## Knows how large a trial's racer is and where it is drawn, for the markers that make way for it.

## A size within this share of the known one is the same racer in another pose.
const SAME_SIZE := 0.1
## A flat racer, such as a billboard, is given this share of its size as depth.
const LEAST_THICKNESS := 0.25

## The radius of a ball around the racer, in global units. It is 0 without a racer.
var radius := 0.0

var _rig: TimeTrialRig
## The racer's box, in the rig's pose.
var _box: Variant


## Measures the trial's racer, and returns whether its size has changed.
func measure(trial: Node) -> bool:
	_rig = trial.get_rig()
	var new_radius := 0.0
	if _rig:
		var bounds: Variant = _rig.get_bounds()
		_box = _box_of(bounds)
		new_radius = bounds.size.length() / 2.0
	if not is_finite(new_radius) or absf(new_radius - radius) <= SAME_SIZE * radius:
		return false
	radius = new_radius
	return true


## The global transform of a box from -1 to 1 that holds the racer, or null if that is not there.
func get_box() -> Variant:
	if not _rig or radius == 0.0:
		return null
	var body: Node = _rig.body
	if not body or not body.is_inside_tree():
		return null
	var box: Variant = _rig.get_pose() * _box
	if body is Node3D and body.is_physics_interpolated_and_enabled():
		box.origin += body.get_global_transform_interpolated().origin - body.global_position
	return box


static func _box_of(bounds: Variant) -> Variant:
	var half: Variant = bounds.size / 2.0
	half = half.maxf(LEAST_THICKNESS * half.length())
	if bounds is AABB:
		return Transform3D(Basis.from_scale(half), bounds.get_center())
	return Transform2D(0.0, half, 0.0, bounds.get_center())
