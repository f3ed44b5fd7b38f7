@tool
class_name TimeTrialCourseEditor
extends RefCounted
## Edits and checks the course of one trial, in the editor or in a running game.
##
## The buttons in a trial's inspector call this class. Each edit is one step of undo, and returns a
## [TimeTrialEditResult]. An edit that fails changes nothing.
## [codeblock]
## var history := UndoRedo.new()
## var editor := TimeTrialCourseEditor.new($TimeTrial3D, history)
## var result := editor.lay_along_path($Road, 8)
## if not result.ok:
##     print(result.message)
## history.undo()
## [/codeblock]

# The underscore keeps these out of the class help.
# gdlint: disable=load-constant-name
const _Trials := preload("../parts/trials.gd")
const _Applying := preload("../recording/applying.gd")
const _Change := preload("change.gd")
const _Conversion := preload("conversion.gd")
const _GateNodes := preload("gate_nodes.gd")
const _Laying := preload("laying.gd")
const _Road := preload("road.gd")
const _Scenery := preload("scenery.gd")
const _Survey := preload("survey.gd")

# No course can have more.
const _MOST_GATES := 99_999

## The [TimeTrial3D] or [TimeTrial2D] that is edited. It has to be in the scene tree.
var trial: Node
## The [UndoRedo] or [EditorUndoRedoManager] that records each edit. If it is [code]null[/code],
## edits cannot be undone, and the nodes that they remove are freed.
var history: Object


## Makes an editor for [param edited_trial]. See [member history] for [param undo_history].
func _init(edited_trial: Node = null, undo_history: Object = null) -> void:
	trial = edited_trial
	history = undo_history


## Replaces the course with the one that [param recording] shows. It sets the racer, the gates, the
## route, the medal times and the author ghost, and makes a restart reload the level.
## [br][br]
## The ghost is written to [param ghost_path]. If that is empty, it goes beside the scene in the
## editor, and under [code]user://gatelap[/code] in a game. A file that exists is never replaced:
## the new one gets a number. Undo leaves the file where it is.
func apply_recording(recording: TimeTrialRecording, ghost_path := "") -> TimeTrialEditResult:
	var problem := _problem_with_nodes()
	if not problem and (not recording or not recording.take):
		problem = "There is no recording."
	if problem:
		return TimeTrialEditResult._failure(problem)
	return _Applying.new(trial, recording).apply(ghost_path, history)


## Adds a gate with the shape and size of the last one, as far on as that is from the one before.
## The first gate is put just ahead of the racer. If the trial has a route, the gate is put on it
## instead, and faces along it.
func add_gate() -> TimeTrialEditResult:
	var problem := _problem_with_nodes()
	if problem:
		return TimeTrialEditResult._failure(problem)
	var gates := _GateNodes.main_gates(trial)
	var gate := _GateNodes.make_like_last(trial, gates, gates.size())
	if not _Laying.place_on_route(trial, gate, gates):
		gate.position = _GateNodes.next_position(trial, gates)
	var change := _Change.new(trial)
	change.add_node(gate)
	change.commit("Add gate", history)
	return TimeTrialEditResult._success("Added %s." % gate.name, [gate])


## Replaces the gates with [param count] of them, evenly spaced along a [Path3D] or a [Path2D].
## They face along the path, and it becomes the trial's [code]route[/code]. A closed path makes the
## trial a circuit, and an open one turns its [code]circuit[/code] off.
## [br][br]
## The gates take the road's width. That is the path's [code]width[/code] metadata, or else the
## width of a [CSGPolygon3D] or a [Line2D] that follows it, or else that of the colliders around it.
## If there is none, they keep a size that the last gate was given, or else suit the racer.
func lay_along_path(path: Node, count: int) -> TimeTrialEditResult:
	return lay_along_path_with_width(path, count, 0.0)


## As [method lay_along_path], with gates that are [param width] wide in the trial's units. At 0 the
## road's width is looked for.
func lay_along_path_with_width(path: Node, count: int, width: float) -> TimeTrialEditResult:
	var problem := _problem_with_nodes()
	if not problem:
		problem = _problem_with_path(path)
	if not problem:
		problem = _problem_with_sizes(path, count, width)
	if problem:
		return TimeTrialEditResult._failure(problem)
	return _Laying.lay(trial, path, count, width, history)


