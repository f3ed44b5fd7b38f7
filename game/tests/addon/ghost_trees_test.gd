extends "animated_figure.gd"
## Ghosts of a figure that an AnimationTree moves.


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


func test_a_tree_that_is_a_frame_behind_its_parameter_is_not_taken_for_a_script() -> void:
	var tree := add_tree(mixing(AnimationNodeBlend2.new(), [leaf(&"walk"), leaf(&"run")]))
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	var reach := library.get_animation(&"run")
	for bone in BONES:
		var track := reach.add_track(Animation.TYPE_POSITION_3D)
		reach.track_set_path(track, "Skeleton:Bone%d" % bone)
		reach.position_track_insert_key(track, 0.0, Vector3(3, 0, 0))
	await check_run(
		func(time: float) -> void:
			tree.advance(TICK)
			tree["parameters/mix/blend_amount"] = pingpong(2.0 * time, 1.0)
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
