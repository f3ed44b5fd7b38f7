extends RefCounted
## Writes a name with a gamepad's direction buttons, as on an arcade machine.

const LETTERS := "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "


## Up and down change the last letter, right adds one, and left takes one away.
static func press(field: LineEdit, button: JoyButton) -> void:
	match button:
		JOY_BUTTON_DPAD_UP:
			field.text = _with_last_letter_turned(field.text, 1)
		JOY_BUTTON_DPAD_DOWN:
			field.text = _with_last_letter_turned(field.text, -1)
		JOY_BUTTON_DPAD_RIGHT:
			field.text += LETTERS[0]
		JOY_BUTTON_DPAD_LEFT:
			field.text = field.text.left(-1)
	field.deselect()
	field.caret_column = field.text.length()


static func _with_last_letter_turned(text: String, step: int) -> String:
	if text.is_empty():
		return LETTERS[0]
	var place := LETTERS.find(text.right(1).to_upper())
	return text.left(-1) + LETTERS[posmod(place + step, LETTERS.length())]
