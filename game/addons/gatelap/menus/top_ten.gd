@icon("../icons/part.svg")
class_name TimeTrialTopTen
extends PanelContainer
## Shows the ten fastest runs on a course or a tour, and lets the player name a new one.
##
## Add an instance of [code]addons/gatelap/menus/top_ten.tscn[/code], or of a restyled copy. Set
## [member course_id], or call [method show_board] or [method show_finish]. The list follows the
## records as they change.

## The player has given the new run a name, which may be empty.
signal name_entered(name: String)

const _ACTIONS := preload("actions.gd")
const _GAME_KEYS := preload("game_keys.gd")
const _NAMES := preload("../parts/names.gd")
const _NODES := preload("nodes.gd")
const _PAD_TYPING := preload("pad_typing.gd")
const _WIDGETS := preload("../parts/widgets.gd")
const _ROWS := 10

## The course or the tour to show from the default records. Leave it empty if a script chooses.
@export var course_id := ""
## The category to show with [member course_id].
@export var category := ""
## With fewer than ten rows, they are those up to the new run, or else the fastest.
@export_range(1, 10) var most_rows := _ROWS:
	set(value):
		most_rows = clampi(value, 1, _ROWS)
		_refresh_later()
## Pause the tree while a name is being typed, so that the keys do not move the racer.
@export var pauses_while_naming := true

var _board: TimeTrialBoard
## The run that the player may name.
var _own_entry: TimeTrialEntry
var _rows: Array[_Row] = []
## The process frame from which the rows may be written again.
var _refresh_frame := 0
var _is_naming := false
## The press that ends the naming when it is released.
var _ending_press: InputEvent
var _has_paused := false
var _usual_process_mode := PROCESS_MODE_INHERIT

@onready var _empty: Control = _NODES.find(self, "Empty", Control)
@onready var _legend: Control = _NODES.find(self, "Legend", Control)
@onready var _name_button: Button = _NODES.find(self, "NameButton", Button)
@onready var _name_field: LineEdit = _NODES.find(self, "NameField", LineEdit)
@onready var _name_help: Control = _NODES.find(self, "NameHelp", Control)


func _ready() -> void:
	_ACTIONS.add_name_action()
	var sample: Control = _NODES.find(self, "Row", Control)
	var nodes: Array[Control] = [sample]
	while nodes.size() < _ROWS:
		nodes.append(_NODES.copy_row(sample))
	for node in nodes:
		_rows.append(_Row.new(node))
	_name_field.max_length = TimeTrialBoard.MAX_NAME_LENGTH
	_name_field.text_submitted.connect(_end_naming.bind(true).unbind(1))
	_name_field.focus_exited.connect(_end_naming.bind(true))
	_name_button.pressed.connect(begin_naming)
	visibility_changed.connect(_on_visibility_changed)
	if course_id and not _board:
		_watch(TimeTrialRecords.get_default())
	_refresh()


func _exit_tree() -> void:
	_end_naming(true)


func _process(_delta: float) -> void:
	if Engine.get_process_frames() >= _refresh_frame:
		_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED or what == NOTIFICATION_THEME_CHANGED:
		_refresh_later()


func _input(event: InputEvent) -> void:
	if _is_naming:
		_take_while_naming(event)
	elif not get_viewport().gui_get_focus_owner():
		# No control wants the key, so it is taken before the game's own handlers hear it.
		_begin_naming_at(event)


func _unhandled_input(event: InputEvent) -> void:
	if not _is_naming:
		_begin_naming_at(event)
	elif event is InputEventKey:
		get_viewport().set_input_as_handled()


## Shows a board, or an empty list for null. [param own_entry] is marked, and can be named.
func show_board(board: TimeTrialBoard, own_entry: TimeTrialEntry = null) -> void:
	_choose(board, own_entry)
	_refresh()


## Shows the board of a trial's latest finish, or that of its tour if the finish completed one.
## The rows are written in the next frame, which keeps the frame of the finish short.
func show_finish(trial: Node) -> void:
	var progress: TimeTrialTourProgress = trial.get_tour_progress()
	if progress and progress.result:
		_choose(progress.result.board, progress.result.get_entry())
	else:
		_choose(trial.get_board(), trial.get_last_entry())
	_refresh_later()


## Opens the field for the new run's name. It does nothing if there is no such run in the list.
func begin_naming() -> void:
	var entry := _find_own_entry()
	if _is_naming or not entry or not is_visible_in_tree():
		return
	_is_naming = true
	_ending_press = null
	_GAME_KEYS.take()
	_usual_process_mode = process_mode
	process_mode = PROCESS_MODE_ALWAYS
	_has_paused = pauses_while_naming and not get_tree().paused
	if _has_paused:
		get_tree().paused = true
	_refresh()
	_name_field.text = entry.name
	_name_field.grab_focus()
	_name_field.edit()
	_name_field.caret_column = entry.name.length()
	_name_field.select_all()


