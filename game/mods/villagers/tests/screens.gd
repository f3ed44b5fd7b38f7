extends RefCounted
## A rival's challenge and race, for tools/screens.gd and tools/pictures.gd.

const Studio := preload("res://tools/studio.gd")


static func take_for_docs(studio: Studio, mod: Mod) -> void:
	var rival: Usable = mod.rivalries.keys()[0]
	var place := Vector2(rival.position.x, rival.position.z)
	studio.stand(place + Vector2(2.2, 1.4), place + Vector2(-6, 0), &"noon")
	await studio.driver.wait(30)
	await studio.driver.press(&"use")
	await studio.take("rival", 20)


static func take(studio: Studio, mod: Mod) -> void:
	await take_for_docs(studio, mod)
	await studio.driver.press(&"use")
	if studio.game.is_racing():
		studio.skip_ahead(studio.game.trial_in_play.trial, 22.0)
		await studio.take("rival-race", 50)
