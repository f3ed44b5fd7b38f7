extends "racing.gd"
## Saves small levels as scene files, and plays them as the current scene.
##
## A level has gates at 0, 10 and 20 m, and its racer begins 5 m before the first.

const HOME := Vector2(-5, 0)
const PAST_THE_FINISH := Vector2(25, 0)

## Godot caches a resource by its path, so each test has a folder of its own.
var folder := "user://levels_%d_%d" % [OS.get_process_id(), Time.get_ticks_usec()]


func set_up() -> bool:
	DirAccess.make_dir_recursive_absolute(folder)
	return super()


func tear_down() -> void:
	await frames(2)
	get_tree().unload_current_scene()
	get_tree().call_group(&"time_trial_way_back", &"free")
	TimeTrialTour.abandon()
	await super()


func frames(count: int) -> void:
	for index in count:
		await get_tree().process_frame


func path_of(level: String) -> String:
	return folder.path_join(level + ".tscn")


func save_scene(root: Node, scene_name: String) -> String:
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, path_of(scene_name))
	return path_of(scene_name)


## A level whose name begins with "flat" is in 2D. Its trial is stepped by hand.
func save_level(level: String, properties := {}, gates: Array = [0, 10, 20]) -> String:
	is_flat = level.begins_with("flat")
	var root := make("Node")
	root.name = "Level"
	var racer := make("Node")
	racer.name = "Racer"
	racer.position = to_scene(HOME)
	root.add_child(racer)
	var trial := make("TimeTrial")
	trial.name = "Trial"
	root.add_child(trial)
	for along: int in gates:
		trial.add_child(make_gate(Vector2(along, 0)))
	for part in PARTS:
		trial.set(part, false)
	trial.racer = racer
	trial.course_id = level
	trial.auto_step = false
	for property: String in properties:
		trial.set(property, properties[property])
	for node in root.find_children("*", "", true, false):
		node.owner = root
	return save_scene(root, level)


## The tour "cup" through "hill", "flat" and "town". Gold is 5 s, and silver is 8 s.
func save_tour(changes_scenes: bool, trial_properties := {}) -> TimeTrialTour:
	var levels: Array[String] = ["hill", "flat", "town"]
	var tour := TimeTrialTour.new()
	tour.scenes = PackedStringArray(levels.map(path_of))
	tour.changes_scenes = changes_scenes
	tour.seconds_between_stages = 0.1
	tour.gold_time = 5.0
	tour.silver_time = 8.0
	tour.take_over_path(folder.path_join("cup.tres"))
	ResourceSaver.save(tour)
	for level in levels:
		save_level(level, trial_properties.merged({"tour": tour}))
	return tour


## The trial of the current scene, once that has loaded and armed.
func arrive() -> Node:
	await frames(3)
	var trial := take_trial(get_tree().current_scene)
	await frames(1)
	return trial


func take_trial(level: Node) -> Node:
	var trial := level.get_node(^"Trial")
	is_flat = trial is Node2D
	trial.step(TICK)
	return trial


func open(level: String) -> Node:
	get_tree().change_scene_to_file(path_of(level))
	return await arrive()


func finish(trial: Node, speed := 10.0) -> void:
	drive(trial, [PAST_THE_FINISH], speed)


func play(level: String, speed := 10.0) -> Node:
	var trial := await open(level)
	finish(trial, speed)
	return trial


func current_level() -> String:
	return get_tree().current_scene.scene_file_path.get_file().get_basename()


func press_key(key: Key, letter := "") -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.unicode = letter.unicode_at(0) if letter else 0
		event.pressed = is_pressed
		get_viewport().push_input(event)


func press_pad(button: JoyButton) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_pressed
		get_viewport().push_input(event)


func point_at(control: Control) -> Vector2:
	var motion := InputEventMouseMotion.new()
	motion.position = control.get_global_transform_with_canvas() * (control.size / 2.0)
	get_viewport().push_input(motion, true)
	return motion.position


func click(control: Control) -> void:
	var place := point_at(control)
	for is_pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.position = place
		event.pressed = is_pressed
		get_viewport().push_input(event, true)
