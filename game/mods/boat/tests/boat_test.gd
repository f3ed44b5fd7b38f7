extends ModTestCase


func test_it_is_boarded_from_the_pier_and_rowed_with_no_use_but_getting_off() -> void:
	player.put(Island.place(&"pier_end") + Vector3.LEFT * 3.0, Vector3.RIGHT)
	await driver.press(&"use")
	var bell := Usable.new()
	bell.position = player.global_position
	add_child(bell)
	equal(
		[player.get_mount(), game.get_usable(), game.overlay.get_offers()],
		[&"boat", null, {&"jump": "Pull", &"use": "Get off"}]
	)
	Input.action_press(&"move_forward")
	await ticks(180)
	check(player.global_position.x > bell.position.x + 5.0)


func slow_test_the_rowers_hands_stay_on_the_oars_through_a_stroke() -> void:
	player.put(Vector3(120, 0, 30), Vector3.RIGHT, mod.mount)
	await ticks(2)
	var reaches := []
	for step in 8:
		var motion := {"speed": 4.0, "cycle": step / 8.0, "channel": 0.0, "time": 0.0, "glide": 0.0}
		player.rider.show_motion(motion, TICK)
		var oar: Transform3D = player.rider.model._joints[mod.mount.Joint.RIGHT_OAR]
		var handle: Vector3 = oar * (mod.mount.ROWLOCK + Vector3.RIGHT * mod.mount.HANDLE)
		var hand := player.rider.figure.get_hand(1.0)
		near(hand.distance_to(player.rider.model.transform * handle), 0.0, 0.07)
		reaches.append(hand.z)
	check(reaches.max() - reaches.min() > 0.4)


func test_getting_off_anywhere_strands_neither_the_player_nor_the_boat() -> void:
	var home: Vector3 = mod.boat.position
	var pier := Island.place(&"pier_end")
	for place: Vector3 in [Vector3(-40, 0, 209), Vector3(300, 0, 300), Vector3(143, 0, -150), home]:
		player.put(place, Vector3.FORWARD, mod.mount)
		await driver.press(&"use")
		check(
			(
				not player.mount
				and Island.can_stand(player.position)
				and Island.can_walk(player.position, pier)
			),
			str(place)
		)
		equal(player.position.distance_to(place) < 10.0, place.x != 300.0)
		player.put(pier, Vector3.FORWARD)
		await ticks(2)
		check(mod.boat.visible and mod.boat.position == home)
