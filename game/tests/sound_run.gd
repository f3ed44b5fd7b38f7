extends SceneTree
## Races the start of each trial in the open world with every sound on, for
## [code]--write-movie[/code] to record. A trial whose gate sound climbs is raced to its end, and
## a part of the author's run of the finale brings in the techniques. After that come the sea on
## each side in turn, and then play with the music on.


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	root.disable_3d = true
	var game := Game.new()
	game.is_attended = false
	root.add_child(game)
	game.settings.write("music_volume", 0.0)
	var driver := Driver.new(game)
	for mod in game.get_trials():
		if mod.is_finale:
			driver.replay_author(mod)
			await driver.wait(1500)
		if mod is CourseMod:
			continue
		var climbs: bool = mod.get_node(^"Trial/Sounds").gate_sound == "rush"
		var note := func(index: int, _time: float) -> void:
			if climbs and index < mod.trial.get_gate_count() - 1:
				print("rising at frame ", Engine.get_process_frames())
		mod.trial.gate_passed.connect(note)
		if climbs:
			print("a trial climbs")
		mod.launch()
		driver.take_on(mod.trial)
		if climbs:
			await mod.trial.finished
		await driver.wait(150 if climbs else 620)
	await _stand_by_the_sea(game, driver)
	await _play_with_music(game, driver)
	game.quit()


func _stand_by_the_sea(game: Game, driver: Driver) -> void:
	game.player.pilot = Callable()
	if game.trial_in_play:
		game.trial_in_play.leave()
	for facing: Vector3 in [Vector3.LEFT, Vector3.RIGHT]:
		game.player.put(Island.place(&"beach"), facing)
		await driver.wait(200)
		print("sea at frame ", Engine.get_process_frames())
		await driver.wait(180)


func _play_with_music(game: Game, driver: Driver) -> void:
	game.settings.write("music_volume", 1.0)
	print("music at frame ", Engine.get_process_frames())
	await driver.wait(300)
	for mod: TrialMod in game.ladder.get_rungs().filter(
		func(it: TrialMod) -> bool: return it.is_finale
	):
		driver.replay_author(mod)
		await mod.trial.finished
	await driver.wait(240)
