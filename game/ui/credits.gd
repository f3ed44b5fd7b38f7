extends ScrollContainer
## Shows the notices a section at a time. It can be scrolled, or turned like pages by buttons.

const Notices := preload("../core/notices.gd")
const SIZE := Vector2(900, 440)
## A turn repeats this many pixels, so that no line is cut on both pages.
const OVERLAP := 30

var _sections := Notices.sections()
var _section := 0
var _label := Label.new()


func _init() -> void:
	custom_minimum_size = SIZE
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_label.size_flags_horizontal = SIZE_EXPAND_FILL
	_label.add_theme_font_size_override(&"font_size", 20)
	_label.text = _sections[0]
	add_child(_label)


## Moves a page on or back, for a [param way] of 1 or -1, and to the next section at the end of one.
func turn(way: int) -> void:
	var before := scroll_vertical
	scroll_vertical += way * (int(size.y) - OVERLAP)
	if scroll_vertical == before:
		_section = posmod(_section + way, _sections.size())
		_label.text = _sections[_section].strip_edges()
		scroll_vertical = 0
