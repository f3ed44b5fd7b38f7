@tool
extends RefCounted
## Makes a trial's course of a recording, as one edit. Rust finds the course; this makes its nodes.

const Change := preload("../editing/change.gd")
const GateNodes := preload("../editing/gate_nodes.gd")
const RouteNodes := preload("../editing/route_nodes.gd")
const RacerNames := preload("racer_names.gd")

## Metadata of a route that was recorded, which the next recording replaces.
const IS_RECORDED := &"_gatelap_recorded"
const RELOADS_LEVEL := 1
## A route is baked into at most about this many points.
const MOST_BAKED_POINTS := 5000.0
const SIZE_STEP := 0.001

var _trial: Node
var _recording: TimeTrialRecording
var _draft: TimeTrialDraft
var _change: Change


static func _failure(cause: String) -> TimeTrialEditResult:
	return TimeTrialEditResult._failure("No course was made. " + cause)


static func _as_sentence(clause: String) -> String:
	return "%s%s." % [clause.left(1).to_upper(), clause.substr(1)]


func _init(trial: Node, recording: TimeTrialRecording) -> void:
	_trial = trial
	_recording = recording
	_change = Change.new(trial)


func apply(ghost_path: String, history: Object) -> TimeTrialEditResult:
	if _recording.problem:
		return _failure(_recording.problem)
	_draft = _recording.make_draft(_trial.laps)
	if _draft.error:
		var who := " The racer was %s." % _recording.racer_name if _recording.racer_name else ""
		return _failure(_as_sentence(_draft.error) + who)
	if _draft.gate_transforms[0] is Transform3D != _trial is Node3D:
		return _failure("The recording is not of this trial's dimension.")

	var gates := _replace_gates()
	_replace_route()
	var sentences := PackedStringArray([_course_sentence(), _set_racer()])
	_set_rules()
	var ghost := _set_medals()
	var problem := "" if ghost else _ghost_problem()
	var path := _unused_path(ghost_path if ghost_path else _usual_ghost_path())
	if ghost:
		problem = _save(ghost, path)
	if problem:
		_change.discard()
		return _failure(problem)
	_change.set_property(_trial, &"author_ghost", path)
	sentences.append_array(_run_sentences(ghost, path))
	_change.commit("Record a course", history)
	return TimeTrialEditResult._success(" ".join(sentences), gates)


func _replace_gates() -> Array[Node]:
	for gate in GateNodes.main_gates(_trial):
		_change.remove_node(gate)
	var gates: Array[Node] = []
	for index in _draft.gate_transforms.size():
		var gate := GateNodes.make_like_last(_trial, [], index)
		gate.transform = _draft.gate_transforms[index]
		gate.face_along_course = false
		GateNodes.set_width(gate, _draft.gate_sizes[index].x)
		if gate is TimeTrialGate3D:
			gate.height = snappedf(_draft.gate_sizes[index].y, SIZE_STEP)
			gate.shape = gate.SHAPE_RING if _draft.has_rings else gate.SHAPE_RECTANGLE
		_change.add_node(gate)
		gates.append(gate)
	return gates


func _replace_route() -> void:
	RouteNodes.remove_if_spare(_change, _trial)
	for child in _trial.get_children():
		if child.has_meta(IS_RECORDED) and child.get_child_count() == 0:
			_change.remove_node(child)
	var path: Node = Path3D.new() if _trial is Node3D else Path2D.new()
	path.name = &"Route"
	path.curve = _draft.make_curve()
	path.curve.bake_interval = maxf(path.curve.bake_interval, _draft.length / MOST_BAKED_POINTS)
	path.set_meta(IS_RECORDED, true)
	_change.add_node(path)
	_change.set_property(_trial, &"route", path)


func _set_racer() -> String:
	var nose: Variant = _draft.nose if _draft.nose != null else _recording.racer_nose
	if nose != null:
		_change.set_property(_trial, &"racer_nose", nose)
	if _recording.racer_size != null:
		_change.set_property(_trial, &"racer_size", _recording.racer_size.snappedf(SIZE_STEP))
	return RacerNames.link(_change, _trial, _recording)


