@tool
@icon("../icons/part.svg")
class_name TimeTrialGapChart
extends Control
## A chart of the gap to the best run along the course, for a [TimeTrialResultsLayout].
##
## The run is ahead where the curve is above the middle, and behind where it is below. The chart
## uses the theme's colours [code]ahead[/code], [code]behind[/code] and [code]muted[/code].

const _HEIGHT := 104.0
const _CAPTION_ROOM := 20.0
const _CAPTION_SIZE := 13
const _LEAST_SECONDS := 0.1
const _SAMPLE_POINTS := 64

## The curve, in the form of [member TimeTrialResult.gap_chart]. While it is empty, the editor
## shows a sample.
var points := PackedVector2Array():
	set(value):
		points = value
		queue_redraw()


func _init(first_points := PackedVector2Array()) -> void:
	points = first_points
	custom_minimum_size.y = _HEIGHT


func _draw() -> void:
	var curve := points
	if curve.is_empty() and Engine.is_editor_hint():
		curve = _sample()
	if curve.size() < 2:
		return
	var widest := _LEAST_SECONDS
	for point in curve:
		widest = maxf(widest, absf(point.y))
	var ahead := get_theme_color(&"ahead", &"TimeTrialHud").darkened(0.5)
	var behind := get_theme_color(&"behind", &"TimeTrialHud").darkened(0.5)
	var muted := get_theme_color(&"muted", &"TimeTrialHud")
	var middle := size.y / 2.0
	var line := PackedVector2Array()
	var bars := PackedVector2Array()
	var colours := PackedColorArray()
	for point in curve:
		var place := Vector2(point.x * size.x, middle + point.y / widest * (middle - _CAPTION_ROOM))
		line.append(place)
		bars.append(Vector2(place.x, middle))
		bars.append(place)
		colours.append(ahead if point.y < 0.0 else behind)
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.2))
	draw_multiline_colors(bars, colours, 2.0 * size.x / curve.size())
	draw_line(Vector2(0, middle), Vector2(size.x, middle), muted)
	draw_polyline(line, Color.WHITE, 1.5, true)
	var extent := "%.1f" % widest
	_draw_caption(Vector2(6, 16), tr("-%s ahead") % extent, muted)
	_draw_caption(Vector2(6, size.y - 6), tr("+%s behind") % extent, muted)


func _draw_caption(place: Vector2, text: String, colour: Color) -> void:
	var font := get_theme_default_font()
	draw_string(font, place, text, HORIZONTAL_ALIGNMENT_LEFT, -1, _CAPTION_SIZE, colour)


func _sample() -> PackedVector2Array:
	var curve := PackedVector2Array()
	for index in _SAMPLE_POINTS:
		var share := index / (_SAMPLE_POINTS - 1.0)
		curve.append(Vector2(share, share * sin(share * 5.0)))
	return curve
