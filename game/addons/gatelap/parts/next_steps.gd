extends Node
## What the results offer to do next: try again, watch the replay, and put a name in the top ten.
##
## Nothing here takes the focus, so the driving keys and the restart key work throughout.

const _ELEMENT := preload("element.gd")
const Keys := preload("keys.gd")
const Layouts := preload("layouts.gd")
const Words := preload("words.gd")
const TOP_TEN := preload("../menus/top_ten.tscn")
const WATCH := &"time_trial_watch"
## The action gets the first of these keys, and of these buttons, that the game does not use.
const WATCH_KEYS: Array[Key] = [KEY_V, KEY_C, KEY_X, KEY_F2]
const WATCH_BUTTONS: Array[JoyButton] = [JOY_BUTTON_X, JOY_BUTTON_LEFT_SHOULDER]

var top_ten: TimeTrialTopTen

var _hud: TimeTrialHud
var _keys: _ELEMENT
var _watch: _ELEMENT
var _top_ten_slot: _ELEMENT
var _words := Words.new()
var _result: TimeTrialResult
## The first ghost of the attempt under way, and of the one that finished. A new record is compared
## with that.
var _raced_ghost: TimeTrialGhost
var _earlier_best: TimeTrialGhost
var _has_top_ten := false


## Make it before any element of the layout is hidden. Without a HUD it offers nothing.
func _init(layout: TimeTrialResultsLayout, hud: TimeTrialHud) -> void:
	_hud = hud
	_keys = _ELEMENT.new(Layouts.find(layout, layout.keys), layout)
	_watch = _ELEMENT.new(Layouts.find(layout, layout.watch, Button, "Button"), layout)
	_top_ten_slot = _ELEMENT.new(
		Layouts.find(layout, layout.top_ten, Container, "Container"), layout
	)
	if not hud:
		return
	hud.trial.started.connect(_note_best)
	if _watch.exists() and hud.offer_replay:
		_watch.node.focus_mode = Control.FOCUS_NONE
		_watch.node.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		_watch.node.pressed.connect(watch)
		_add_watch_action()
	if _top_ten_slot.exists() and hud.show_top_ten:
		top_ten = TOP_TEN.instantiate()
		Layouts.restyle(top_ten, hud.theme)
		_top_ten_slot.node.add_child(top_ten)


func _input(event: InputEvent) -> void:
	# If no control wants the key, it is taken before the game's own handlers hear it.
	if not get_viewport().gui_get_focus_owner():
		_watch_at(event)


func _unhandled_input(event: InputEvent) -> void:
	_watch_at(event)


## Notes a finish, before a hot lap replaces what it was raced against.
func note_finish(result: TimeTrialResult) -> void:
	_result = result
	_earlier_best = _raced_ghost
	_has_top_ten = false


func offer() -> void:
	if not _hud:
		return
	_keys.write(_words.keys(_hud.trial, false) if _hud.show_hints else "")
	var can_watch := _can_watch()
	if can_watch and _watch.exists():
		var key := Keys.name_of(WATCH)
		_watch.node.text = tr("%s: watch the replay") % key if key else tr("Watch the replay")
	_watch.set_shown(can_watch)


## Says what stopping would bring, for results that are folded. It is empty if that is nothing.
func describe_offers() -> String:
	if not _hud:
		return ""
	var has_replay := _can_watch() and _watch.exists()
	var has_list := is_instance_valid(top_ten) and _hud.show_top_ten
	if has_replay and has_list:
		return tr("Stop for the replay and the top ten")
	if has_replay:
		return tr("Stop for the replay")
	return tr("Stop for the top ten") if has_list else ""


func offer_top_ten() -> void:
	if not is_instance_valid(top_ten) or not _hud.show_top_ten:
		return
	if not _has_top_ten:
		_has_top_ten = true
		top_ten.show_finish(_hud.trial)
	set_top_ten_shown(true)


func set_top_ten_shown(is_shown: bool) -> void:
	_top_ten_slot.set_shown(is_shown and _has_top_ten)


## Whether the top ten has been filled for this finish.
func has_top_ten() -> bool:
	return _has_top_ten


func is_naming() -> bool:
	return is_instance_valid(top_ten) and top_ten.is_naming()


func withdraw() -> void:
	for element: _ELEMENT in [_keys, _watch, _top_ten_slot]:
		element.set_shown(false)


## Opens the replay of the last run, beside the best run or else another ghost.
func watch() -> void:
	if not _result or not _result.ghost or not is_instance_valid(_hud.trial):
		return
	var ghosts: Array[TimeTrialGhost] = [_result.ghost]
	var rival := _choose_rival()
	if rival:
		ghosts.append(rival)
	TimeTrialReplay.open(_hud.trial, ghosts)


func _can_watch() -> bool:
	return _hud.offer_replay and _result.ghost != null and InputMap.has_action(WATCH)


func _watch_at(event: InputEvent) -> void:
	if _watch.exists() and _watch.node.is_visible_in_tree() and event.is_action_pressed(WATCH):
		get_viewport().set_input_as_handled()
		watch()


func _choose_rival() -> TimeTrialGhost:
	var candidates: Array[TimeTrialGhost] = [_hud.trial.get_best_ghost(), _earlier_best]
	candidates.append_array(_hud.trial.get_ghosts())
	var own_bytes := _result.ghost.to_bytes()
	for ghost in candidates:
		if ghost and ghost.get_fingerprint() == _result.ghost.get_fingerprint():
			if ghost.get_time() != _result.time or ghost.to_bytes() != own_bytes:
				return ghost
	return null


func _note_best() -> void:
	if not _hud.offer_replay or not is_instance_valid(_hud.trial):
		return
	var ghosts: Array[TimeTrialGhost] = _hud.trial.get_ghosts()
	_raced_ghost = ghosts[0] if ghosts else null


static func _add_watch_action() -> void:
	if InputMap.has_action(WATCH):
		return
	var used_keys: Array[Key] = []
	var used_buttons: Array[JoyButton] = []
	for action in InputMap.get_actions():
		# Godot's own actions use these keys only with Ctrl.
		if action.begins_with("ui_"):
			continue
		for event in InputMap.action_get_events(action):
			if event is InputEventKey:
				used_keys.append_array([event.physical_keycode, event.keycode])
			elif event is InputEventJoypadButton:
				used_buttons.append(event.button_index)
	InputMap.add_action(WATCH)
	for code in WATCH_KEYS:
		if code not in used_keys:
			var key := InputEventKey.new()
			key.physical_keycode = code
			InputMap.action_add_event(WATCH, key)
			break
	for index in WATCH_BUTTONS:
		if index not in used_buttons:
			var button := InputEventJoypadButton.new()
			button.device = -1
			button.button_index = index
			InputMap.action_add_event(WATCH, button)
			break
