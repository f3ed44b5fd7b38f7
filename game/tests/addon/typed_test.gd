extends "track.gd"
## The typed objects and enums, held against the Dictionaries and strings that they stand beside.


class Prover:
	extends Node3D

	func get_run_attachment(steps: int) -> TimeTrialAttachment:
		var attachment := TimeTrialAttachment.new()
		attachment.kind = "keys"
		attachment.version = steps
		attachment.bytes = PackedByteArray([7])
		return attachment


class Animated:
	extends Node3D

	func get_ghost_channels() -> PackedFloat64Array:
		return [0.5]


func agrees(object: Object, dictionary: Dictionary, except := []) -> void:
	check(not dictionary.is_empty(), "the Dictionary is empty")
	for key: String in dictionary:
		if key not in except:
			equal([key, object.get(key)], [key, dictionary[key]])


func test_enums_can_be_used_as_types() -> void:
	lay_out([0, 20], {"countdown": 0.5, "gold_time": 9.0, "auto_arm": false})
	var typed: TimeTrial3D = trial
	var state: TimeTrialProgress.State = typed.get_state_id()
	equal(state, TimeTrialProgress.STATE_IDLE)
	typed.arm()
	equal(
		[typed.get_state_id(), typed.get_progress().is_under_way],
		[TimeTrialProgress.STATE_COUNTDOWN, true]
	)
	typed.step(0.5)
	equal(typed.get_progress().state, TimeTrialProgress.STATE_RACING)
	go(21.0)
	var medal: TimeTrialMedals.Medal = typed.get_last_result().medal_id
	equal(
		[typed.get_state_id(), medal],
		[TimeTrialProgress.STATE_FINISHED, TimeTrialMedals.MEDAL_GOLD]
	)
	typed.countdown = 0.0
	typed.arm()
	equal(typed.get_state_id(), TimeTrialProgress.STATE_ARMED)
	typed.cancel()
	equal(typed.get_state_id(), TimeTrialProgress.STATE_ENDED)


func test_a_property_that_holds_an_enum_has_a_getter_of_that_enum() -> void:
	var found := 0
	for title in ClassDB.get_inheriters_from_class(&"RefCounted"):
		for property in ClassDB.class_get_property_list(title, true):
			if title.begins_with("TimeTrial") and property.usage & PROPERTY_USAGE_CLASS_IS_ENUM:
				var getter := ClassDB.class_get_property_getter(title, property.name)
				var methods := ClassDB.class_get_method_list(title, true)
				var place := methods.find_custom(
					func(it: Dictionary) -> bool: return it.name == getter
				)
				equal(methods[place].return.class_name, property.class_name)
				found += 1
	equal(found, 12)


func test_each_object_holds_what_its_dictionary_does() -> void:
	for flat: bool in [false, true]:
		racer = Node2D.new() if flat else Node3D.new()
		lay_out([0, 10, 20], {"gold_time": 1.0, "silver_time": 9.0, "time_limit": 30.0})
		trial.get_child(1).label = "MID"
		var result := run_once()
		run_once(5.0, 15.0)
		agrees(trial.get_rules_info(), trial.get_rules())
		agrees(trial.get_gate_infos()[1], trial.get_gates()[1], ["shape"])
		agrees(trial.get_last_split_info(), trial.get_split_table()[1])
		agrees(trial.get_split_infos()[1], trial.get_split_table()[1])
		agrees(result.split_infos[2], result.split_table[2])
		agrees(trial.get_pace_info(), trial.get_pace(), ["medal"])
		agrees(trial.get_attempt_infos()[0], trial.get_recent_attempts()[0], ["outcome"])
		equal(trial.get_pace_info().medal, TimeTrialMedals.MEDAL_SILVER)
		equal(trial.get_attempt_infos()[0].outcome, TimeTrialAttempt.OUTCOME_FINISHED)
		var gate: TimeTrialGateInfo = trial.get_gate_infos()[1]
		equal(gate.transform, gate.transform_2d if flat else gate.transform_3d)


func test_every_shape_and_outcome_has_the_constant_of_its_name() -> void:
	lay_out([0, 20])
	for shape in 4:
		trial.get_child(1).shape = shape
		var constant: String = "SHAPE_" + trial.get_gates()[1].shape.to_upper()
		var number := ClassDB.class_get_integer_constant(&"TimeTrialGateInfo", constant)
		equal(trial.get_gate_infos()[1].shape, number)

	var endings := listen(trial.attempt_cancelled)
	for constant in ClassDB.class_get_enum_constants(&"TimeTrialAttempt", &"Outcome"):
		var reason := StringName(constant.trim_prefix("OUTCOME_").to_lower())
		run_once(10.0, 5.0)
		trial.cancel(reason)
		var number := ClassDB.class_get_integer_constant(&"TimeTrialAttempt", constant)
		var ending: TimeTrialAttempt = endings[-1]
		equal([ending.outcome, ending.outcome_name], [number, reason])
		equal([ending.time, ending.gates], [0.5, 1])


func test_progress_and_turns_follow_the_race() -> void:
	lay_out([0, 10, 20, 30], {"gold_time": 9.0})
	var other_way := TimeTrialGate3D.new()
	other_way.position.z = -20.0
	trial.get_child(1).position.z = 20.0
	trial.get_child(1).add_child(other_way)
	equal(trial.get_progress().last_via, -1)
	run_once(10.0, 15.0)
	var progress: TimeTrialProgress = trial.get_progress()
	equal([progress.gates_passed, progress.gate_count, progress.last_via], [2, 4, 1])
	equal(
		[progress.lap, progress.lap_count, progress.target_medal],
		[0, 1, TimeTrialMedals.MEDAL_GOLD]
	)
	var passed := TimeTrialProgress.TURN_PASSED
	equal(
		Array(trial.get_gate_turns()),
		[passed, passed, TimeTrialProgress.TURN_NEXT, TimeTrialProgress.TURN_AFTER]
	)


