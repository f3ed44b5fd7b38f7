extends Node
## Pauses the game when its page is hidden or turned upright, which Godot does not report, and takes
## in the code at the end of a link.

const UPRIGHT_PHONE := "(orientation: portrait) and (pointer: coarse)"

var _game: Game
var _document := JavaScriptBridge.get_interface("document")
var _window := JavaScriptBridge.get_interface("window")
var _upright: JavaScriptObject = _window.matchMedia(UPRIGHT_PHONE)
## A callback works only while something holds it.
var _on_change := JavaScriptBridge.create_callback(_look_at_page)
var _on_link := JavaScriptBridge.create_callback(_take_link)


func _init(game: Game) -> void:
	_game = game


func _ready() -> void:
	_document.addEventListener("visibilitychange", _on_change)
	_upright.addEventListener("change", _on_change)
	_window.addEventListener("hashchange", _on_link)
	_take_link.call_deferred([])


func _exit_tree() -> void:
	_document.removeEventListener("visibilitychange", _on_change)
	_upright.removeEventListener("change", _on_change)
	_window.removeEventListener("hashchange", _on_link)


## The code is taken out of the address, so that a reload does not bring it again.
func _take_link(_arguments: Array) -> void:
	var fragment: String = _window.location.hash
	if "BRUMA" in fragment:
		_window.history.replaceState(null, "", _window.location.pathname + _window.location.search)
		_game.sharing.take_text(fragment)


## A hidden page gets no frames, but its sounds play on.
func _look_at_page(_arguments: Array) -> void:
	var is_hidden: bool = _document.hidden
	AudioServer.set_bus_mute(AudioServer.get_bus_index(&"Master"), is_hidden)
	if _game.is_attended and (is_hidden or _upright.matches):
		_game.menus.pause()
