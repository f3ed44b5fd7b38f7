extends HBoxContainer
## A setting that is a number, with a button for less and one for more.

@export var title := ""
## Its name in the [Settings].
@export var key := ""
@export var step := 0.1


func _ready() -> void:
	var game := Game.of(self)
	var value: float = game.settings.read(key)
	%Title.text = title
	%Value.text = "%d %%" % roundi(value * 100.0)
	%Bar.ratio = value / Settings.RANGES[key].y
	for button: Button in [%Less, %More]:
		var next := snappedf(value + (step if button == %More else -step), step)
		button.pressed.connect(game.menus.change_setting.bind(key, next), CONNECT_DEFERRED)
