extends RefCounted
## The words and colours that the HUD and the results share.

const MEDAL_NAMES: Dictionary[StringName, String] = {
	&"author": "Author", &"gold": "Gold", &"silver": "Silver", &"bronze": "Bronze"
}
const COLOUR_TYPE := &"TimeTrialHud"
const DEFAULT_THEME := preload("theme.tres")
## Goes between the parts of one line.
const SEPARATOR := "  ·  "


## One of the HUD's colours. A theme that lacks it gets the default theme's.
static func theme_colour(control: Control, colour: StringName) -> Color:
	if control.has_theme_color(colour, COLOUR_TYPE):
		return control.get_theme_color(colour, COLOUR_TYPE)
	return DEFAULT_THEME.get_color(colour, COLOUR_TYPE)


## A gap in words, translated as [param speaker] translates. The sign and the word both say which
## way it is, so colour is never needed.
static func gap_text(speaker: Object, gap: float, decimals: int) -> String:
	var size := "%.*f" % [decimals, absf(gap)]
	if size.to_float() == 0.0:
		return speaker.tr("%s tied") % size
	if gap < 0.0:
		return speaker.tr("-%s ahead") % size
	return speaker.tr("+%s behind") % size


static func gap_colour(gap: float) -> StringName:
	if is_nan(gap) or gap == 0.0:
		return &"muted"
	return &"ahead" if gap < 0.0 else &"behind"


## Seconds with no more decimals than they need.
static func seconds_text(seconds: float) -> String:
	return String.num(seconds, 3).trim_suffix(".0")


## The trial's place in words. It is empty without standings, or with nobody else in them.
static func place_text(speaker: Object, trial: Node, standings: TimeTrialStandings) -> String:
	if not standings:
		return ""
	var place := standings.get_place(trial)
	var count := standings.get_order().size()
	if count < 2 or place == 0:
		return ""
	return speaker.tr("Place %d / %d") % [place, count]


## @deprecated: Use [method TimeTrialResult.count_skipped].
static func count_skipped(splits: Array[TimeTrialSplit]) -> int:
	var count := 0
	for split in splits:
		if split.is_skipped:
			count += 1
	return count


## The translated name of a medal. It must not be MEDAL_NONE.
static func medal_title(medal: TimeTrialMedals.Medal) -> String:
	return medal_name(TimeTrialMedals.get_medal_name(medal))


## The name of a medal's colour in the theme.
static func medal_colour(medal: TimeTrialMedals.Medal) -> StringName:
	if medal == TimeTrialMedals.MEDAL_NONE:
		return &"plain"
	return TimeTrialMedals.get_medal_name(medal)


## The time that a medal needs in a trial, as text.
static func medal_time(trial: Node, medal: TimeTrialMedals.Medal) -> String:
	var times: TimeTrialMedals = trial.get_medal_times()
	return TimeTrialResult.format_time(times.get_time(medal))


static func medal_name(medal: StringName) -> String:
	return TranslationServer.translate(MEDAL_NAMES[medal])


## @deprecated: Use [method TimeTrialMedals.get_next_medal].
static func next_medal(trial: Node, best: float) -> StringName:
	return TimeTrialMedals.get_medal_name(trial.get_medal_times().get_next_medal(best))


## @deprecated: Lay the controls out in a copy of hud.tscn.
static func add(parent: Node, control: Control) -> Control:
	control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(control)
	return control


## A panel, and the column in it that is returned.
## @deprecated: Lay the controls out in a copy of hud.tscn.
static func panel(parent: Node) -> VBoxContainer:
	var frame := add(parent, PanelContainer.new())
	frame.theme_type_variation = &"TimeTrialPanel"
	var column := add(frame, VBoxContainer.new())
	column.add_theme_constant_override(&"separation", 0)
	return column


## @deprecated: Lay the controls out in a copy of hud.tscn.
static func label(parent: Node, kind: StringName, align := HORIZONTAL_ALIGNMENT_CENTER) -> Label:
	var made: Label = add(parent, Label.new())
	made.theme_type_variation = kind
	made.horizontal_alignment = align
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	return made


## Sets a label's text and its colour from the theme. An empty label takes no room.
## @deprecated: Lay the controls out in a copy of hud.tscn.
static func write(to: Label, text: String, colour := &"plain") -> void:
	to.text = text
	to.visible = not text.is_empty()
	to.self_modulate = to.get_theme_color(colour, &"TimeTrialHud")


## Holds a control at a point of its parent, given as shares of its size, and lets it grow inward.
## @deprecated: Lay the controls out in a copy of hud.tscn.
static func pin(control: Control, at: Vector2) -> void:
	for side: Side in [SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_TOP]:
		control.set_anchor(side, at[side % 2], true)
	var grow := func(share: float) -> Control.GrowDirection:
		if share == 0.0:
			return Control.GROW_DIRECTION_END
		return Control.GROW_DIRECTION_BEGIN if share == 1.0 else Control.GROW_DIRECTION_BOTH
	control.grow_horizontal = grow.call(at.x)
	control.grow_vertical = grow.call(at.y)
