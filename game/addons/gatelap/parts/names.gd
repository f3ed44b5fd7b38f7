extends RefCounted
## Makes a name that may come from a stranger fit to show.

const MOST_CHARACTERS := 24
const ELLIPSIS := "…"
## Only this much of a name is looked at, however long it is.
const _MOST_READ := 200

## Line breaks, tabs and runs of spaces.
static var _gaps := RegEx.create_from_string("[\\p{Cc}\\p{Z}]+")
## These would turn the text around the name back to front.
static var _direction_marks := RegEx.create_from_string(
	"[\\x{061C}\\x{200E}\\x{200F}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]"
)
## A tall pile of accents would be drawn over other lines.
static var _piled_accents := RegEx.create_from_string("(\\p{M}{3})\\p{M}+")


## The name on one short line. It is empty if the name has nothing to show.
static func plain(name: String) -> String:
	var text := _direction_marks.sub(name.left(_MOST_READ), "", true)
	text = _gaps.sub(text, " ", true).strip_edges()
	text = _piled_accents.sub(text, "$1", true)
	if text.length() > MOST_CHARACTERS:
		return text.left(MOST_CHARACTERS - 1) + ELLIPSIS
	return text


## As [method plain], and cut to at most [param ems] times the size of that label's font.
static func fitted(name: String, label: Label, ems: float) -> String:
	var font := label.get_theme_font(&"font")
	var font_size := label.get_theme_font_size(&"font_size")
	var kept := plain(name)
	var text := kept
	while kept:
		var size := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
		if size.x <= ems * font_size:
			break
		kept = kept.left(-1)
		text = kept + ELLIPSIS
	return text
