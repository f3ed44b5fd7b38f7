extends "converting.gd"
## Converting routes, motions and respawn rules. conversions_route_2d_test.gd does the same in 2D.

## Its motions stay in the plane, so that both dimensions can hold it.
const COURSE := """id = "quarry"

[rules]
laps = 2
respawn = "moving"
respawn_penalty = 1.5
keep_abandoned_segments = true

[medals]
author = 31.257
gold = 40

[[gates]]
position = [0, 0, 0]
facing = [1, 0, 0]

[[gates]]
position = [50, 0, 0]
facing = [1, 0, 0]
motion = "slide"
period = 3.3
phase = 0.1
reach = [0.7, 0, 4.123]

[[gates.alternatives]]
position = [50, 0, -30]
facing = [1, 0, 0]
motion = "swing"
pivot = [0, 0, 12]
axis = [0, -1, 0]
degrees = 20.5
keeps_facing = true

[[gates]]
position = [70, 0, 40]
facing = [0, 0, 1]
motion = "orbit"
pivot = [3, 0, 0]
axis = [0, 1, 0]

[[gates]]
position = [0, 0, 60]
facing = [-1, 0, 0]
motion = "free"

[route]
points = [
    [0, 0, 0],
    [70.1234, 0, 0],  # the crusher
    [70, 0, 60],
    [-20, 0, 60],
    [-20, 0, 0],
]
"""
const TILTED_SWING := """
[[gates]]
position = [-20, 0, 30]
motion = "swing"
pivot = [0, 6, 0]
axis = [0.2, 0.1, 1]
"""


func _reversed_course() -> String:
	return COURSE.replace("laps = 2", "laps = 2\nreverse = true")


## A path of the level's own that runs the way that the file is written, a metre outside its route.
func _add_own_path() -> Node:
	var path := add_path([at(0, -1), at(71, -1), at(71, 61), at(-21, 61), at(-21, -1)])
	path.position = trial.position
	return path


func _convert_keeping_route(conversion: Callable) -> void:
	var before := Array(trial.get_authored_route())
	_convert(conversion)
	var after := Array(trial.get_authored_route())
	equal(after.size(), before.size())
	for index in mini(before.size(), after.size()):
		same_place(after[index], before[index])


func test_there_and_back_gives_the_same_file_and_scene() -> void:
	for text: String in [COURSE, _reversed_course()]:
		_use_file(text)
		_there_and_back()
	_use_file(COURSE)
	trial.reverse = true
	_there_and_back()


func test_the_nodes_and_properties_hold_the_route_the_motions_and_the_rules() -> void:
	_use_file(COURSE)
	_convert_keeping_route(editor.convert_to_nodes)
	equal([trial.route.get_parent(), trial.route.owner], [trial, level])
	equal([trial.author_time, trial.respawn_penalty], [31.257, 1.5])
	equal([trial.respawn_mode, trial.keep_abandoned_segments], [trial.RESPAWN_MOVING, true])
	var slider := trial.get_node(^"Gate1")
	equal([slider.motion, slider.motion_period], [TimeTrialGate3D.MOTION_SLIDE, 3.3])
	same_place(slider.motion_reach, at(0.7, 4.123))
	equal(slider.get_child(0).motion_degrees, 20.5)
	equal(trial.get_node(^"Gate3").motion, TimeTrialGate3D.MOTION_FREE)


func test_an_edited_route_and_motion_go_into_the_file() -> void:
	_use_file(COURSE)
	editor.convert_to_nodes()
	trial.route.curve.set_point_position(3, at(-25, 60))
	trial.get_node(^"Gate1").motion_period = 5.5
	_convert_keeping_route(editor.convert_to_file.bind(PATH))
	equal(_text_of(PATH), COURSE.replace("[-20, 0, 60]", "[-25, 0, 60]").replace("3.3", "5.5"))
	equal([trial.route, trial.get_child_count()], [null, 0])


func test_a_trials_own_route_and_rules_stay_out_of_the_file() -> void:
	trial.route = _add_own_path()
	trial.author_time = 20.0
	trial.respawn_mode = trial.RESPAWN_STANDING
	for text: String in [COURSE, _reversed_course(), COURSE.left(COURSE.find("\n[route]"))]:
		_use_file(text)
		_there_and_back()
		_convert_keeping_route(editor.convert_to_nodes)
		history.undo()


func test_a_laid_course_keeps_its_path_and_the_file_is_whole_without_it() -> void:
	var path := add_switchback()
	path.curve.set_point_out(5, at(30, 0))
	editor.lay_along_path(path, 5)
	DirAccess.make_dir_recursive_absolute(PATH.get_base_dir())
	_convert_keeping_route(editor.convert_to_file.bind(PATH))
	equal(trial.route, path)
	var route: Variant = trial.get_authored_route()
	trial.route = null
	equal(trial.get_authored_route(), route)
	_there_and_back()


func test_gates_laid_on_a_reversed_files_nodes_keep_their_direction_in_the_file() -> void:
	_use_file(_reversed_course())
	editor.convert_to_nodes()
	var from_file: Node = trial.route
	undone_and_redone(editor.lay_along_path.bind(_add_own_path(), 4))
	equal(from_file.get_parent(), null)
	_convert_keeping_route(editor.convert_to_file.bind(PATH))
	equal(faults(), [])


func test_a_motion_out_of_the_plane_is_converted_in_3d_and_needs_consent_in_2d() -> void:
	_use_file(COURSE + TILTED_SWING)
	if is_flat:
		check(refused(editor.convert_to_nodes, "cannot hold").conversion_changes_fingerprint)
	else:
		_there_and_back()
