class_name NextSteps
extends RefCounted
## What the Next and Explore buttons of one trial's results do. A mod may extend it.

var mod: TrialMod


func _init(of_mod: TrialMod) -> void:
	mod = of_mod


func go_on() -> void:
	var next := mod.game.ladder.get_next(mod)
	if mod.is_finale and mod.game.ladder.has_ended():
		mod.game.menus.open_ending()
	elif next:
		mod.game.race(next)


func explore() -> void:
	mod.leave()


## The words of the results' buttons, by action, where they are not the usual. No words hide one.
func get_words() -> Dictionary[StringName, String]:
	if mod.game.ladder.get_next(mod):
		return {}
	return {&"next": ""}
