extends RefCounted
## Draws the 2D markers. Once it is fitted, it works in the viewport's pixels, so that lines and
## letters stay sharp at any zoom.

const _OUTLINE := preload("marker_outline.gd")
## How thick a gate is, for each [enum TimeTrialProgress.Turn].
const WEIGHTS: Array[float] = [0.8, 0.5, 0.3, 0.3]
const LABEL_WIDTH := 400.0
const LABEL_SIZE := 18
const LEAST_LABEL_SIZE := 8
## These four are shares of the viewport's height. The girths are for a weight of 1.
const LEAST_GIRTH := 0.005
const MOST_GIRTH := 0.01
const RIM := 0.003
const FITTED_LABEL_SIZE := 0.03
## These two are in radii of the racer.
const GIRTH_OF_RACER := 0.2
const PIN_HEIGHT := 1.2
## A pin that points down, in girths.
const PIN: Array[Vector2] = [Vector2(0, 0), Vector2(-2, -3.5), Vector2(2, -3.5)]
## The markers are drawn again once the zoom has changed by this factor.
const ZOOM_STEP := 1.25

var _rim_colour: Color
## The viewport's pixels to one of the course's.
var _zoom := 1.0
var _view_height := 0.0
var _racer_radius := 0.0
var _most_girth := INF
var _most_pin_height := INF
var _rim := 2.0
var _label_size := LABEL_SIZE
var _is_smooth := true


func _init(rim_colour: Color) -> void:
	_rim_colour = rim_colour


## Fits it to how [param markers] is seen, and returns whether the markers need drawing again.
func fit(markers: Node2D, racer_radius: float) -> bool:
	var view := markers.get_viewport()
	var zoom := markers.get_global_transform_with_canvas().x.length()
	var height := view.get_visible_rect().size.y
	var has_same_zoom := zoom < _zoom * ZOOM_STEP and zoom > _zoom / ZOOM_STEP
	if zoom == 0.0 or (has_same_zoom and height == _view_height and racer_radius == _racer_radius):
		return false
	_zoom = zoom
	_view_height = height
	_racer_radius = racer_radius
	var radius := racer_radius * markers.get_canvas_transform().x.length()
	_most_girth = clampf(GIRTH_OF_RACER * radius, LEAST_GIRTH * height, MOST_GIRTH * height)
	_most_pin_height = PIN_HEIGHT * radius if radius > 0.0 else INF
	_rim = maxf(RIM * height, 1.0)
	_label_size = maxi(roundi(FITTED_LABEL_SIZE * height), LEAST_LABEL_SIZE)
	# Soft edges would look out of place in pixel art.
	var nearest := Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	_is_smooth = view.canvas_item_default_texture_filter != nearest
	return true


func draw_gate(canvas: Node2D, marker: _OUTLINE, turn: int, colour: Color) -> void:
	canvas.draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE / _zoom)
	var girth := _girth_of(marker, turn)
	_draw_lines(canvas, marker, turn, _rim_colour, girth + _rim)
	_draw_lines(canvas, marker, turn, colour, girth)


func draw_pin(canvas: Node2D, marker: _OUTLINE, turn: int, colour: Color) -> void:
	_stand_upright(canvas, marker)
	var size := Vector2.ONE * maxf(_girth_of(marker, turn), 2.0)
	var tip := Vector2.UP * _pin_height(marker)
	var corners := Transform2D(0.0, size, 0.0, tip) * PackedVector2Array(PIN)
	canvas.draw_colored_polygon(corners, colour)
	corners.append(corners[0])
	canvas.draw_polyline(corners, _rim_colour, _rim / 2.0, _is_smooth)


func draw_label(canvas: Node2D, marker: _OUTLINE, text: String, is_over_pin: bool) -> void:
	_stand_upright(canvas, marker)
	var top := marker.radius * _zoom
	if is_over_pin:
		top = _pin_height(marker) + _label_size
	var font := ThemeDB.fallback_font
	var share := float(_label_size) / LABEL_SIZE
	var width := LABEL_WIDTH * share
	var place := Vector2(-width / 2.0, -top - 10.0 * share)
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	var rim := roundi(5.0 * share)
	canvas.draw_string_outline(font, place, text, middle, width, _label_size, rim, _rim_colour)
	canvas.draw_string(font, place, text, middle, width, _label_size)


## [param share] runs from 0 to 1 while the burst spreads.
func draw_burst(canvas: Node2D, marker: _OUTLINE, share: float, colour: Color) -> void:
	canvas.draw_set_transform(marker.pose.origin, 0.0, Vector2.ONE / _zoom)
	var radius := marker.radius * _zoom
	var girth := minf(radius * 0.08, _most_girth)
	var faded := Color(colour, 1.0 - share)
	canvas.draw_circle(Vector2.ZERO, radius * (0.6 + share), faded, false, girth, _is_smooth)


func _girth_of(marker: _OUTLINE, turn: int) -> float:
	return maxf(minf(sqrt(marker.radius) * _zoom, _most_girth) * WEIGHTS[turn], 1.0)


func _pin_height(marker: _OUTLINE) -> float:
	return minf(marker.radius * _zoom, _most_pin_height)


func _stand_upright(canvas: Node2D, marker: _OUTLINE) -> void:
	canvas.draw_set_transform(Vector2.ZERO, -marker.pose.get_rotation(), Vector2.ONE / _zoom)


func _draw_lines(canvas: Node2D, marker: _OUTLINE, turn: int, colour: Color, girth: float) -> void:
	var to_pixels := Transform2D.IDENTITY.scaled(Vector2.ONE * _zoom)
	if marker.hoop:
		canvas.draw_polyline(to_pixels * marker.hoop, colour, girth, _is_smooth)
	if marker.lines:
		canvas.draw_multiline(to_pixels * marker.lines, colour, girth, _is_smooth)
	if marker.arrow and turn == TimeTrialProgress.TURN_NEXT:
		canvas.draw_polyline(to_pixels * marker.arrow, colour, girth, _is_smooth)
