extends TestCase
## Whichever courses the mods hold.

const Releases := preload("../addon/releases.gd")


## Plays the author's inputs by calling the mover directly, and returns the feats.
func replay_author(mod: TrialMod) -> Array[StringName]:
	var run := driver.replay_author(mod)
	var feats: Array[StringName] = []
	for tick in roundi(60.0 * run.get_time()) + 1200:
		if mod.trial.get_due_gate() >= 0:
			game.player._physics_process(TICK)
			mod.trial.step(TICK)
			feats.append_array(game.player.take_feats())
	game.player.pilot = Callable()
	return feats


func slow_test_each_authors_run_earns_its_medal_and_what_it_does_is_shown_and_taught() -> void:
	await start_game()
	var taught := []
	for mod in game.ladder.get_rungs():
		var feats := replay_author(mod)
		equal([mod.name, mod.get_medal()], [mod.name, TimeTrialMedals.MEDAL_AUTHOR])
		for feat in feats:
			check(feat in game.flair.techniques, "%s on %s is not shown" % [feat, mod.name])
		for technique in mod.teaches:
			check(feats.count(technique) > 0, "%s has no use for %s" % [mod.name, technique])
			check(
				game.flair.techniques[technique].lesson != "" and technique not in taught, technique
			)
			taught.append(technique)
	for technique: Technique in game.flair.techniques.values():
		check(Island.sound(technique.sound) != null, technique.sound)


func slow_test_the_ghost_of_the_next_medal_races() -> void:
	await start_game()
	for mod: TrialMod in game.ladder.get_rungs().slice(0, 2):
		var names := func() -> Array:
			return mod.trial.get_ghosts().map(
				func(it: TimeTrialGhost) -> String: return it.get_racer_name()
			)
		mod.launch()
		equal(names.call(), ["Bronze"])
		driver.skip_ahead(mod.trial)
		mod.launch()
		equal(names.call().size(), 2)
		equal(
			names.call()[1].to_lower(),
			String(TimeTrialMedals.get_medal_name(mod.trial.get_next_medal_id()))
		)


func slow_test_the_records_of_the_first_release_count_and_can_be_beaten() -> void:
	var released := FileAccess.get_file_as_string(Releases.folder_of("0.1.0") + "/records.json")
	TimeTrialRecords.set_default(TimeTrialRecords.open(write_file("user://old.json", released)))
	await start_game()
	var raced := game.get_trials().filter(func(mod: TrialMod) -> bool: return mod.get_medal() > 0)
	equal(game.ladder.count_medals(), TimeTrialMedals.MEDAL_GOLD * raced.size())
	game.menus.open_map()
	var shown := text_under(game.menus)
	game.menus.close()
	for mod: TrialMod in raced:
		check(TimeTrialResult.format_time(mod.get_best_time()) in shown, mod.name)
		mod.launch()
		equal(mod.trial.get_ghosts().size(), 2)
		replay_author(mod)
		equal(mod.get_best_time(), mod.trial.get_medal_times().author_time)