func test_medals_are_named_earned_and_proposed() -> void:
	lay_out([0, 20], {"gold_time": 1.0, "silver_time": 2.0, "time_limit": 2.5})
	var times: TimeTrialMedals = trial.get_medal_times()
	equal(
		[times.gold_time, times.get_time(TimeTrialMedals.MEDAL_BRONZE), times.time_limit],
		[1.0, 2.5, 2.5]
	)
	equal([times.get_next_medal(INF), times.get_next_medal(2.0)], [1, 3])
	equal(trial.get_next_medal_id(), TimeTrialMedals.MEDAL_BRONZE)
	run_once()
	equal(trial.get_next_medal_id(), TimeTrialMedals.MEDAL_GOLD)
	equal(trial.get_records_in_use().get_medal_id("test"), TimeTrialMedals.MEDAL_SILVER)
	equal([trial.get_medal_id_for(2.1), trial.get_medal_id_for(NAN)], [1, 0])
	for medal: StringName in [&"gold", &"silver", &"bronze", &""]:
		equal(TimeTrialMedals.get_medal_name(TimeTrialMedals.get_medal_id(medal)), medal)

	var proposed: TimeTrialMedals = trial.propose_medals(2.0)
	equal([proposed.silver_time, proposed.bronze_time, proposed.time_limit], [2.3, 2.8, 2.8])
	equal([trial.propose_medals(0.0), trial.propose_medals(INF)], [null, null])
	equal(trial.fit_medals(1.0, 2.0, 9.0).time_limit, 9.0)


func test_layout_faults_and_legs_are_in_the_scenes_units() -> void:
	racer = Node2D.new()
	lay_out([0, 500, 1000])
	equal(trial.get_layout_faults().size(), 0)
	trial.get_child(1).face_along_course = false
	trial.get_child(1).rotation = PI
	var fault: TimeTrialFault = trial.get_layout_faults()[0]
	equal([fault.gate, fault.rule], [1, TimeTrialFault.RULE_BACKWARDS])
	equal(fault.position, Vector2(500, 0))
	var leg: TimeTrialLeg = trial.get_legs()[1]
	equal([leg.gate, leg.from, leg.to], [2, Vector2(500, 0), Vector2(1000, 0)])


func test_a_racer_may_return_an_attachment_as_an_object() -> void:
	lay_out([0, 20])
	equal(run_once().ghost.get_attachment_info(), null)
	racer = Prover.new()
	lay_out([0, 20])
	var ghost := run_once().ghost
	agrees(ghost.get_attachment_info(), ghost.get_attachment())
	equal(ghost.get_attachment_info().bytes, PackedByteArray([7]))


func test_a_script_that_the_racer_gets_while_it_waits_is_asked_for_channels() -> void:
	lay_out([0, 2], {"auto_step": true})
	await ticks(5)
	racer.set_script(Animated)
	for tick in 16:
		racer.position.x += 0.25
		await ticks(1)
	equal(trial.get_last_result().ghost.get_channels(0.0), PackedFloat64Array([0.5]))


func test_a_ghost_is_turned_as_its_racer_was_whatever_the_racers_scale() -> void:
	var turn := Basis.from_euler(Vector3(0.4, 2.5, -1.0))
	for size: Vector3 in [Vector3.ONE, Vector3(3, 0.5, 2), Vector3(-1, 1, 1)]:
		racer = null
		lay_out([0, 5], {"auto_step": true})
		racer.basis = turn * Basis.from_scale(size)
		for tick in 30:
			await ticks(1)
			racer.position.x += 0.25
		var recorded: Basis = trial.get_last_result().ghost.get_transform_3d(0.2).basis
		near(recorded.get_rotation_quaternion().angle_to(turn.get_rotation_quaternion()), 0.0, 0.04)


func test_reverse_leaves_a_reversed_file_reversed() -> void:
	var gates := "[[gates]]\nposition = [0, 0, 0]\n[[gates]]\nposition = [9, 0, 0]"
	var path := write_file("user://back.toml", "id = 'a'\n[rules]\nreverse = true\n" + gates)
	lay_out([], {"course_file": path, "reverse": true})
	equal(trial.get_gate_infos()[0].transform_3d.origin.x, 9.0)


func test_a_trial_outside_the_tree_sees_its_gates_move() -> void:
	lay_out([0, 20])
	remove_child(trial)
	equal(trial.get_gate_infos()[1].transform_3d.origin.x, 20.0)
	trial.get_child(1).position.x = 30.0
	equal(trial.get_gate_infos()[1].transform_3d.origin.x, 30.0)
	trial.free()


func test_a_course_file_that_cannot_be_saved_is_left_as_it_was() -> void:
	lay_out([0, 20])
	var path := write_file("user://notes.toml", "my notes")
	check(trial.save_course_file(path).begins_with(path), "the error does not name the file")
	var original := write_file("user://original.toml", trial.get_course_text())
	check("not a course file" in trial.save_course_file(path, original))
	equal(FileAccess.get_file_as_string(path), "my notes")
	check("cannot be written" in trial.save_course_file("user://no/such/folder.toml"))
