extends RefCounted
## Runs the pilot's command line once for each way in which it can end.

const PILOT := "res://addons/gatelap/pilot/run.gd"
const SCENE_PATH := "user://api_pilot.tscn"
## A racer that moves by itself, and needs one second for the course.
const SCENE := """[gd_scene format=3]
[sub_resource type="GDScript" id="1"]
script/source = "extends Node3D
func _physics_process(_delta: float) -> void:
	position.x += 0.25
"
[node name="Track" type="Node3D"]
[node name="Racer" type="Node3D" parent="."]
position = Vector3(-2, 0, 0)
script = SubResource("1")
[node name="Trial" type="TimeTrial3D" parent="." node_paths=PackedStringArray("racer")]
racer = NodePath("../Racer")
time_limit = %f
[node name="Start" type="TimeTrialGate3D" parent="Trial"]
[node name="Finish" type="TimeTrialGate3D" parent="Trial"]
position = Vector3(15, 0, 0)
"""


class Run:
	var exit_code: int
	## The result line, parsed.
	var line: Variant


static func run_all() -> Array[Run]:
	return [_run(9.0, "1"), _run(0.5, "1"), _run(9.0, "0")]


static func _run(time_limit: float, laps: String) -> Run:
	var file := FileAccess.open(SCENE_PATH, FileAccess.WRITE)
	file.store_string(SCENE % time_limit)
	file.close()
	var arguments := ["--path", ProjectSettings.globalize_path("res://"), "--headless"]
	arguments += ["--fixed-fps", "60", "-s", PILOT, "--", "--scene", SCENE_PATH, "--laps", laps]
	var output: Array[String] = []
	var run := Run.new()
	run.exit_code = OS.execute(OS.get_executable_path(), arguments, output)
	run.line = JSON.parse_string(output[0].strip_edges().split("\n")[-1])
	return run
