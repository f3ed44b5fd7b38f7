@tool
extends Control
## A string of pennants, as wide as this control, beside a page's heading.

const PENNANT := Vector2(26, 26)
const IN_A_SWAG := 7


func _draw() -> void:
	var swags := maxi(roundi(size.x / PENNANT.x / IN_A_SWAG), 1)
	var count := clampi(floori(size.x / PENNANT.x), 1, swags * IN_A_SWAG)
	var string := PackedVector2Array()
	for knot in count + 1:
		var share := float(knot) / count
		string.append(Vector2(share * size.x, 6.0 + 13.0 * absf(sin(share * swags * PI))))
	for pennant in count:
		var left := string[pennant].lerp(string[pennant + 1], 0.08)
		var right := string[pennant].lerp(string[pennant + 1], 0.92)
		var tip := (left + right) / 2.0 - (right - left).normalized().orthogonal() * PENNANT.y
		var colour := Palette.FESTIVE[pennant % Palette.FESTIVE.size()]
		colour = Palette.PLUM if colour == Palette.CREAM else colour
		draw_colored_polygon([left, right, tip], colour)
		draw_polyline([left, tip, right], colour, 1.0, true)
	draw_polyline(string, Palette.DARK_WOOD, 1.5, true)
