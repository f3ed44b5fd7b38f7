extends Page
## Shows the notices a section at a time. It can be scrolled, or turned like pages by buttons.

const Notices := preload("../../core/notices.gd")
## A turn repeats this many pixels, so that no line is cut on both pages.
const OVERLAP := 30

var _sections := Notices.sections()
var _section := 0


func _ready() -> void:
	%Notices.text = _sections[0]
	on_press(%Previous, _turn.bind(-1))
	on_press(%Next, _turn.bind(1))


## Moves a page on or back, for a [param way] of 1 or -1, and to the next section at the end of one.
func _turn(way: int) -> void:
	var scroll: ScrollContainer = %Scroll
	var before := scroll.scroll_vertical
	scroll.scroll_vertical += way * (int(scroll.size.y) - OVERLAP)
	if scroll.scroll_vertical == before:
		_section = posmod(_section + way, _sections.size())
		%Notices.text = _sections[_section].strip_edges()
		scroll.scroll_vertical = 0
