class_name MedalMark
extends Control
## A small medal. Each has a shape of its own, so that they can be told apart without colour.

const RADIUS := 9.0

var medal := TimeTrialMedals.MEDAL_NONE


func _init(of_medal: TimeTrialMedals.Medal) -> void:
	medal = of_medal
	custom_minimum_size = Vector2.ONE * 2.4 * RADIUS
	mouse_filter = MOUSE_FILTER_IGNORE


func _draw() -> void:
	paint(self, medal, size / 2.0)


## Bronze is round, silver a diamond, gold a star, and the author's a crown.
static func paint(canvas: CanvasItem, of_medal: int, centre: Vector2) -> void:
	var corners := PackedVector2Array()
	if of_medal == TimeTrialMedals.MEDAL_AUTHOR:
		corners = [Vector2(-0.8, 0.75), Vector2(-1, -0.7), Vector2(-0.42, -0.1), Vector2(0, -0.95)]
		corners.append_array([Vector2(0.42, -0.1), Vector2(1, -0.7), Vector2(0.8, 0.75)])
	elif of_medal == TimeTrialMedals.MEDAL_GOLD:
		corners = _make_round(10, 1.15, 0.55)
	elif of_medal == TimeTrialMedals.MEDAL_SILVER:
		corners = _make_round(4, 1.05, 0.9)
	else:
		corners = _make_round(14, 0.8, 0.8)
	corners = Transform2D(0.0, Vector2.ONE * RADIUS, 0.0, centre) * corners
	canvas.draw_colored_polygon(corners, Ladder.MEDAL_COLOURS.get(of_medal, Palette.CREAM))
	corners.append(corners[0])
	canvas.draw_polyline(corners, Palette.INK, 1.2, true)


static func _make_round(count: int, outer: float, inner: float) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for corner in count:
		corners.append(Vector2.UP.rotated(corner * TAU / count) * (inner if corner % 2 else outer))
	return corners
