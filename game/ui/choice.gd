extends HBoxContainer
## A setting whose button goes round its values.

const WORDS := {
	"en": "English",
	"es": "Español",
	"high": "High",
	"low": "Low",
	"normal": "Normal",
	"large": "Large",
	"largest": "Largest",
	true: "On",
	false: "Off",
}
const ICONS := {true: preload("icons/tick.svg"), false: preload("icons/cross.svg")}

@export var title := ""
## Its name in the [Settings].
@export var key := ""

@onready var _game := Game.of(self)
@onready var _button: Button = %Value


func _ready() -> void:
	%Title.text = title
	_button.text = WORDS[_read()]
	_button.icon = ICONS.get(_read())
	_button.pressed.connect(_go_on, CONNECT_DEFERRED)


## A browser fills the screen only on a click, so there that setting is not kept.
func _is_the_browsers() -> bool:
	return key == "fullscreen" and _game.host.is_web


func _read() -> Variant:
	return _game.is_filling_screen() if _is_the_browsers() else _game.settings.read(key)


func _go_on() -> void:
	var values: Array = Settings.CHOICES.get(key, [false, true])
	var next: Variant = values[(values.find(_read()) + 1) % values.size()]
	if _is_the_browsers():
		_game.fill_screen(next)
	else:
		_game.menus.change_setting(key, next)
