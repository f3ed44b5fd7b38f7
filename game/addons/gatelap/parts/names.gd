extends RefCounted
## Makes a name that may come from a stranger fit to show.

const MOST_CHARACTERS := 24
const ELLIPSIS := "…"
const _MEDAL_NAMES: Array[String] = ["Author", "Gold", "Silver", "Bronze"]
## Only this much of a name is looked at, however long it is.
const _MOST_READ := 200
## Unicode's separators, but for the range from U+2000.
const _SPACES: Array[int] = [0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000]
## These would turn the text around the name back to front.
const _DIRECTION_MARKS: Array[int] = [
	0x061C, 0x200E, 0x200F, 0x202A, 0x202B, 0x202C, 0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069
]

## A tall pile of accents would be drawn over other lines.
static var _piled_accents := _pattern("(\\p{M}{3})\\p{M}+")


## The name on one short line. It is empty if the name has nothing to show.
static func plain(name: String) -> String:
	var text := ""
	for character in name.left(_MOST_READ):
		var code := character.unicode_at(0)
		if code not in _DIRECTION_MARKS:
			text += " " if _is_gap(code) else character
	text = " ".join(text.split(" ", false))
	if _piled_accents:
		text = _piled_accents.sub(text, "$1", true)
	if text.length() > MOST_CHARACTERS:
		return text.left(MOST_CHARACTERS - 1) + ELLIPSIS
	return text


## The workshop names a medal's ghost after the medal, in English. No other name is translated.
static func translated(name: String) -> String:
	return String(TranslationServer.translate(name)) if name in _MEDAL_NAMES else name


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


## Whether it is a control character, a line break or a space of any width.
static func _is_gap(code: int) -> bool:
	var is_control := code <= 0x20 or code >= 0x7F and code <= 0xA0
	return is_control or code >= 0x2000 and code <= 0x200A or code in _SPACES


## Gives null in a Godot without regular expressions, where naming their class would not compile.
static func _pattern(source: String) -> Object:
	if not ClassDB.class_exists(&"RegEx"):
		return null
	var pattern: Object = ClassDB.instantiate(&"RegEx")
	pattern.compile(source)
	return pattern
