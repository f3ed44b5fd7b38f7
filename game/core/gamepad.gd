extends RefCounted
## Converts between gamepad events, their names, and the codes that [member Action.pad] describes.

## An axis counts as pushed beyond this share of its travel.
const PUSHED := 0.6
const BUTTON_NAMES: Array[String] = [
	"A",
	"B",
	"X",
	"Y",
	"Select",
	"Guide",
	"Start",
	"L3",
	"R3",
	"LB",
	"RB",
	"D-up",
	"D-down",
	"D-left",
	"D-right"
]
const AXIS_NAMES: Array[String] = ["LS X", "LS Y", "RS X", "RS Y", "LT", "RT"]


## The code of a pressed button or a pushed axis. It is null for any other event.
static func code_of(event: InputEvent) -> Variant:
	if event is InputEventJoypadButton and event.pressed:
		return event.button_index
	if event is not InputEventJoypadMotion:
		return null
	if absf(event.axis_value) > PUSHED and event.axis < AXIS_NAMES.size():
		return [event.axis, int(signf(event.axis_value))]
	return null


## An event for the [InputMap] that matches a code on any gamepad.
static func event_of(code: Variant) -> InputEvent:
	var event: InputEvent
	if code is Array:
		event = InputEventJoypadMotion.new()
		event.axis = code[0]
		event.axis_value = code[1]
	else:
		event = InputEventJoypadButton.new()
		event.button_index = code
	event.device = -1
	return event


static func name_of(code: Variant) -> String:
	if code is not Array:
		return BUTTON_NAMES[code] if code < BUTTON_NAMES.size() else str(code)
	var axis: int = code[0]
	var direction: int = code[1]
	if axis >= JOY_AXIS_TRIGGER_LEFT:
		return AXIS_NAMES[axis]
	return AXIS_NAMES[axis] + ("+" if direction > 0 else "-")
