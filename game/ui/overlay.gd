class_name Overlay
extends CanvasLayer
## Words over the game: prompts for what can be done, advice, what is said, and warnings.

## Every warning so far.
var warnings := PackedStringArray()

var _game: Game
var _column := VBoxContainer.new()
var _speech := Label.new()
var _advice := Label.new()
var _prompts := Label.new()
var _warning := Label.new()
var _speech_left := 0.0
var _warning_left := 0.0
## What is said in answer to a menu shows over that menu.
var _was_said_in_menu := false


func _init(game: Game) -> void:
	_game = game
	layer = 3
	process_mode = PROCESS_MODE_ALWAYS
	_column.theme = Style.make_theme()
	_column.alignment = BoxContainer.ALIGNMENT_END
	_column.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_column.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_column.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(_column)
	for label: Label in [_warning, _speech, _advice, _prompts]:
		label.theme_type_variation = &"Speech" if label in [_warning, _speech] else &"Prompt"
		label.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		if label != _prompts:
			label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
			label.custom_minimum_size.x = 620
		_column.add_child(label)
	_advice.custom_minimum_size.x = 560
	_warning.add_theme_color_override(&"font_color", Palette.RED.darkened(0.3))


func _process(delta: float) -> void:
	_speech_left -= delta
	_warning_left -= delta
	_warning.visible = _warning_left > 0.0
	_speech.visible = _speech_left > 0.0 and (_was_said_in_menu or not get_tree().paused)
	if Engine.get_process_frames() % 4 == 0:
		_column.offset_bottom = -_game.touch.get_margins().w
		_show_prompts()


func _show_prompts() -> void:
	var prompts := PackedStringArray()
	if (
		_game.controls.device != Controls.Device.TOUCH
		and not get_tree().paused
		and not _game.is_racing()
		and not _game.player.is_bound
	):
		var offers := get_offers()
		for action in offers:
			prompts.append("[%s] %s" % [_game.controls.name_of(action), tr(offers[action])])
	var advice := "" if get_tree().paused else _game.coach.get_advice()
	_advice.text = _game.controls.fill_in(tr(advice)) if advice else ""
	_advice.visible = not advice.is_empty()
	if _game.pointer_lock.is_waiting():
		prompts.append(tr("Click to look about with the mouse"))
	_prompts.text = "      ".join(prompts)
	_prompts.visible = not prompts.is_empty()


## What the player can do right now: words for it, by action.
func get_offers() -> Dictionary[StringName, String]:
	var offers: Dictionary[StringName, String] = {}
	var usable := _game.get_usable()
	if usable:
		offers[&"use"] = usable.verb
	for mod: Mod in _game.mods.values():
		offers.merge(mod.get_offers())
	return offers


## Both are translated, and each [code]{action}[/code] in the text becomes its key or button.
func say(speaker: String, text: String) -> void:
	_speech.text = "%s\n%s" % [tr(speaker).to_upper(), _game.controls.fill_in(tr(text))]
	_was_said_in_menu = get_tree().paused
	_speech_left = 3.0 + _speech.text.length() * 0.05
	_game.ambience.play(&"talk")


## What is being said, or an empty string.
func get_speech() -> String:
	return _speech.text if _speech_left > 0.0 else ""


func hush() -> void:
	_speech_left = 0.0


func warn(text: String) -> void:
	warnings.append(text)
	var line := tr(text)
	_warning.text = (_warning.text + "\n" + line if _warning_left > 0.0 else line).right(500)
	_warning_left = 10.0
