extends TextureRect
## The island from above, with the player, the people, the start of each open trial, and one route.

## The player has clicked or tapped near the start of this trial.
signal pointed_at(mod: TrialMod)

const SHADER := preload("island_map.gdshader")
## As x and z.
const WHOLE_ISLAND := Rect2(-285, -290, 560, 560)
## The least that a closer view shows, in metres.
const CLOSEST := 200.0
const ROUTE := Color("c2321f")
## Each name is written at that x and z, clear of the marks.
const PLACES := {
	"Brumacosta": Vector3(-25, 0, -34),
	"Caleta Salobre": Vector3(170, 0, 150),
	"Beach": Vector3(20, 0, 228),
}
## A click counts within this many pixels of a start.
const REACH := 28.0

var _shown := WHOLE_ISLAND
var _route := PackedVector3Array()
var _marked: Array[TrialMod] = []
var _ink := Control.new()

@onready var _game := Game.of(self)


func _ready() -> void:
	_show_part(WHOLE_ISLAND)
	material = ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"side", custom_minimum_size.x)
	material.set_shader_parameter(&"heights", _game.world.get_height_map())
	add_child(_ink)
	_ink.draw.connect(_draw_over)


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouseButton or not event.is_pressed():
		return
	var nearest: TrialMod = null
	var least := REACH
	for mod in _marked:
		var distance := _on_map(mod.get_entry_position()).distance_to(event.position)
		if distance < least:
			nearest = mod
			least = distance
	if nearest:
		pointed_at.emit(nearest)


func mark_open_trials() -> void:
	var has_course := func(mod: TrialMod) -> bool: return mod.trial.get_gate_count() > 0
	_marked = _game.get_trials().filter(has_course).filter(_game.ladder.is_open)


## The start, and then each gate.
func show_route(points: PackedVector3Array) -> void:
	_route = points
	_ink.queue_redraw()


## Shows only the route and what is around it.
func close_in() -> void:
	var bounds := Rect2(_route[0].x, _route[0].z, 0, 0)
	for point in _route:
		bounds = bounds.expand(Vector2(point.x, point.z))
	var whole := _game.world.ground_map.get_size()
	var side := clampf(1.3 * maxf(bounds.size.x, bounds.size.y), CLOSEST, whole.x)
	var corner := bounds.get_center() - Vector2.ONE * side / 2.0
	_show_part(Rect2(corner.clampf(-whole.x / 2.0, whole.x / 2.0 - side), Vector2.ONE * side))


func _show_part(shown: Rect2) -> void:
	_shown = shown
	var part := AtlasTexture.new()
	part.atlas = _game.world.ground_map
	part.region = Rect2(shown.position + part.atlas.get_size() / 2.0, shown.size)
	texture = part


func _is_shown(place: Vector3) -> bool:
	return _shown.grow(-10.0).has_point(Vector2(place.x, place.z))


func _on_map(place: Vector3) -> Vector2:
	var share := (Vector2(place.x, place.z) - _shown.position) / _shown.size
	return share.clampf(0.02, 0.98) * custom_minimum_size


func _draw_over() -> void:
	_draw_route()
	for mod in _marked:
		if mod.get_medal():
			MedalMark.paint(_ink, mod.get_medal(), _on_map(mod.get_entry_position()))
		else:
			_draw_dot(mod.get_entry_position(), Palette.CREAM, 5.5)
	for place: String in PLACES:
		if _shown == WHOLE_ISLAND:
			_write(tr(place), _on_map(PLACES[place]), 14)
	for mod: Mod in _game.mods.values():
		for mark in mod.get_map_marks():
			if _is_shown(mark.place):
				_draw_dot(mark.place, mark.colour, 4.0)
				_write(tr(mark.title), _on_map(mark.place) + Vector2(0, 16 * mark.side), 12)
	if _shown == WHOLE_ISLAND or _is_shown(_game.player.position):
		_draw_player(_game.player)


func _draw_dot(place: Vector3, colour: Color, radius: float) -> void:
	_ink.draw_circle(_on_map(place), radius, Palette.INK, true, -1.0, true)
	_ink.draw_circle(_on_map(place), radius - 1.3, colour, true, -1.0, true)


func _write(text: String, centre: Vector2, usual_size: int) -> void:
	var place := centre + Vector2(-100, 6)
	var font := Style.bold_font()
	var font_size := roundi(usual_size * Style.get_text_scale())
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	_ink.draw_string_outline(font, place, text, middle, 200, font_size, 6, Palette.CREAM)
	_ink.draw_string(font, place, text, middle, 200, font_size, Palette.INK)


func _draw_route() -> void:
	if _route.size() < 2:
		return
	var line := PackedVector2Array(Array(_route).map(_on_map))
	_ink.draw_polyline(line, Palette.CREAM, 6.0, true)
	_ink.draw_polyline(line, ROUTE, 3.0, true)
	_ink.draw_circle(line[0], 12.0 if _marked else 6.0, ROUTE, true, -1.0, true)


func _draw_player(player: Player) -> void:
	var ahead := Vector2(-player.global_basis.z.x, -player.global_basis.z.z)
	var arrow := PackedVector2Array(
		[Vector2(10, 0), Vector2(-7, 7), Vector2(-3, 0), Vector2(-7, -7)]
	)
	var pose := Transform2D(ahead.angle(), _on_map(player.global_position))
	_ink.draw_colored_polygon(pose.scaled_local(Vector2.ONE * 1.4) * arrow, Palette.INK)
	_ink.draw_colored_polygon(pose * arrow, Palette.GOLD)