func _set_rules() -> void:
	_change.set_properties({&"circuit": _draft.is_circuit, &"laps": _draft.laps, &"reverse": false})
	_change.set_property(_trial, &"max_step", maxf(_trial.max_step, _draft.max_step))
	_change.set_property(_trial, &"restart_mode", RELOADS_LEVEL)
	_change.set_property(_trial, &"record_inputs", true)
	_change.set_property(_trial, &"hold_racer", true)
	if not _trial.course_id:
		_change.set_property(_trial, &"course_id", _usual_id())


## Returns the run as a ghost on the finished course, or null.
func _set_medals() -> TimeTrialGhost:
	# The old course's times have no bearing on this run.
	for property: StringName in [
		&"author_time", &"gold_time", &"silver_time", &"bronze_time", &"time_limit"
	]:
		_change.set_property(_trial, property, 0.0)
	var ghost: TimeTrialGhost = _change.preview(_draft.make_ghost.bind(_trial))
	if not ghost:
		return null
	var medals := TimeTrialDraft.propose_medals(ghost)
	for property: StringName in [&"author_time", &"gold_time", &"silver_time", &"bronze_time"]:
		_change.set_property(_trial, property, medals.get(property))
	if _trial.time_limit == 0.0:
		return ghost
	_change.set_property(_trial, &"time_limit", maxf(_trial.time_limit, medals.bronze_time))
	return _change.preview(_draft.make_ghost.bind(_trial))


func _ghost_problem() -> String:
	var error: String = _change.preview(_draft.get_ghost_error.bind(_trial))
	return "Under the trial's rules the run has no time: %s." % error


func _save(ghost: TimeTrialGhost, path: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var error := ghost.save_file(path)
	if error == OK:
		return ""
	return "The author ghost cannot be written to %s (%s)." % [path, error_string(error).to_lower()]


## The scene's path, since two levels in different folders may have the same file name.
func _usual_id() -> String:
	var level := RacerNames.level_of(_trial)
	var id := level.scene_file_path.trim_prefix("res://").get_basename()
	var trials := level.find_children("*", _trial.get_class(), true, false)
	if id and trials.size() <= 1:
		return id
	return id.path_join(_trial.name)


## An exported game cannot write to its own folders.
func _usual_ghost_path() -> String:
	var scene := RacerNames.level_of(_trial).scene_file_path
	if Engine.is_editor_hint() and scene:
		return scene.get_basename() + "_author.ghost"
	return "user://gatelap/%s_author.ghost" % _usual_id().validate_filename()


## An undo, another scene or an older commit may still name a file that exists.
func _unused_path(wanted: String) -> String:
	var path := wanted
	var number := 2
	while FileAccess.file_exists(path):
		path = "%s_%d.%s" % [wanted.get_basename(), number, wanted.get_extension()]
		number += 1
	return path


func _course_sentence() -> String:
	var kind := "circuit" if _draft.is_circuit else "stage"
	var sized_to := "road" if _draft.has_road else "racer"
	var parts := [kind, _length_text(_draft.length), _draft.gate_sizes.size(), sized_to]
	return "Recorded a %s of %s, with %d gates sized to the %s." % parts


func _length_text(length: float) -> String:
	return "%d %s" % [ceili(length), "m" if _trial is Node3D else "px"]


func _run_sentences(ghost: TimeTrialGhost, path: String) -> PackedStringArray:
	var medals := TimeTrialDraft.propose_medals(ghost)
	var times := [TimeTrialResult.format_time(ghost.get_time())]
	times += [medals.gold_time, medals.silver_time, medals.bronze_time]
	var sentences := PackedStringArray()
	sentences.append("Your time is %s, so gold is %.1f s, silver %.1f s and bronze %.1f s." % times)
	sentences.append("Your ghost is in %s." % path)
	if _draft.added_length > 0.0:
		var added := _length_text(_draft.added_length)
		sentences.append("The lap stopped %s short of the line, and was completed for you." % added)
	if _draft.ends_in_fall:
		sentences.append("The run ended in a fall, so the course ends before it.")
	if _draft.teleports > 0:
		sentences.append("The time includes respawns or teleports: %d." % _draft.teleports)
	if _draft.laps != _trial.laps:
		sentences.append("Laps is now %d, as many as were driven." % _draft.laps)
	if _trial.time_limit > 0.0 and _trial.time_limit < medals.bronze_time:
		sentences.append("The time limit was raised to bronze.")
	return sentences
