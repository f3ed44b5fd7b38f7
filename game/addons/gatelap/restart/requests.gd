extends RefCounted
## Tells a restart that should reload the level from one that the level makes whenever it loads.
##
## A level may call restart() as part of its own start: in _ready(), or after an introduction.
## Reloading for that would never end. Such a call comes before the clock has started, and at the
## same age of the level each time.

## A level's own timers are this many ticks out from one load to the next, at most.
const SAME_AGE_TICKS := 3
const ADDON_FOLDER := "res://addons/gatelap/"

static var _is_for_player := false

## The age of the level at its latest request before the clock had started.
var _early_age := 0
## The age at which the level has been seen to restart by itself.
var _own_age := 0


## Restarts for a key or a button, which is never part of the level's start.
static func restart_for_player(trial: Node) -> void:
	_is_for_player = true
	trial.restart()
	_is_for_player = false


## Whether the script that asks is known not to be one of [param level_scripts]. Only debug builds
## of Godot can tell.
static func _is_from_outside(level_scripts: PackedStringArray) -> bool:
	for frame: Dictionary in get_stack():
		var source: String = frame.source
		if not source.begins_with(ADDON_FOLDER):
			return source not in level_scripts
	return false


## [param age] is the number of ticks that the level has had.
func needs_reload(age: int, has_started: bool, level_scripts: PackedStringArray) -> bool:
	if _is_for_player:
		return true
	if age == 0:
		return false
	if has_started or _is_from_outside(level_scripts):
		return true
	for known: int in [0, _own_age, _early_age]:
		if absi(age - known) <= SAME_AGE_TICKS:
			if known > 0:
				_own_age = known
			return false
	_early_age = age
	return true
