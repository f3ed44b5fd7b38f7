class_name CourseCard
extends Button
## One course in a list: its title, a caption, and a mark for each medal or a lock.

const LOCK := preload("icons/lock.svg")
const SIZE := Vector2(232, 76)
const MARGIN := 13.0
## From the card's foot up to the middle of its second line.
const SECOND_LINE := 22.0

var _medal: TimeTrialMedals.Medal
var _is_open: bool


## The words are shown as they are, so they may be a stranger's.
func _init(title: String, caption: String, medal: TimeTrialMedals.Medal, is_open := true) -> void:
	_medal = medal
	_is_open = is_open
	text = title
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	custom_minimum_size = SIZE
	size_flags_horizontal = SIZE_EXPAND_FILL
	# It lets a finger scroll the list.
	mouse_filter = MOUSE_FILTER_PASS
	theme_type_variation = &"Card" if is_open else &"ClosedCard"
	var label := Label.new()
	label.text = caption
	label.theme_type_variation = &"Caption"
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.set_anchors_preset(PRESET_BOTTOM_WIDE)
	label.grow_vertical = GROW_DIRECTION_BOTH
	label.offset_left = MARGIN
	label.offset_right = -MARGIN - 21.0 * (medal if is_open else 1)
	label.offset_top = -SECOND_LINE
	label.offset_bottom = -SECOND_LINE
	add_child(label)
	mouse_entered.connect(grab_focus)


func _draw() -> void:
	var centre := size - Vector2(MARGIN + MedalMark.RADIUS, SECOND_LINE)
	if not _is_open:
		draw_texture_rect(LOCK, Rect2(centre, Vector2.ZERO).grow(11.0), false, Palette.INK)
		return
	for medal in range(_medal, TimeTrialMedals.MEDAL_NONE, -1):
		MedalMark.paint(self, medal, centre)
		centre.x -= 21.0
