extends "converting.gd"
## Converting between a course file and gate nodes. conversions_2d_test.gd does the same in 2D.

## It is flat and has only round gates, so that both dimensions can hold it.
const COURSE := """# Round Lía's barn.
id = "barn"
name = "The barn"

[rules]
laps = 2
countdown = 3
time_limit = "1:30"  # generous
max_height = 1.1

[start]
position = [-10.0005, 0, 3]

[medals]
gold = 38
bronze = 90

[gate_defaults]
radius = 3

# By the gate.
[[gates]]
position = [0, 0, 0]
label = "START"

# On the bridge.
[[gates]]
position = [50.1235, 0, 10.0005]
facing = [2, 0, 1]
extension = 2.5

[[gates.alternatives]]
position = [50, 0, 30]
shape = "sphere"

[[gates]]
position = [20, 0, 60]

[world]
mover = "runner"

[soundness]
on_land = true
"""
const SOLID_GATES := """
[[gates]]
position = [0, 4, 60]
shape = "rectangle"
facing = [-1, 0, 0]
up = [0, 1, 1]
height = 2.5

[[gates]]
position = [-30, 0, 30]
shape = "line"
facing = [0, 1, -1]
"""


func _reversed_course() -> String:
	return COURSE.replace("laps = 2", "laps = 2\nreverse = true")


func test_there_and_back_gives_the_same_file_and_scene() -> void:
	for text: String in [COURSE, _reversed_course(), COURSE.replace("\n", "\r\n")]:
		_use_file(text)
		_there_and_back()


func test_there_and_back_keeps_a_file_in_utf_16() -> void:
	write_file(PATH, "")
	FileAccess.open(PATH, FileAccess.WRITE).store_buffer(COURSE.to_utf16_buffer())
	trial.course_file = PATH
	_there_and_back()


func test_the_nodes_and_properties_hold_the_course() -> void:
	_use_file(COURSE)
	var gates := undone_and_redone(editor.convert_to_nodes).gates
	equal([gates.size(), gates[0].label, gates[1].extension], [3, "START", 2.5])
	equal([trial.course_id, trial.laps, trial.gold_time], ["barn", 2, 38.0])
	equal([gates[1].get_child(0).owner, gates[2].radius], [level, 3.0 * unit()])
	same_place(trial.to_local(gates[1].get_child(0).global_position), at(50, 30))
	same_place(trial.start_line.position, at(-10, 3))


func test_only_what_was_edited_changes_in_the_file() -> void:
	for text: String in [COURSE, _reversed_course()]:
		_use_file(text)
		var gates := editor.convert_to_nodes().gates
		gates[0].position = at(0, -4.5)
		trial.gold_time = 37.5
		_convert(editor.convert_to_file.bind(PATH))
		equal(_text_of(PATH), text.replace("[0, 0, 0]", "[0, 0, -4.5]").replace("= 38", "= 37.5"))


func test_a_saved_scene_remembers_the_file_and_a_copy_keeps_its_other_parts() -> void:
	_use_file(COURSE)
	trial.laps = 5
	editor.convert_to_nodes()
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://conversions/level.tscn")
	var opened: Node = load("user://conversions/level.tscn").instantiate()
	DirAccess.remove_absolute("user://conversions/level.tscn")
	add_child(opened)
	var reopened := TimeTrialCourseEditor.new(opened.get_node(^"Trial"))
	equal(reopened.get_original_path(), PATH)
	check(reopened.convert_to_file(COPY).ok)
	equal([_text_of(COPY), reopened.get_original_path()], [COURSE, ""])


func test_a_trials_overrides_stay_out_of_the_file() -> void:
	_use_file(COURSE)
	trial.laps = 5
	trial.course_id = "long_barn"
	trial.time_limit = 300.0
	_there_and_back()
	trial.reverse = true
	_there_and_back()


func test_a_trials_own_start_line_stays_out_of_the_file() -> void:
	trial.start_line = add(make("Marker"), level, "Grid")
	for text: String in [COURSE, _reversed_course()]:
		_use_file(text)
		_there_and_back()


func test_an_override_that_was_edited_goes_into_the_file() -> void:
	_use_file(COURSE)
	trial.laps = 5
	editor.convert_to_nodes()
	trial.laps = 4
	_convert(editor.convert_to_file.bind(PATH))
	equal([_text_of(PATH), trial.laps], [COURSE.replace("laps = 2", "laps = 4"), 1])


