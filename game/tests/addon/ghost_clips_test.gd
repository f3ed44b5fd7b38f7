extends "animating.gd"
## Ghosts of a figure that an AnimationPlayer or an AnimationTree moves.

const BONES := 24
## A ghost that stored these bones one by one could not be this small.
const MOST_BYTES := 750

var skeleton: Skeleton3D
var library := AnimationLibrary.new()


func set_up() -> bool:
	racer = Witness.new()
	skeleton = add(racer, Skeleton3D.new(), "Skeleton")
	for bone in BONES:
		skeleton.add_bone("Bone%d" % bone)
		skeleton.set_bone_rest(bone, Transform3D(Basis(Vector3.UP, 0.3), Vector3(0, 0.1, 0)))
	skeleton.reset_bone_poses()
	add_box(skeleton, "Skin").skeleton = ^".."
	add_clip("walk", Vector3.RIGHT, 1.0, Animation.LOOP_LINEAR)
	add_clip("run", Vector3.BACK, 0.8, Animation.LOOP_LINEAR)
	add_clip("wave", Vector3.UP, 0.6, Animation.LOOP_NONE)
	return super()


## Each bone swings about that axis, out of step with the others.
func add_clip(clip_name: String, axis: Vector3, length: float, loop: Animation.LoopMode) -> void:
	var clip := Animation.new()
	clip.length = length
	clip.loop_mode = loop
	for bone in BONES:
		var track := clip.add_track(Animation.TYPE_ROTATION_3D)
		clip.track_set_path(track, "Skeleton:Bone%d" % bone)
		for key in 9:
			var turn := Quaternion(axis, 0.5 * sin(TAU * key / 8.0 + bone))
			clip.rotation_track_insert_key(track, length * key / 8.0, turn)
	var calls := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(calls, ".")
	clip.track_insert_key(calls, 0.2, {"method": &"hear", "args": []})
	library.add_animation(clip_name, clip)


func add_player() -> AnimationPlayer:
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	return add(racer, player, "Player")


func add_tree(root: AnimationRootNode) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.add_animation_library("", library)
	tree.tree_root = root
	return add(racer, tree, "Tree")


func leaf(clip_name: StringName) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip_name
	return node


## A blend tree in which those inputs feed one node, named "mix".
func mixing(node: AnimationNode, inputs: Array[AnimationNode]) -> AnimationNodeBlendTree:
	var tree := AnimationNodeBlendTree.new()
	tree.add_node(&"mix", node)
	for input in inputs.size():
		tree.add_node("input%d" % input, inputs[input])
		tree.connect_node(&"mix", input, "input%d" % input)
	tree.connect_node(&"output", 0, &"mix")
	return tree


func bones_of(under: Node) -> Array:
	return range(BONES).map(find(under, "Skeleton").get_bone_pose_rotation)


func check_run(move: Callable, least_share := 0.95) -> void:
	await record(move, bones_of)
	check_ghost(bones_of, 0.13, least_share)
	check(ghost.to_bytes().size() < MOST_BYTES, "it takes %d bytes" % ghost.to_bytes().size())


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


func test_a_filtered_blend_of_a_clip_whose_time_is_scaled() -> void:
	var blend := AnimationNodeBlend2.new()
	blend.filter_enabled = true
	for bone in range(0, BONES, 2):
		blend.set_filter_path("Skeleton:Bone%d" % bone, true)
	var scaled := mixing(AnimationNodeTimeScale.new(), [leaf(&"run")])
	var tree := add_tree(mixing(blend, [leaf(&"walk"), scaled]))
	await check_run(
		func(time: float) -> void:
			tree["parameters/mix/blend_amount"] = time / RUN_SECONDS
			tree["parameters/input1/mix/scale"] = 1.3 - time / 4.0
	)


func test_an_added_clip_that_plays_backwards() -> void:
	var backwards := leaf(&"run")
	backwards.play_mode = AnimationNodeAnimation.PLAY_MODE_BACKWARD
	var tree := add_tree(mixing(AnimationNodeAdd2.new(), [leaf(&"walk"), backwards]))
	await check_run(func(time: float) -> void: tree["parameters/mix/add_amount"] = time / 4.0)


func test_a_one_shot_fades_in_and_out() -> void:
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = 0.2
	shot.fadeout_time = 0.2
	var tree := add_tree(mixing(shot, [leaf(&"walk"), leaf(&"wave")]))
	await check_run(
		func(time: float) -> void:
			if time > 1.0 and time <= 1.0 + TICK:
				tree["parameters/mix/request"] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
	)


func test_a_transition_fades_between_its_inputs() -> void:
	var transition := AnimationNodeTransition.new()
	transition.add_input("slow")
	transition.add_input("fast")
	transition.xfade_time = 0.5
	var tree := add_tree(mixing(transition, [leaf(&"walk"), leaf(&"run")]))
	await check_run(
		func(time: float) -> void:
			var wanted := "fast" if time > 1.5 else "slow"
			if tree["parameters/mix/current_state"] != wanted:
				tree["parameters/mix/transition_request"] = wanted
	)


func test_a_state_machine_fades_from_a_blend_space_to_a_clip() -> void:
	var line := AnimationNodeBlendSpace1D.new()
	line.add_blend_point(leaf(&"walk"), 0.0)
	line.add_blend_point(leaf(&"run"), 1.0)
	var machine := AnimationNodeStateMachine.new()
	machine.add_node(&"Move", line)
	machine.add_node(&"Wave", leaf(&"wave"))
	var fade := AnimationNodeStateMachineTransition.new()
	fade.xfade_time = 0.4
	machine.add_transition(&"Move", &"Wave", fade)
	var tree := add_tree(machine)
	await check_run(
		func(time: float) -> void:
			tree["parameters/Move/blend_position"] = minf(time / 2.0, 0.8)
			var wanted := &"Wave" if time > 2.0 else &"Move"
			if tree["parameters/playback"].get_current_node() != wanted:
				tree["parameters/playback"].travel(wanted)
	)


func test_a_blend_space_in_two_dimensions() -> void:
	var plane := AnimationNodeBlendSpace2D.new()
	plane.add_blend_point(leaf(&"walk"), Vector2(0, 0))
	plane.add_blend_point(leaf(&"run"), Vector2(1, 0))
	plane.add_blend_point(leaf(&"wave"), Vector2(0, 1))
	var tree := add_tree(plane)
	await check_run(
		func(time: float) -> void:
			tree["parameters/blend_position"] = Vector2(time / 3.0, 0.5 * sin(2.0 * time))
	)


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


class Witness:
	extends Node3D

	var calls := 0

	func hear() -> void:
		calls += 1
