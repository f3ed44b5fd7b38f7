class_name GhostFolder
## Ghost files to share. Friends' files lie in the folder, and the player's own go under
## [code]mine[/code].

const PATH := "user://ghosts"
## Only the fastest are raced, however many files there are.
const MOST_RACED := 3


static func add_to(trial: TimeTrial3D) -> void:
	var ghosts: Array[TimeTrialGhost] = []
	for file: String in DirAccess.get_files_at(PATH) if DirAccess.dir_exists_absolute(PATH) else []:
		var ghost := TimeTrialGhost.load_file(PATH.path_join(file))
		if ghost and ghost.get_fingerprint() == trial.get_fingerprint():
			ghosts.append(ghost)
	ghosts.sort_custom(
		func(a: TimeTrialGhost, b: TimeTrialGhost) -> bool: return a.get_time() < b.get_time()
	)
	for ghost: TimeTrialGhost in ghosts.slice(0, MOST_RACED):
		trial.add_ghost(ghost)


## Copies in the files that were dropped on the window, and says how each went.
static func take_in(paths: PackedStringArray, game: Game) -> void:
	DirAccess.make_dir_recursive_absolute(PATH)
	for path in paths:
		var ghost := TimeTrialGhost.load_file(path)
		var fits := func(mod: TrialMod) -> bool: return mod.trial.add_ghost(ghost).is_empty()
		var mods := game.get_trials().filter(fits)
		if mods.is_empty():
			game.overlay.warn(
				(
					game.tr("That ghost does not stand on any course here.")
					if ghost
					else TimeTrialGhost.get_load_error()
				)
			)
			continue
		# The file is named by its contents, never by the name inside it.
		ghost.save_file(PATH.path_join("%s-%08x.ghost" % [mods[0].name, hash(ghost.to_bytes())]))
		game.overlay.say(
			mods[0].title,
			(
				game.tr("A ghost of %s will race with you.")
				% TimeTrialResult.format_time(ghost.get_time())
			)
		)


## Writes each best run as a file, and returns the folder.
static func save_own(game: Game) -> String:
	var folder := PATH.path_join("mine")
	DirAccess.make_dir_recursive_absolute(folder)
	for mod in game.get_trials():
		var ghost := mod.trial.get_best_ghost()
		if (
			ghost
			and (
				ghost.save_file(folder.path_join("%s-%.3f.ghost" % [mod.name, ghost.get_time()]))
				!= OK
			)
		):
			game.overlay.warn("Cannot write to %s." % ProjectSettings.globalize_path(folder))
	return ProjectSettings.globalize_path(PATH)
