extends TestCase
## The pilot's command line ends with a result, whatever the game does to it.

const PILOT := "res://addons/gatelap/pilot/run.gd"
const PilotProcess := preload("res://addons/gatelap/editor/pilot_process.gd")
const SCENE_PATH := "user://pilot_survival.tscn"
## A racer that moves by itself, passes the gates at 0 and 15, and does something at a place.
const SCENE := """[gd_scene format=3]
[sub_resource type="GDScript" id="1"]
script/source = "extends Node3D
func _physics_process(_delta: float) -> void:
	position.x += 0.25
	if position.x == %f:
		%s
"
[node name="Track" type="Node3D"]
[node name="Racer" type="Node3D" parent="."]
position = Vector3(-2, 0, 0)
script = SubResource("1")
[node name="Trial" type="TimeTrial3D" parent="." node_paths=PackedStringArray("racer")]
racer = NodePath("../Racer")
restart_mode = %d
show_hud = false
play_sounds = false
[node name="Start" type="TimeTrialGate3D" parent="Trial"]
[node name="Finish" type="TimeTrialGate3D" parent="Trial"]
position = Vector3(15, 0, 0)
"""

var log_text: String
var line: Dictionary


func tear_down() -> void:
	DirAccess.remove_absolute(SCENE_PATH)
	await super()


func run_pilot(place: float, deed: String, mode := 0, options: Array[String] = []) -> int:
	write_file(SCENE_PATH, SCENE % [place, deed, mode])
	var arguments := ["--path", ProjectSettings.globalize_path("res://"), "--headless"]
	arguments += ["--fixed-fps", "60", "-s", PILOT, "--", "--scene", SCENE_PATH, "--laps", "2"]
	var output: Array[String] = []
	var exit_code := OS.execute(OS.get_executable_path(), arguments + options, output, true)
	log_text = output[0]
	check("ERROR" not in log_text, log_text)
	for text in log_text.split("\n"):
		if text.begins_with(PilotProcess.RESULT_LINE):
			line = JSON.parse_string(text)
	return exit_code


func test_a_game_that_reloads_on_a_fall_cannot_be_finished() -> void:
	equal(run_pilot(5.0, "get_tree().reload_current_scene()"), 1)
	equal(line, {"outcome": "cannot_finish", "gate": 1.0})
	equal(log_text.count("Try: "), 2)


func test_a_game_that_frees_its_racer_cannot_be_finished() -> void:
	equal(run_pilot(5.0, "queue_free()"), 1)


func test_a_game_that_stays_paused_cannot_be_finished() -> void:
	equal(run_pilot(5.0, "get_tree().paused = true"), 1)
	check("left paused" in log_text)


func test_a_game_that_quits_has_not_been_finished() -> void:
	equal(run_pilot(5.0, "get_tree().quit()"), 1)


func test_a_game_that_leaves_the_level_at_the_finish_is_opened_again() -> void:
	equal(run_pilot(15.25, "get_tree().current_scene.queue_free()"), 0)
	equal(line.tries, [1.0, 1.0])


func test_each_try_may_reload_the_level() -> void:
	equal(run_pilot(5.0, "print('a racer has passed')", 1), 0)
	equal([line.tries, line.splits], [[1.0, 1.0], [0.0, 1.0]])


func test_the_timeout_ends_a_run_that_would_go_on() -> void:
	equal(run_pilot(5.0, "pass", 0, ["--timeout", "0.001"]), 1)
	check("run out of time" in log_text)


func test_the_editor_can_stop_the_pilot() -> void:
	write_file(SCENE_PATH, SCENE % [5.0, "pass", 0])
	var process := PilotProcess.new()
	add_child(process)
	var messages := listen(process.progressed)
	check(process.start(SCENE_PATH, "Trial"))
	process.stop()
	equal([process.is_running(), messages], [false, ["The pilot has been stopped."]])
