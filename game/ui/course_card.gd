extends Button
## One course in the picker: its title, its record or what opens it, and a pip for each medal.

const SIZE := Vector2(232, 74)
const PIP_RADIUS := 8.0
const MARGIN := 14.0

var mod: TrialMod
var is_open: bool

var _caption := Label.new()


func _init(of_mod: TrialMod, ladder: Ladder) -> void:
	mod = of_mod
	is_open = ladder.is_open(mod)
	text = mod.title
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	custom_minimum_size = SIZE
	# It lets a finger scroll the list.
	mouse_filter = MOUSE_FILTER_PASS
	theme_type_variation = &"Card" if is_open else &"ClosedCard"
	_caption.text = mod.get_caption()
	if not is_open:
		_caption.text = tr("Opens at %d medals") % ladder.get_medals_needed(mod)
	_caption.add_theme_font_size_override(&"font_size", 16)
	_caption.position = Vector2(MARGIN, SIZE.y - 32.0)
	add_child(_caption)


func _draw() -> void:
	if not is_open:
		return
	for medal: int in Ladder.MEDAL_COLOURS:
		var from_right := (TimeTrialMedals.MEDAL_AUTHOR - medal) * (2.0 * PIP_RADIUS + 3.0)
		var centre := size - Vector2(MARGIN + PIP_RADIUS + from_right, 20.0)
		if medal <= mod.get_medal():
			draw_circle(centre, PIP_RADIUS, Palette.INK, true, -1.0, true)
			draw_circle(centre, PIP_RADIUS - 1.5, Ladder.MEDAL_COLOURS[medal], true, -1.0, true)
		else:
			draw_circle(centre, 3.0, Color(Palette.INK, 0.3), true, -1.0, true)
