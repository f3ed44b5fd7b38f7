class_name GhostSharing
extends RefCounted
## Asks the player for ghost files, and hands out theirs, by the browser or the system's dialog.

## A ghost file is never larger, so a browser need not read more than one byte beyond this.
const MOST_BYTES := 8 << 20
## Defines a function that asks for files, and calls back with the name and the bytes of each.
const PICKER := """
window.pickGhosts = (mostBytes, deliver) => {
	const input = document.createElement('input');
	input.type = 'file';
	input.multiple = true;
	input.onchange = async () => {
		for (const file of input.files) {
			const reading = file.slice(0, mostBytes + 1).arrayBuffer();
			deliver(file.name, await reading.catch(() => new ArrayBuffer(0)));
		}
	};
	// Safari forgets the choice if nothing holds the input.
	window.pickGhosts.input = input;
	input.click();
};
"""

var _game: Game
## A callback works only while something holds it.
var _on_upload: JavaScriptObject


func _init(game: Game) -> void:
	_game = game


## Asks for friends' ghosts, and adds them.
func pick() -> void:
	if not _game.host.is_web:
		_show_dialog("Add a friend's ghost", "", DisplayServer.FILE_DIALOG_MODE_OPEN_FILE, _take_in)
		return
	if not _on_upload:
		_on_upload = JavaScriptBridge.create_callback(_take_upload)
		JavaScriptBridge.eval(PICKER, true)
	JavaScriptBridge.get_interface("window").pickGhosts(MOST_BYTES, _on_upload)


## Gives the player the ghost of their best run in a trial.
func hand_out(mod: TrialMod) -> void:
	var ghost := mod.trial.get_best_ghost()
	var file := GhostFolder.name_for_own(mod, ghost)
	if _game.host.is_web:
		JavaScriptBridge.download_buffer(ghost.to_bytes(), file)
	else:
		_show_dialog(mod.title, file, DisplayServer.FILE_DIALOG_MODE_SAVE_FILE, _save.bind(ghost))


func _show_dialog(
	title: String, file: String, mode: DisplayServer.FileDialogMode, use: Callable
) -> void:
	var on_closed := func(is_chosen: bool, paths: PackedStringArray, _filter: int) -> void:
		if is_chosen and paths:
			use.call(paths)
	var error := DisplayServer.file_dialog_show(
		_game.tr(title), "", file, false, mode, PackedStringArray(), on_closed
	)
	if error != OK:
		_game.overlay.warn(_game.tr("The system's file dialog cannot be opened."))


func _take_in(paths: PackedStringArray) -> void:
	GhostFolder.take_in(paths, _game)


func _take_upload(name_and_buffer: Array) -> void:
	var bytes := JavaScriptBridge.js_buffer_to_packed_byte_array(name_and_buffer[1])
	var ghost := TimeTrialGhost.from_bytes(bytes)
	if ghost:
		GhostFolder.take_in_ghost(ghost, _game)
	else:
		_game.overlay.warn("%s: %s" % [name_and_buffer[0], TimeTrialGhost.get_load_error()])


func _save(paths: PackedStringArray, ghost: TimeTrialGhost) -> void:
	if ghost.save_file(paths[0]) != OK:
		_game.overlay.warn("Cannot write to %s." % paths[0])