## Turns each of [param gates] to face along the trial's route, and banks it as the road is. With an
## empty list it does so for every gate and alternative. A gate that the route does not pass is left
## out, and the message counts those. The edit fails if that leaves no gate.
## [br][br]
## A gate's facing is part of the course's fingerprint, so the course's records start anew.
func face_along_route(gates: Array = []) -> TimeTrialEditResult:
	var problem := _problem_with_nodes()
	if not problem:
		problem = _problem_with_gates(gates)
	if not problem and not trial.route:
		problem = "The trial has no route. Set its route to a path along the road."
	if not problem:
		problem = _problem_with_path(trial.route)
	if not problem:
		problem = _course_error()
	if not problem and trial.get_route_error():
		problem = _route_error()
	if problem:
		return TimeTrialEditResult._failure(problem)
	return _Laying.face_along_route(trial, gates, history)


## Stands each of [param gates] on the collider under it. With an empty list it does so for every
## gate and alternative. A gate that has no collider under it is left out, and the message counts
## those. The edit fails if that leaves no gate.
func snap_to_ground(gates: Array = []) -> TimeTrialEditResult:
	var problem := _problem_with_nodes()
	if not problem:
		problem = _problem_with_gates(gates)
	if not problem and not _Scenery.can_be_asked(trial):
		problem = "The ground cannot be found, since %s." % _Scenery.ON_ANOTHER_THREAD
	if problem:
		return TimeTrialEditResult._failure(problem)

	var change := _Change.new(trial)
	var moved: Array[Node] = []
	var missed := 0
	# In the order of the tree, since moving a gate also moves its alternatives.
	for gate in _GateNodes.all_gates(trial):
		if gates and gate not in gates:
			continue
		var place: Variant = _Survey.on_ground(gate, trial)
		if place == null:
			missed += 1
		else:
			var pose: Variant = _GateNodes.rest_of(gate)
			pose.origin = trial.to_local(place)
			change.place_gate(gate, pose)
			moved.append(gate)
	var message := "Snapped to the ground."
	if missed > 0:
		message = "There is no collider under %d of the gates." % missed
	if moved.is_empty():
		return TimeTrialEditResult._failure(message)
	change.commit("Snap gates to ground", history)
	return TimeTrialEditResult._success(message, moved)


## Sets the trial's medal times, in seconds. If the time limit would put a medal out of reach, it is
## raised. A time of 0 clears that property. The author time stays as it is.
func set_medals(gold: float, silver: float, bronze: float) -> TimeTrialEditResult:
	var author: float = 0.0 if _problem_with_trial() else trial.author_time
	return set_medals_with_author(author, gold, silver, bronze)


## As [method set_medals], and sets the time of the author medal, which is above gold.
func set_medals_with_author(
	author: float, gold: float, silver: float, bronze: float
) -> TimeTrialEditResult:
	var problem := _problem_with_course()
	if problem:
		return TimeTrialEditResult._failure(problem)
	var change := _Change.new(trial)
	change.set_properties({&"gold_time": gold, &"silver_time": silver, &"bronze_time": bronze})
	change.set_property(trial, &"author_time", author)
	var message := "Set the medal times."
	var fitted: TimeTrialMedals = trial.fit_medals(gold, silver, bronze)
	if fitted.time_limit > trial.get_rules_info().time_limit:
		change.set_property(trial, &"time_limit", fitted.time_limit)
		var limit := TimeTrialResult.format_time(fitted.time_limit)
		message = "Set the medal times, and raised the time limit to %s." % limit
	var error: String = change.preview(trial.get_course_error)
	if error:
		return TimeTrialEditResult._failure("The medal times cannot be used: %s." % error)
	change.commit("Set medal times", history)
	return TimeTrialEditResult._success(message)


## Moves the gates, route, rules and medal times into the course file at [param path], and makes
## the trial use that file. Undo brings the nodes back, and leaves the file as it was written.
## [br][br]
## The comments, name and other parts of the file at [method get_original_path] are kept. If there
## is no such file, those of the file at [param path] are kept.
func convert_to_file(path: String) -> TimeTrialEditResult:
	var problem := _problem_with_nodes()
	if not problem:
		problem = _problem_with_course()
	if problem:
		return TimeTrialEditResult._failure(problem)
	return _Conversion.to_file(trial, path, history)


