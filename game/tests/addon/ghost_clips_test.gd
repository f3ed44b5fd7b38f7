extends "animated_figure.gd"
## Ghosts of a figure that an AnimationPlayer or a script moves.


func test_a_player_changes_its_speed_and_fades_for_as_long_as_it_was_told() -> void:
	var player := add_player()
	player.play(&"walk")
	await check_run(
		func(time: float) -> void:
			player.speed_scale = 0.5 + time / 3.0
			if time > 1.5 and player.current_animation != "run":
				player.play(&"run", 0.6)
	)


func test_a_clip_that_ends_or_is_paused_or_stopped_holds_its_pose() -> void:
	var player := add_player()
	var steps: Array[Callable] = [
		player.play.bind(&"wave"),
		player.get_name,
		player.play_backwards.bind(&"walk"),
		player.pause,
		player.play,
		player.stop,
	]
	var done := []
	await check_run(
		func(time: float) -> void:
			if time >= done.size() * 0.52 and done.size() < steps.size():
				steps[done.size()].call()
				done.append(time)
	)


func test_showing_a_ghost_calls_no_method_track_and_moves_only_its_own_bones() -> void:
	var player := add_player()
	player.play(&"walk")
	await record(func(_time: float) -> void: pass, bones_of)
	player.pause()
	await ticks(2)
	var before := [racer.calls, bones_of(racer), library.get_animation(&"walk").get_track_count()]
	var look := make_look()
	for tick in 30:
		show_at(look, tick * TICK)
		await ticks(1)
	check(racer.calls > 0)
	equal([racer.calls, bones_of(racer), library.get_animation(&"walk").get_track_count()], before)
	var skin: MeshInstance3D = find(look, "Skin")
	equal(skin.get_node(skin.skeleton), find(look, "Skeleton"))


func test_a_bone_that_a_script_turns_after_the_clip_is_recorded_by_itself() -> void:
	var player := add_player()
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.play(&"walk")
	var move := func(time: float) -> void:
		player.advance(TICK)
		skeleton.set_bone_pose_rotation(3, Quaternion(Vector3.UP, 1.0 + time / 2.0))
	await check_run(move, 0.93)


func test_bones_that_only_a_script_moves_keep_to_the_budget() -> void:
	var move := func(time: float) -> void:
		for bone in BONES:
			skeleton.set_bone_pose_rotation(bone, Quaternion(Vector3.UP, sin(2.0 * time + bone)))
	await record(move, bones_of)
	check_ghost(bones_of, 0.55)
	check(ghost.to_bytes().size() < 1300, "it takes %d bytes" % ghost.to_bytes().size())


func test_what_hangs_from_a_bone_follows_it() -> void:
	var hand := BoneAttachment3D.new()
	hand.bone_name = "Bone5"
	add_box(add(skeleton, hand, "Hand"), "Sword", Vector3.UP)
	add_player().play(&"walk")
	var read := func(under: Node) -> Vector3: return find(under, "Sword").global_position
	await record(func(_time: float) -> void: pass, read)
	var look := make_look()
	for tick: int in [20, 50]:
		var time: float = seen.keys()[tick]
		show_at(look, time)
		await ticks(2)
		near(read.call(look).distance_to(seen[time]), 0.0, 0.06)


func test_a_mesh_that_its_skin_enlarges_is_measured_as_it_is_drawn() -> void:
	var mesh: MeshInstance3D = find(racer, "Skin")
	mesh.skin = Skin.new()
	var to_bone := skeleton.get_bone_global_rest(0).affine_inverse()
	mesh.skin.add_named_bind("Bone0", to_bone.scaled_local(Vector3(3, 3, 3)))
	lay_out_run()
	near(trial.get_rig().get_size().distance_to(Vector3(3, 3, 3)), 0.0, 0.001)
