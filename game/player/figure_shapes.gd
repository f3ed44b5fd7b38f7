extends RefCounted
## The shapes of a [Figure], which stands with its limbs straight down.

## Heights.
const KNEE := 0.35
const HIP := 0.64
const SHOULDER := 1.07
const NECK := 1.18
## From the middle to a hip and to a shoulder.
const HIP_WIDTH := 0.105
const SHOULDER_WIDTH := 0.19
## The length of the upper arm, and of the forearm.
const ARM := 0.25
## Where the scarf's tail hangs from.
const KNOT := Vector3(0.07, 1.14, 0.17)
const HEAD := Vector3(0, 1.38, 0)

var kit := MeshKit.new()


func add_body(coat: Color, scarf: Color, skin: Color) -> void:
	var trousers := Palette.INK.lightened(0.15)
	kit.tube(Vector3.UP * 0.55, Vector3.UP * 0.76, Vector2(0.26, 0.2), coat, 10)
	kit.joint = Figure.Joint.CHEST
	kit.tube(Vector3.UP * 0.68, Vector3.UP * 1.14, Vector2(0.21, 0.16), coat, 10)
	kit.tube(Vector3.UP * 0.72, Vector3.UP * 0.78, Vector2.ONE * 0.215, Palette.DARK_WOOD, 10)
	kit.ball(Vector3(0, 1.14, 0), Vector3(0.2, 0.085, 0.2), scarf)
	kit.ball(Vector3(0, 0.93, 0.19), Vector3(0.15, 0.16, 0.1), Palette.WOOD)
	for right in 2:
		var hip := Vector3((right * 2.0 - 1.0) * HIP_WIDTH, HIP, 0)
		var knee := Vector3(hip.x, KNEE, 0)
		kit.joint = Figure.Joint.LEFT_LEG + right
		kit.tube(hip, knee, Vector2(0.09, 0.075), trousers)
		kit.joint = Figure.Joint.LEFT_SHIN + right
		kit.ball(knee, Vector3.ONE * 0.078, trousers, 6)
		kit.tube(knee, Vector3(hip.x, 0.2, 0), Vector2(0.072, 0.062), trousers)
		var boot := scarf.darkened(0.2)
		kit.tube(Vector3(hip.x, 0.22, 0), Vector3(hip.x, 0.06, 0), Vector2(0.085, 0.075), boot)
		kit.ball(Vector3(hip.x, 0.07, -0.05), Vector3(0.088, 0.075, 0.15), boot)
		var shoulder := Vector3((right * 2.0 - 1.0) * SHOULDER_WIDTH, SHOULDER, 0)
		var elbow := shoulder + Vector3.DOWN * ARM
		kit.joint = Figure.Joint.LEFT_ARM + right
		kit.ball(shoulder, Vector3.ONE * 0.075, coat, 6)
		kit.tube(shoulder, elbow, Vector2(0.07, 0.062), coat)
		kit.joint = Figure.Joint.LEFT_FOREARM + right
		kit.ball(elbow, Vector3.ONE * 0.064, coat, 6)
		kit.tube(elbow, elbow + Vector3.DOWN * (ARM - 0.05), Vector2(0.058, 0.068), coat)
		kit.ball(elbow + Vector3.DOWN * ARM, Vector3.ONE * 0.068, skin, 6)
	kit.joint = Figure.Joint.SCARF
	kit.transform = Transform3D(Basis(), KNOT)
	kit.sway = 0.1
	var tail := Vector3(0.04, -0.5, 0.14)
	var half := Vector3.RIGHT * 0.075
	kit.cloth([-half, half, tail + half * 1.2, tail - half * 1.2], scarf)
	kit.sway = 0.0


func add_head(hair: Color, skin: Color, has_beard: bool) -> void:
	kit.joint = Figure.Joint.HEAD
	kit.transform = Transform3D(Basis(), HEAD)
	kit.ball(Vector3.ZERO, Vector3(0.25, 0.23, 0.24), skin, 12)
	kit.ball(Vector3(0, 0.045, 0.05), Vector3(0.27, 0.235, 0.25), hair, 12)
	kit.ball(Vector3(0, -0.045, -0.238), Vector3(0.028, 0.022, 0.025), skin.darkened(0.1), 5)
	for side: float in [-1.0, 1.0]:
		kit.ball(Vector3(side * 0.09, 0.0, -0.222), Vector3(0.028, 0.042, 0.02), Palette.INK, 6)
		kit.ball(Vector3(side * 0.15, -0.07, -0.178), Vector3(0.04, 0.028, 0.02), Palette.PINK, 6)
		if not has_beard:
			kit.ball(Vector3(side * 0.23, -0.12, 0.08), Vector3(0.075, 0.115, 0.075), hair, 6)
	if has_beard:
		kit.ball(Vector3(0, -0.17, -0.12), Vector3(0.17, 0.13, 0.13), hair)
	else:
		kit.ball(Vector3(0, -0.11, -0.2), Vector3(0.04, 0.02, 0.02), Palette.RED.darkened(0.35), 6)


func add_hat(kind: int, colour: Color) -> void:
	kit.transform = Transform3D(Basis(Vector3.RIGHT, 0.22), HEAD + Vector3(0, 0.18, 0.03))
	match kind:
		Figure.Hat.POINTED:
			kit.ball(Vector3.ZERO, Vector3(0.4, 0.04, 0.4), colour, 14)
			kit.tube(Vector3.ZERO, Vector3(0, 0.09, 0), Vector2(0.25, 0.21), Palette.TURQUOISE, 10)
			kit.tube(Vector3.ZERO, Vector3(0, 0.26, 0), Vector2(0.235, 0.11), colour, 10)
			kit.tube(Vector3(0, 0.23, 0), Vector3(0, 0.41, 0.16), Vector2(0.118, 0.0), colour, 10)
		Figure.Hat.STRAW:
			kit.ball(Vector3.ZERO, Vector3(0.46, 0.035, 0.46), colour, 14)
			kit.ball(Vector3.ZERO, Vector3(0.24, 0.19, 0.24), colour, 10)
			kit.tube(Vector3.ZERO, Vector3(0, 0.07, 0), Vector2(0.25, 0.235), Palette.RED, 10)
		Figure.Hat.CAP:
			kit.ball(Vector3(0, -0.02, 0), Vector3(0.27, 0.15, 0.27), colour, 10)
			kit.ball(Vector3(0, -0.06, -0.24), Vector3(0.18, 0.025, 0.15), colour.darkened(0.2))
		Figure.Hat.KERCHIEF:
			kit.ball(Vector3(0, -0.09, 0.04), Vector3(0.285, 0.22, 0.27), colour, 12)
			kit.ball(Vector3(0, -0.2, 0.3), Vector3(0.1, 0.07, 0.08), colour, 6)
