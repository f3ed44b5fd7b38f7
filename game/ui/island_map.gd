extends HBoxContainer
## The island from above with its trials and the player, and each trial's medal and record.

const SHADER := preload("island_map.gdshader")
const SIDE := 560.0
## The part of the world that is shown, as x and z.
const SHOWN := Rect2(-300, -310, 590, 590)
const ROUTES: Array[Color] = [Color("c2321f"), Palette.INK, Palette.PLUM]
const PLACES := {&"village": "Brumacosta", &"lagoon": "Caleta Salobre", &"beach": "Beach"}
const MEDALS: Dictionary[int, String] = {
	TimeTrialMedals.MEDAL_AUTHOR: "Author medal",
	TimeTrialMedals.MEDAL_GOLD: "Gold",
	TimeTrialMedals.MEDAL_SILVER: "Silver",
	TimeTrialMedals.MEDAL_BRONZE: "Bronze",
	TimeTrialMedals.MEDAL_NONE: "No medal yet",
}

var _game: Game
var _ink := Control.new()


func _init(game: Game) -> void:
	_game = game
	add_theme_constant_override(&"separation", 24)
	var picture := TextureRect.new()
	var part := AtlasTexture.new()
	part.atlas = game.world.ground_map
	part.region = Rect2(SHOWN.position + part.atlas.get_size() / 2.0, SHOWN.size)
	picture.texture = part
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.custom_minimum_size = Vector2.ONE * SIDE
	picture.material = ShaderMaterial.new()
	picture.material.shader = SHADER
	picture.add_child(_ink)
	_ink.draw.connect(_draw_routes)
	add_child(picture)

	var list := VBoxContainer.new()
	list.custom_minimum_size.x = 300
	add_child(list)
	var trials := game.get_trials()
	for index in trials.size():
		var mod := trials[index]
		var heading := Label.new()
		heading.text = "%d  %s" % [index + 1, tr(mod.title)]
		heading.theme_type_variation = &"Heading"
		heading.add_theme_color_override(&"font_color", ROUTES[index % ROUTES.size()])
		var standing := Label.new()
		var medal := mod.get_records().get_medal_id(mod.get_course_id())
		standing.text = "%s\n%s\n" % [tr(MEDALS[medal]), mod.get_standing().replace(". ", ".\n")]
		list.add_child(heading)
		list.add_child(standing)


func _on_map(place: Vector3) -> Vector2:
	return (Vector2(place.x, place.z) - SHOWN.position) / SHOWN.size * SIDE


func _write(text: String, centre: Vector2, colour: Color, outline: Color) -> void:
	var place := centre + Vector2(-100, 6)
	_ink.draw_string_outline(
		Style.bold_font(), place, text, HORIZONTAL_ALIGNMENT_CENTER, 200, 17, 6, outline
	)
	_ink.draw_string(Style.bold_font(), place, text, HORIZONTAL_ALIGNMENT_CENTER, 200, 17, colour)


func _draw_routes() -> void:
	var trials := _game.get_trials()
	for index in trials.size():
		var colour := ROUTES[index % ROUTES.size()]
		var route := PackedVector2Array()
		for gate in trials[index].trial.get_gate_infos():
			route.append(_on_map(gate.transform_3d.origin))
			_ink.draw_circle(route[-1], 4.0, colour, true, -1.0, true)
		_ink.draw_polyline(route, colour, 2.0, true)
		var entry := _on_map(trials[index].get_entry_position())
		_ink.draw_circle(entry, 14.0, colour, true, -1.0, true)
		_write(str(index + 1), entry, Color.WHITE, colour)
	for place: StringName in PLACES:
		_write(
			tr(PLACES[place]),
			_on_map(Island.place(place)) + Vector2(12, 34),
			Palette.INK,
			Palette.CREAM
		)
	var player := _game.player
	var ahead := Vector2(-player.global_basis.z.x, -player.global_basis.z.z)
	var arrow := PackedVector2Array(
		[Vector2(12, 0), Vector2(-8, 8), Vector2(-4, 0), Vector2(-8, -8)]
	)
	var pose := Transform2D(
		ahead.angle(), _on_map(player.global_position).clampf(12.0, SIDE - 12.0)
	)
	_ink.draw_colored_polygon(pose.scaled_local(Vector2.ONE * 1.4) * arrow, Palette.INK)
	_ink.draw_colored_polygon(pose * arrow, Palette.GOLD)
