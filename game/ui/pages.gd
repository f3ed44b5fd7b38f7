extends RefCounted
## Builds each page of the menus. Everything is a button, so every device works on every page.

const Credits := preload("credits.gd")
const CoursePicker := preload("course_picker.gd")
const Festival := preload("festival.gd")
const Wardrobe := preload("wardrobe.gd")
## A page may name the button that gets the focus, in metadata of this name.
const FIRST_FOCUS := &"first_focus"
const MOST_IN_A_ROW := 3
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
	column.add_child(row)
	_button(row, "Play", _menus.close)
	_button(row, "Courses", _menus.open_map)
	_button(row, "Settings", _menus.open.bind(settings))
	_button(row, "Credits", _menus.open.bind(credits))
	if _game.host.can_quit:
		_button(row, "Quit", _game.quit)
	_share_width(row)
	return column


func paused() -> Control:
	var column := _panel("Paused")
	column.custom_minimum_size.x = 340
	_button(column, "Resume", _menus.close)
	if _game.trial_in_play:
		_button(column, "Restart", _close_and.bind(_game.trial_in_play.launch))
	if _game.is_racing():
		_button(column, "Give up", _close_and.bind(_game.trial_in_play.trial.cancel))
	_button(column, "Map", _menus.open_map)
	_button(column, "Ghosts", _menus.open.bind(ghosts))
	_button(column, "Settings", _menus.open.bind(settings))
	if _game.host.can_quit:
		_button(column, "Quit", _game.quit)
	return column.get_parent()


func map() -> Control:
	var column := _panel("")
	var picker := CoursePicker.new(_game)
	column.add_child(picker)
	var row := HBoxContainer.new()
	column.add_child(row)
	_button(row, "Back", _menus.back)
	_button(row, "Looks", _menus.open.bind(looks))
	if _game.ladder.has_ended():
		_button(row, "Ending", _menus.open_ending)
	_share_width(row)
	if picker.get_first_focus():
		column.get_parent().set_meta(FIRST_FOCUS, picker.get_first_focus())
	return column.get_parent()


func looks() -> Control:
	var column := _panel("Looks")
	column.add_child(Wardrobe.new(_game))
	return _with_back(column)


func ending() -> Control:
	var page := VBoxContainer.new()
	page.add_child(Festival.new(_game))
	page.add_spacer(false).custom_minimum_size.y = 390
	var column := _panel("Champion of Brumacosta")
	page.add_child(column.get_parent())
	var ladder := _game.ladder
	_label(column, "You have run, rowed and flown the island, and the fireworks are for you.")
	var medals := [ladder.count_medals(), ladder.count_medals_on_offer()]
	var tally := tr("Medals: %d of %d") % medals
	var has_all: bool = medals[0] == medals[1]
	var farewell := "Nobody has more." if has_all else "The rest are still out there."
	_label(column, "%s. %s" % [tally, tr(farewell)])
	var row := HBoxContainer.new()
	column.add_child(row)
	_button(row, "Back", _menus.back)
	_button(row, "Credits", _menus.open.bind(credits))
	_share_width(row)
	return page


func ghosts() -> Control:
	var column := _panel("Ghosts")
	var host := _game.host
	_label(column, "Your best run always races with you.")
	if host.takes_drops:
		_label(column, "To add a friend's, drop its file on this window.")
	var grid := _grid(column, 2)
	_choice(grid, "Race the next medal", "medal_ghost", [false, true])
	_choice(grid, "Race the author", "author_ghost", [false, true])
	_choice(grid, "Race friends", "friend_ghosts", [false, true])
	if host.can_pick_files:
		_button(column, "Add a friend's ghost", _game.sharing.pick)
	if host.can_show_folders:
		var show := func() -> void: OS.shell_show_in_file_manager(GhostFolder.save_own(_game))
		_button(column, "Save my ghosts and show the folder", show)
	elif host.can_pick_files:
		_offer_own_ghosts(column)
	return _with_back(column)


func credits() -> Control:
	var column := _panel("Credits")
	var notices := Credits.new()
	column.add_child(notices)
	var row := HBoxContainer.new()
	column.add_child(row)
	_button(row, "Back", _menus.back)
	_button(row, "Previous", notices.turn.bind(-1))
	_button(row, "Next", notices.turn.bind(1))
	_share_width(row)
	return column.get_parent()


func settings() -> Control:
	var column := _panel("Settings")
	var grid := _grid(column, 4)
	_choice(grid, "Language", "language", Settings.CHOICES.language)
	_stepper(grid, VOLUMES.master_volume, "master_volume", 0.1)
	_choice(grid, "Quality", "quality", Settings.CHOICES.quality)
	_stepper(grid, VOLUMES.effects_volume, "effects_volume", 0.1)
	_choice(grid, "Invert look", "invert_look", [false, true])
	_stepper(grid, VOLUMES.ambience_volume, "ambience_volume", 0.1)
	_full_screen_choice(grid)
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


## A button for each trial that has a best run, which hands out its ghost.
func _offer_own_ghosts(column: Control) -> void:
	var has_ghost := func(mod: TrialMod) -> bool: return mod.trial.get_best_ghost() != null
	var trials := _game.get_trials().filter(has_ghost)
	if not trials:
		return
	var row := HBoxContainer.new()
	column.add_child(row)
	_label(row, "Download my ghost:" if _game.host.is_web else "Save my ghost:")
	if trials.size() > MOST_IN_A_ROW:
		_button(row, "Choose a course", _menus.open.bind(_own_ghosts.bind(trials)))
	else:
		for mod: TrialMod in trials:
			_button(row, mod.title, _game.sharing.hand_out.bind(mod))
	_share_width(row)


func _own_ghosts(trials: Array) -> Control:
	var column := _panel("Download my ghost:" if _game.host.is_web else "Save my ghost:")
	var grid := _grid(column, MOST_IN_A_ROW)
	for mod: TrialMod in trials:
		_button(grid, mod.title, _game.sharing.hand_out.bind(mod))
	return _with_back(column)


func _full_screen_choice(grid: GridContainer) -> void:
	if not _game.host.can_fill_screen:
		grid.add_child(Control.new())
		grid.add_child(Control.new())
	elif _game.host.is_web:
		var is_full := _game.is_filling_screen()
		_label(grid, "Full screen")
		_button(grid, WORDS[is_full], _game.fill_screen.bind(not is_full))
	else:
		_choice(grid, "Full screen", "fullscreen", [false, true])


func _share_width(row: HBoxContainer) -> void:
	row.add_theme_constant_override(&"separation", 16)
	for button: Control in row.get_children():
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL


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
