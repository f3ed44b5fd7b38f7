@tool
extends RefCounted
## The lines that show a 3D gate in the editor, as pairs of points in the gate's own space.

const SIDES_OF_A_CIRCLE := 32
## A line gate has no top, so its posts are drawn this share of its width high.
const POST_HEIGHT := 0.5
## These are shares of a gate's half width.
const ARROW_LENGTH := 0.8
const BARB_LENGTH := 0.24
const BARB_WIDTH := 0.15


## The opening, and an arrow through it unless it is a sphere. [param size] is its full size.
static func of_gate(shape: TimeTrialGateInfo.Shape, size: Vector2) -> PackedVector3Array:
	if shape == TimeTrialGateInfo.SHAPE_SPHERE:
		return of_opening(shape, size)
	return of_opening(shape, size) + _arrow(size.x / 2.0)


static func of_opening(shape: TimeTrialGateInfo.Shape, size: Vector2) -> PackedVector3Array:
	var half := size / 2.0
	match shape:
		TimeTrialGateInfo.SHAPE_SPHERE:
			return sphere(half.x)
		TimeTrialGateInfo.SHAPE_RECTANGLE:
			return _posts(half.x, half.y) + _across(half.x, half.y) + _across(half.x, -half.y)
		TimeTrialGateInfo.SHAPE_LINE:
			return _posts(half.x, half.x * POST_HEIGHT) + _across(half.x, 0.0)
	return _circle(half.x)


static func sphere(radius: float) -> PackedVector3Array:
	var circle := _circle(radius)
	var turned := Transform3D(Basis(Vector3.UP, PI / 2.0)) * circle
	var level := Transform3D(Basis(Vector3.RIGHT, PI / 2.0)) * circle
	return circle + turned + level


static func _circle(radius: float) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for side in SIDES_OF_A_CIRCLE:
		for end: int in [side, side + 1]:
			var angle := end * TAU / SIDES_OF_A_CIRCLE
			lines.append(Vector3(cos(angle), sin(angle), 0.0) * radius)
	return lines


static func _posts(half_width: float, half_height: float) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for x: float in [-half_width, half_width]:
		lines.append_array([Vector3(x, -half_height, 0.0), Vector3(x, half_height, 0.0)])
	return lines


static func _across(half_width: float, y: float) -> PackedVector3Array:
	return [Vector3(-half_width, y, 0.0), Vector3(half_width, y, 0.0)]


static func _arrow(half_width: float) -> PackedVector3Array:
	var tip := Vector3.FORWARD * half_width * ARROW_LENGTH
	var lines := PackedVector3Array([Vector3.ZERO, tip])
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.UP, Vector3.DOWN]:
		var barb := Vector3.BACK * BARB_LENGTH + side * BARB_WIDTH
		lines.append_array([tip, tip + barb * half_width])
	return lines
