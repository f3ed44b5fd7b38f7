extends "racing.gd"
## Moving gates: stated motions, and gates that the game moves.

const REST := Vector2(10, 0)
const SPEED := 20.0
const PERIOD := 8.0


## The gate between the start and the finish, which is 20 m along.
func make_course(motion: String, properties := {}) -> Node:
	var trial := make_trial([Vector2.ZERO, REST, Vector2(20, 0)], Vector2(-2, 0), properties)
	give_motion(trial.get_child(1), motion)
	return trial


## A slide reaches 3 m along the road. A hinge stands upright, 4 m to the side, and turns clockwise.
func give_motion(gate: Node, motion: String) -> void:
	gate.motion = gate.get("MOTION_" + motion)
	gate.motion_period = PERIOD
	gate.motion_reach = to_scene(Vector2(3, 0))
	gate.motion_pivot = to_scene(Vector2(0, 4))
	gate.motion_degrees = 30.0
	if not is_flat:
		gate.motion_axis = Vector3.DOWN


## How far a hinged gate has turned, in radians.
func turn_at(motion: String, seconds: float) -> float:
	var cycle := TAU * seconds / PERIOD
	return cycle if motion == "ORBIT" else deg_to_rad(30.0) * sin(cycle)


## Where the middle gate has to be. A free one is moved as a slide is.
func centre_at(motion: String, seconds: float) -> Vector2:
	if motion in ["SLIDE", "FREE"]:
		return REST + Vector2(3, 0) * sin(TAU * seconds / PERIOD)
	return REST + Vector2(0, 4) + Vector2(0, -4).rotated(turn_at(motion, seconds))


## When a racer who set off at time 0 meets the gate's plane, found by halving.
func meeting_time(motion: String) -> float:
	var early := 0.0
	var late := 0.8
	for halving in 40:
		var middle := (early + late) / 2.0
		var is_hinged := motion in ["SWING", "ORBIT"]
		var facing := Vector2.RIGHT.rotated(turn_at(motion, middle) if is_hinged else 0.0)
		if (Vector2(SPEED * middle, 0) - centre_at(motion, middle)).dot(facing) < 0.0:
			early = middle
		else:
			late = middle
	return early


func test_times_through_moving_gates_are_right_at_any_tick_rate() -> void:
	for rate: int in [30, 60, 240]:
		Engine.physics_ticks_per_second = rate
		await ticks(8)
		var trials: Dictionary[String, Node] = {}
		for motion: String in ["SLIDE", "SWING", "ORBIT", "FREE"]:
			trials[motion] = make_course(motion, {"auto_step": true})
			trials[motion].arm()
		for tick in roundi(1.2 * rate):
			var seconds := (tick + 1.0) / rate - 2.0 / SPEED
			for trial: Node in trials.values():
				trial.racer.position = to_scene(Vector2(SPEED * seconds, 0))
			trials.FREE.get_child(1).position = to_scene(centre_at("FREE", seconds))
			await ticks(1)
		for motion in trials:
			var result: TimeTrialResult = trials[motion].get_last_result()
			near(result.splits[1], meeting_time(motion), 0.001)
			var ghost := TimeTrialGhost.from_bytes(result.ghost.to_bytes())
			equal([make_course(motion).add_ghost(ghost), ghost.get_time()], ["", 1.0])
			trials[motion].free()


func test_the_node_follows_its_motion_and_the_course_does_not_change() -> void:
	for motion: String in ["SLIDE", "SWING", "ORBIT"]:
		var trial := make_course(motion)
		var gate := trial.get_child(1)
		var fingerprint: String = trial.get_fingerprint()
		race(trial, [Vector2(1, 0)])
		var changes := listen(trial.course_changed)
		wait(trial, 0.7)
		var seconds: float = trial.get_elapsed()
		at_place(place_of(gate), centre_at(motion, seconds))
		at_place(from_scene(trial.get_gate_transform(1).origin), place_of(gate))
		at_place(from_scene(trial.get_gate_transform_at(1, 0, 3.0).origin), centre_at(motion, 3.0))
		equal(changes, [])
		trial.reload_course()
		equal([trial.get_fingerprint(), trial.get_state()], [fingerprint, &"racing"])
		at_place(from_scene(trial.get_gate_infos()[1].transform.origin), REST)
		trial.restart()
		at_place(place_of(gate), REST)


