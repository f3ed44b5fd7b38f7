@tool
extends RefCounted
## The lines that show a gate in the editor, as pairs of points in the gate's own space.

const SIDES_OF_A_CIRCLE := 32
const SIDES_OF_A_DIAMOND := 4
## A line gate has no top, so its posts are drawn this share of its width high.
const POST_HEIGHT := 0.5
## These are shares of a gate's half width.
const ARROW_LENGTH := 0.8
const BARB_LENGTH := 0.24
const BARB_WIDTH := 0.15
## The arrow of a 2D gate whose radius is 1.
const ARROW_2D: Array[Vector2] = [
	Vector2.ZERO,
	Vector2(0.6, 0.0),
	Vector2(0.6, 0.0),
	Vector2(0.4, 0.15),
	Vector2(0.6, 0.0),
	Vector2(0.4, -0.15),
]


static func of_info_3d(gate: TimeTrialGateInfo, with_arrow := true) -> PackedVector3Array:
	if gate.shape == TimeTrialGateInfo.SHAPE_VOLUME:
		return gate.lines_3d
	if gate.is_scripted:
		return of_scripted(gate.size.x / 2.0)
	return of_gate(gate.shape, gate.size) if with_arrow else of_opening(gate.shape, gate.size)


static func of_info_2d(gate: TimeTrialGateInfo, with_arrow := true) -> PackedVector2Array:
	var radius := gate.size.x / 2.0
	if gate.shape == TimeTrialGateInfo.SHAPE_VOLUME:
		return gate.lines_2d
	if gate.shape == TimeTrialGateInfo.SHAPE_SPHERE:
		var flat := PackedVector2Array()
		for point in _circle(radius, SIDES_OF_A_DIAMOND if gate.is_scripted else SIDES_OF_A_CIRCLE):
			flat.append(Vector2(point.x, point.y))
		return flat
	var lines := PackedVector2Array([Vector2.UP, Vector2.DOWN])
	if with_arrow:
		lines.append_array(ARROW_2D)
	return Transform2D().scaled(Vector2.ONE * radius) * lines


## A gate that a script passes has no opening, so it is drawn as a diamond.
static func of_scripted(radius: float) -> PackedVector3Array:
	return sphere(radius, SIDES_OF_A_DIAMOND)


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


static func sphere(radius: float, sides := SIDES_OF_A_CIRCLE) -> PackedVector3Array:
	var circle := _circle(radius, sides)
	var turned := Transform3D(Basis(Vector3.UP, PI / 2.0)) * circle
	var level := Transform3D(Basis(Vector3.RIGHT, PI / 2.0)) * circle
	return circle + turned + level


static func _circle(radius: float, sides := SIDES_OF_A_CIRCLE) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for side in sides:
		for end: int in [side, side + 1]:
			var angle := end * TAU / sides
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
