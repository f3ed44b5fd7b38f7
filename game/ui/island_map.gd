extends TextureRect
## The island from above, with the player, the start of each open trial, and the gates of one.

## The player has clicked or tapped near the start of this trial.
signal pointed_at(mod: TrialMod)

const SHADER := preload("island_map.gdshader")
const SIDE := 440.0
## The part of the world that is shown, as x and z.
const SHOWN := Rect2(-300, -310, 590, 590)
const ROUTE := Color("c2321f")
const PLACES := {&"village": "Brumacosta", &"lagoon": "Caleta Salobre", &"beach": "Beach"}
## A click counts within this many pixels of a start.
const REACH := 28.0

## The trial whose gates are shown.
var chosen: TrialMod:
	set(mod):
		chosen = mod
		_ink.queue_redraw()

var _game: Game
var _ink := Control.new()


func _init(game: Game) -> void:
	_game = game
	var part := AtlasTexture.new()
	part.atlas = game.world.ground_map
	part.region = Rect2(SHOWN.position + part.atlas.get_size() / 2.0, SHOWN.size)
	texture = part
	expand_mode = EXPAND_IGNORE_SIZE
	custom_minimum_size = Vector2.ONE * SIDE
	material = ShaderMaterial.new()
	material.shader = SHADER
	add_child(_ink)
	_ink.draw.connect(_draw_over)


func _gui_input(event: InputEvent) -> void:
	if event is not InputEventMouseButton or not event.is_pressed():
		return
	var nearest: TrialMod = null
	var least := REACH
	for mod in _get_marked():
		var distance := _on_map(mod.get_entry_position()).distance_to(event.position)
		if distance < least:
			nearest = mod
			least = distance
	if nearest:
		pointed_at.emit(nearest)


func _get_marked() -> Array[TrialMod]:
	var has_course := func(mod: TrialMod) -> bool: return mod.trial.get_gate_count() > 0
	return _game.get_trials().filter(has_course).filter(_game.ladder.is_open)


func _on_map(place: Vector3) -> Vector2:
	return (Vector2(place.x, place.z) - SHOWN.position) / SHOWN.size * SIDE


func _draw_over() -> void:
	for place: StringName in PLACES:
		_write(tr(PLACES[place]), _on_map(Island.place(place)) + Vector2(12, 34))
	for mod in _get_marked():
		var entry := _on_map(mod.get_entry_position())
		var colour: Color = Ladder.MEDAL_COLOURS.get(mod.get_medal(), Palette.CREAM)
		_ink.draw_circle(entry, 7.0, Palette.INK, true, -1.0, true)
		_ink.draw_circle(entry, 5.0, colour, true, -1.0, true)
	if chosen and chosen.trial.get_gate_count() > 0:
		_draw_route(chosen.trial)
	_draw_player(_game.player)


func _write(text: String, centre: Vector2) -> void:
	var place := centre + Vector2(-100, 6)
	var font := Style.bold_font()
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	_ink.draw_string_outline(font, place, text, middle, 200, 15, 6, Palette.CREAM)
	_ink.draw_string(font, place, text, middle, 200, 15, Palette.INK)


func _draw_route(trial: TimeTrial3D) -> void:
	var route := PackedVector2Array([_on_map(trial.get_start_transform().origin)])
	for gate in trial.get_gate_infos():
		if gate.via == 0:
			route.append(_on_map(gate.transform_3d.origin))
	_ink.draw_polyline(route, Palette.CREAM, 6.0, true)
	_ink.draw_polyline(route, ROUTE, 3.0, true)
	_ink.draw_circle(route[0], 8.0, ROUTE, true, -1.0, true)


func _draw_player(player: Player) -> void:
	var ahead := Vector2(-player.global_basis.z.x, -player.global_basis.z.z)
	var arrow := PackedVector2Array(
		[Vector2(10, 0), Vector2(-7, 7), Vector2(-3, 0), Vector2(-7, -7)]
	)
	var pose := Transform2D(
		ahead.angle(), _on_map(player.global_position).clampf(12.0, SIDE - 12.0)
	)
	_ink.draw_colored_polygon(pose.scaled_local(Vector2.ONE * 1.4) * arrow, Palette.INK)
	_ink.draw_colored_polygon(pose * arrow, Palette.GOLD)
