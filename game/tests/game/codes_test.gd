extends "dash_courses.gd"
## Ghosts that are shared as codes.


func slow_test_a_ghost_goes_to_a_friend_as_a_code() -> void:
	await finish(first)
	game.menus.open(game.menus.pages.ghosts)
	await click("Share my ghost", game.menus)
	await click("first", game.menus)
	var sender: LineEdit = game.menus.find_child("Sender", true, false)
	sender.text_changed.emit("[b]{jump}%s")
	await click("Copy the code", game.menus)
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	await restart_game()
	game.menus.open(game.menus.pages.ghosts)
	await click("Paste a code", game.menus)
	check("will race with you" in game.overlay.get_speech(), text_under(game.overlay))
	game.race(first)
	equal(first.trial.get_ghosts().map(first.cast.name_of), ["[b]{jump}%s"])
	for file in DirAccess.get_files_at(GhostFolder.PATH):
		DirAccess.remove_absolute(GhostFolder.PATH.path_join(file))


func slow_test_a_bad_code_is_refused_with_its_cause() -> void:
	await finish(first)
	var good: String = Parcel.of_ghost(first).get_code.call()
	var refusals := {
		"hello": "no code",
		good.left(-9): "cut short",
		good.left(30) + good.substr(30).reverse(): "damaged",
		good.replace("BRUMA1", "BRUMA7"): "newer version",
		good.repeat(9999): "far longer",
	}
	for text: String in refusals:
		game.sharing.take_text(text)
		check(refusals[text] in game.overlay.warnings[-1], game.overlay.warnings[-1])
