class_name Style
## The look of the menus and of the words on the screen.

const BUTTON := Color("d3efe9")
const LIT_BUTTON := Color("ffe08a")
const CLOSED := Color("e9e1d0")
const BUTTON_STATES: Array[StringName] = [&"normal", &"hover", &"pressed", &"hover_pressed"]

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
	for state in BUTTON_STATES:
		var colour := BUTTON if state == &"normal" else LIT_BUTTON
		theme.set_stylebox(state, &"Button", _box(colour, 16, Vector2(20, 8)))
	for state: String in ["", "hover_", "pressed_", "focus_", "hover_pressed_"]:
		theme.set_color("font_%scolor" % state, &"Button", Palette.INK)
	var focus := _box(Color.TRANSPARENT, 16, Vector2.ZERO)
	focus.set_border_width_all(4)
	focus.border_color = Palette.INK
	theme.set_stylebox(&"focus", &"Button", focus)
	for variation: StringName in [&"Speech", &"Prompt", &"Heading", &"Title", &"Cheer"]:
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
	theme.set_font(&"font", &"Cheer", bold_font())
	theme.set_font_size(&"font_size", &"Cheer", 30)
	theme.set_color(&"font_color", &"Cheer", Color.WHITE)
	theme.set_color(&"font_outline_color", &"Cheer", Palette.INK)
	theme.set_constant(&"outline_size", &"Cheer", 10)
	_add_button(theme, &"Closed", CLOSED, CLOSED, 8)
	_add_button(theme, &"Card", BUTTON, LIT_BUTTON, 32)
	_add_button(theme, &"ClosedCard", CLOSED, CLOSED, 32)
	return theme


## A kind of button, with that many pixels free under its words.
static func _add_button(
	theme: Theme, kind: StringName, usual: Color, lit: Color, foot: int
) -> void:
	theme.set_type_variation(kind, &"Button")
	theme.set_font_size(&"font_size", kind, 19)
	for state in BUTTON_STATES:
		var box := _box(usual if state == &"normal" else lit, 16, Vector2(14, 8))
		box.content_margin_bottom = foot
		theme.set_stylebox(state, kind, box)


static func _box(colour: Color, radius: int, padding: Vector2) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.set_corner_radius_all(radius)
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		box.set_content_margin(side, padding[side % 2])
	return box
