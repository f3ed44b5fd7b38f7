@tool
@icon("../icons/part.svg")
class_name TimeTrialMedalIcon
extends Control
## A medal that swings in, for a [TimeTrialResultsLayout].
##
## It has three stars for gold, two for silver and one for bronze, in the theme's colour for that
## medal. The author medal has a crown, and golden rays around it. A medal that is better than any
## earned before comes with confetti.

const _WIDGETS := preload("widgets.gd")
const _STARS: Dictionary[int, int] = {
	TimeTrialMedals.MEDAL_GOLD: 3,
	TimeTrialMedals.MEDAL_SILVER: 2,
	TimeTrialMedals.MEDAL_BRONZE: 1,
}
const _SIZE := Vector2(108, 112)
const _CENTRE := Vector2(48, 68)
const _RADIUS := 36.0
const _FACE_RADIUS := 30.0
const _RIBBON: Array[Vector2] = [
	Vector2(-18, -58), Vector2(4, -20), Vector2(18, -58), Vector2(-4, -20)
]
const _CROWN: Array[Vector2] = [
	Vector2(-15, 13),
	Vector2(-20, -12),
	Vector2(-8, -2),
	Vector2(0, -18),
	Vector2(8, -2),
	Vector2(20, -12),
	Vector2(15, 13),
]
const _RAYS := 14
const _RAY_RADIUS := 44.0
const _RIBBON_WIDTH := 17.0
const _BLUE := Color("3f8fd9")
const _RED := Color("e8604c")
const _TURQUOISE := Color("5fd0c5")
const _GROWING_SECONDS := 0.9
const _SECONDS := 3.0
const _CONFETTI := 90

## Drawn in place of the author medal.
@export var author_texture: Texture2D
## Drawn in place of the gold medal, as large as fits.
@export var gold_texture: Texture2D:
	set(value):
		gold_texture = value
		queue_redraw()
## Drawn in place of the silver medal.
@export var silver_texture: Texture2D
## Drawn in place of the bronze medal.
@export var bronze_texture: Texture2D
## Throw confetti for a new medal.
@export var throws_confetti := true

var _medal := TimeTrialMedals.MEDAL_GOLD
var _is_new := false
var _age := _SECONDS


func _init(medal := &"", is_new := false) -> void:
	if medal:
		present(TimeTrialMedals.get_medal_id(medal), is_new)


func _get_minimum_size() -> Vector2:
	return _SIZE


func _process(delta: float) -> void:
	if _age >= _SECONDS:
		set_process(false)
	elif is_visible_in_tree():
		_age += delta
		queue_redraw()


func _draw() -> void:
	if _medal == TimeTrialMedals.MEDAL_NONE:
		return
	var colour := _WIDGETS.theme_colour(self, TimeTrialMedals.get_medal_name(_medal))
	var growing := minf(_age, _GROWING_SECONDS)
	var grown: float = Tween.interpolate_value(
		0.01, 0.99, growing, _GROWING_SECONDS, Tween.TRANS_ELASTIC, Tween.EASE_OUT
	)
	var swing := 0.3 * sin(_age * 7.0) * exp(-_age * 2.0)
	var texture := _get_texture()
	if texture:
		var room := size / texture.get_size()
		draw_set_transform(size / 2.0, swing, Vector2.ONE * grown * minf(room.x, room.y))
		draw_texture(texture, -texture.get_size() / 2.0)
	else:
		draw_set_transform(_CENTRE, swing, Vector2.ONE * grown)
		_draw_medal(colour)
	if throws_confetti and _is_new and _age < _SECONDS:
		draw_set_transform(_CENTRE)
		_draw_confetti(colour)


## Swings a medal in. With [param is_new], it comes with confetti.
func present(medal: TimeTrialMedals.Medal, is_new: bool) -> void:
	_medal = medal
	_is_new = is_new
	_age = 0.0
	set_process(true)
	queue_redraw()


## Takes away any confetti that is still in the air.
func stop_confetti() -> void:
	_is_new = false


func _get_texture() -> Texture2D:
	match _medal:
		TimeTrialMedals.MEDAL_AUTHOR:
			return author_texture
		TimeTrialMedals.MEDAL_GOLD:
			return gold_texture
		TimeTrialMedals.MEDAL_SILVER:
			return silver_texture
	return bronze_texture


func _draw_medal(colour: Color) -> void:
	# Lines of one width are one draw call, however many there are.
	draw_multiline_colors(_RIBBON, [_BLUE, _RED], _RIBBON_WIDTH)
	if _medal == TimeTrialMedals.MEDAL_AUTHOR:
		_draw_author_medal(colour)
		return
	draw_circle(Vector2.ZERO, _RADIUS, colour.darkened(0.25))
	draw_circle(Vector2.ZERO, _FACE_RADIUS, colour)
	var count := _STARS[_medal]
	var spread := 13.5 if count > 1 else 0.0
	var first_angle := PI / 2.0 if count == 2 else 0.0
	var radius := 21.0 - 3.2 * count
	for star in count:
		var centre := Vector2.UP.rotated(first_angle + star * TAU / count) * spread
		draw_colored_polygon(_star(centre, radius), colour.darkened(0.5))


func _draw_author_medal(colour: Color) -> void:
	var gold := _WIDGETS.theme_colour(self, &"gold")
	var rays := PackedVector2Array()
	for corner in 2 * _RAYS:
		var reach := _RAY_RADIUS if corner % 2 == 0 else _RADIUS
		rays.append(Vector2.UP.rotated(corner * PI / _RAYS) * reach)
	draw_colored_polygon(rays, gold)
	draw_circle(Vector2.ZERO, _FACE_RADIUS + 2.0, colour.darkened(0.5))
	draw_circle(Vector2.ZERO, _FACE_RADIUS - 2.0, colour)
	draw_colored_polygon(_CROWN, colour.darkened(0.6))


func _star(centre: Vector2, radius: float) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for corner in 10:
		var is_tip := corner % 2 == 0
		var reach := radius if is_tip else radius * 0.45
		corners.append(centre + Vector2.UP.rotated(corner * TAU / 10.0) * reach)
	return corners


func _draw_confetti(colour: Color) -> void:
	var tints: Array[Color] = [colour, Color.WHITE, _RED, _TURQUOISE]
	var opacity := minf(_SECONDS - _age, 1.0)
	var flown := 1.0 - exp(-_age * 2.5)
	var fallen := Vector2(0, 60.0 * _age * _age)
	var ends := PackedVector2Array()
	var colours := PackedColorArray()
	for index in _CONFETTI:
		# These odd steps scatter the pieces without random numbers.
		var distance := 140.0 + (index * 67) % 520
		var throw := Vector2.from_angle(index * 2.4) * distance + Vector2(330, 60)
		var place := throw * flown + fallen
		ends.append(place)
		ends.append(place + Vector2.from_angle(index + _age * 9.0) * 13.0)
		colours.append(Color(tints[index % tints.size()], opacity))
	draw_multiline_colors(ends, colours, 7.0)
