@tool
extends RefCounted
## Converts a trial's course between a course file and gate nodes.
##
## Several trials may share a file and override it with their own properties. So that a conversion
## there and back leaves the file alone, such a property stays on the trial unless it was edited.

const Change := preload("change.gd")
const GateNodes := preload("gate_nodes.gd")
const RouteNodes := preload("route_nodes.gd")

## Metadata of the trial: the file that its nodes came from.
## With an underscore, setting it does not rebuild the inspector.
const ORIGINAL_PATH := &"_gatelap_original_path"
## Metadata of the trial: the properties that overrode that file, with the values that they had.
## For start_line the value is true, since metadata cannot point at a node. For route it is a
## hash of the route's points.
const OVERRIDES := &"_gatelap_overrides"
## Metadata of a path that stands in for the trial's own: where that one is, seen from the trial.
const STANDS_IN_FOR := &"_gatelap_stands_in_for"
## Metadata of a start marker that was made from the file, and goes back into it.
const IS_FROM_FILE := RouteNodes.IS_FROM_FILE
## The properties that a course file can set and that get_rules() does not list.
const FURTHER_SETTINGS: Array[String] = [
	"author_time", "respawn_mode", "respawn_penalty", "keep_abandoned_segments"
]


static func original_path(trial: Node) -> String:
	return trial.get_meta(ORIGINAL_PATH, "")


static func to_nodes(
	trial: Node, allow_new_fingerprint: bool, history: Object
) -> TimeTrialEditResult:
	var plain := _plain_trial(trial, trial.course_file)
	var file_error: String = plain.get_course_error()
	if file_error:
		plain.free()
		return TimeTrialEditResult._failure("The course file cannot be used: %s." % file_error)
	var misfit := _why_not_nodes(plain)
	if misfit:
		plain.free()
		return TimeTrialEditResult._failure(misfit)
	var gates := GateNodes.make_from_course(plain)
	var change := _change_to_nodes(trial, plain, gates)
	plain.free()

	var keeps_fingerprint: bool = change.preview(trial.get_fingerprint) == trial.get_fingerprint()
	if not keeps_fingerprint and not allow_new_fingerprint:
		change.discard()
		var refusal := TimeTrialEditResult._failure(
			"Gate nodes cannot hold this course exactly, so its records would start anew."
		)
		refusal.conversion_changes_fingerprint = true
		return refusal
	change.commit("Convert course file to gates", history)
	return _converted(keeps_fingerprint, gates)


static func to_file(trial: Node, path: String, history: Object) -> TimeTrialEditResult:
	var misfit := _why_not_a_file(trial)
	if misfit:
		return TimeTrialEditResult._failure(misfit)
	var original := original_path(trial)
	if not FileAccess.file_exists(original):
		original = ""
	var overrides := _unedited_overrides(trial)
	if not original or not _save_without(overrides, trial, path, original):
		overrides = []
		var error: String = trial.save_course_file(path, original)
		if error:
			return TimeTrialEditResult._failure("The course file was not written: %s." % error)

	var fingerprint: String = trial.get_fingerprint()
	_change_to_file(trial, path, overrides).commit("Convert gates to course file", history)
	return _converted(trial.get_fingerprint() == fingerprint, [])


static func _why_not_nodes(plain: Node) -> String:
	for info: TimeTrialGateInfo in plain.get_gate_infos():
		if info.shape == TimeTrialGateInfo.SHAPE_VOLUME:
			return (
				"Gate %d is made of solids, which a gate node cannot hold. " % info.index
				+ "Edit the file, or give that gate another shape there first."
			)
	return ""


## A file cannot point at a node, and the conversion removes the gate nodes that do.
static func _why_not_a_file(trial: Node) -> String:
	for gate in GateNodes.all_gates(trial):
		var tie := _tie_of(gate)
		if tie:
			return (
				"%s has %s, which a course file cannot hold. " % [gate.name, tie]
				+ "Clear that, or call save_course_file() to write a copy for the workshop."
			)
	return ""


static func _tie_of(gate: Node) -> String:
	if gate.area:
		return "an area"
	if gate.passed_by_freeing:
		return "a node whose freeing passes it"
	for connection in gate.get_incoming_connections():
		if connection.callable.get_method() == &"pass_gate":
			return "a signal connected to pass_gate()"
	return ""


static func _change_to_nodes(trial: Node, plain: Node, gates: Array[Node]) -> Change:
	var change := Change.new(trial)
	for gate in gates:
		change.add_node(gate)

	var overrides := {}
	var values := _settings_of(plain)
	for property: String in values:
		if trial.get(property) == _default_of(trial, property):
			change.set_property(trial, property, values[property])
		else:
			overrides[property] = trial.get(property)
	# The nodes of a reversed file stand in running order, and must not be turned round again.
	var is_reversed_file := _is_reversed_file(trial, trial.course_file)
	if is_reversed_file:
		change.set_property(trial, &"reverse", false)
	elif trial.reverse:
		overrides["reverse"] = true
	if trial.start_line:
		overrides["start_line"] = true
	else:
		_add_start_marker(change, trial, plain)
	if not trial.route:
		RouteNodes.add(change, trial, plain.get_authored_route())
	else:
		overrides["route"] = hash(trial.get_authored_route())
		if is_reversed_file:
			_add_stand_in_route(change, trial)

	change.set_property(trial, &"course_file", "")
	change.set_metadata(ORIGINAL_PATH, trial.course_file)
	change.set_metadata(OVERRIDES, overrides if overrides else null)
	return change


