class_name Sharing
extends RefCounted
## Takes in the ghosts and the courses that arrive as codes, links or files.

## A code has held a course, which its maker has finished.
signal course_received(course: BuiltCourse)

const Clipboard := preload("clipboard.gd")
const FileExchange := preload("file_exchange.gd")
const GHOST_MARK := "GATELAPG"
## For each [member ShareCode.refusal].
const REFUSALS: Dictionary[StringName, String] = {
	&"no_code": "There is no code in that. A code begins with BRUMA.",
	&"too_long": "That is far longer than any code.",
	&"newer": "That is from a newer version of the game.",
	&"cut_short": "The code is cut short. Copy all of it.",
	&"damaged": "The code is damaged. Ask for it again.",
	&"bad_course": "The code holds a course that cannot be built on this island.",
	&"false_run": "The code holds a run that does not finish its course.",
}

var clipboard: Clipboard
var files: FileExchange

var _game: Game


func _init(game: Game) -> void:
	_game = game
	clipboard = Clipboard.new(game.host)
	files = FileExchange.new(game)
	files.received.connect(_take_file)


## Asks for files, and takes them in.
func pick() -> void:
	files.pick()


## Takes in the code that is on the clipboard.
func paste() -> void:
	var text: Variant = clipboard.paste()
	if text is String:
		take_text(text)


func take_text(text: String) -> void:
	_take_code("", text.left(ShareCode.MAX_TEXT + 1).to_utf8_buffer())


func _take_file(file: String, bytes: PackedByteArray) -> void:
	var is_ghost := bytes.slice(0, GHOST_MARK.length()) == GHOST_MARK.to_ascii_buffer()
	if is_ghost:
		_take_ghost(file + ": ", bytes)
	else:
		_take_code(file + ": ", bytes)


func _take_code(source: String, bytes: PackedByteArray) -> void:
	var code := ShareCode.read(bytes)
	if code.refusal:
		_refuse(source, REFUSALS[code.refusal])
	elif not code.course:
		_take_ghost(source, code.ghost)
	elif not is_finite(code.course.get_author_time()):
		_refuse(source, "Its maker has not finished that course, so it cannot be shared yet.")
	elif not course_received.has_connections():
		_refuse(source, "That is a course, and the mod that builds them is missing.")
	else:
		course_received.emit(code.course)


func _take_ghost(source: String, bytes: PackedByteArray) -> void:
	var ghost := TimeTrialGhost.from_bytes(bytes)
	if ghost:
		GhostFolder.take_in_ghost(ghost, _game)
	else:
		_game.overlay.warn(source + TimeTrialGhost.get_load_error())


func _refuse(source: String, reason: String) -> void:
	_game.overlay.warn(source + tr(reason))
	_game.ambience.play(&"falter")
