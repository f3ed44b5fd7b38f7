class_name Figure
extends Model
## A person with knees and elbows, facing -Z, with the origin at the feet.

enum Joint {
	BODY,
	LEFT_LEG,
	RIGHT_LEG,
	LEFT_ARM,
	RIGHT_ARM,
	HEAD,
	SCARF,
	LEFT_SHIN,
	RIGHT_SHIN,
	LEFT_FOREARM,
	RIGHT_FOREARM,
	CHEST,
}
enum Hat { POINTED, STRAW, CAP, KERCHIEF, NONE }

const Shapes := preload("figure_shapes.gd")
const HIP := Shapes.HIP
const SHOULDER := Shapes.SHOULDER
const BROWN_HAIR := Color("6b3f2a")

var _chest := Transform3D.IDENTITY


func _init(
	coat := Palette.GOLD,
	hat := Palette.PLUM,
	hair := BROWN_HAIR,
	scarf := Palette.RED,
	hat_kind := Hat.POINTED,
	skin := Palette.SKIN,
	has_beard := false
) -> void:
	var shapes := Shapes.new()
	shapes.add_body(coat, scarf, skin)
	shapes.add_head(hair, skin, has_beard)
	shapes.add_hat(hat_kind, hat)
	super(shapes.kit)
	extra_cull_margin = 0.5
	strike(Pose.new())


## Takes a pose. [param base] is where its feet would be if it stood upright.
func strike(pose: Pose, base := Transform3D.IDENTITY) -> void:
	transform = base * _turn(Vector3.UP * HIP, pose.tilt).translated(pose.shift)
	_bend_joints(pose)


## Puts a hand on a point in its parent's space, or as near as the arm reaches. Call it after
## [method strike]. [param side] is -1 for the left hand, and 1 for the right.
func reach(side: float, point: Vector3) -> void:
	var rest := Vector3(side * Shapes.SHOULDER_WIDTH, SHOULDER, 0)
	var shoulder := _chest * rest
	var to_hand := (transform.affine_inverse() * point - shoulder).limit_length(1.98 * Shapes.ARM)
	var outward := Vector3(side, -0.8, 0.5).slide(to_hand.normalized()).normalized()
	var bulge := sqrt(Shapes.ARM * Shapes.ARM - to_hand.length_squared() / 4.0)
	var to_elbow := to_hand / 2.0 + outward * bulge
	var upper := Basis(Quaternion(Vector3.DOWN, to_elbow.normalized()))
	var lower := Basis(Quaternion(Vector3.DOWN, (to_hand - to_elbow).normalized()))
	var elbow_at_rest := rest + Vector3.DOWN * Shapes.ARM
	var right := int(side > 0.0)
	set_joint(Joint.LEFT_ARM + right, Transform3D(upper, shoulder - upper * rest))
	set_joint(
		Joint.LEFT_FOREARM + right, Transform3D(lower, shoulder + to_elbow - lower * elbow_at_rest)
	)


## Where a hand is, in its parent's space.
func get_hand(side: float) -> Vector3:
	var at_rest := Vector3(side * Shapes.SHOULDER_WIDTH, SHOULDER - 2.0 * Shapes.ARM, 0)
	return transform * (_joints[Joint.LEFT_FOREARM + int(side > 0.0)] * at_rest)


## Swings straight limbs forwards by these angles: x for the left and y for the right.
func swing(legs: Vector2, arms: Vector2, speed: float, splay := 0.0) -> void:
	var pose := Pose.new()
	pose.hips = legs
	pose.shoulders = arms
	pose.straddle = splay
	pose.wings -= Vector2.ONE * splay
	pose.scarf = minf(speed * 0.17, 1.25)
	_bend_joints(pose)


## Stands, runs or jumps. [param air] is from 0 on the ground to 1 in the air.
func go_on_foot(cycle: float, speed: float, air: float, time: float) -> void:
	var pose := Pose.striding(cycle, speed, time)
	pose.blend(Pose.leaping(0.0), air)
	strike(pose)


func _bend_joints(pose: Pose) -> void:
	_chest = _turn(Vector3.UP * HIP, pose.chest)
	set_joint(Joint.CHEST, _chest)
	_joints[Joint.HEAD] = _chest * _turn(Vector3.UP * Shapes.NECK, pose.head)
	_joints[Joint.SCARF] = _chest * _turn(Shapes.KNOT, Vector3(-pose.scarf, 0, 0))
	for right in 2:
		var side := right * 2.0 - 1.0
		var hip := Vector3(side * Shapes.HIP_WIDTH, HIP, 0)
		var thigh := _turn(hip, Vector3(pose.hips[right], 0, side * pose.straddle))
		var shin := _turn(Vector3.UP * Shapes.KNEE, Vector3(-pose.knees[right], 0, 0))
		_joints[Joint.LEFT_LEG + right] = thigh
		_joints[Joint.LEFT_SHIN + right] = thigh * shin
		var shoulder := Vector3(side * Shapes.SHOULDER_WIDTH, SHOULDER, 0)
		var lift := Vector3(pose.shoulders[right], 0, side * pose.wings[right])
		var arm := _chest * _turn(shoulder, lift)
		var forearm := _turn(
			Vector3.UP * (SHOULDER - Shapes.ARM), Vector3(pose.elbows[right], 0, 0)
		)
		_joints[Joint.LEFT_ARM + right] = arm
		_joints[Joint.LEFT_FOREARM + right] = arm * forearm


static func _turn(pivot: Vector3, angles: Vector3) -> Transform3D:
	var turn := Basis.from_euler(angles)
	return Transform3D(turn, pivot - turn * pivot)
