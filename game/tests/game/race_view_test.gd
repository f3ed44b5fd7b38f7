extends "dash_courses.gd"
## What is seen and heard of a race: the next gate, the music, the finish and the replay.


func slow_test_a_finish_turns_the_camera_to_a_player_who_celebrates_until_they_leave() -> void:
	await finish(first)
	await ticks(100)
	var eye := get_viewport().get_camera_3d()
	var place := eye.unproject_position(game.player.position + Vector3.UP)
	check((eye.position * game.player.transform).z < -2.0, "it sees the face")
	check(place.x > 640.0 and place.x < 1000.0, "beside the results")
	equal(game.player.rider.reaction, Rider.Reaction.CHEER)
	await driver.press(&"use")
	equal([get_viewport().get_camera_3d(), game.player.rider.reaction], [game.camera, 0])


func slow_test_the_replay_shows_the_run_among_its_gates_and_gives_the_results_back() -> void:
	await finish(first)
	await ticks(10)
	await click("[T] Replay", first.hud)
	game.replay.time = first.trial.get_last_result().splits[0] + 0.1
	await ticks(3)
	var flags: Node = first.trial.find_child("Flags", true, false)
	equal([first.hud.visible, flags._flags.visible_instance_count], [false, 4])
	var eye := get_viewport().get_camera_3d().global_position
	check(eye.distance_to(Vector3(-64, 5, 26)) < 9.0 and eye.y > 5.0, str(eye))
	game.menus.take_back_key()
	await ticks(2)
	equal([game.replay, get_tree().paused, first.hud.visible], [null, false, true])
	equal(get_viewport().get_camera_3d(), game.finish_camera)


func slow_test_whatever_would_cover_the_next_gate_fades() -> void:
	game.race(first)
	await ticks(5)
	var gate := game.camera.unproject_position(first.trial.get_gate_transform(1).origin)
	check(game.sightline.rect.grow(1.0).has_point(gate), "a gate that fills the view gives way too")
	var panel: Control = first.hud.find_child("ClockPanel", true, false)
	await ticks(10)
	equal(panel.modulate.a, 1.0)
	panel.get_parent().position = gate - panel.size / 2.0
	await ticks(10)
	near(panel.modulate.a, Sightline.FAINT, 0.01)


func slow_test_the_music_follows_the_race_its_pace_and_its_last_gates() -> void:
	var moods := []
	game.race(first)
	for time: float in [0.0, 1.0, 2.6]:
		driver.skip_ahead(first.trial, time)
		moods.append(
			[game.music.get_piece(), roundi(game.music.get_pace()), game.music.is_finale()]
		)
	equal(moods, [[&"trail", 0, false], [&"trail", 1, false], [&"trail", 1, true]])
	first.leave()
	equal(game.music.get_piece(), &"island")
