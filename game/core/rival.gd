class_name Rival
extends RefCounted
## Someone whose ghost is raced in their own clothes.

## The player has finished in less time, in a run that counts.
signal beaten

## It is shown as it is.
var title: String
var outfit: Outfit
var run: TimeTrialGhost


func _init(its_title: String, its_outfit: Outfit, its_run: TimeTrialGhost) -> void:
	title = its_title
	outfit = its_outfit
	run = its_run


## Puts the player on that start line, to race this rival in this try and in each retry.
func race_on(mod: TrialMod) -> void:
	mod.game.race(mod)
	mod.rival = self
	mod.choose_ghosts()


func is_run(other: TimeTrialGhost) -> bool:
	return other.get_racer_name() == run.get_racer_name() and other.get_splits() == run.get_splits()


## Returns a line for the results.
func meet(result: TimeTrialResult) -> String:
	if result.is_practice:
		return ""
	var gap := TimeTrialResult.format_time(absf(result.time - run.get_time()))
	if result.time >= run.get_time():
		return tr("%s was faster, by %s.") % [title, gap]
	beaten.emit()
	return tr("You beat %s, by %s!") % [title, gap]
