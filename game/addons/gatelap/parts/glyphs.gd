extends Control
## Draws the HUD's letters unseen before the race, so that no pass or finish waits for a font.

const FIRST_LETTER := 32
const LAST_LETTER := 126
const TEXT_TYPES: Array[StringName] = [&"TimeTrialText", &"TimeTrialSmall"]


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	modulate.a = 0.0


func _draw() -> void:
	var letters := "·…"
	for code in range(FIRST_LETTER, LAST_LETTER + 1):
		letters += char(code)
	for type in TEXT_TYPES:
		_write(letters, type)
	_write("0123456789:.", &"TimeTrialClock")
	_write("123" + tr("GO!"), &"TimeTrialBanner")
	var caption := "0123456789." + tr("-%s ahead") + tr("+%s behind")
	var left := HORIZONTAL_ALIGNMENT_LEFT
	var caption_size := TimeTrialGapChart._CAPTION_SIZE
	draw_string(get_theme_default_font(), Vector2.ZERO, caption, left, -1, caption_size)


func _write(text: String, type: StringName) -> void:
	var font := get_theme_font(&"font", type)
	var font_size := get_theme_font_size(&"font_size", type)
	var outline := get_theme_constant(&"outline_size", type)
	var left := HORIZONTAL_ALIGNMENT_LEFT
	draw_string(font, Vector2.ZERO, text, left, -1, font_size)
	if outline > 0:
		draw_string_outline(font, Vector2.ZERO, text, left, -1, font_size, outline)
