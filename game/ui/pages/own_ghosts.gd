extends Page
## A card for each course that has a best run, which shares its ghost.

const MOST_ROWS := 6


func _ready() -> void:
	var mods := game.get_trials()
	if game.trial_in_play and game.trial_in_play not in mods:
		mods.push_front(game.trial_in_play)
	for mod in mods:
		if mod.trial.get_best_ghost():
			var card := CourseCard.new(mod.get_title(), mod.get_caption(), mod.get_medal())
			on_press(card, game.menus.open_share.bind(Parcel.of_ghost(mod)))
			%Courses.add_child(card)
	var rows := mini(ceili(%Courses.get_child_count() / 3.0), MOST_ROWS)
	%List.custom_minimum_size.y = rows * (CourseCard.SIZE.y + 6.0)
	%None.visible = rows == 0
