@tool
extends RefCounted
## The road at one place, cut across. Everything is in the trial's own space.

## A gate reaches at least this share of the road's width to each side of the path.
const LEAST_MARGIN := 0.1

## How far along the path's curve the place is, in the curve's own units.
var offset := 0.0
## The place on the path.
var position: Variant
## The unit direction in which the road runs.
var forward: Variant
## The unit direction to a racer's right.
var across: Variant
## How far the road's edges are along [member across]. Both are 0 while the width is unknown.
var left_edge := 0.0
var right_edge := 0.0
## How far the road's surface is above the path. It is always 0 in 2D.
var surface := 0.0


func _init(curve_offset: float, place: Variant, direction: Variant) -> void:
	offset = curve_offset
	position = place
	forward = direction.normalized()
	if forward is Vector2:
		across = forward.rotated(PI / 2.0)
	else:
		across = Vector3.RIGHT
		lean_toward(Vector3.UP)


func up() -> Vector3:
	return across.cross(forward)


## Banks a 3D section so that its top points as nearly as it can along [param direction].
func lean_toward(direction: Vector3) -> void:
	var right: Vector3 = forward.cross(direction.normalized())
	if not right.is_zero_approx():
		across = right.normalized()


func width() -> float:
	return right_edge - left_edge


func set_width(full_width: float) -> void:
	set_edges(-full_width / 2.0, full_width / 2.0)


## The edges may come in either order. If the path runs along one, the road is widened past it.
func set_edges(one: float, other: float) -> void:
	var margin := absf(one - other) * LEAST_MARGIN
	left_edge = minf(minf(one, other), -margin)
	right_edge = maxf(maxf(one, other), margin)


## The transform of a gate that stands in the middle of the road and faces along it.
func gate_transform() -> Variant:
	var middle: Variant = position + across * (left_edge + right_edge) / 2.0
	if forward is Vector2:
		return Transform2D(forward.angle(), middle)
	return Transform3D(Basis(across, up(), -forward), middle + up() * surface)
