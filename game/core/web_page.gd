extends Node
## Pauses the game when its page is hidden or turned upright, which Godot does not report.

const UPRIGHT_PHONE := "(orientation: portrait) and (pointer: coarse)"

var _game: Game
var _document := JavaScriptBridge.get_interface("document")
var _upright: JavaScriptObject = JavaScriptBridge.get_interface("window").matchMedia(UPRIGHT_PHONE)
## A callback works only while something holds it.
var _on_change := JavaScriptBridge.create_callback(_look_at_page)


func _init(game: Game) -> void:
	_game = game


func _ready() -> void:
	_document.addEventListener("visibilitychange", _on_change)
	_upright.addEventListener("change", _on_change)


func _exit_tree() -> void:
	_document.removeEventListener("visibilitychange", _on_change)
	_upright.removeEventListener("change", _on_change)


## A hidden page gets no frames, but its sounds play on.
func _look_at_page(_arguments: Array) -> void:
	var is_hidden: bool = _document.hidden
	AudioServer.set_bus_mute(AudioServer.get_bus_index(&"Master"), is_hidden)
	if _game.is_attended and (is_hidden or _upright.matches):
		_game.menus.pause()
