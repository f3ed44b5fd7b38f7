extends RefCounted
## Asks the player for files, and hands files out, by the browser or the system's dialog.

## A file has been picked. It is never longer than [constant MOST_BYTES] and one more.
signal received(file: String, bytes: PackedByteArray)

## A ghost file is never larger.
const MOST_BYTES := 8 << 20
## Where a file goes if there is no dialog to ask with.
const FOLDER := "user://shared"
## Defines a function that asks for files, and calls back with the name and the bytes of each.
const PICKER := """
window.pickFiles = (mostBytes, deliver) => {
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
	window.pickFiles.input = input;
	input.click();
};
"""

var _game: Game
## A callback works only while something holds it.
var _on_upload: JavaScriptObject


func _init(game: Game) -> void:
	_game = game


func pick() -> void:
	if not _game.host.is_web:
		_show_dialog(tr("Open a file"), "", DisplayServer.FILE_DIALOG_MODE_OPEN_FILE, read)
		return
	if not _on_upload:
		_on_upload = JavaScriptBridge.create_callback(_take_upload)
		JavaScriptBridge.eval(PICKER, true)
	JavaScriptBridge.get_interface("window").pickFiles(MOST_BYTES, _on_upload)


## Reads files that were picked, or dropped on the window.
func read(paths: PackedStringArray) -> void:
	for path in paths:
		var file := FileAccess.open(path, FileAccess.READ)
		if file:
			received.emit(path.get_file(), file.get_buffer(mini(file.get_length(), MOST_BYTES + 1)))
		else:
			_game.overlay.warn(tr("%s cannot be read.") % path)


func hand_out(file: String, bytes: PackedByteArray) -> void:
	if _game.host.is_web:
		JavaScriptBridge.download_buffer(bytes, file)
	elif _game.host.can_pick_files:
		var mode := DisplayServer.FILE_DIALOG_MODE_SAVE_FILE
		_show_dialog(tr("Save as a file"), file, mode, _save.bind(bytes))
	else:
		DirAccess.make_dir_recursive_absolute(FOLDER)
		_save([ProjectSettings.globalize_path(FOLDER.path_join(file))], bytes)


func _show_dialog(
	title: String, file: String, mode: DisplayServer.FileDialogMode, use: Callable
) -> void:
	var on_closed := func(is_chosen: bool, paths: PackedStringArray, _filter: int) -> void:
		if is_chosen and paths:
			use.call(paths)
	if DisplayServer.file_dialog_show(title, "", file, false, mode, [], on_closed) != OK:
		_game.overlay.warn("The system's file dialog cannot be opened.")


func _take_upload(name_and_buffer: Array) -> void:
	var bytes := JavaScriptBridge.js_buffer_to_packed_byte_array(name_and_buffer[1])
	received.emit(name_and_buffer[0], bytes)


func _save(paths: PackedStringArray, bytes: PackedByteArray) -> void:
	var file := FileAccess.open(paths[0], FileAccess.WRITE)
	if file and file.store_buffer(bytes):
		_game.overlay.say_plain(tr("Saved"), paths[0])
	else:
		_game.overlay.warn(tr("Cannot write to %s.") % paths[0])
