extends ModTestCase


func test_it_is_found_on_the_beach_and_kept_from_then_on() -> void:
	await driver.press(&"broom")
	equal(player.get_mount(), &"")
	await driver.use(mod.pickup)
	await restart_game()
	await driver.press(&"broom")
	equal([player.get_mount(), mod.pickup.visible], [&"broom", false])


func test_it_takes_off_flies_where_the_camera_points_lands_and_is_put_away() -> void:
	await use(mod.pickup)
	player.put(Island.place(&"meadow"), Vector3.FORWARD)
	await driver.press(&"broom")
	await driver.press(&"jump")
	game.camera.turn(Vector2(1.0, -0.5))
	Input.action_press(&"move_forward")
	await ticks(150)
	near(player.get_velocity().angle_to(game.camera.get_aim()), 0.0, 0.05)
	check(player.get_height_above_ground() > 3.0, str(player.get_height_above_ground()))
	Input.action_release(&"move_forward")
	Input.action_press(&"ease")
	await ticks(300)
	check(player.is_on_floor())
	await driver.press(&"broom")
	equal(player.get_mover(), &"runner")


func test_it_is_put_away_over_deep_water_and_taken_out_again_by_a_swimmer() -> void:
	await use(mod.pickup)
	player.put(Vector3(0, 9, 330), Vector3.FORWARD, mod.mount)
	await driver.press(&"broom")
	await ticks(80)
	check(player.is_swimming())
	await driver.press(&"broom")
	check(player.mount == mod.mount and player.position.y > 0.0)


func test_its_bindings_in_settings_of_version_1_apply() -> void:
	var bindings := '{"broom.key": 69, "use.key": 81, "broom.pad": [5, 1]}'
	write_file(Settings.PATH, '{"version": 1, "bindings": %s}' % bindings)
	await restart_game()
	equal(game.controls.fill_in("{broom} {use}"), "[E] [Q]")
	equal(game.controls.name_of(&"broom", Controls.Device.GAMEPAD), "RT")
