extends TestCase
## How the player's figure moves, and the sense of speed.

var rider: Rider


func set_up() -> bool:
	super()
	rider = Rider.new()
	add_child(rider)
	return true


func move(ticks_moved: int, speed: float, turn_rate := 0.0, cycle := 0.0) -> void:
	for tick in ticks_moved:
		rider.rotation.y += turn_rate * TICK
		var motion := {"speed": speed, "cycle": cycle, "channel": 0.0, "time": 0.0, "glide": 0.0}
		rider.show_motion(motion, TICK)


func bend_between(upper: Figure.Joint, lower: Figure.Joint) -> float:
	return rider.figure._joints[upper].basis.y.angle_to(rider.figure._joints[lower].basis.y)


func head() -> Vector3:
	return rider.figure.transform * (rider.figure._joints[Figure.Joint.HEAD] * (Vector3.UP * 1.4))


func test_a_runner_bends_knees_and_elbows_and_leans_into_a_turn() -> void:
	move(1, 0.0)
	near(bend_between(Figure.Joint.LEFT_LEG, Figure.Joint.LEFT_SHIN), 0.0, 0.01)
	move(1, 6.4)
	check(bend_between(Figure.Joint.LEFT_LEG, Figure.Joint.LEFT_SHIN) > 1.0)
	check(bend_between(Figure.Joint.LEFT_ARM, Figure.Joint.LEFT_FOREARM) > 1.0)
	move(30, 6.4, 2.0)
	check(head().x < -0.2, "to the left")
	move(30, 6.4, -2.0)
	check(head().x > 0.2, "to the right")


func test_a_landing_and_a_stumble_each_show_and_pass() -> void:
	move(1, 0.0)
	var upright := head()
	for upset: Callable in [rider.land.bind(1.0), rider.stumble]:
		upset.call()
		move(6, 0.0)
		check(head().y < upright.y - 0.1)
		move(60, 0.0)
		near(head().distance_to(upright), 0.0, 0.01)


func test_a_cheer_throws_both_hands_up_and_a_wave_one() -> void:
	var raised := []
	for reaction: Rider.Reaction in [
		Rider.Reaction.NONE, Rider.Reaction.WAVE, Rider.Reaction.CHEER
	]:
		rider.reaction = reaction
		move(30, 0.0)
		var is_up := func(side: float) -> bool:
			return rider.figure.get_hand(side).y > head().y - 0.15
		raised.append([-1.0, 1.0].filter(is_up).size())
	equal(raised, [0, 1, 2])


func slow_test_the_sense_of_speed_can_be_switched_off() -> void:
	await start_game(func(made: Game) -> void: made.mods_folder = "res://no_mods")
	var widths := []
	for setting: Array in [
		["speed_effects", true], ["speed_effects", false], ["reduced_motion", true]
	]:
		game.settings.write("speed_effects", true)
		game.settings.write.callv(setting)
		game.player.put(Vector3(0, 140, 300), Vector3.FORWARD, ModTestCase.stand_in_mount())
		var dive := Vector3(0, -0.7, -0.7)
		game.player.pilot = game.player.drive.bind(Vector2(0, 1), dive, false, false, false)
		await ticks(150)
		var thrown := game.effects.puffs._next
		await ticks(30)
		widths.append([game.camera.fov > 70.0, game.effects.puffs._next != thrown])
	equal(widths, [[true, true], [false, false], [false, false]])
