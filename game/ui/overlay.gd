class_name Overlay
extends CanvasLayer
## Words over the game: prompts for what can be done, advice, what is said, and warnings.
##
## They keep to the right, clear of the player and of the way ahead.

const Problems := preload("../core/problems.gd")
const WORDS := preload("overlay.tscn")
## The pixels that the touch buttons take along the top.
const TOUCH_ROW := 118.0

## Every warning so far, as it was given.
var warnings := PackedStringArray()

var _game: Game
var _words: Control = WORDS.instantiate()
var _notes: Control = _words.get_node(^"%Notes")
var _warning: Label = _words.get_node(^"%Warning")
var _speech: Control = _words.get_node(^"%Speech")
var _speaker: Label = _words.get_node(^"%Speaker")
var _said: Label = _words.get_node(^"%Said")
var _advice: Label = _words.get_node(^"%Advice")
var _prompts: Label = _words.get_node(^"%Prompts")
## What the advice was last written from. A menu, which may change keys or the language, clears it.
var _advice_wording := []
var _speech_left := 0.0
var _warning_left := 0.0
## What is said in answer to a menu shows over that menu.
var _was_said_in_menu := false


func _init(game: Game) -> void:
	_game = game
	layer = 3
	process_mode = PROCESS_MODE_ALWAYS
	add_child(_words)
	_advice.hide()
	_prompts.hide()


func _process(delta: float) -> void:
	_speech_left -= delta
	_warning_left -= delta
	_warning.visible = _warning_left > 0.0
	_speech.visible = _speech_left > 0.0 and (_was_said_in_menu or not get_tree().paused)
	if Engine.get_process_frames() % 5 == 0:
		_keep_margins()
		_show_prompts()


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
	say_plain(tr(speaker).to_upper(), _game.controls.fill_in(tr(text)))


## Both are shown as they are, so they may hold a stranger's words.
func say_plain(speaker: String, text: String) -> void:
	_speaker.text = speaker
	_said.text = text
	_was_said_in_menu = get_tree().paused
	_speech_left = 3.5 + text.length() * (0.025 if _was_said_in_menu else 0.06)
	_game.ambience.play(&"talk")


## What is being said, or an empty string.
func get_speech() -> String:
	return "%s\n%s" % [_speaker.text, _said.text] if _speech_left > 0.0 else ""


func hush() -> void:
	_speech_left = 0.0


## The text is translated, even if it is one of the addon's messages.
func warn(text: String) -> void:
	warnings.append(text)
	var line := Problems.translate(text)
	var is_new := _warning_left <= 0.0 or line in _warning.text
	_warning.text = (line if is_new else _warning.text + "\n" + line).right(500)
	_warning_left = 10.0


func _keep_margins() -> void:
	var margins := _game.touch.get_margins()
	_words.offset_top = margins.y + (TOUCH_ROW if _game.touch.visible else 0.0)
	_words.offset_right = -margins.z
	_words.offset_bottom = -margins.w
	_notes.custom_minimum_size.x = 340.0 * Style.get_text_scale()


func _show_prompts() -> void:
	var is_playing := not get_tree().paused and not _game.is_showing_results()
	var prompts := PackedStringArray()
	var is_on_rails := _game.is_racing() or _game.player.is_held
	if is_playing and _game.controls.device != Controls.Device.TOUCH and not is_on_rails:
		var offers := get_offers()
		for action in offers:
			prompts.append("[%s] %s" % [_game.controls.name_of(action), tr(offers[action])])
	if _game.pointer_lock.is_waiting():
		prompts.append(tr("Click to look about with the mouse"))
	_prompts.text = "\n".join(prompts)
	_prompts.visible = not prompts.is_empty()
	var advice := _game.coach.get_advice() if is_playing else ""
	_advice.visible = not advice.is_empty()
	# A touch button's words change with what the player rides.
	var wording := [
		advice, _game.controls.device, _game.player.mount, _game.player.get_charge() >= 1.0
	]
	if wording != _advice_wording:
		_advice_wording = wording
		_advice.text = _game.controls.fill_in(tr(advice))
