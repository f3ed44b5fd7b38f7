extends Node
## Starts the game on the footrace's grid, with the infusion that the author's run has, so that the
## gatelap program can race it as it would any other game.


func _ready() -> void:
	var game := Game.new()
	game.is_attended = false
	game.settings.is_saved = false
	add_child(game)
	game.player.give_flask()
	(game.mods["footrace"] as TrialMod).launch()
