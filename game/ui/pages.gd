extends RefCounted
## Builds each page of the menus. Everything is a button, so every device works on every page.

const IslandMap := preload("island_map.gd")
const WORDS := {
	"en": "English", "es": "Español", "high": "High", "low": "Low", true: "On", false: "Off"
}
const VOLUMES := {
	"master_volume": "Volume", "effects_volume": "Effects", "ambience_volume": "Sea and wind"
}

var _game: Game
var _menus: Menus


func _init(game: Game, menus: Menus) -> void:
	_game = game
	_menus = menus


func title() -> Control:
	var column := VBoxContainer.new()
	_label(column, "Brumacosta", &"Title")
	column.add_spacer(false).custom_minimum_size.y = 400
	var row := HBoxContainer.new()
	row.add_theme_constant_override(&"separation", 16)
	column.add_child(row)
	for entry: Array in [
		["Play", _menus.close], ["Settings", _menus.open.bind(settings)], ["Quit", _game.quit]
	]:
		_button(row, entry[0], entry[1]).size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return column


func paused() -> Control:
	var column := _panel("Paused")
	column.custom_minimum_size.x = 340
	_button(column, "Resume", _menus.close)
	if _game.trial_in_play:
		_button(column, "Restart", _close_and.bind(_game.trial_in_play.trial.restart))
	if _game.is_racing():
		_button(column, "Give up", _close_and.bind(_game.trial_in_play.trial.cancel))
	_button(column, "Map", _menus.open.bind(map))
	_button(column, "Ghosts", _menus.open.bind(ghosts))
	_button(column, "Settings", _menus.open.bind(settings))
	_button(column, "Quit", _game.quit)
	return column.get_parent()


func map() -> Control:
	var column := _panel("")
	column.add_child(IslandMap.new(_game))
	return _with_back(column)


func ghosts() -> Control:
	var column := _panel("Ghosts")
	_label(
		column,
		"Your best run always races with you.\nTo add a friend's, drop its file on this window."
	)
	var grid := _grid(column, 2)
	_choice(grid, "Race the author", "author_ghost", [false, true])
	_choice(grid, "Race friends", "friend_ghosts", [false, true])
	_button(
		column,
		"Save my ghosts and show the folder",
		func() -> void: OS.shell_show_in_file_manager(GhostFolder.save_own(_game))
	)
	return _with_back(column)


func settings() -> Control:
	var column := _panel("Settings")
	var grid := _grid(column, 4)
	_choice(grid, "Language", "language", Settings.CHOICES.language)
	_stepper(grid, VOLUMES.master_volume, "master_volume", 0.1)
	_choice(grid, "Quality", "quality", Settings.CHOICES.quality)
	_stepper(grid, VOLUMES.effects_volume, "effects_volume", 0.1)
	_choice(grid, "Full screen", "fullscreen", [false, true])
	_stepper(grid, VOLUMES.ambience_volume, "ambience_volume", 0.1)
	_choice(grid, "Invert look", "invert_look", [false, true])
	_stepper(grid, "Sensitivity", "sensitivity", 0.25)
	_button(column, "Controls", _menus.open.bind(controls))
	return _with_back(column)


func controls() -> Control:
	var column := _panel("Controls")
	var grid := _grid(column, 6)
	for action in _game.controls.get_actions():
		var key := _game.controls.name_of(action.id, Controls.Device.KEYBOARD)
		var pad := _game.controls.name_of(action.id, Controls.Device.GAMEPAD)
		var text := "Press it" if _menus.rebinding == action.id else "%s · %s" % [key, pad]
		var wait := func() -> void:
			_menus.rebinding = action.id
			_menus.refresh()
		_label(grid, action.title)
		var button := _button(grid, text, wait)
		button.custom_minimum_size.x = 190
		button.add_theme_font_size_override(&"font_size", 18)
	var reset := func() -> void:
		_game.controls.reset()
		_menus.refresh()
	_button(column, "Reset", reset)
	return _with_back(column)


func _close_and(action: Callable) -> void:
	_menus.close()
	action.call()


func _panel(heading: String) -> VBoxContainer:
	var column := VBoxContainer.new()
	PanelContainer.new().add_child(column)
	if heading:
		_label(column, heading, &"Heading")
	return column


func _with_back(column: Control) -> Control:
	_button(column, "Back", _menus.back)
	return column.get_parent()


func _grid(parent: Control, columns: int) -> GridContainer:
	var grid := GridContainer.new()
	grid.columns = columns
	parent.add_child(grid)
	return grid


func _label(parent: Control, text: String, kind := &"") -> Label:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = kind
	label.horizontal_alignment = (
		HORIZONTAL_ALIGNMENT_RIGHT if parent is GridContainer else HORIZONTAL_ALIGNMENT_CENTER
	)
	parent.add_child(label)
	return label


func _button(parent: Control, text: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.custom_minimum_size = Vector2(64, 64)
	button.pressed.connect(action, CONNECT_DEFERRED)
	parent.add_child(button)
	return button


func _change(key: String, value: Variant) -> void:
	_game.settings.write(key, value)
	_game.ambience.play(&"talk")
	_menus.refresh()


func _choice(grid: GridContainer, text: String, key: String, values: Array) -> void:
	var value: Variant = _game.settings.read(key)
	_label(grid, text)
	var next: Variant = values[(values.find(value) + 1) % values.size()]
	_button(grid, WORDS[value], _change.bind(key, next)).custom_minimum_size.x = 170


func _stepper(grid: GridContainer, text: String, key: String, step: float) -> void:
	var value: float = _game.settings.read(key)
	var row := HBoxContainer.new()
	_label(grid, text)
	grid.add_child(row)
	_button(row, "-", _change.bind(key, snappedf(value - step, step)))
	_label(row, "%d %%" % roundi(value * 100.0)).custom_minimum_size.x = 84
	_button(row, "+", _change.bind(key, snappedf(value + step, step)))
