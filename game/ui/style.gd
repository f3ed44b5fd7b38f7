class_name Style
## The game's one theme, and the size of its text.

const THEME := preload("theme.tres")
const TEXT_SCALES: Dictionary[String, float] = {"normal": 1.0, "large": 1.15, "largest": 1.3}

## The font size of each of the theme's types, as the file has it.
static var _usual_sizes: Dictionary[StringName, int] = {}
static var _scale := 1.0


static func bold_font() -> Font:
	return THEME.get_font(&"font", &"Button")


## The theme that everything shares. Duplicate it before changing it.
static func make_theme() -> Theme:
	return THEME


## Sets every font size of the theme to one of [constant TEXT_SCALES].
static func set_text_size(text_size: String) -> void:
	if TEXT_SCALES[text_size] == _scale:
		return
	_scale = TEXT_SCALES[text_size]
	# Each change would otherwise have every control laid out again.
	THEME.set_block_signals(true)
	for type in THEME.get_font_size_type_list():
		if THEME.get_font_size_list(type):
			var usual: int = _usual_sizes.get_or_add(type, THEME.get_font_size(&"font_size", type))
			THEME.set_font_size(&"font_size", type, roundi(usual * _scale))
	THEME.set_block_signals(false)
	THEME.emit_changed()


static func get_text_scale() -> float:
	return _scale
