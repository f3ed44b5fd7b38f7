extends Page
## The built courses, and the ways to begin or to take in another.

const Builder := preload("course_builder.gd")
const Shelf := preload("shelf.gd")
## Those that a built course's file can name.
const MOUNTS: Array[StringName] = [&"broom", &"boat"]

var builder: Builder


func _ready() -> void:
	for id: StringName in MOUNTS.filter(game.mounts.keys().has):
		var button: Button = %OnFoot.duplicate(0)
		button.unique_name_in_owner = false
		button.text = game.mounts[id].title
		on_press(button, builder.begin.bind(game.mounts[id]))
		%New.add_child(button)
	on_press(%OnFoot, builder.begin.bind(null))
	for item in builder.shelf.get_items():
		_add_card(item)
	%None.visible = builder.shelf.get_items().is_empty()
	on_press(%Open, game.sharing.pick, game.host.can_pick_files)
	on_press(%Paste, game.sharing.paste)


func _add_card(item: Shelf.Item) -> void:
	var caption := tr("Yours") if item.is_finished() else tr("Not finished yet")
	if not item.is_own:
		caption = (
			tr("By %s") % item.course.get_maker() if item.course.get_maker() else tr("Sent to you")
		)
	var medal := TimeTrialMedals.MEDAL_NONE
	if not item.is_own:
		medal = TimeTrialRecords.get_default().get_medal_id(item.course.get_id())
	var card := CourseCard.new(item.get_title(), caption, medal)
	on_press(card, builder.open_course.bind(item))
	%Cards.add_child(card)