func test_a_gate_that_is_packed_or_copied_in_motion_comes_back_at_rest() -> void:
	for motion: String in ["ORBIT", "FREE"]:
		var trial := make_course(motion)
		var gate := trial.get_child(1)
		var rest: Variant = gate.transform
		race(trial, [Vector2(5, 0)])
		if motion == "FREE":
			gate.position *= 1.1
		var scene := PackedScene.new()
		scene.pack(gate)
		check(gate.transform != rest)
		for copy: Node in [scene.instantiate(), gate.duplicate()]:
			equal(copy.transform, rest)
			copy.free()


func test_editing_a_gate_in_motion_edits_its_rest() -> void:
	var trial := make_course("ORBIT")
	var gate := trial.get_child(1)
	var endings := listen(trial.cancelled)
	race(trial, [Vector2(5, 0)])
	gate.position += to_scene(Vector2(1, 0))
	wait(trial, 0.1)
	equal(endings, [&"course_changed"])
	at_place(from_scene(gate.rest_transform.origin), Vector2(11, 0))
	gate.motion_phase = 0.25
	wait(trial, 0.1)
	at_place(place_of(gate), Vector2(15, 4))
	gate.motion = gate.MOTION_NONE
	at_place(place_of(gate), Vector2(11, 0))
	check(not trial.has_moving_gates())


func test_a_free_gate_may_be_moved_by_a_tween_an_animation_or_a_remote_transform() -> void:
	var target: Variant = to_scene(Vector2(14, 20))
	for mover: Callable in [move_by_tween, move_by_animation, move_by_remote]:
		var trial := make_course("FREE", {"auto_step": true})
		var fingerprint: String = trial.get_fingerprint()
		race(trial, [Vector2(1, 0)])
		var changes := listen(trial.course_changed)
		mover.call(trial.get_child(1), target)
		await ticks(12)
		drive(trial, [Vector2(10, 20), Vector2(15, 20), Vector2(16, 0), Vector2(22, 0)])
		equal([changes, trial.get_last_result().is_record], [[], true])
		trial.reload_course()
		equal(trial.get_fingerprint(), fingerprint)


func move_by_tween(gate: Node, target: Variant) -> void:
	gate.create_tween().tween_property(gate, "position", target, 0.1)


func move_by_animation(gate: Node, target: Variant) -> void:
	var animation := Animation.new()
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, ^".:position")
	animation.track_insert_key(track, 0.0, gate.position)
	animation.track_insert_key(track, 0.1, target)
	var library := AnimationLibrary.new()
	library.add_animation(&"move", animation)
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", library)
	add_child(player)
	player.root_node = player.get_path_to(gate)
	player.play(&"move")


func move_by_remote(gate: Node, target: Variant) -> void:
	var remote := make("RemoteTransform")
	remote.transform = gate.transform
	add_child(remote)
	remote.remote_path = remote.get_path_to(gate)
	remote.position = target


func test_a_free_gate_that_sweeps_over_a_racer_is_passed_unless_the_race_is_paused() -> void:
	for is_paused: bool in [false, true]:
		var trial := make_course("FREE")
		race(trial, [Vector2(8, 0)])
		trial.paused = is_paused
		trial.get_child(1).position = to_scene(Vector2(6, 0))
		trial.paused = false
		trial.step(TICK)
		equal(trial.get_due_gate(), 1 if is_paused else 2)


func test_each_node_is_matched_to_its_gate_on_a_reversed_course() -> void:
	for is_circuit: bool in [false, true]:
		var trial := make_circuit(5, {"circuit": is_circuit, "reverse": true})
		give_motion(trial.get_child(1), "FREE")
		give_motion(trial.get_child(2), "SLIDE")
		trial.get_child(2).motion_phase = 0.25
		trial.get_child(1).position += to_scene(Vector2(0, 7))
		wait(trial, 0.1)
		var free_index := 3 if is_circuit else 2
		at_place(from_scene(trial.get_gate_transform(free_index).origin), Vector2(0, 47))
		at_place(place_of(trial.get_child(2)), Vector2(-37, 0))


