extends "recording.gd"
## Recording a course, and editing it afterwards.

const Request := preload("res://addons/gatelap/recording/request.gd")
const Launcher := preload("res://addons/gatelap/recording/launcher.gd")


func test_a_run_becomes_a_course_in_one_step_of_undo() -> void:
	var racer := add_thing("Kart")
	var enemy := add_thing("Enemy", "CharacterBody")
	move(enemy, at(-20, 50))
	var before := trial.get_children()
	var result := await record_straight(racer)
	check(result.ok, result.message)
	check(result.message.begins_with("Recorded a stage"), result.message)
	equal(trial.racer, racer)
	equal(trial.racer_nose, Vector2.RIGHT if is_flat else Vector3.RIGHT)
	near(trial.racer_size.x, unit(), 0.001)
	equal(trial.restart_mode, 1)
	equal(trial.get_gate_count(), result.gates.size())
	equal(trial.get_route_error(), "")
	equal(trial.get_author_run().get_time(), trial.author_time)
	var metres: float = result.gates[0].position.distance_to(result.gates[-1].position) / unit()
	near(trial.author_time, metres / SPEED, 0.002)
	near(trial.gold_time, trial.author_time * 1.06 + 0.05, 0.051)

	history.undo()
	equal(trial.get_children(), before)
	equal(
		[trial.racer, trial.author_ghost, trial.restart_mode, trial.gold_time], [null, "", 0, 0.0]
	)
	check(not history.has_undo())
	history.redo()
	equal(trial.get_author_run().get_time(), trial.author_time)


func test_a_lap_ends_the_recording_by_itself() -> void:
	trial.auto_arm = false
	var racer := add_thing("Kart")
	followed = racer
	begin()
	var finished := listen(recorder.finished)
	for corner: Variant in [at(25, 0), at(25, 15), at(-10, 15), at(-10, 0), at(0, 0)]:
		await move(racer, corner)
	equal(finished.size(), 0)
	await move(racer, at(25, 0))
	equal(finished.size(), 1)
	check(apply().ok)
	check(trial.circuit)
	near(trial.author_time, 100.0 / SPEED, 0.2)


func test_under_a_fixed_camera_the_input_shows_the_racer() -> void:
	var opponent := add_thing("First", "CharacterBody")
	var racer := add_thing("Second", "CharacterBody")
	begin()
	move(opponent, at(-40, 0))
	await ticks(10)
	for corner: Variant in [at(8, 0), at(8, 8), at(16, 8), at(16, 16)]:
		if Input.is_action_pressed(&"ui_up"):
			Input.action_release(&"ui_up")
		else:
			Input.action_press(&"ui_up")
		await move(racer, corner)
	await ticks(20)
	check(apply().ok)
	equal(trial.racer, racer)


func test_the_size_leaves_out_what_cannot_hit_a_wall() -> void:
	var racer := add_thing("Hero", "CharacterBody")
	var solid := make("CollisionShape")
	solid.shape = RectangleShape2D.new() if is_flat else BoxShape3D.new()
	solid.shape.size = Vector2(30, 80) if is_flat else Vector3(0.6, 1.6, 1.0)
	racer.add_child(solid)
	check((await record_straight(racer)).ok)
	check(trial.racer_size.is_equal_approx(Vector2(30, 50) if is_flat else Vector3(0.6, 1, 1)))


func test_a_racer_that_is_set_wins() -> void:
	var racer := add_thing("Chosen")
	trial.racer = racer
	followed = add_thing("Other")
	begin()
	move(followed, at(0, 25))
	await move(racer, at(30, 0))
	check("as was set" in apply().message)
	equal(trial.racer, racer)
	near(trial.get_child(1).global_position.x, 25.0 * unit(), 2.0 * unit())


func test_a_racer_that_the_game_makes_is_found_by_its_own_group_or_its_path() -> void:
	var racer := make_thing("Car")
	racer.add_to_group(&"vehicles")
	add_thing("Parked").add_to_group(&"vehicles")
	level.add_child(racer)
	check((await record_straight(racer)).ok)
	equal([trial.racer_group, trial.racer_path], [&"", ^"../Car"])

	history.undo()
	trial.racer = null
	racer.position = at(0, 0)
	racer.add_to_group(&"mine")
	check((await record_straight(racer)).ok)
	equal([trial.racer_group, trial.racer_path], [&"mine", ^""])


