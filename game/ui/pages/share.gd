extends Page
## Hands out a course or a ghost as a code, a link or a file.

## Only this much of the code is shown.
const SHOWN_LETTERS := 300

var parcel: Parcel


func _ready() -> void:
	var sender: LineEdit = %Sender
	sender.max_length = BuiltCourse.MAX_MAKER
	sender.text = TimeTrialRecords.get_default().get_player_name()
	sender.get_parent().visible = parcel.is_own
	sender.text_changed.connect(_rename)
	%Subject.text = parcel.title
	on_press(%Copy, _copy.bind(parcel.get_code, ""))
	on_press(%CopyShort, _copy.bind(parcel.get_short_code, ""), parcel.get_short_code.is_valid())
	on_press(%Link, _copy.bind(parcel.get_code, game.host.address + "#"), game.host.is_web)
	on_press(%File, _save)
	_show_code()


func _rename(sender: String) -> void:
	TimeTrialRecords.get_default().set_player_name(sender)
	_show_code()


func _show_code() -> void:
	%Code.text = parcel.get_code.call().left(SHOWN_LETTERS)


func _copy(get_code: Callable, before: String) -> void:
	var text: String = before + get_code.call()
	game.sharing.clipboard.copy(text)
	game.overlay.say_plain(
		tr("Copied"), tr("Paste it in a message: %d characters.") % text.length()
	)


func _save() -> void:
	game.sharing.files.hand_out(parcel.file, parcel.get_bytes.call())