static func _change_to_file(trial: Node, path: String, overrides: Array[String]) -> Change:
	var change := Change.new(trial)
	for gate in GateNodes.main_gates(trial):
		change.remove_node(gate)
	for property: String in _settings_of(trial).keys() + ["reverse"]:
		if property not in overrides:
			change.set_property(trial, property, _default_of(trial, property))

	var marker: Node = trial.start_line
	if marker and "start_line" not in overrides:
		var is_spare := marker.has_meta(IS_FROM_FILE) and marker.get_parent() == trial
		# A reversed course ignores the marker, and would use it once reverse is cleared.
		var was_ignored: bool = trial.reverse and "reverse" not in overrides
		if is_spare or was_ignored:
			change.set_property(trial, &"start_line", null)
		if is_spare and marker.get_child_count() == 0:
			change.remove_node(marker)

	change.set_property(trial, &"course_file", path)
	change.set_metadata(ORIGINAL_PATH, null)
	change.set_metadata(OVERRIDES, null)
	if trial.route:
		_settle_route(change, trial, "route" in overrides)
	return change


## The trial's own path runs the way that the file is written, which is against the nodes.
static func _add_stand_in_route(change: Change, trial: Node) -> void:
	var stand_in := RouteNodes.add(change, trial, trial.get_authored_route())
	if stand_in:
		stand_in.set_meta(STANDS_IN_FOR, trial.get_path_to(trial.route))


## Decides what the trial's route is once the course is in a file. A path of the user's own stays.
static func _settle_route(change: Change, trial: Node, is_override: bool) -> void:
	if RouteNodes.is_from_file(trial):
		var own_path: Node
		if is_override and trial.route.has_meta(STANDS_IN_FOR):
			own_path = trial.get_node_or_null(trial.route.get_meta(STANDS_IN_FOR))
		RouteNodes.remove_if_spare(change, trial)
		change.set_property(trial, &"route", own_path)
	elif change.preview(trial.get_authored_route) != trial.get_authored_route():
		# A reversed file would turn the path round. The file has its points the right way.
		change.set_property(trial, &"route", null)


static func _unedited_overrides(trial: Node) -> Array[String]:
	var unedited: Array[String] = []
	var overrides: Dictionary = trial.get_meta(OVERRIDES, {})
	for property: String in overrides:
		var value: Variant = trial.get(property)
		if property == "start_line":
			value = value != null
		elif property == "route":
			value = hash(trial.get_authored_route())
		if value == overrides[property]:
			unedited.append(property)
	return unedited


## Saves the course with the original file's own values in place of the overrides. Returns false
## if there are none, or if the edited course makes no sense without them.
static func _save_without(
	overrides: Array[String], trial: Node, path: String, original: String
) -> bool:
	if overrides.is_empty():
		return false
	var plain := _plain_trial(trial, original)
	if plain.get_course_error():
		plain.free()
		return false
	var change := Change.new(trial)
	var values := _settings_of(plain)
	for property in overrides:
		change.set_property(trial, property, values.get(property, _default_of(trial, property)))
	if "start_line" in overrides:
		_add_start_marker(change, trial, plain)
	if "route" in overrides:
		RouteNodes.add(change, trial, plain.get_authored_route())
	plain.free()

	var error: String = change.preview(trial.save_course_file.bind(path, original))
	change.discard()
	if error:
		return false
	# A trial's reverse does nothing to a file that is itself reversed.
	return "reverse" not in overrides or not _is_reversed_file(trial, path)


static func _add_start_marker(change: Change, trial: Node, plain: Node) -> void:
	var rules: TimeTrialRules = plain.get_rules_info()
	if not rules.has_start:
		return
	var marker: Node = Marker3D.new() if trial is Node3D else Marker2D.new()
	marker.name = &"StartLine"
	marker.transform = rules.start_transform
	marker.set_meta(IS_FROM_FILE, true)
	change.add_node(marker)
	change.set_property(trial, &"start_line", marker)


## A trial of the same dimension that has the file's course and no overrides. Free it after use.
static func _plain_trial(trial: Node, path: String) -> Node:
	var plain: Node = TimeTrial3D.new() if trial is Node3D else TimeTrial2D.new()
	plain.course_file = path
	return plain


static func _is_reversed_file(trial: Node, path: String) -> bool:
	var plain := _plain_trial(trial, path)
	var as_written: String = plain.get_course_text()
	plain.reverse = true
	var is_unchanged: bool = plain.get_course_text() == as_written
	plain.free()
	return is_unchanged


## The id, rules and medal times in force, by the names of the properties that set them.
static func _settings_of(trial: Node) -> Dictionary:
	var settings: Dictionary = trial.get_rules()
	settings.erase("has_start")
	var rules: TimeTrialRules = trial.get_rules_info()
	for property in FURTHER_SETTINGS:
		settings[property] = rules.get(property)
	return settings


static func _default_of(trial: Node, property: String) -> Variant:
	return ClassDB.class_get_property_default_value(trial.get_class(), property)


static func _converted(keeps_fingerprint: bool, gates: Array[Node]) -> TimeTrialEditResult:
	var result := TimeTrialEditResult._success("Converted. The records still hold.", gates)
	if not keeps_fingerprint:
		result.conversion_changes_fingerprint = true
		result.message = "Converted, but the course is not exactly the same, so its records differ."
	return result
