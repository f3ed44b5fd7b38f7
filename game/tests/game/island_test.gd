extends TestCase
## What there is on the island, and what it does to the player.

const Wayside := preload("res://world/wayside.gd")
## Something is passed if it is within this many metres of the walk.
const NOTICED_WITHIN := 15.0
const RUNNING_SPEED := 6.4


## The most seconds of a run along those points with nothing near.
func longest_lull(walk: PackedVector3Array) -> float:
	var sights := get_tree().get_nodes_in_group(Usable.SIGHTS)
	var lull := 0.0
	var longest := 0.0
	for leg in walk.size() - 1:
		for metre in ceili(walk[leg].distance_to(walk[leg + 1])):
			var place := walk[leg].move_toward(walk[leg + 1], metre)
			var is_near := func(it: Node3D) -> bool:
				return (it.global_position - place).slide(Vector3.UP).length() < NOTICED_WITHIN
			lull = 0.0 if sights.any(is_near) else lull + 1.0 / RUNNING_SPEED
			longest = maxf(longest, lull)
	return longest


func shortest_walk(from: Vector3, to: Vector3) -> PackedVector3Array:
	var walk := PackedVector3Array([from])
	driver.autopilot.plan_walk(from, to, 3.0)
	while not driver.autopilot.has_arrived():
		walk.append(walk[-1] + driver.autopilot.follow_way(walk[-1]) * 0.999)
	return walk


func start_bare() -> void:
	await start_game(func(made: Game) -> void: made.mods_folder = "res://no_mods")


func slow_test_no_walk_between_the_four_places_goes_ten_seconds_with_nothing() -> void:
	await start_bare()
	var walks := Array(Island.paths().slice(1, 4))
	var places := [&"beach", &"village", &"meadow", &"pier"].map(Island.place)
	# The middle of the square is a well.
	places[1].z += 4.0
	for first in places.size():
		for second in first:
			walks.append(shortest_walk(places[first], places[second]))
	for walk: PackedVector3Array in walks:
		var lull := longest_lull(walk)
		check(lull < 10.0 and walk.size() > 2, "%s s from %s to %s" % [lull, walk[0], walk[-1]])
	check(longest_lull([Vector3(0, 0, 260), Vector3(99, 0, 260)]) > 10.0, "the open sea is dull")


func slow_test_nothing_by_the_wayside_is_in_something_solid_or_on_a_racing_line() -> void:
	await start_game()
	var runs: Array[TimeTrialGhost] = []
	for mod in game.ladder.get_rungs():
		for medal: int in [TimeTrialMedals.MEDAL_AUTHOR, TimeTrialMedals.MEDAL_BRONZE]:
			runs.append(TimeTrialGhost.load_file(mod.get_ghost_path(medal)))
	for sight in Wayside.get_sights():
		var nearest := INF
		for run in runs:
			for step in int(run.get_duration() * 5.0):
				nearest = minf(
					nearest, run.get_transform_3d(step / 5.0).origin.distance_to(sight.place)
				)
		var is_clear := range(8).all(
			func(step: int) -> bool:
				return Island.can_stand(sight.place + Vector3.RIGHT.rotated(Vector3.UP, step) * 1.6)
		)
		check(is_clear and nearest > 3.0, "%s at %s: %s m" % [sight.title, sight.place, nearest])


func slow_test_the_player_swims_out_and_back_and_is_never_lost_from_view() -> void:
	await start_bare()
	var heard := listen(game.ambience.played)
	Input.action_press(&"move_back")
	for look in 40:
		await ticks(10)
		var distance := game.camera.position.distance_to(game.player.position)
		check(game.player.rider.visible and distance > 4.0, "at %s" % game.player.position)
	check(game.player.is_swimming() and game.player.position.z > 215.0 and &"plunge" in heard)
	Input.action_release(&"move_back")
	Input.action_press(&"move_forward")
	await ticks(420)
	check(game.player.is_on_floor() and game.player.position.y > 0.0)


func slow_test_the_end_of_the_world_is_mist_and_says_so() -> void:
	await start_bare()
	game.player.put(Vector3(0, 0, 370), Vector3.BACK)
	await ticks(10)
	check("The mist is too thick" in text_under(game.overlay))
	game.player.put(Island.place(&"beach"), Vector3.BACK)
	await ticks(10)
	check("mist" not in text_under(game.overlay))


func slow_test_each_surface_has_its_own_step() -> void:
	await start_bare()
	var heard := listen(game.ambience.played)
	var walks := {
		&"step_sand": Vector2(-52, 194),
		&"step_grass": Vector2(-165, 50),
		&"step": Vector2(-70, 26),
		&"step_wood": Vector2(80, 30),
		&"step_rock": Vector2(-70, -100),
		&"splash": Vector2(60, -170),
	}
	Input.action_press(&"move_forward")
	for sound: StringName in walks:
		game.player.put(Island.ground(walks[sound].x, walks[sound].y), Vector3.RIGHT)
		heard.clear()
		await ticks(45)
		equal(heard.slice(0, 1), [sound])
		check(Island.sound(sound) != null and game.effects.puffs.visible, sound)


func slow_test_running_into_a_wall_is_heard_once() -> void:
	await start_bare()
	var heard := listen(game.ambience.played)
	var house := Island.houses()[0]
	game.player.put(house.position + house.front * (house.size.z / 2.0 + 3.0), -house.front)
	Input.action_press(&"move_forward")
	await ticks(120)
	equal(heard.count(&"thud"), 1)


func slow_test_each_course_brings_its_own_light() -> void:
	await start_game()
	var hours := {}
	for mod in game.ladder.get_rungs():
		mod.launch()
		equal([mod.name, game.world.hour.id], [mod.name, mod.hour])
		hours[mod.hour] = game.world.hour.sun
	check(hours.size() == Hour.IDS.size() or game.ladder.get_rungs().size() < 16)
	check(Hour.named(&"morning").sun.x > 0.5 and Hour.named(&"sunset").sun.x < -0.5)


func slow_test_a_mount_has_its_own_music() -> void:
	await start_game()
	var pieces := [game.music.get_piece(), &"trail"]
	for mount: Mount in game.mounts.values():
		game.player.put(mount.home.origin, Vector3.FORWARD, mount)
		check(game.music.get_piece() not in pieces, mount.id)
		pieces.append(game.music.get_piece())
	for piece: StringName in pieces + [&"none"]:
		var band := MusicBand.new()
		band.play(piece)
		equal([piece, band.take(MusicBand.RATE)[-1].is_zero_approx()], [piece, piece == &"none"])
