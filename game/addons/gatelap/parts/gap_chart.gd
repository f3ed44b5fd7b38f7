extends Control
## The gap to the best run along the course: ahead above the line, and behind below it.

var _points: PackedVector2Array


func _init(points: PackedVector2Array) -> void:
	_points = points
	custom_minimum_size.y = 104


func _draw() -> void:
	var widest := 0.1
	for point in _points:
		widest = maxf(widest, absf(point.y))
	var middle := size.y / 2.0
	var line := PackedVector2Array()
	var bars := PackedVector2Array()
	var colours := PackedColorArray()
	for point in _points:
		line.append(Vector2(point.x * size.x, middle + point.y / widest * (middle - 20.0)))
		bars.append_array([Vector2(line[-1].x, middle), line[-1]])
		colours.append(
			get_theme_color(&"ahead" if point.y < 0.0 else &"behind", &"TimeTrialHud").darkened(0.5)
		)
	var muted := get_theme_color(&"muted", &"TimeTrialHud")
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.2))
	draw_multiline_colors(bars, colours, 2.0 * size.x / _points.size())
	draw_line(Vector2(0, middle), Vector2(size.x, middle), muted)
	draw_polyline(line, Color.WHITE, 1.5, true)
	var font := get_theme_default_font()
	var extent := "%.1f" % widest
	draw_string(
		font, Vector2(6, 16), tr("-%s ahead") % extent, HORIZONTAL_ALIGNMENT_LEFT, -1, 13, muted
	)
	draw_string(
		font,
		Vector2(6, size.y - 6),
		tr("+%s behind") % extent,
		HORIZONTAL_ALIGNMENT_LEFT,
		-1,
		13,
		muted
	)
