extends "../addon/track.gd"
## The folder of friends' ghosts: which of them race, and which files are read.

const Index := preload("res://core/ghost_index.gd")


func set_up() -> bool:
	super()
	await start_game()
	DirAccess.make_dir_recursive_absolute(GhostFolder.PATH)
	return true


func tear_down() -> void:
	for file in DirAccess.get_files_at(GhostFolder.PATH):
		DirAccess.remove_absolute(GhostFolder.PATH.path_join(file))
	DirAccess.remove_absolute(Index.PATH)
	await super()


## Puts a run of each of those times into the folder, and leaves a trial with no records.
func share_runs(times: Array[float]) -> void:
	lay_out([0, 20], {"auto_arm": false}, game)
	for time in times:
		run_once(20.0 / time).ghost.save_file(GhostFolder.PATH.path_join("%d.ghost" % time))
	trial.records = TimeTrialRecords.new()
	trial.arm()


## Chooses the ghosts as a launch does, and returns their times.
func choose() -> Array:
	game.overlay.warnings.clear()
	trial.clear_ghosts()
	GhostFolder.add_to(trial)
	return trial.get_ghosts().map(func(ghost: TimeTrialGhost) -> float: return ghost.get_time())


func slow_test_the_three_fastest_race_even_if_the_index_is_damaged() -> void:
	share_runs([10.0, 2.0, 5.0, 4.0])
	equal(choose(), [2.0, 4.0, 5.0])
	DirAccess.remove_absolute(GhostFolder.PATH.path_join("2.ghost"))
	equal(choose(), [4.0, 5.0, 10.0])
	for damage: String in ["{", "[]", '{"4.ghost": 1, "5.ghost": {"time": "x"}}']:
		write_file(Index.PATH, damage)
		equal(choose(), [4.0, 5.0, 10.0])


## Each reading of a refused file gives a warning, so no warning means that it was not read.
func slow_test_a_file_that_is_no_ghost_is_read_once_and_again_when_it_changes() -> void:
	share_runs([2.0])
	var path := write_file(GhostFolder.PATH.path_join("bad.ghost"), "no ghost")
	write_file(GhostFolder.PATH.path_join("notes.txt"), "not meant as a ghost")
	equal(choose(), [2.0])
	equal(Array(game.overlay.warnings), [path + ": this is not a Gatelap ghost file"])
	equal(choose(), [2.0])
	equal(Array(game.overlay.warnings), [])
	run_once(5.0).ghost.save_file(path)
	trial.records = TimeTrialRecords.new()
	trial.arm()
	equal(choose(), [2.0, 4.0])


func slow_test_a_ghost_that_does_not_stand_is_judged_once_for_each_course() -> void:
	share_runs([2.0, 4.0])
	trial.time_limit = 3.0
	equal(choose(), [2.0])
	equal(Array(game.overlay.warnings), ["4.ghost: its steps pass only 1 gates"])
	equal(choose(), [2.0])
	equal(Array(game.overlay.warnings), [])
	trial.time_limit = 9.0
	equal(choose(), [2.0, 4.0])


func slow_test_a_ghost_from_a_later_version_is_not_remembered_as_refused() -> void:
	share_runs([2.0])
	var bytes := FileAccess.get_file_as_bytes(GhostFolder.PATH.path_join("2.ghost"))
	bytes.encode_u16("GATELAPG".length(), 999)
	FileAccess.open(GhostFolder.PATH.path_join("later.ghost"), FileAccess.WRITE).store_buffer(bytes)
	equal(choose(), [2.0])
	var index: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Index.PATH))
	equal(index.keys(), ["2.ghost"])


func slow_test_a_change_of_another_setting_reads_no_ghost_again() -> void:
	var mod := game.get_trials()[0]
	game.settings.write("medal_ghost", false)
	mod.launch()
	var author := mod.trial.course_file.get_base_dir().path_join("author.ghost")
	get_window().files_dropped.emit(PackedStringArray([author]))
	var ghosts := mod.trial.get_ghosts()
	equal(ghosts.size(), 1)
	game.settings.write("sensitivity", 2.0)
	equal(mod.trial.get_ghosts(), ghosts)
	game.settings.write("friend_ghosts", false)
	equal(mod.trial.get_ghosts(), [])
	game.settings.write("friend_ghosts", true)
	equal(mod.trial.get_ghosts().size(), 1)
