@tool
extends Node
## Keeps what the editor draws of each trial up to date.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _CoursePicture := preload("course_picture.gd")
const _Gizmos := preload("gizmos.gd")
const _Overlay := preload("overlay.gd")
const _Trials := preload("../parts/trials.gd")
const SECONDS_BETWEEN_CHECKS := 0.1
## A file's time is in whole seconds, so a file is read again for this long after it was saved.
const SECONDS_TO_RELOAD := 2.0

var overlay := _Overlay.new()

var _plugin: EditorPlugin
var _gizmos := _Gizmos.new()
var _pictures: Dictionary[Node, _CoursePicture] = {}
var _selection_state := 0


func _init(plugin: EditorPlugin) -> void:
	name = &"TimeTrialDrawing"
	_plugin = plugin
	_gizmos.pictures = _pictures
	overlay.pictures = _pictures


func _enter_tree() -> void:
	_plugin.add_node_3d_gizmo_plugin(_gizmos)
	get_tree().node_added.connect(_track)
	get_tree().node_removed.connect(_untrack)


func _ready() -> void:
	var timer := Timer.new()
	timer.timeout.connect(redraw_what_changed)
	add_child(timer)
	timer.start(SECONDS_BETWEEN_CHECKS)
	var scene := EditorInterface.get_edited_scene_root()
	if scene:
		for node: Node in [scene] + scene.find_children("*"):
			_track(node)


func _exit_tree() -> void:
	_plugin.remove_node_3d_gizmo_plugin(_gizmos)
	get_tree().node_added.disconnect(_track)
	get_tree().node_removed.disconnect(_untrack)


func redraw_what_changed() -> void:
	for trial in _pictures:
		_reload_file_if_saved(trial)
		_refresh(trial)
	_redraw_selection_if_turned()


func mark_faults(trial: Node, faults: Array) -> void:
	if trial in _pictures:
		# Otherwise a change that came just before the check would clear its marks.
		_refresh(trial)
		_pictures[trial].faults = faults
		_redraw(trial)


## What is drawn of a trial in the editor, or null.
func picture_of(trial: Node) -> _CoursePicture:
	return _pictures.get(trial)


func _track(node: Node) -> void:
	if _Trials.is_trial(node):
		_pictures[node] = _CoursePicture.new(node)


func _untrack(node: Node) -> void:
	if _Trials.is_trial(node):
		_pictures.erase(node)
		_gizmos.forget(node)


func _reload_file_if_saved(trial: Node) -> void:
	if trial.course_file and FileAccess.file_exists(trial.course_file):
		var saved := FileAccess.get_modified_time(trial.course_file)
		if Time.get_unix_time_from_system() - saved < SECONDS_TO_RELOAD:
			trial.reload_course()


func _refresh(trial: Node) -> void:
	var picture := _pictures[trial]
	var count_before := picture.gates.size()
	if not picture.refresh():
		return
	_redraw(trial)
	if trial is Node3D:
		_gizmos.redraw_gates(trial, picture.gates.size() != count_before)


func _redraw(trial: Node) -> void:
	trial.update_configuration_warnings()
	if trial is Node3D:
		trial.update_gizmos()
	else:
		_plugin.update_overlays()


## A gate that faces along the course stays as it is when its node is turned, so its gizmo has to
## turn back.
func _redraw_selection_if_turned() -> void:
	var gates: Array[Node3D] = []
	var turns: Array[Basis] = []
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is TimeTrialGate3D:
			gates.append(node)
			turns.append(node.basis)
	if hash(turns) != _selection_state:
		_selection_state = hash(turns)
		for gate in gates:
			gate.update_gizmos()
