extends Page
## The pause menu, beside how far the player has come.

const TALLY := preload("../tally.tscn")


func _ready() -> void:
	var menus := game.menus
	var mod := game.trial_in_play
	on_press(%Resume, menus.close)
	on_press(%Restart, game.race.bind(mod), mod != null)
	on_press(%GiveUp, _give_up, game.is_racing())
	on_press(%Map, menus.open_map)
	add_entries_before(%Ghosts)
	on_press(%Ghosts, menus.open.bind(menus.pages.ghosts))
	on_press(%Settings, menus.open.bind(menus.pages.settings))
	on_press(%Quit, game.quit, game.host.can_quit)
	_add_tally("Medals", Vector2i(game.ladder.count_medals(), game.ladder.count_medals_on_offer()))
	for other: Mod in game.mods.values():
		var tallies := other.get_tallies()
		for title in tallies:
			_add_tally(title, tallies[title])
	if mod:
		%Course.text = mod.get_title()
		%Targets.show_medals(mod.trial.get_medal_times())


func _give_up() -> void:
	game.menus.close()
	game.trial_in_play.trial.cancel()


func _add_tally(title: String, count: Vector2i) -> void:
	if count.y == 0:
		return
	var tally := TALLY.instantiate()
	tally.get_node(^"%Title").text = title
	tally.get_node(^"%Count").text = "%d / %d" % [count.x, count.y]
	tally.get_node(^"%Bar").ratio = float(count.x) / count.y
	%Tallies.add_child(tally)
