extends ModTestCase


func slow_test_a_standing_gull_flies_off_from_the_player() -> void:
	var gulls: Node = mod.get_node(^"Gulls")
	var heard := listen(game.ambience.played)
	equal(gulls.took_off[0], -INF)
	player.put(gulls._perches[0] + Vector3.LEFT * 3.0, Vector3.FORWARD)
	await ticks(3)
	check(gulls.took_off[0] > 0.0 and &"gull" in heard)
	check(Array(gulls._perches).all(func(perch: Vector3) -> bool: return perch.y > 0.3), "dry")


func slow_test_fish_are_only_in_water_and_leap() -> void:
	var fish: Node = mod.get_node(^"Fish")
	var heard := listen(game.ambience.played)
	player.put(Island.place(&"meadow"), Vector3.FORWARD)
	await ticks(20)
	equal(fish.multimesh.visible_instance_count, 0)
	player.put(Island.place(&"pier_end") + Vector3.LEFT, Vector3.RIGHT)
	await ticks(220)
	check(fish.multimesh.visible_instance_count > 0 and &"splash" in heard)
	check(Island.ground(fish.middle.x, fish.middle.z).y < -0.5)


func slow_test_a_goat_is_petted_and_trots_away_from_a_runner() -> void:
	var goat: Usable = mod.get_node(^"Goats").goats[3]
	var heard := listen(game.ambience.played)
	player.put(goat.position + Vector3.BACK * 0.5, Vector3.FORWARD)
	await driver.press(&"use")
	check(&"bleat" in heard)
	var before := goat.position
	player.put(goat.position + Vector3.BACK * 7.0, Vector3.FORWARD)
	Input.action_press(&"move_forward")
	await ticks(80)
	check(goat.position.distance_to(before) > 2.0)
