@tool
extends Node
## Sets up the editor tools.
##
## The extension adds this node to the editor, so there is no plugin to switch on. That happens
## before the editor has looked for script classes, so no script that is preloaded may name one.

const Trials := preload("../parts/trials.gd")
const Gizmos := preload("gizmos.gd")
const Overlay := preload("overlay.gd")
const Inspector := preload("inspector.gd")
const Exporter := preload("exporter.gd")
const SECONDS_BETWEEN_CHECKS := 0.1
## A file's time is in whole seconds, so a file is read again for this long after it was saved.
const SECONDS_TO_RELOAD := 2.0

var _plugin: EditorPlugin
var _gizmos := Gizmos.new()
var _overlay := Overlay.new()
var _inspector := Inspector.new()
var _exporter := Exporter.new()
## The trials in the editor, each with a hash of what it was when it was last drawn.
var _drawn: Dictionary[Node, int] = {}
## The faults that "Check course" found, by trial.
var _faults: Dictionary[Node, Array] = {}


func _enter_tree() -> void:
	_plugin = get_parent()
	_gizmos.faults = _faults
	_inspector.checked.connect(_mark_faults)
	_plugin.add_node_3d_gizmo_plugin(_gizmos)
	_inspector.host = self
	_plugin.add_inspector_plugin(_inspector)
	_plugin.add_export_plugin(_exporter)
	get_tree().node_added.connect(_track)
	get_tree().node_removed.connect(_untrack)


func _ready() -> void:
	var timer := Timer.new()
	timer.timeout.connect(_redraw_what_changed)
	add_child(timer)
	timer.start(SECONDS_BETWEEN_CHECKS)
	var scene := EditorInterface.get_edited_scene_root()
	if scene:
		for node: Node in [scene] + scene.find_children("*"):
			_track(node)


func _exit_tree() -> void:
	_plugin.remove_node_3d_gizmo_plugin(_gizmos)
	_plugin.remove_inspector_plugin(_inspector)
	_plugin.remove_export_plugin(_exporter)


func canvas_input(event: InputEvent) -> bool:
	return _overlay.take(event)


func canvas_draw(canvas: Control) -> void:
	for trial in _drawn:
		if trial is TimeTrial2D and trial.is_visible_in_tree():
			_overlay.draw_trial(canvas, trial, _faults.get(trial, []))
	_overlay.draw_handle(canvas)


func _track(node: Node) -> void:
	if Trials.is_trial(node):
		_drawn[node] = 0


func _untrack(node: Node) -> void:
	if Trials.is_trial(node):
		_drawn.erase(node)
		_faults.erase(node)


func _redraw_what_changed() -> void:
	for trial in _drawn:
		if trial.course_file and FileAccess.file_exists(trial.course_file):
			var saved := FileAccess.get_modified_time(trial.course_file)
			if Time.get_unix_time_from_system() - saved < SECONDS_TO_RELOAD:
				trial.reload_course()
		var state := _state_of(trial)
		if state != _drawn[trial]:
			_drawn[trial] = state
			_mark_faults(trial, [])


## It leaves out the course's text, which takes long to write if there is a route.
func _state_of(trial: Node) -> int:
	var route := [trial.get_route_error(), trial.get_authored_route()]
	var course := [trial.get_fingerprint(), trial.get_rules(), trial.get_gates()]
	return hash([route, course, trial.get_course_error(), trial.racer])


func _mark_faults(trial: Node, faults: Array) -> void:
	_faults[trial] = faults
	trial.update_configuration_warnings()
	_plugin.update_overlays()
	if trial is Node3D:
		for node: Node3D in [trial] + trial.find_children("*", "TimeTrialGate3D"):
			node.update_gizmos()
