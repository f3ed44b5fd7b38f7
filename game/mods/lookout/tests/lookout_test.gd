extends ModTestCase


func slow_test_the_bell_can_be_walked_to_and_brings_a_look() -> void:
	check(mod.bell.position.y > 42.0 and Island.can_walk(Island.place(&"beach"), mod.bell.position))
	var look: Outfit = game.looks.filter(func(it: Outfit) -> bool: return it.id == "sea_mist")[0]
	var heard := listen(game.ambience.played)
	equal(game.ladder.get_lack(look), "Ring the bell on the hill")
	await use(mod.bell)
	check(&"toll" in heard and game.ladder.has_look(look))


func slow_test_the_sundial_goes_round_the_hours() -> void:
	var hours := []
	for turn in Hour.IDS.size():
		await use(mod.sundial)
		hours.append(game.world.hour.id)
	equal(hours, [&"noon", &"afternoon", &"evening", &"sunset", &"morning"])
