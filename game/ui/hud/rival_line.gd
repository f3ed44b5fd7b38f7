extends Label
## The HUD's line for a rival: who it is, and their time.

@onready var _game := Game.of(self)


func _process(_delta: float) -> void:
	var rival := _game.trial_in_play.rival if _game.trial_in_play else null
	visible = rival != null
	if rival:
		text = "%s %s" % [rival.title, TimeTrialResult.format_time(rival.run.get_time())]
