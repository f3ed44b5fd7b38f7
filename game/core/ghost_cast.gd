class_name GhostCast
extends RefCounted
## Chooses the ghosts that race in one trial, and their colours and names.

const Names := preload("res://addons/gatelap/parts/names.gd")

## Adds the ghosts that stand for medals, and returns those medals. A mod may replace it.
var add_medal_ghosts: Callable = _add_medal_ghosts

var _mod: TrialMod
## What the ghosts were last chosen by.
var _choices := []


func _init(mod: TrialMod) -> void:
	_mod = mod


## A rival races alone, beside the best run.
func choose() -> void:
	_choices = _read_choices()
	_mod.trial.clear_ghosts()
	if _mod.rival:
		_mod.trial.add_ghost(_mod.rival.run)
		return _colour_ghosts([TimeTrialMedals.MEDAL_GOLD])
	_colour_ghosts(add_medal_ghosts.call())
	if _mod.game.settings.read("friend_ghosts"):
		GhostFolder.add_to(_mod.trial)


## Choosing reads every ghost file, so it is done only when the choice would differ.
func is_out_of_date() -> bool:
	return _read_choices() != _choices


## What is written over a ghost.
func name_of(ghost: TimeTrialGhost) -> String:
	var racer := Names.plain(Names.translated(ghost.get_racer_name()))
	if racer:
		return racer
	return tr("Your best") if ghost.get_time() == _mod.trial.get_best_time() else tr("Ghost")


func _add_medal_ghosts() -> Array[int]:
	var settings := _mod.game.settings
	var medals: Array[int] = []
	if settings.read("medal_ghost") and _mod.trial.get_next_medal_id():
		medals.append(_mod.trial.get_next_medal_id())
	if settings.read("author_ghost") and TimeTrialMedals.MEDAL_AUTHOR not in medals:
		medals.append(TimeTrialMedals.MEDAL_AUTHOR)
	return medals.filter(_add_ghost_of)


func _add_ghost_of(medal: TimeTrialMedals.Medal) -> bool:
	var path := _mod.get_ghost_path(medal)
	var ghost := TimeTrialGhost.load_file(path) if FileAccess.file_exists(path) else null
	return ghost != null and _mod.trial.add_ghost(ghost).is_empty()


## The best run comes first, then each medal's in its own colour, and then the friends'.
func _colour_ghosts(medals: Array[int]) -> void:
	var colours: Array[Color] = []
	if _mod.trial.get_best_ghost():
		colours.append(Palette.GHOST_OF_BEST)
	for medal in medals:
		colours.append(Ladder.MEDAL_COLOURS[medal])
	for ghosts: TimeTrialGhosts in _mod.trial.find_children("*", "TimeTrialGhosts", true, false):
		ghosts.colours = colours + Palette.GHOSTS_OF_FRIENDS


func _read_choices() -> Array:
	var choices := ["medal_ghost", "author_ghost", "friend_ghosts"].map(_mod.game.settings.read)
	return choices + [_mod.trial.get_next_medal_id(), is_finite(_mod.trial.get_best_time())]
