@tool
extends EditorInspectorPlugin
## Puts the tools at the top of the inspector, for a trial and for each of its gates.

## "Check course" has been run.
signal checked(trial: Node, faults: Array)

const Trials := preload("../parts/trials.gd")
## It names script classes, which the editor may not know yet when this script is loaded.
const TOOLBOX := "res://addons/gatelap/editor/toolbox.gd"


func _can_handle(object: Object) -> bool:
	return _trial_of(object) != null


func _parse_begin(object: Object) -> void:
	var toolbox: GDScript = load(TOOLBOX)
	add_custom_control(toolbox.new(_trial_of(object), object, checked))


func _trial_of(object: Object) -> Node:
	if object is TimeTrialGate3D or object is TimeTrialGate2D:
		return _trial_of(object.get_parent())
	return object if Trials.is_trial(object) else null
