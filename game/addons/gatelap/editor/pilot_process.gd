@tool
extends Node
## Runs the pilot on a saved scene in another process, and reports what it prints.

## The pilot's latest lines.
signal progressed(text: String)
## The pilot has finished at least one try, and proposes these times in seconds. The author time
## is 0 if it proposes none.
signal proposed(author: float, gold: float, silver: float, bronze: float)

const SCRIPT := "res://addons/gatelap/pilot/run.gd"
## The game prints too, so the pilot's lines are picked out by how they begin.
const PROGRESS_LINES: Array[String] = ["Try: ", "Proposed ", "The trial ", "The pilot "]
const RESULT_LINE := '{"outcome"'
const LINES_SHOWN := 12
const READ_BYTES := 1 << 16
## The pilot ends by itself after 600 seconds, unless a script of the game never returns.
const LONGEST_RUN_MSEC := 630_000

## What OS.execute_with_pipe() returned, while the pilot runs.
var _child := {}
var _printed := PackedByteArray()
var _started_msec := 0


func _process(_delta: float) -> void:
	if not is_running():
		return
	var has_ended := not OS.is_process_running(_child.pid)
	if _read_output():
		_report_progress()
	if has_ended:
		_child = {}
		_report_result()
	elif Time.get_ticks_msec() - _started_msec > LONGEST_RUN_MSEC:
		_kill()
		progressed.emit("The pilot has been stopped, since the game no longer responds.")


func _exit_tree() -> void:
	_kill()


## Returns whether the process started.
func start(scene_path: String, trial_name: String) -> bool:
	var rate := str(ProjectSettings.get_setting("physics/common/physics_ticks_per_second"))
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--fixed-fps", rate, "--path", project, "-s", SCRIPT]
	arguments += ["--", "--scene", scene_path, "--trial", trial_name]
	_printed.clear()
	_started_msec = Time.get_ticks_msec()
	_child = OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	return is_running()


## Ends the pilot's process at once. It proposes nothing.
func stop() -> void:
	if is_running():
		_kill()
		progressed.emit("The pilot has been stopped.")


func is_running() -> bool:
	return not _child.is_empty()


func _kill() -> void:
	if is_running():
		OS.kill(_child.pid)
		_child = {}


## Returns whether there was anything new.
func _read_output() -> bool:
	# Left unread, this pipe would fill and stop the game.
	_child.stderr.get_buffer(READ_BYTES)
	var bytes: PackedByteArray = _child.stdio.get_buffer(READ_BYTES)
	_printed.append_array(bytes)
	return not bytes.is_empty()


func _lines() -> PackedStringArray:
	return _printed.get_string_from_utf8().split("\n", false)


func _report_progress() -> void:
	var lines := PackedStringArray()
	for line in _lines():
		if PROGRESS_LINES.any(line.begins_with):
			lines.append(line)
	if lines:
		progressed.emit("\n".join(lines.slice(-LINES_SHOWN)))


func _report_result() -> void:
	var result: Variant = null
	for line in _lines():
		if line.begins_with(RESULT_LINE):
			result = JSON.parse_string(line)
	if result == null:
		progressed.emit("The pilot cannot begin: the scene does not run.")
	elif result.has("cause"):
		progressed.emit("The pilot cannot begin: %s." % result.cause)
	elif result.has("proposed"):
		var times: Dictionary = result.proposed
		var author: float = 0.0 if result.proposed_author == null else result.proposed_author
		proposed.emit(author, times.gold, times.silver, times.bronze)
