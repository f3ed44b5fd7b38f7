extends Page
## What a medal in the finale brings.

const Festival := preload("../festival.gd")


func _ready() -> void:
	shows_world = true
	add_child(Festival.new(game))
	var medals := [game.ladder.count_medals(), game.ladder.count_medals_on_offer()]
	var has_all: bool = medals[0] == medals[1]
	var farewell := tr("Nobody has more.") if has_all else tr("The rest are still out there.")
	%Tally.text = "%s. %s" % [tr("Medals: %d of %d") % medals, farewell]
	on_press(%Credits, game.menus.open.bind(game.menus.pages.credits))