## Whether a name is being typed.
func is_naming() -> bool:
	return _is_naming


func _begin_naming_at(event: InputEvent) -> void:
	if event.is_action_pressed(_ACTIONS.NAME) and _name_button.is_visible_in_tree():
		get_viewport().set_input_as_handled()
		begin_naming()


func _take_while_naming(event: InputEvent) -> void:
	# A listener to name_entered may take this node out of the tree.
	var viewport := get_viewport()
	var is_pad := event is InputEventJoypadButton or event is InputEventJoypadMotion
	if _ACTIONS.is_cancel(event) or _is_confirmation(event):
		_ending_press = event
	elif _ending_press and _ending_press.is_match(event, false):
		# Ending at the press would leave the key down for the game, which may use it too.
		if event.is_released():
			_end_naming(not _ACTIONS.is_cancel(_ending_press))
	elif event is InputEventJoypadButton and event.pressed:
		_PAD_TYPING.press(_name_field, event.button_index)
	elif not is_pad and not event.is_action(&"ui_text_submit"):
		return
	viewport.set_input_as_handled()


func _is_confirmation(event: InputEvent) -> bool:
	if event.is_action_pressed(&"ui_text_submit"):
		return true
	return _ACTIONS.is_pad_press(event, JOY_BUTTON_A) or _ACTIONS.is_pad_press(event, JOY_BUTTON_Y)


func _end_naming(keeps_name: bool) -> void:
	if not _is_naming:
		return
	_is_naming = false
	_GAME_KEYS.give_back()
	process_mode = _usual_process_mode
	if _has_paused:
		get_tree().paused = false
	if keeps_name:
		_board.name_entry(_own_entry, _name_field.text)
		_board.records.set_player_name(_name_field.text)
		name_entered.emit(_board.records.get_player_name())
	_refresh()


func _on_visibility_changed() -> void:
	if not is_visible_in_tree():
		_end_naming(true)


func _choose(board: TimeTrialBoard, own_entry: TimeTrialEntry) -> void:
	_end_naming(true)
	_board = board
	_own_entry = own_entry
	if board:
		_watch(board.records)


func _watch(records: TimeTrialRecords) -> void:
	if not records.changed.is_connected(_refresh_later):
		records.changed.connect(_refresh_later)


func _find_own_entry() -> TimeTrialEntry:
	return _board.find_entry(_own_entry) if _board else null


func _read_entries() -> Array[TimeTrialEntry]:
	if _board:
		return _board.get_top_ten()
	if course_id:
		return TimeTrialRecords.get_default().get_top_ten(course_id, category)
	return []


func _refresh_later() -> void:
	_refresh_frame = Engine.get_process_frames() + 1
	set_process(true)


func _refresh() -> void:
	if _rows.is_empty():
		return
	set_process(false)
	var own := _find_own_entry()
	var own_place := own.place if own else 0
	var first := maxi(own_place - most_rows, 0)
	var entries: Array[TimeTrialEntry] = _read_entries().slice(first, first + most_rows)
	var has_scripted_run := false
	for index in _rows.size():
		_rows[index].node.visible = index < entries.size()
	for index in entries.size():
		var entry := entries[index]
		_write_row(_rows[index], entry, entry.place == own_place)
		has_scripted_run = has_scripted_run or entry.is_scripted
	_empty.visible = entries.is_empty()
	_legend.visible = has_scripted_run
	_name_field.visible = _is_naming
	_name_help.visible = _is_naming and not Input.get_connected_joypads().is_empty()
	_name_button.visible = own != null and not _is_naming
	if own:
		var text := tr("Change your name") if own.name else tr("Enter your name")
		_name_button.text = _ACTIONS.with_key(text, _ACTIONS.NAME)


## The new run has an arrow as well as a colour, so that colour is never needed.
func _write_row(row: _Row, entry: TimeTrialEntry, is_own: bool) -> void:
	var racer := _NAMES.plain(entry.name)
	row.place.text = ("> %d" if is_own else "%d") % entry.place
	row.racer.text = racer if racer else "-"
	row.mark.text = "*" if entry.is_scripted else ""
	row.time.text = TimeTrialResult.format_time(entry.time)
	row.place.self_modulate = _WIDGETS.theme_colour(self, &"ahead" if is_own else &"muted")
	row.racer.self_modulate = _WIDGETS.theme_colour(self, &"ahead" if is_own else &"plain")
	row.time.self_modulate = _WIDGETS.theme_colour(self, _WIDGETS.medal_colour(entry.medal_id))


class _Row:
	var node: Control
	var place: Label
	var racer: Label
	var mark: Label
	var time: Label

	func _init(row: Control) -> void:
		node = row
		row.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		place = _NODES.find(row, "Place", Label)
		racer = _NODES.find(row, "Name", Label)
		mark = _NODES.find(row, "Mark", Label)
		time = _NODES.find(row, "Time", Label)
