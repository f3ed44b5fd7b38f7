class_name GhostFolder
## Ghost files to share. Friends' files lie in the folder, and the player's own go under
## [code]mine[/code].

const Index := preload("ghost_index.gd")
const PATH := "user://ghosts"
## Only the fastest are raced, however many files there are.
const MOST_RACED := 3
## The addon's words for a ghost from a later version.
const NEWER_FORMAT := "update Gatelap"


## Adds the fastest ghosts that stand on the trial's course. A file that is refused is reported
## once, and is not read again until it changes.
static func add_to(trial: TimeTrial3D) -> void:
	if not DirAccess.dir_exists_absolute(PATH):
		return
	var index := Index.new()
	var entries := _list(index, trial)
	# The whole course is hashed, since a time limit can refuse a ghost with the right fingerprint.
	var course := trial.get_course_text().sha256_text()
	var fingerprint := trial.get_fingerprint()
	var raced := 0
	for entry in entries:
		if raced == MOST_RACED:
			break
		if entry.fingerprint.is_empty() or entry.fingerprint != fingerprint:
			continue
		if entry.refused_on == course:
			continue
		var ghost := TimeTrialGhost.load_file(PATH.path_join(entry.file))
		var refusal := trial.add_ghost(ghost) if ghost else TimeTrialGhost.get_load_error()
		if refusal:
			entry.refused_on = course
			_report(trial, "%s: %s" % [entry.file, refusal])
		else:
			raced += 1
	index.save(entries)


## Copies in the files that were dropped on the window or picked, and says how each went.
static func take_in(paths: PackedStringArray, game: Game) -> void:
	game.sharing.files.read(paths)


static func take_in_ghost(ghost: TimeTrialGhost, game: Game) -> void:
	var taker: Mod
	var course := ""
	for mod: Mod in game.mods.values():
		var title := mod.take_ghost(ghost)
		if title and not taker:
			taker = mod
			course = title
	if not taker:
		game.overlay.warn(game.tr("That ghost does not stand on any course here."))
		return
	# The file is named by its contents, never by the name inside it.
	_save(ghost, PATH.path_join("%s-%08x.ghost" % [taker.name, hash(ghost.to_bytes())]), game)
	var time := TimeTrialResult.format_time(ghost.get_time())
	game.overlay.say_plain(course, game.tr("A ghost of %s will race with you.") % time)


static func name_for_own(mod: TrialMod, ghost: TimeTrialGhost) -> String:
	return "%s-%.3f.ghost" % [mod.name, ghost.get_time()]


## Writes each best run as a file, and returns the folder.
static func save_own(game: Game) -> String:
	var folder := PATH.path_join("mine")
	DirAccess.make_dir_recursive_absolute(folder)
	for mod in game.get_trials():
		var ghost := mod.trial.get_best_ghost()
		if ghost:
			_save(ghost, folder.path_join(name_for_own(mod, ghost)), game)
	return ProjectSettings.globalize_path(PATH)


## An entry for each file in the folder, fastest first.
static func _list(index: Index, trial: TimeTrial3D) -> Array[Index.Entry]:
	var entries: Array[Index.Entry] = []
	for file in DirAccess.get_files_at(PATH):
		var path := PATH.path_join(file)
		var opened := FileAccess.open(path, FileAccess.READ)
		if not opened:
			continue
		var stamp := "%d bytes at %d" % [opened.get_length(), FileAccess.get_modified_time(path)]
		var entry := index.find(file, stamp)
		if not entry:
			entry = _read(file, stamp, trial)
		if entry:
			entries.append(entry)
	entries.sort_custom(func(a: Index.Entry, b: Index.Entry) -> bool: return a.time < b.time)
	return entries


## Returns null for a ghost from a later version. That is not remembered, as an update may read it.
static func _read(file: String, stamp: String, trial: TimeTrial3D) -> Index.Entry:
	var entry := Index.Entry.new()
	entry.file = file
	entry.stamp = stamp
	var ghost := TimeTrialGhost.load_file(PATH.path_join(file))
	if ghost:
		entry.fingerprint = ghost.get_fingerprint()
		entry.time = ghost.get_time()
	elif TimeTrialGhost.get_load_error().ends_with(NEWER_FORMAT):
		return null
	elif file.get_extension() == "ghost":
		_report(trial, TimeTrialGhost.get_load_error())
	return entry


static func _save(ghost: TimeTrialGhost, path: String, game: Game) -> void:
	var folder := path.get_base_dir()
	DirAccess.make_dir_recursive_absolute(folder)
	if ghost.save_file(path) != OK:
		game.overlay.warn(game.tr("Cannot write to %s.") % ProjectSettings.globalize_path(folder))


static func _report(trial: TimeTrial3D, problem: String) -> void:
	Game.of(trial).overlay.warn(problem)
