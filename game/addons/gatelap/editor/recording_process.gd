@tool
extends Node
## Runs the game so that a course is recorded, and hands over the recording when the game ends.

## The game has ended. [param recording] is null if it left none.
signal ended(recording: TimeTrialRecording)

## Which scene is run.
enum Start { AUTOMATIC, THIS_SCENE, MAIN_SCENE }

const Request := preload("../recording/request.gd")
const Signs := preload("../recording/signs.gd")

const SECONDS_BETWEEN_RENEWALS := 1.0

var _is_running := false
var _seconds_to_renewal := 0.0


## Whether the level can be played by itself. If a menu makes its racer, it cannot.
static func has_own_racer(trial: Node, scene: Node) -> bool:
	if trial.racer:
		return true
	var has_camera := false
	var has_body := false
	for node in scene.find_children("*", "Node3D" if trial is Node3D else "Node2D", true, false):
		var is_camera := node is Camera3D or node is Camera2D
		if not is_camera and Signs.has_input_script(node) and _looks_like_racer(node):
			return true
		if Signs.is_body(node) and (Signs.reads_input(node) or Signs.is_named_player(node)):
			return true
		has_camera = has_camera or is_camera
		has_body = has_body or Signs.is_body(node)
	return has_camera and has_body


static func _looks_like_racer(node: Node) -> bool:
	var rig := TimeTrialRig.of(node)
	return not rig.get_bodies().is_empty() or not rig.get_visuals().is_empty()


func _process(delta: float) -> void:
	if not _is_running:
		return
	_seconds_to_renewal -= delta
	if _seconds_to_renewal <= 0.0:
		_seconds_to_renewal = SECONDS_BETWEEN_RENEWALS
		Request.renew()
	if not EditorInterface.is_playing_scene():
		_is_running = false
		Request.withdraw()
		ended.emit(TimeTrialRecording.load_file(Request.RECORDING))


func _exit_tree() -> void:
	if _is_running:
		Request.withdraw()


## Runs the saved scene that holds the trial, or the main scene. Returns why it cannot, or "".
func start(trial: Node, start_at: Start, layout: int) -> String:
	var scene := EditorInterface.get_edited_scene_root()
	var has_main_scene: bool = ProjectSettings.get_setting("application/run/main_scene") != ""
	if start_at == Start.MAIN_SCENE and not has_main_scene:
		return "The project has no main scene."
	EditorInterface.stop_playing_scene()
	var error := Request.write(scene.scene_file_path, scene.get_path_to(trial), layout)
	if error != OK:
		return "%s cannot be written (%s)." % [Request.REQUEST, error_string(error).to_lower()]
	var needs_main_scene := start_at == Start.AUTOMATIC and not has_own_racer(trial, scene)
	if start_at == Start.MAIN_SCENE or (needs_main_scene and has_main_scene):
		EditorInterface.play_main_scene()
	else:
		EditorInterface.play_custom_scene(scene.scene_file_path)
	if not EditorInterface.is_playing_scene():
		Request.withdraw()
		return "The game could not be started."
	_is_running = true
	return ""


func is_running() -> bool:
	return _is_running


## What has been played so far is still handed over.
func stop() -> void:
	if _is_running:
		EditorInterface.stop_playing_scene()
