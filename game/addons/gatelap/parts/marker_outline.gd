extends RefCounted
## The lines of one default 2D marker, worked out once. A gate is crossed toward +X.

## A ring is drawn as if it were seen almost edge on.
const RING_SQUASH := 0.22
const SIDES := 48
const ARROW: Array[Vector2] = [Vector2(-0.62, -0.18), Vector2(-0.44, 0), Vector2(-0.62, 0.18)]

var index: int
var pose: Transform2D
var radius: float
var label: String
var hoop := PackedVector2Array()
## It is empty for a circle, which can be entered from any side.
var arrow := PackedVector2Array()
## The outline of a volume, as pairs of points. Its hoop and its arrow are empty.
var lines := PackedVector2Array()


func _init(gate: TimeTrialGateInfo) -> void:
	index = gate.index
	pose = gate.transform_2d
	radius = gate.size.x / 2.0
	label = gate.label
	if gate.shape == TimeTrialGateInfo.SHAPE_VOLUME:
		lines = gate.lines_2d
		return
	var radii := Vector2.ONE * radius
	if gate.shape != TimeTrialGateInfo.SHAPE_SPHERE:
		radii.x *= RING_SQUASH
		for corner in ARROW:
			arrow.append(corner * radius)
	for step in SIDES + 1:
		hoop.append(Vector2.from_angle(step * TAU / SIDES) * radii)
