extends Node3D
## Draws a course that is being edited: its start, its gates, and arrows along each leg.

const GateFlags := preload("res://world/gate_flags.gd")
const LaterRings := preload("res://world/later_rings.gd")
const IN_REACH := Color(1.3, 0.88, 0.14)
const USUAL := Color(1.1, 1.1, 1.1)
const ARROW_SPACING := 5.0

var _has_rings: bool
var _drawn := Model.new()
var _carried := Model.new()
var _carried_width := 0.0
var _flag := GateFlags.make_flag()
var _line := GateFlags.make_line()
var _ring := LaterRings.make_ring()


func _init(mover: StringName) -> void:
	_has_rings = mover == &"flyer"
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(_drawn)
	add_child(_carried)


## [param in_reach] is the point to draw in gold, and [param lifted] one to leave out.
func show_course(
	points: PackedVector3Array, gates: Array[Dictionary], in_reach: int, lifted: int
) -> void:
	var kit := MeshKit.new()
	if lifted != 0:
		_add_start(kit, points[0], IN_REACH if in_reach == 0 else Palette.TURQUOISE)
	for point in range(1, points.size()):
		var gate := gates[point - 1]
		_add_arrows(kit, points[point - 1], points[point])
		if point != lifted:
			_add_gate(
				kit, gate.transform, gate.width, IN_REACH if point == in_reach else USUAL, true
			)
	_drawn.mesh = kit.mesh()


## Shows a gate of that width about the player, or with a width of 0 none.
func carry(pose: Transform3D, width: float) -> void:
	_carried.transform = pose
	if width == _carried_width:
		return
	_carried_width = width
	var kit := MeshKit.new()
	if width > 0.0:
		_add_gate(kit, Transform3D.IDENTITY, width, IN_REACH, false)
	_carried.mesh = kit.mesh()


func _add_gate(kit: MeshKit, pose: Transform3D, width: float, tint: Color, stands: bool) -> void:
	if _has_rings:
		return kit.stamp(_ring, pose.scaled_local(Vector3.ONE * width / 2.0), tint)
	var feet: Array[Vector3] = []
	for side: float in [-0.5, 0.5]:
		var foot := pose * (Vector3.RIGHT * width * side)
		feet.append(_on_surface(foot) if stands else foot)
		var outward := pose.basis.rotated(Vector3.UP, PI if side < 0.0 else 0.0)
		kit.stamp(_flag, Transform3D(outward, feet[-1]), tint)
	var span := Basis((feet[1] - feet[0]) / GateFlags.MODELLED_WIDTH, Vector3.UP, pose.basis.z)
	kit.stamp(_line, Transform3D(span, feet[0].lerp(feet[1], 0.5)), tint)


func _add_start(kit: MeshKit, place: Vector3, colour: Color) -> void:
	for stud in 12:
		var spot := place + Vector3.RIGHT.rotated(Vector3.UP, stud * TAU / 12.0) * 1.5
		kit.ball(spot if _has_rings else _on_surface(spot), Vector3.ONE * 0.2, colour, 6)


func _add_arrows(kit: MeshKit, from: Vector3, to: Vector3) -> void:
	var count := floori(from.distance_to(to) / ARROW_SPACING)
	var way := (to - from).normalized()
	for arrow in range(1, count):
		var place := from.lerp(to, float(arrow) / count)
		place = place if _has_rings else _on_surface(place) + Vector3.UP * 0.3
		kit.tube(place - way * 0.35, place + way * 0.35, Vector2(0.22, 0.0), Palette.TURQUOISE, 4)


func _on_surface(place: Vector3) -> Vector3:
	return Vector3(place.x, maxf(Island.ground(place.x, place.z).y, 0.0), place.z)