func test_a_racer_that_is_made_again_at_a_checkpoint_carries_on() -> void:
	followed = add_thing("Hero")
	begin()
	await move(followed, at(30, 0))
	await move(followed, at(30, 10))
	followed.free()
	await ticks(5)
	followed = make_thing("Hero")
	followed.position = at(20, 0)
	level.add_child(followed)
	await move(followed, at(50, 0))
	var result := apply()
	check("respawns or teleports: 1" in result.message, result.message)
	near(trial.route.curve.get_baked_length(), 50.0 * unit(), unit())


func test_leaving_the_level_ends_the_recording() -> void:
	followed = add_thing("Hero")
	begin()
	var finished := listen(recorder.finished)
	await move(followed, at(30, 0))
	remove_child(level)
	await ticks(60)
	equal(finished.size(), 0)
	await ticks(100)
	equal(finished.size(), 1)
	add_child(level)
	check(apply().ok)


func test_a_useless_take_says_why_and_changes_nothing() -> void:
	trial.auto_arm = false
	begin()
	await ticks(5)
	equal(apply().message, "No course was made. Nothing moved in the level.")
	begin()
	await move(add_thing("Enemy"), at(20, 0))
	check("followed by the camera" in apply().message)
	followed = add_thing("Hero")
	begin()
	await move(followed, at(3, 0))
	var result := apply()
	check(not result.ok and "too short" in result.message and "Hero" in result.message)
	check(not editor.apply_recording(null).ok)
	check(not history.has_undo() and trial.get_child_count() == 0)
	check(not FileAccess.file_exists(GHOSTS.path_join("author.ghost")))


func test_recording_again_sets_no_record_and_keeps_the_older_ghost() -> void:
	var racer := add_thing("Kart")
	await record_straight(racer)
	var first_ghost := FileAccess.get_file_as_bytes(trial.author_ghost)
	var child_count := trial.get_child_count()
	trial.show_markers = true
	editor.set_medals(0.0, 0.0, 0.0)
	trial.time_limit = 4.5
	racer.position = at(0, 0)
	await ticks(2)
	var finishes := listen(trial.finished)
	var result := await record_straight(racer)
	equal(finishes.size(), 1)
	equal(trial.get_records_in_use().to_json(), TimeTrialRecords.new().to_json())
	equal([trial.records, trial.show_markers], [null, true])
	equal(trial.get_child_count(), child_count)
	equal(trial.time_limit, trial.bronze_time)
	check("author_2.ghost" in result.message and trial.get_author_run() != null)
	history.undo()
	equal(FileAccess.get_file_as_bytes(trial.author_ghost), first_ghost)


func test_the_author_ghost_is_raced_and_follows_edits() -> void:
	var racer := add_thing("Kart")
	var gates := (await record_straight(racer)).gates
	gates[-1].position += at(3, 0)
	await ticks(3)
	equal(trial.get_ghosts().size(), 1)
	near(trial.get_ghosts()[0].get_time(), trial.author_time + 3.0 / SPEED, 0.003)

	expect_warning("the route is not used")
	expect_warning("the author ghost is not raced, because it does not pass gate 1")
	gates[1].position += at(0, 30)
	await ticks(3)
	equal([trial.get_author_run(), trial.get_ghosts().size()], [null, 0])
	gates[1].position -= at(0, 30)
	await ticks(3)
	equal(trial.get_ghosts().size(), 1)

	expect_warning("the author ghost is not raced: user://none.ghost: cannot be read")
	trial.author_ghost = "user://none.ghost"
	trial.arm()
	await ticks(3)
	equal(trial.get_ghosts().size(), 0)


func test_the_run_is_saved_as_it_goes() -> void:
	DirAccess.make_dir_recursive_absolute(GHOSTS)
	followed = add_thing("Kart")
	begin()
	recorder.save_path = GHOSTS.path_join("recording")
	await move(followed, at(30, 0))
	await ticks(120)
	var saved := TimeTrialRecording.load_file(recorder.save_path)
	equal(saved.racer_name, "Kart")
	near(saved.make_draft().length, 30.0 * unit(), unit())
	recorder.finish()
	equal(TimeTrialRecording.load_file(write_file(recorder.save_path, "not a recording")), null)


func test_a_request_reaches_one_game_that_the_editor_runs() -> void:
	equal(Request.write("res://level.tscn", ^"Trial", 2), OK)
	Launcher.launch(get_tree())
	equal(Request.claim(), {"scene": "res://level.tscn", "trial": ^"Trial", "layout": 2})
	equal(Request.claim(), {})
	Request.write("res://level.tscn", ^"Trial", 2)
	DirAccess.remove_absolute(Request.RENEWAL)
	equal(Request.claim(), {})
	Request.withdraw()
