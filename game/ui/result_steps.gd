extends HBoxContainer
## The buttons under the results. Each is named after the action that does the same.

var _words: Dictionary[Button, String] = {}

@onready var _game := Game.of(self)


func _ready() -> void:
	for button: Button in get_children():
		_words[button] = button.text
		button.pressed.connect(_game.take_step.bind(_action_of(button)), CONNECT_DEFERRED)
	_game.controls.changed.connect(_refresh)
	_game.settings.changed.connect(_refresh, CONNECT_DEFERRED)
	visibility_changed.connect(_refresh, CONNECT_DEFERRED)


func _action_of(button: Button) -> StringName:
	return button.name.to_lower()


func _refresh() -> void:
	if not is_inside_tree() or not is_visible_in_tree() or not _game.trial_in_play:
		return
	var mod := _game.trial_in_play
	%News.text = mod.news
	%News.visible = not mod.news.is_empty()
	for button in _words:
		var action := _action_of(button)
		var words: String = mod.steps.get_words().get(action, _words[button])
		button.visible = not words.is_empty()
		button.text = tr(words)
		if _game.controls.device != Controls.Device.TOUCH:
			button.text = _game.controls.fill_in("{%s} " % action) + button.text
