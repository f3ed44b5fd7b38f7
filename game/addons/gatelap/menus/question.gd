extends RefCounted
## Asks before records are cleared. It is drawn in the menu's own scene, because a window of its
## own would not scale with the menu or take a gamepad's buttons.

const Nodes := preload("nodes.gd")

var _cover: Control
var _text: Label
var _yes: Button
var _no: Button
var _on_yes: Callable
var _asked_from: Control


func _init(menu: Control) -> void:
	_cover = Nodes.find(menu, "Question", Control)
	_text = Nodes.find(_cover, "QuestionText", Label)
	_yes = Nodes.find(_cover, "Yes", Button)
	_no = Nodes.find(_cover, "No", Button)
	_cover.hide()
	_yes.pressed.connect(_confirm)
	_no.pressed.connect(close)
	_keep_focus_between(_yes, _no)
	_keep_focus_between(_no, _yes)


## The focus begins on No, so that a double press clears nothing.
func ask(text: String, asked_from: Control, on_yes: Callable) -> void:
	_text.text = text
	_asked_from = asked_from
	_on_yes = on_yes
	_cover.show()
	_no.grab_focus()


func is_open() -> bool:
	return _cover.is_visible_in_tree()


func close() -> void:
	_cover.hide()
	_asked_from.grab_focus()


func _confirm() -> void:
	close()
	_on_yes.call()


static func _keep_focus_between(button: Button, other: Button) -> void:
	var path := button.get_path_to(other)
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		button.set_focus_neighbor(side, path)
	button.focus_next = path
	button.focus_previous = path