func test_overrides_go_into_the_file_if_it_would_be_invalid_without_them() -> void:
	_use_file(COURSE)
	trial.gold_time = 20.0
	editor.convert_to_nodes()
	trial.silver_time = 30.0
	_convert(editor.convert_to_file.bind(PATH))
	check("gold = 20.0" in _text_of(PATH) and "silver = 30.0" in _text_of(PATH))


func test_a_reversed_file_stays_reversed_on_a_reversed_trial() -> void:
	_use_file(_reversed_course())
	trial.reverse = true
	_convert(editor.convert_to_nodes)
	_convert(editor.convert_to_file.bind(PATH))
	equal(_text_of(PATH), _reversed_course())


func test_reversing_the_nodes_adds_one_key_to_the_file() -> void:
	_use_file(COURSE)
	editor.convert_to_nodes()
	trial.reverse = true
	_convert(editor.convert_to_file.bind(PATH))
	equal(_text_of(PATH), COURSE.replace("= 1.1\n", "= 1.1\nreverse = true\n"))


func test_a_course_of_nodes_becomes_a_new_file() -> void:
	add_gate(at(0, 0))
	add_gate(at(0, 9), add_gate(at(30, 0)))
	trial.start_line = add(make("Marker"), level, "Grid")
	trial.countdown = 3.0
	trial.reverse = true
	DirAccess.make_dir_recursive_absolute(PATH.get_base_dir())
	var text: String = trial.get_course_text()
	_convert(editor.convert_to_file.bind(PATH))
	equal([_text_of(PATH), trial.get_course_text()], [text, text])
	equal([trial.get_child_count(), trial.countdown, trial.reverse], [0, 0.0, false])


func test_rectangles_and_lines_are_converted_in_3d_and_need_consent_in_2d() -> void:
	_use_file(COURSE + SOLID_GATES)
	if not is_flat:
		_there_and_back()
		return
	check(refused(editor.convert_to_nodes, "cannot hold").conversion_changes_fingerprint)
	check(undone_and_redone(editor.convert_to_nodes.bind(true)).conversion_changes_fingerprint)


func test_a_size_that_nodes_round_needs_consent_and_comes_back_whole() -> void:
	var text := COURSE.replace("radius = 3", "radius = 3.0004")
	_use_file(text)
	var fingerprint: String = trial.get_fingerprint()
	refused(editor.convert_to_nodes, "cannot hold")
	editor.convert_to_nodes(true)
	check(editor.convert_to_file(PATH).conversion_changes_fingerprint)
	equal([_text_of(PATH), trial.get_fingerprint()], [text, fingerprint])


func test_a_file_that_cannot_be_written_loses_nothing() -> void:
	_use_file(COURSE)
	trial.laps = 5
	refused(editor.convert_to_file.bind(COPY), "in a course file")
	editor.convert_to_nodes()
	refused(editor.convert_to_nodes, "has no course file")
	refused(editor.convert_to_file.bind(PATH + "/inside.toml"), "inside.toml")
	write_file(PATH, "[package]\n")
	refused(editor.convert_to_file.bind(PATH), "package")
	equal(_text_of(PATH), "[package]\n")


func test_the_course_is_still_written_if_its_file_has_gone() -> void:
	_use_file(COURSE)
	trial.laps = 5
	editor.convert_to_nodes()
	DirAccess.remove_absolute(PATH)
	_convert(editor.convert_to_file.bind(COPY))
	check("laps = 5" in _text_of(COPY))


func test_saving_over_another_course_file_keeps_the_parts_of_the_original() -> void:
	_use_file(COURSE)
	write_file(COPY, COURSE.replace("The barn", "Another course"))
	editor.convert_to_nodes()
	_convert(editor.convert_to_file.bind(COPY))
	equal(_text_of(COPY), COURSE)


func test_nodes_that_were_turned_round_on_a_reversed_trial_keep_their_direction() -> void:
	_use_file(COURSE.replace("[start]\nposition = [-10.0005, 0, 3]\n", ""))
	trial.reverse = true
	var gates := editor.convert_to_nodes().gates
	trial.move_child(gates[2], gates[1].get_index())
	_convert(editor.convert_to_file.bind(PATH))
	equal(trial.reverse, false)
