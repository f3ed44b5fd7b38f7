extends GridContainer
## The time of each medal of a course.


## With null, it shows nothing.
func show_medals(medals: TimeTrialMedals) -> void:
	for child in get_children():
		child.free()
	for medal: TimeTrialMedals.Medal in Ladder.MEDAL_COLOURS:
		if not medals or not is_finite(medals.get_time(medal)):
			continue
		var row := HBoxContainer.new()
		row.add_theme_constant_override(&"separation", 4)
		row.add_child(MedalMark.new(medal))
		var label := Label.new()
		label.theme_type_variation = &"Caption"
		label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		var time := TimeTrialResult.format_time(medals.get_time(medal))
		label.text = "%s %s" % [tr(TimeTrialMedals.get_medal_name(medal).capitalize()), time]
		row.add_child(label)
		add_child(row)
