extends "track.gd"
## Nothing that a script does may crash or panic: each gets a warning or a clean cancellation.


class Saboteur:
	extends Node3D
	var deed: Callable

	func get_ghost_channels() -> Variant:
		if position.x > 5.0:
			deed.call()
		return "no numbers"


func test_no_racer_and_no_gates_each_get_one_warning() -> void:
	lay_out([])
	expect_warning("it has no gates; add gate nodes")
	check(not trial.arm() and not trial.restart() and not trial.respawn())
	racer = null
	lay_out([0, 20], {"racer": null})
	expect_warning("it has no racer; set its racer property")
	check(not trial.arm() and not trial.arm())


func test_every_method_can_be_called_on_a_bare_trial() -> void:
	for kind: StringName in [&"TimeTrial3D", &"TimeTrial2D"]:
		var bare: Node = ClassDB.instantiate(kind)
		expect_warning("it has no gates")
		for method in ClassDB.class_get_method_list(kind, true):
			var arguments: Array = method.args.map(
				func(it: Dictionary) -> Variant:
					return "" if it.type == TYPE_STRING else type_convert(null, it.type)
			)
			bare.callv(method.name, arguments)
		equal(bare.get_state(), &"idle")
		bare.free()


func test_a_racer_or_gate_that_goes_in_mid_run_cancels_cleanly() -> void:
	var deeds := {
		&"racer_lost": func() -> void: racer.free(),
		&"course_changed": func() -> void: trial.get_child(1).free(),
		&"cancelled": func() -> void: remove_child(trial),
	}
	for reason: StringName in deeds:
		racer = null
		lay_out([0, 10, 20], {"auto_arm": false, "auto_step": true, "record_ghost": false})
		var reasons := listen(trial.cancelled)
		run_once(10.0, 5.0)
		await ticks(2)
		deeds[reason].call()
		await ticks(2)
		equal([reasons, trial.racer == null], [[reason], reason == &"racer_lost"])
		trial.free()


func test_a_position_that_is_no_number_cancels_once() -> void:
	racer = Node2D.new()
	lay_out([0, 200], {"show_markers": false})
	var reasons := listen(trial.cancelled)
	run_once(100.0, 50.0)
	racer.position.x = NAN
	range(5).map(func(_step: int) -> void: trial.step(NAN))
	equal(reasons, [&"invalid_position"])
	equal(run_once(100.0, 210.0).time, 2.0)


func test_bad_settings_are_named() -> void:
	var causes := {
		"laps": [0, "laps must be"],
		"max_step": [NAN, "max_step is NaN"],
		"gold_time": [-1.0, "gold must be"]
	}
	causes["course_file"] = [
		write_file("user://bad.toml", "id = 'a'\nlap = 3"), "user://bad.toml:2: unknown key `lap`"
	]
	for property: String in causes:
		racer = null
		lay_out([] if property == "course_file" else [0, 20], {property: causes[property][0]})
		check(causes[property][1] in trial.get_course_error(), trial.get_course_error())
	trial.course_source = trial
	check("a course of its own" in trial.get_course_error())


func test_handlers_may_restart_the_trial_or_free_it() -> void:
	for signal_name: StringName in [&"started", &"gate_passed", &"finished"]:
		racer = null
		lay_out([0, 2])
		var restarted := listen(trial.armed)
		trial.connect(
			signal_name,
			func(_a: Variant = 0, _b: Variant = 0) -> void: trial.restart(),
			CONNECT_ONE_SHOT
		)
		run_once(10.0, 3.0)
		check(restarted.size() >= 2)
		trial.connect(
			signal_name, func(_a: Variant = 0, _b: Variant = 0) -> void: trial.queue_free()
		)
		run_once(10.0, 3.0)
		await ticks(2)
		check(not is_instance_valid(trial))


func test_a_handler_that_arms_for_ever_is_stopped() -> void:
	lay_out([0, 20], {"show_hud": false, "show_markers": false})
	trial.armed.connect(func() -> void: trial.arm())
	expect_warning("keep causing new signals")
	check(trial.arm())


func test_the_racers_own_methods_may_free_or_cancel_the_trial() -> void:
	racer = Saboteur.new()
	racer.deed = func() -> void: trial.cancel()
	lay_out([0, 20], {"auto_arm": false, "auto_step": true})
	run_once(10.0, 6.0)
	equal(trial.get_state(), &"ended")
	run_once(10.0, 4.0)
	racer.deed = func() -> void: trial.free()
	racer.position.x = 6.0
	await ticks(2)
	check(not is_instance_valid(trial))


func test_a_scene_change_in_mid_run_is_a_cancellation() -> void:
	var scene := Node3D.new()
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	lay_out([0, 20], {"auto_step": true}, scene)
	var reasons := listen(trial.cancelled)
	run_once(10.0, 5.0)
	get_tree().unload_current_scene()
	await ticks(2)
	equal(reasons, [&"cancelled"])


func test_asking_about_the_course_outside_the_tree_does_not_change_it() -> void:
	lay_out([0, 20])
	run_once()
	remove_child(trial)
	var changes := listen(trial.course_changed)
	trial.course_changed.connect(trial.get_gate_infos)
	trial.step(TICK)
	equal(changes.size(), 0)
	trial.get_child(1).position.x = 30.0
	trial.step(TICK)
	equal(changes.size(), 1)
	trial.free()
