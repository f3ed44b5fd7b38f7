@tool
extends EditorInspectorPlugin
## Puts the tools at the top of the inspector, for a trial and for each of its gates.

## "Check course" has been run.
signal checked(trial: Node, faults: Array)

const Trials := preload("../parts/trials.gd")
## These name script classes, which the editor may not know yet when this script is loaded.
const JOBS := "res://addons/gatelap/editor/jobs.gd"
const TOOLBOX := "res://addons/gatelap/editor/toolbox.gd"

## The node that the recorder and the pilot run under.
var host: Node

var _jobs: Node


func _can_handle(object: Object) -> bool:
	return _trial_of(object) != null


func _parse_begin(object: Object) -> void:
	if not _jobs:
		_jobs = load(JOBS).new()
		host.add_child(_jobs)
	var toolbox: GDScript = load(TOOLBOX)
	add_custom_control(toolbox.new(_trial_of(object), object, checked, _jobs))


func _trial_of(object: Object) -> Node:
	if object is TimeTrialGate3D or object is TimeTrialGate2D:
		return _trial_of(object.get_parent())
	return object if Trials.is_trial(object) else null
