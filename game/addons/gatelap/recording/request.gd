@tool
extends RefCounted
## The files by which the editor asks a game to record, and gets the recording back.
##
## A request cannot reach any other run. Only a game that is connected to a debugger reads it, only
## the first to do so takes it up, and it lapses unless the editor keeps renewing it.

const FOLDER := "user://gatelap/recording"
## The extension looks for this file.
const REQUEST := FOLDER + "/request.cfg"
const RENEWAL := FOLDER + "/renewal"
const CLAIM := FOLDER + "/claim"
const RECORDING := FOLDER + "/recording"
const SECTION := "request"
const SECONDS_TO_LAPSE := 20.0


## Asks for the trial at [param trial_path] in that scene to be recorded.
static func write(scene_path: String, trial_path: NodePath, layout: int) -> Error:
	withdraw()
	DirAccess.remove_absolute(RECORDING)
	DirAccess.make_dir_recursive_absolute(FOLDER)
	renew()
	var request := ConfigFile.new()
	request.set_value(SECTION, "project", _project())
	request.set_value(SECTION, "scene", scene_path)
	request.set_value(SECTION, "trial", trial_path)
	request.set_value(SECTION, "layout", layout)
	return request.save(REQUEST)


static func renew() -> void:
	FileAccess.open(RENEWAL, FileAccess.WRITE)


static func withdraw() -> void:
	for path: String in [REQUEST, RENEWAL, CLAIM]:
		DirAccess.remove_absolute(path)


## Takes up the request, and returns its "scene", "trial" and "layout". It is empty if there is no
## request that holds.
static func claim() -> Dictionary:
	var request := ConfigFile.new()
	if not FileAccess.file_exists(RENEWAL) or request.load(REQUEST) != OK:
		return {}
	var age := Time.get_unix_time_from_system() - FileAccess.get_modified_time(RENEWAL)
	# Two copies of a project share their user:// folder.
	if age > SECONDS_TO_LAPSE or request.get_value(SECTION, "project", "") != _project():
		return {}
	if DirAccess.make_dir_absolute(CLAIM) != OK:
		return {}
	DirAccess.remove_absolute(REQUEST)
	return {
		"scene": request.get_value(SECTION, "scene", ""),
		"trial": request.get_value(SECTION, "trial", NodePath()),
		"layout": request.get_value(SECTION, "layout", 0),
	}


static func _project() -> String:
	return ProjectSettings.globalize_path("res://")
