@tool
extends RefCounted
## Finds how a trial can name its racer without any change to the game's own nodes.

const Change := preload("../editing/change.gd")


## The node that the trial already names as its racer, if that is there.
static func set_racer_of(trial: Node) -> Node:
	var racer: Node = trial.racer
	if not racer and trial.racer_group:
		racer = trial.get_tree().get_first_node_in_group(trial.racer_group)
	if not racer and trial.racer_path:
		racer = trial.get_node_or_null(trial.racer_path)
	var is_of_dimension := racer is Node3D if trial is Node3D else racer is Node2D
	return racer if is_of_dimension and racer.is_inside_tree() else null


## The root of the scene that holds the trial.
static func level_of(trial: Node) -> Node:
	if trial.owner:
		return trial.owner
	return trial if trial.scene_file_path else trial.get_parent()


## Fills in what [param recording] says about where the racer is. The game has to be running.
static func describe(rig: TimeTrialRig, trial: Node, recording: TimeTrialRecording) -> void:
	var path := trial.get_path_to(rig.root)
	recording.racer_path = NodePath() if "@" in String(path) else path
	recording.is_racer_in_scene = _is_saved_in(rig.root, level_of(trial))
	recording.racer_group = _own_group(rig)
	recording.racer_scene = ""
	if not recording.racer_path or _is_only_instance(rig.root):
		recording.racer_scene = rig.root.scene_file_path


## Has the trial find the recording's racer, and returns a sentence that says how.
static func link(change: Change, trial: Node, recording: TimeTrialRecording) -> String:
	var racer_name := recording.racer_name
	if not racer_name:
		return "The recording names no racer, so that is left as it is."
	if recording.is_racer_set:
		return "The racer is %s, as was set." % racer_name
	change.set_properties(
		{&"racer": null, &"racer_group": &"", &"racer_path": NodePath(), &"racer_scene": ""}
	)
	var racer := trial.get_node_or_null(recording.racer_path) if recording.racer_path else null
	if recording.is_racer_in_scene and racer:
		change.set_property(trial, &"racer", racer)
		return "The racer is %s." % racer_name
	var made := "The racer is %s, which the game makes" % racer_name
	if recording.racer_group:
		change.set_property(trial, &"racer_group", recording.racer_group)
		return '%s. The trial finds it by its group "%s".' % [made, recording.racer_group]
	change.set_property(trial, &"racer_path", recording.racer_path)
	change.set_property(trial, &"racer_scene", recording.racer_scene)
	if recording.racer_path:
		return "%s. The trial finds it at %s." % [made, recording.racer_path]
	if recording.racer_scene:
		return "%s. The trial finds it as an instance of %s." % [made, recording.racer_scene]
	return "%s with no name, group or scene. Give it a group, and set Racer Group." % made


static func _is_saved_in(node: Node, level: Node) -> bool:
	var scene := node.owner
	while scene and scene != level:
		scene = scene.owner
	return scene == level


## The engine's own groups begin with an underscore.
static func _own_group(rig: TimeTrialRig) -> StringName:
	for node: Node in [rig.root, rig.body]:
		for group in node.get_groups():
			if not group.begins_with("_") and node.get_tree().get_node_count_in_group(group) == 1:
				return group
	return &""


static func _is_only_instance(node: Node) -> bool:
	for other in node.get_tree().root.find_children("*", node.get_class(), true, false):
		if other != node and other.scene_file_path == node.scene_file_path:
			return false
	return true
