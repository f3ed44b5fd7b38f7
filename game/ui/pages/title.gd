extends Page
## The title screen. Someone who has raced before can go straight on.


func _ready() -> void:
	var menus := game.menus
	var suggestion := game.ladder.get_suggestion()
	on_press(%Continue, game.race.bind(suggestion), suggestion != null)
	if suggestion:
		%Continue.text = tr("Continue: %s") % suggestion.get_title()
	on_press(%Play, menus.close)
	on_press(%Courses, menus.open_map)
	add_entries_before(%Settings)
	on_press(%Settings, menus.open.bind(menus.pages.settings))
	on_press(%Credits, menus.open.bind(menus.pages.credits))
	on_press(%Quit, game.quit, game.host.can_quit)
