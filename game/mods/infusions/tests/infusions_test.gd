extends ModTestCase


func speed_after(seconds: float) -> float:
	for tick in roundi(seconds * 60.0):
		player.drive(
			Vector2(0, 1), Vector3.FORWARD.rotated(Vector3.UP, tick * 0.01), false, false, false
		)
	return player.get_velocity().length()


func test_lia_lives_in_the_village_and_her_infusion_gives_speed_for_a_while() -> void:
	check(mod.lia.position.distance_to(Island.place(&"village")) < 12.0)
	await use(mod.lia)
	await use(mod.lia)
	check(player.has_flask() and "One at a time" in game.overlay.get_speech())
	await driver.press(&"drink")
	await ticks(3)
	check("12 s left" in text_under(game.flair) and game.flair.timer_share > 0.99)
	equal(mod.get_map_marks()[0].title, "Lía")
	player.put(Island.place(&"meadow"), Vector3.FORWARD)
	near(speed_after(11.0), 8.0, 0.3)
	near(speed_after(2.0), 6.4, 0.3)