## Replaces the trial's course file with gate nodes and properties. The file is left alone.
## [br][br]
## Nodes cannot hold every course exactly: a 2D gate has no height, for example. Such a course would
## get a new fingerprint and lose its records, so it is converted only if
## [param allow_new_fingerprint] is [code]true[/code].
func convert_to_nodes(allow_new_fingerprint := false) -> TimeTrialEditResult:
	var problem := _problem_with_course()
	if not problem and not trial.course_file:
		problem = "The trial has no course file."
	if problem:
		return TimeTrialEditResult._failure(problem)
	return _Conversion.to_nodes(trial, allow_new_fingerprint, history)


## Returns the course file that [method convert_to_nodes] made the gates from, or an empty string.
## It is saved with the scene.
func get_original_path() -> String:
	if _problem_with_trial():
		return ""
	return _Conversion.original_path(trial)


## Looks for faults of the layout and for anything that keeps the trial from starting, and takes the
## racer's shape from its start to every gate. That way follows the route, if there is one. It
## changes nothing.
## [br][br]
## The result lists the faults in [member TimeTrialEditResult.faults], and what could not be looked
## at in [member TimeTrialEditResult.unchecked]. It is [member TimeTrialEditResult.ok] only if both
## are empty. If physics runs on its own thread, call this during a physics tick.
func check() -> TimeTrialEditResult:
	var problem := _problem_with_trial()
	if not problem:
		problem = _course_error()
	if problem:
		return TimeTrialEditResult._failure(problem)
	return _Survey.check(trial)


func _problem_with_trial() -> String:
	if not is_instance_valid(trial) or not _Trials.is_trial(trial):
		return "There is no TimeTrial3D or TimeTrial2D to edit."
	if not trial.is_inside_tree():
		return "%s is not in the scene tree." % trial.name
	return ""


func _problem_with_editing() -> String:
	var problem := _problem_with_trial()
	if problem:
		return problem
	if not _Change.can_record_in(history):
		return "The history has to be an UndoRedo, an EditorUndoRedoManager or null."
	if trial.course_source:
		return "The course belongs to %s. Edit that trial instead." % trial.course_source.name
	return ""


func _problem_with_nodes() -> String:
	var problem := _problem_with_editing()
	if not problem and trial.course_file:
		return "The gates are in a course file. Convert it to gate nodes first."
	return problem


func _problem_with_course() -> String:
	var problem := _problem_with_editing()
	return problem if problem else _course_error()


func _problem_with_gates(gates: Array) -> String:
	var all_gates := _GateNodes.all_gates(trial)
	if all_gates.is_empty():
		return "The trial has no gates."
	for gate: Variant in gates:
		if not is_instance_valid(gate) or gate is not Node or gate not in all_gates:
			return "%s is not a gate of this trial." % str(gate)
	return ""


func _problem_with_path(path: Node) -> String:
	var path_class := "Path3D" if trial is Node3D else "Path2D"
	if not path or not path.is_class(path_class) or not path.is_inside_tree():
		return "The path has to be a %s in the scene tree." % path_class
	if not _Road.has_curve(path):
		return "%s has no curve yet." % path.name
	if _GateNodes.main_gates(trial).any(func(gate: Node) -> bool: return gate.is_ancestor_of(path)):
		return "%s belongs to a gate. Move it out of the gate first." % path.name
	return ""


func _problem_with_sizes(path: Node, count: int, width: float) -> String:
	if count < 1 or count == 1 and not _Road.new(trial, path).is_closed():
		return "A path needs at least 2 gates, or 1 if it is closed."
	if count > _MOST_GATES:
		return "A course can have at most %d gates." % _MOST_GATES
	if not is_finite(width) or width < 0.0:
		return "The width has to be above 0, or 0 to take the road's width."
	return ""


func _route_error() -> String:
	var error: String = trial.get_route_error()
	return "%s%s." % [error.left(1).to_upper(), error.substr(1)]


func _course_error() -> String:
	var error: String = trial.get_course_error()
	return "The trial has no course: %s." % error if error else ""