func test_an_alternative_has_a_motion_of_its_own() -> void:
	var trial := make_course("ORBIT")
	var ways: Array[Node] = []
	for motion: String in ["NONE", "SLIDE", "FREE"]:
		ways.append(make_gate(Vector2(0, -15 * (ways.size() + 1))))
		give_motion(ways[-1], motion)
		trial.get_child(1).add_child(ways[-1])
	race(trial, [Vector2(1, 0)])
	wait(trial, 0.5)
	at_place(place_of(ways[0]), REST + Vector2(0, -15))
	at_place(place_of(ways[1]), centre_at("SLIDE", trial.get_elapsed()) + Vector2(0, -30))
	ways[2].global_position = to_scene(Vector2(7, -50))
	trial.step(TICK)
	at_place(from_scene(trial.get_gate_transform(1, 3).origin), Vector2(7, -50))

	give_motion(trial.get_child(1), "NONE")
	trial.step(TICK)
	at_place(place_of(ways[0]), REST + Vector2(0, -15))
	at_place(from_scene(trial.get_gate_infos()[2].transform.origin), REST + Vector2(0, -15))


func test_a_follower_races_through_its_sources_moving_gates() -> void:
	var host := make_course("FREE")
	var follower := make_rival(host, Vector2(-2, 0))
	host.get_child(1).position = to_scene(Vector2(15, 0))
	equal(race(follower, [Vector2(22, 0)]).splits[1], 0.6)

	host = make_course("SLIDE")
	follower = make_rival(host, Vector2(-2, 0))
	race(follower, [Vector2(5, 0)])
	wait(host, 0.1)
	at_place(place_of(host.get_child(1)), centre_at("SLIDE", follower.get_elapsed()))
	race(host, [Vector2(1, 0)])
	wait(follower, 0.1)
	at_place(place_of(host.get_child(1)), centre_at("SLIDE", host.get_elapsed()))


func test_a_free_gate_of_a_course_file_or_a_node_is_moved_by_a_call() -> void:
	var with_nodes := make_course("FREE")
	var file := write_file("user://free.toml", with_nodes.get_course_text())
	for trial: Node in [with_nodes, make_trial([], Vector2(-2, 0), {"course_file": file})]:
		var pose: Variant = trial.get_gate_transform(1).translated(to_scene(Vector2(5, 0)))
		check(trial.move_gate(1, pose))
		check(not trial.move_gate(0, pose) and not trial.move_gate(-1, pose))
		check(not trial.move_gate(1, pose, 9) and not trial.move_gate(1, pose * NAN))
		trial.gold_time = 5.0
		equal(race(trial, [Vector2(22, 0)]).splits[1], 0.6)
	at_place(place_of(with_nodes.get_child(1)), Vector2(15, 0))


func test_a_shift_of_the_world_carries_the_rests_of_moving_gates() -> void:
	for motion: String in ["SLIDE", "FREE"]:
		var trial := make_course(motion)
		race(trial, [Vector2(5, 0)])
		var offset: Variant = to_scene(Vector2(0, 256))
		for node: Node in trial.get_children() + [trial.racer]:
			node.position += offset
		trial.shift_origin(offset)
		drive(trial, [Vector2(22, 256)])
		near(trial.get_last_result().time, 0.8, 0.001)


func test_gate_infos_give_the_motion_as_the_node_has_it() -> void:
	var trial := make_course("SWING")
	var gate := trial.get_child(1)
	gate.motion_keeps_facing = true
	var info: TimeTrialGateInfo = trial.get_gate_infos()[1]
	var turning := "motion_clockwise" if is_flat else "motion_axis"
	for property: String in ["motion", "motion_period", "motion_pivot", "motion_degrees", turning]:
		equal(info.get(property), gate.get(property))
	check(info.motion_keeps_facing)
	gate.motion_period = 0.0
	check("period" in trial.get_course_error())
