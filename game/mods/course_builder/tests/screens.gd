extends RefCounted
## The builder's screens, for tools/screens.gd and tools/pictures.gd.

const Studio := preload("res://tools/studio.gd")
const GATES := [Vector2(-150, 22), Vector2(-168, 8), Vector2(-176, -14), Vector2(-204, -52)]


static func take_for_docs(studio: Studio, mod: Mod) -> void:
	var game := studio.game
	studio.stand(Vector2(-134, 36), GATES[0], &"evening")
	mod.begin(null)
	for gate: Vector2 in GATES:
		game.player.put(Island.ground(gate.x, gate.y), Vector3.FORWARD)
		await studio.driver.press(&"use")
	game.player.put(Island.ground(-175, -9), Vector3(-0.45, 0, -1))
	await studio.take("builder", 40)


static func take(studio: Studio, mod: Mod) -> void:
	var game := studio.game
	await take_for_docs(studio, mod)
	await studio.driver.press(&"edit_undo")
	await studio.driver.press(&"restart")
	studio.skip_ahead(mod.built_race.trial)
	await studio.take("builder-results", 100)
	game.player.pilot = Callable()
	game.menus.open(game.menus.entries[0].page)
	await studio.take("builder-shelf", 15)
	mod.open_course(mod.built_race.item)
	await studio.take("builder-course", 15)
	await studio.press("Share")
	await studio.take("builder-share", 15)
	game.menus.close()
	mod.remove(mod.built_race.item)
