@tool
class_name TimeTrialRecording
extends RefCounted
## One play of a level, as a [TimeTrialCourseRecorder] saw it.
##
## [method TimeTrialCourseEditor.apply_recording] makes a course of it.

# What is saved beside the take.
const _FIELDS: Array[StringName] = [
	&"problem",
	&"layout",
	&"racer_name",
	&"is_racer_set",
	&"is_racer_in_scene",
	&"racer_path",
	&"racer_group",
	&"racer_scene",
	&"racer_size",
	&"racer_nose",
]

## Why it holds no run, as a sentence. It is empty if it holds one.
var problem := ""
## The racer's poses.
var take := TimeTrialTake.new()
## Whether the course is to be a circuit or a stage: a [code]LAYOUT_[/code] constant of
## [TimeTrialTake].
var layout: int = TimeTrialTake.LAYOUT_AUTOMATIC
## The name of the racer's node.
var racer_name := ""
## The trial already named this racer.
var is_racer_set := false
## The racer is saved in the trial's scene. Otherwise the game makes it at run time.
var is_racer_in_scene := false
## From the trial to the racer. It is empty if the engine made up a name on the way.
var racer_path := NodePath()
## A group that holds only the racer, or an empty name.
var racer_group := &""
## The scene file that the racer is made from, if that tells it from other nodes.
var racer_scene := ""
## The racer's size, as a [Vector3] or a [Vector2].
var racer_size: Variant
## Where the racer's nose seems to point, for when its run does not show that.
var racer_nose: Variant


## Reads what [method save_file] wrote. It returns null if the file is missing or damaged.
static func load_file(path: String) -> TimeTrialRecording:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file or file.get_length() < 4 or file.get_32() != file.get_length() - 4:
		return null
	file.seek(0)
	var saved: Variant = file.get_var()
	if saved is not Dictionary or saved.get(&"take") is not PackedByteArray:
		return null
	var recording := TimeTrialRecording.new()
	recording.take = TimeTrialTake.from_bytes(saved.take)
	for field in _FIELDS:
		if saved.has(field):
			recording.set(field, saved[field])
	return recording if recording.take else null


## Replaces the file whole, so that a game which is killed meanwhile leaves the older one. The file
## is for the same version of the addon to read.
func save_file(path: String) -> Error:
	var saved := {&"take": take.to_bytes()}
	for field in _FIELDS:
		saved[field] = get(field)
	var draft := path + ".tmp"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	var is_stored := file.store_var(saved)
	file.close()
	return DirAccess.rename_absolute(draft, path) if is_stored else ERR_FILE_CANT_WRITE


## The course that the run shows, with at most that many laps.
func make_draft(laps := 1) -> TimeTrialDraft:
	return take.make_draft(layout, laps)
