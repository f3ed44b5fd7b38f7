extends SceneTree
## Races the start of each trial in the open world with every sound on, for
## [code]--write-movie[/code] to record. A trial whose gate sound climbs is raced to its end, and
## a part of the author's run of the finale brings in the techniques.


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	root.disable_3d = true
	var game := Game.new()
	game.is_attended = false
	root.add_child(game)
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
	await driver.wait(30)
	game.quit()
