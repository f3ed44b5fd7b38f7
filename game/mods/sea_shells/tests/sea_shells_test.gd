extends ModTestCase


func visit(shell: Node3D) -> void:
	player.put(shell.position + Vector3.DOWN * 0.9, Vector3.FORWARD, stand_in_mount())
	for course in game.get_trials():
		course.trial.notify_teleport()
	await ticks(10)


func slow_test_every_shortcut_has_a_shell_that_is_found_by_going_there_and_kept() -> void:
	var shortcuts := 0
	for course in game.ladder.get_rungs():
		shortcuts += course.trial.get_gate_infos().size() - course.trial.get_gate_count()
	equal(mod.shells.size(), shortcuts)
	for shell: Node3D in mod.shells:
		check(not game.ladder.has_look(game.looks.filter(is_pearl)[0]) or shell.is_found)
		await visit(shell)
		check(shell.is_found, shell.id)
	await restart_game()
	equal([mod.count_found(), mod.get_map_marks().size()], [shortcuts, shortcuts])
	check(game.ladder.has_look(game.looks.filter(is_pearl)[0]))


func is_pearl(look: Outfit) -> bool:
	return look.id == "pearl"


func slow_test_a_shell_names_its_course_and_its_gate() -> void:
	equal(mod.count_found(), 0)
	for shell: Node3D in mod.shells.slice(0, 1):
		await visit(shell)
		var lesson := "%s has a shortcut here, at gate %d." % [shell.course.title, shell.gate]
		check(lesson in game.overlay.get_speech(), game.overlay.get_speech())


func slow_test_a_race_has_only_its_own_shells() -> void:
	equal(mod.count_found(), 0)
	for shell: Node3D in mod.shells.slice(0, 1):
		var other: TrialMod = mod.shells[-1].course
		other.launch()
		await visit(shell)
		equal(shell.is_found, other == shell.course)
