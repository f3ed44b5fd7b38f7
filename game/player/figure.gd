class_name Figure
extends Model
## A person, facing -Z, with the origin at the feet.

enum Joint { BODY, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, HEAD, SCARF }

const HIP := 0.56
const SHOULDER := 1.02
const BROWN_HAIR := Color("6b3f2a")


func _init(
	coat := Palette.GOLD, hat := Palette.PLUM, hair := BROWN_HAIR, scarf := Palette.RED
) -> void:
	var kit := MeshKit.new()
	kit.tube(Vector3.UP * 0.46, Vector3.UP * 1.1, Vector2(0.3, 0.16), coat, 10)
	kit.ball(Vector3(0, 1.09, 0), Vector3(0.21, 0.09, 0.21), scarf)
	kit.ball(Vector3(0, 0.82, 0.22), Vector3(0.17, 0.19, 0.12), Palette.WOOD)
	for side: float in [-1.0, 1.0]:
		kit.joint = Joint.LEFT_LEG if side < 0.0 else Joint.RIGHT_LEG
		kit.tube(
			Vector3(side * 0.11, HIP, 0),
			Vector3(side * 0.11, 0.1, 0),
			Vector2(0.085, 0.07),
			Palette.INK.lightened(0.15)
		)
		kit.ball(
			Vector3(side * 0.11, 0.08, -0.04),
			Vector3(0.095, 0.09, 0.15),
			Palette.RED.darkened(0.15)
		)
		kit.joint = Joint.LEFT_ARM if side < 0.0 else Joint.RIGHT_ARM
		kit.tube(
			Vector3(side * 0.18, SHOULDER, 0),
			Vector3(side * 0.31, 0.68, 0),
			Vector2(0.07, 0.075),
			coat
		)
		kit.ball(Vector3(side * 0.32, 0.63, 0), Vector3.ONE * 0.07, Palette.SKIN, 6)
		kit.joint = Joint.HEAD
		kit.ball(Vector3(side * 0.09, 1.33, -0.222), Vector3(0.028, 0.042, 0.02), Palette.INK, 6)
		kit.ball(Vector3(side * 0.15, 1.26, -0.18), Vector3(0.04, 0.028, 0.02), Palette.PINK, 6)
		kit.ball(Vector3(side * 0.23, 1.2, 0.08), Vector3(0.08, 0.12, 0.08), hair, 6)
	kit.ball(Vector3(0, 1.33, 0), Vector3(0.25, 0.23, 0.24), Palette.SKIN, 12)
	kit.ball(Vector3(0, 1.37, 0.05), Vector3(0.27, 0.24, 0.25), hair, 12)
	kit.transform = Transform3D(Basis(Vector3.RIGHT, 0.22), Vector3(0, 1.51, 0.03))
	kit.ball(Vector3.ZERO, Vector3(0.44, 0.04, 0.44), hat, 14)
	kit.tube(Vector3.ZERO, Vector3(0, 0.09, 0), Vector2(0.25, 0.215), Palette.TURQUOISE, 10)
	kit.tube(Vector3.ZERO, Vector3(0, 0.3, 0), Vector2(0.235, 0.11), hat, 10)
	kit.tube(Vector3(0, 0.27, 0), Vector3(0, 0.5, 0.14), Vector2(0.118, 0.0), hat, 10)
	kit.joint = Joint.SCARF
	kit.transform = Transform3D(Basis(), Vector3(0.08, 1.1, 0.18))
	kit.sway = 0.1
	kit.cloth(
		[
			Vector3(-0.07, 0, 0),
			Vector3(0.07, 0, 0),
			Vector3(0.13, -0.55, 0.12),
			Vector3(-0.05, -0.5, 0.12)
		],
		scarf
	)
	super(kit)
	own_material()


## Swings the limbs forwards by these angles: x for the left and y for the right.
func swing(legs: Vector2, arms: Vector2, speed: float, splay := 0.0) -> void:
	bend(Joint.LEFT_LEG, Vector3(-0.11, HIP, 0), Vector3(legs.x, 0, -splay))
	bend(Joint.RIGHT_LEG, Vector3(0.11, HIP, 0), Vector3(legs.y, 0, splay))
	bend(Joint.LEFT_ARM, Vector3(-0.18, SHOULDER, 0), Vector3(arms.x, 0, splay))
	bend(Joint.RIGHT_ARM, Vector3(0.18, SHOULDER, 0), Vector3(arms.y, 0, -splay))
	bend(Joint.SCARF, Vector3(0.08, 1.1, 0.18), Vector3(-minf(speed * 0.17, 1.25), 0, 0))


## Stands, runs or jumps. [param air] is from 0 on the ground to 1 in the air.
func go_on_foot(cycle: float, speed: float, air: float, time: float) -> void:
	var effort := minf(speed / 6.0, 1.2)
	var stride := sin(cycle * TAU) * minf(effort * 1.6, 1.0)
	var legs := Vector2(stride, -stride).lerp(Vector2(0.8, -0.5), air)
	swing(legs, (Vector2(-stride, stride) * 0.9).lerp(Vector2(2.2, 2.4), air), speed)
	var bounce := absf(cos(cycle * TAU)) * 0.09 * effort * (1.0 - air) + 0.008 * sin(time * 2.2)
	transform = Transform3D(Basis(Vector3.RIGHT, -0.17 * effort), Vector3.UP * bounce)


## Leans back on one heel. [param share] is from 0 upright to 1 in the full slide.
func slide(share: float, speed: float) -> void:
	swing(Vector2(0.55, 0.15) * share, Vector2(1.3, -0.9) * share, speed, -0.35 * share)
	transform = Transform3D(Basis(Vector3.RIGHT, 0.85 * share), Vector3(0, 0.02, -0.45) * share)
