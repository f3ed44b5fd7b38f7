@tool
extends RefCounted
## Makes and removes the path that holds a course file's route while the gates are nodes.

const Change := preload("change.gd")

## Metadata of a node that a conversion made, and that the conversion back removes.
const IS_FROM_FILE := &"_gatelap_from_file"


## Makes the trial's route a new path through [param points], or clears it if there are none.
## Returns the path, or null.
static func add(change: Change, trial: Node, points: Variant) -> Node:
	if points.is_empty():
		change.set_property(trial, &"route", null)
		return null
	var path: Node = Path3D.new() if trial is Node3D else Path2D.new()
	var curve: Resource = Curve3D.new() if trial is Node3D else Curve2D.new()
	for point: Variant in points:
		curve.add_point(point)
	path.name = &"Route"
	path.curve = curve
	path.set_meta(IS_FROM_FILE, true)
	change.add_node(path)
	change.set_property(trial, &"route", path)
	return path


static func is_from_file(trial: Node) -> bool:
	var path: Node = trial.route
	return path != null and path.has_meta(IS_FROM_FILE) and path.get_parent() == trial


## Removes the trial's route from the scene if a conversion made it and nothing has been put on it.
static func remove_if_spare(change: Change, trial: Node) -> void:
	if is_from_file(trial) and trial.route.get_child_count() == 0:
		change.remove_node(trial.route)
