extends VBoxContainer
## The part of the results that says what has opened, and offers what to do next.

## Each button's words, by the action that does the same.
const WORDS: Dictionary[StringName, String] = {
	&"restart": "Retry", &"next": "Next", &"map": "Courses", &"use": "Explore"
}

var _game: Game
var _buttons: Dictionary[StringName, Button] = {}

@onready var _news: Label = $News


func _ready() -> void:
	_game = Game.of(self)
	for action in WORDS:
		var button := Button.new()
		button.custom_minimum_size.y = 56
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.focus_mode = FOCUS_NONE
		button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		button.pressed.connect(_game.take_step.bind(action), CONNECT_DEFERRED)
		$Buttons.add_child(button)
		_buttons[action] = button
	$Buttons.theme = Style.make_theme()
	_game.controls.changed.connect(_refresh)
	visibility_changed.connect(_refresh, CONNECT_DEFERRED)


func _refresh() -> void:
	if not is_inside_tree() or not is_visible_in_tree() or not _game.trial_in_play:
		return
	var mod := _game.trial_in_play
	_news.text = mod.news
	_news.visible = not mod.news.is_empty()
	for action in _buttons:
		_buttons[action].text = tr(WORDS[action])
		if _game.controls.device != Controls.Device.TOUCH:
			_buttons[action].text = _game.controls.fill_in("{%s} " % action) + tr(WORDS[action])
	_buttons[&"next"].visible = _game.ladder.get_next(mod) != null
	_buttons[&"use"].visible = _game.player.is_bound
