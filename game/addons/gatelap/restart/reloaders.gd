extends RefCounted
## The reloaders of a game, one for each level. The root of the tree holds them, so that they
## outlive their levels and are freed with the game.

const Reloader := preload("reloader.gd")
const Succession := preload("succession.gd")
const ALL := &"_time_trial_reloaders"


## The level's reloader, which is made if there is none.
static func of(level: Node, is_3d: bool) -> Reloader:
	var root := level.get_tree().root
	var all: Array = root.get_meta(ALL, [])
	for reloader: Reloader in all:
		if is_same(reloader.level, level):
			return reloader
	var bequest := _bequest_for(level, all)
	var new := Reloader.new(level, is_3d, bequest)
	all = all.filter(func(reloader: Reloader) -> bool: return is_instance_valid(reloader.level))
	all.append(new)
	root.set_meta(ALL, all)
	return new


## What the scene before has left, if the game has reloaded it as [param level].
static func _bequest_for(level: Node, all: Array) -> Succession:
	if level.get_tree().current_scene != level:
		return null
	for reloader: Reloader in all:
		var bequest := reloader.take_bequest(level)
		if bequest:
			return bequest
	return null
