class_name Style
## The look of the menus and of the words on the screen.

static var _bold: WeakRef = weakref(null)


static func bold_font() -> Font:
	var font: FontVariation = _bold.get_ref()
	if not font:
		font = FontVariation.new()
		font.base_font = ThemeDB.fallback_font
		font.variation_embolden = 0.45
		_bold = weakref(font)
	return font


static func make_theme() -> Theme:
	var theme := Theme.new()
	theme.default_font_size = 22
	theme.set_stylebox(&"panel", &"PanelContainer", _box(Palette.CREAM, 24, Vector2(28, 20)))
	theme.set_color(&"font_color", &"Label", Palette.INK)
	theme.set_constant(&"separation", &"VBoxContainer", 10)
	theme.set_constant(&"h_separation", &"GridContainer", 14)
	theme.set_constant(&"v_separation", &"GridContainer", 6)
	for state: StringName in [&"normal", &"hover", &"pressed", &"hover_pressed"]:
		var colour := Color("d3efe9") if state == &"normal" else Color("ffe08a")
		theme.set_stylebox(state, &"Button", _box(colour, 16, Vector2(20, 8)))
	for state: String in ["", "hover_", "pressed_", "focus_", "hover_pressed_"]:
		theme.set_color("font_%scolor" % state, &"Button", Palette.INK)
	var focus := _box(Color.TRANSPARENT, 16, Vector2.ZERO)
	focus.set_border_width_all(4)
	focus.border_color = Palette.INK
	theme.set_stylebox(&"focus", &"Button", focus)
	for variation: StringName in [&"Speech", &"Prompt", &"Heading", &"Title"]:
		theme.set_type_variation(variation, &"Label")
	theme.set_stylebox(&"normal", &"Speech", _box(Palette.CREAM, 20, Vector2(24, 14)))
	theme.set_font_size(&"font_size", &"Speech", 20)
	theme.set_stylebox(&"normal", &"Prompt", _box(Color(Palette.INK, 0.8), 18, Vector2(20, 7)))
	theme.set_color(&"font_color", &"Prompt", Color.WHITE)
	theme.set_font(&"font", &"Heading", bold_font())
	theme.set_font_size(&"font_size", &"Heading", 32)
	theme.set_font(&"font", &"Title", bold_font())
	theme.set_font_size(&"font_size", &"Title", 104)
	theme.set_color(&"font_color", &"Title", Palette.CREAM)
	theme.set_color(&"font_outline_color", &"Title", Palette.INK)
	theme.set_constant(&"outline_size", &"Title", 26)
	return theme


static func _box(colour: Color, radius: int, padding: Vector2) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.set_corner_radius_all(radius)
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		box.set_content_margin(side, padding[side % 2])
	return box
