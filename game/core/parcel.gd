class_name Parcel
extends RefCounted
## Something that can be shared: a ghost, or a mod's course.

## It is shown as it is.
var title := ""
## The name of its file. It must not come from a stranger.
var file := ""
## It goes out under the player's name.
var is_own := true
## Each returns a code. The second may be left empty.
var get_code: Callable
var get_short_code: Callable
## Returns the bytes of its file.
var get_bytes: Callable


static func of_ghost(mod: TrialMod) -> Parcel:
	var ghost := mod.trial.get_best_ghost()
	var parcel := Parcel.new()
	parcel.title = "%s · %s" % [mod.get_title(), TimeTrialResult.format_time(ghost.get_time())]
	parcel.file = GhostFolder.name_for_own(mod, ghost)
	parcel.get_code = func() -> String:
		return ShareCode.of_ghost(ghost.to_bytes(), mod.get_records().get_player_name())
	parcel.get_bytes = ghost.to_bytes
	return parcel
