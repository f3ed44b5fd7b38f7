@icon("../icons/part.svg")
class_name TimeTrialLevelSelect
extends Control
## A menu of levels and tours, each with its best time, medal and top ten.
##
## Make a scene that inherits [code]addons/gatelap/menus/level_select.tscn[/code], and fill in
## [member levels]. It works with a mouse, a keyboard and a gamepad, and needs no script. Its nodes
## are found by name, so you can move, restyle or delete them.

## The player has chosen a level that is open. It comes before the scene is changed.
signal level_chosen(level: TimeTrialLevel)

const _ACTIONS := preload("actions.gd")
const _NODES := preload("nodes.gd")
const _QUESTION := preload("question.gd")
const _ROW := preload("level_row.gd")
const _WAY_BACK := preload("way_back.gd")
const _WIDGETS := preload("../parts/widgets.gd")
## The least room that the page needs, with the top ten beside the list and under it.
const _LEAST_WIDE_SIZE := Vector2(800, 480)
const _LEAST_TALL_SIZE := Vector2(460, 800)
## The page grows with a view that is taller than this.
const _DESIGN_HEIGHT := 560.0
const _MOST_WIDTH := 1040.0

## The line that was played last in each menu, so that it is selected again on the way back.
static var _last_played: Dictionary[String, int] = {}

## The levels and tours, in the order in which they are listed.
@export var levels: Array[TimeTrialLevel] = []:
	set(value):
		levels = value
		if is_node_ready():
			_build_rows()
## The scene that Back goes to, such as a title screen. If it is empty, there is no Back button.
@export_file("*.tscn", "*.scn") var back_scene := ""
## Load the chosen level. Turn it off to do that yourself, on [signal level_chosen].
@export var changes_scenes := true
## Shown over a level, with a key and a button that lead back here. Clear it to have neither.
@export var way_back: PackedScene = preload("way_back.tscn")
## Show the buttons that clear records. They ask before they clear anything.
@export var allows_clearing := true
## Scale the page to the size of this control, and put the top ten under the list if that is tall.
@export var scales_to_fit := true

var _rows: Array[_ROW] = []
var _selected := 0
var _records: TimeTrialRecords

@onready var _page: Control = _NODES.find(self, "Page", Control)
@onready var _columns: BoxContainer = _NODES.find(self, "Columns", BoxContainer)
@onready var _sample_row: Button = _NODES.find(self, "Level", Button)
@onready var _top_ten := find_child("TopTen", true, false) as TimeTrialTopTen
@onready var _clear_record: Button = _NODES.find(self, "ClearRecord", Button)
@onready var _clear_all: Button = _NODES.find(self, "ClearAll", Button)
@onready var _back: Button = _NODES.find(self, "Back", Button)
@onready var _question := _QUESTION.new(self)


func _ready() -> void:
	_records = TimeTrialRecords.get_default()
	_records.changed.connect(_refresh)
	_sample_row.hide()
	_clear_record.visible = allows_clearing
	_clear_record.pressed.connect(_ask_to_clear_record)
	_clear_all.visible = allows_clearing
	_clear_all.pressed.connect(_ask_to_clear_all)
	_back.visible = not back_scene.is_empty()
	_back.pressed.connect(_go_back)
	resized.connect(_fit)
	visibility_changed.connect(_on_visibility_changed)
	_fit()
	_selected = _last_played.get(_menu_scene(), 0)
	_build_rows()
	_on_visibility_changed()


## Reading a course id loads a scene, so only one is read in each frame.
func _process(_delta: float) -> void:
	for row in _rows:
		if not row.level.is_course_id_known():
			row.level.get_course_id()
			_refresh()
			return
	set_process(false)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and _records:
		_refresh()


func _unhandled_input(event: InputEvent) -> void:
	if not is_visible_in_tree():
		return
	var focused := get_viewport().gui_get_focus_owner() as Button
	var is_ours := focused != null and is_ancestor_of(focused) and not focused.disabled
	if _ACTIONS.is_cancel(event) and _question.is_open():
		get_viewport().set_input_as_handled()
		_question.close()
	elif _ACTIONS.is_cancel(event) and back_scene:
		get_viewport().set_input_as_handled()
		_go_back()
	elif _ACTIONS.is_pad_press(event, JOY_BUTTON_A) and is_ours:
		# Godot's own ui_accept has no gamepad button.
		get_viewport().set_input_as_handled()
		focused.pressed.emit()


## Whether the player has what that level's [member TimeTrialLevel.unlock] asks for.
func is_unlocked(level: TimeTrialLevel) -> bool:
	if level.unlock == TimeTrialLevel.Unlock.OPEN:
		return true
	var course_id := _course_id_that_unlocks(level)
	if course_id.is_empty():
		return true
	var records := TimeTrialRecords.get_default()
	var medal := records.get_medal_id(course_id)
	if level.unlock != TimeTrialLevel.Unlock.FINISH:
		return medal >= level.get_unlock_medal()
	return medal != TimeTrialMedals.MEDAL_NONE or not records.get_categories(course_id).is_empty()


## Does what pressing a level's button does. Returns false if it is locked or cannot be loaded.
func play(level: TimeTrialLevel) -> bool:
	if level.get_problem() or not is_unlocked(level):
		return false
	var menu_scene := _menu_scene()
	var tree := get_tree()
	_last_played[menu_scene] = _rows.map(_level_of).find(level)
	if not level.tour:
		TimeTrialTour.play_alone(level.scene)
	level_chosen.emit(level)
	if not changes_scenes:
		return true
	var error := level.tour.start() if level.tour else tree.change_scene_to_file(level.scene)
	if error == OK and way_back and menu_scene:
		_add_way_back(tree, menu_scene, level)
	return error == OK


func _add_way_back(tree: SceneTree, menu_scene: String, level: TimeTrialLevel) -> void:
	var node := way_back.instantiate()
	node.set(&"menu_scene", menu_scene)
	if not level.tour:
		node.set(&"level_scenes", PackedStringArray([level.get_scene_path()]))
	# The first node hears input last, so a game that uses the same key keeps it.
	tree.root.add_child.call_deferred(node, false, INTERNAL_MODE_FRONT)


func _menu_scene() -> String:
	var scene := get_tree().current_scene
	return scene.scene_file_path if scene else ""


func _on_visibility_changed() -> void:
	if not is_visible_in_tree():
		return
	# A menu that is opened over a level, as a pause menu is, leaves that level's run alone.
	var scene := get_tree().current_scene
	if scene and not _WAY_BACK.holds_a_trial(scene):
		TimeTrialTour.abandon()
		get_tree().call_group(_WAY_BACK.GROUP, &"queue_free")
	if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_focus_selection()


func _build_rows() -> void:
	for row in _rows:
		row.button.free()
	_rows.clear()
	for level in levels:
		if level:
			_add_row(level)
	if levels.is_empty() and get_tree().current_scene == self:
		push_warning("%s lists nothing. Add a TimeTrialLevel to its Levels." % name)
	_selected = clampi(_selected, 0, maxi(_rows.size() - 1, 0))
	set_process(true)
	_refresh()
	_focus_selection()


func _add_row(level: TimeTrialLevel) -> void:
	if level.get_problem():
		push_warning(
			"Level %d of %s cannot be played: %s." % [_rows.size(), name, level.get_problem()]
		)
	var row := _ROW.new(_NODES.copy_row(_sample_row), level)
	row.button.pressed.connect(play.bind(level))
	row.button.focus_entered.connect(_select.bind(_rows.size()))
	row.button.gui_input.connect(_on_row_input.bind(row.button))
	_rows.append(row)


## A mouse that lies still must not take the focus when the keys scroll the list under it.
func _on_row_input(event: InputEvent, button: Button) -> void:
	if event is InputEventMouseMotion:
		button.grab_focus()


func _focus_selection() -> void:
	if _rows and _rows[_selected].button.is_visible_in_tree():
		_rows[_selected].button.grab_focus()
		_scroll_to_selection()


## The list cannot scroll until it has been laid out.
func _scroll_to_selection() -> void:
	get_tree().process_frame.connect(
		func() -> void:
			var scroll := find_child("Scroll", true, false) as ScrollContainer
			if _rows and scroll and scroll.is_ancestor_of(_rows[_selected].button):
				scroll.ensure_control_visible(_rows[_selected].button),
		CONNECT_ONE_SHOT
	)


func _select(index: int) -> void:
	_selected = index
	_show_selection()


func _refresh() -> void:
	for row in _rows:
		if _can_be_written(row.level):
			row.write(_records, _obstacle_to(row.level))
	_show_selection()


func _can_be_written(level: TimeTrialLevel) -> bool:
	var before := _level_that_unlocks(level)
	return level.is_course_id_known() and (not before or before.is_course_id_known())


func _show_selection() -> void:
	var board := _selected_board()
	if _top_ten:
		_top_ten.show_board(board)
	_clear_record.disabled = board == null or is_inf(board.get_best_time())
	_clear_all.disabled = _records.get_course_ids().is_empty()
	if not _rows:
		return
	var button := _rows[_selected].button
	_clear_record.focus_neighbor_left = _clear_record.get_path_to(button)
	if _clear_record.is_visible_in_tree():
		button.focus_neighbor_right = button.get_path_to(_clear_record)


func _selected_board() -> TimeTrialBoard:
	if not _rows or not _rows[_selected].level.is_course_id_known():
		return null
	var level := _rows[_selected].level
	return _records.get_board(level.get_course_id(), level.get_category(_records))


func _obstacle_to(level: TimeTrialLevel) -> String:
	if level.get_problem():
		return tr("This level cannot be loaded")
	if is_unlocked(level):
		return ""
	var before := _level_that_unlocks(level)
	var title := before.get_title() if before else level.unlock_course_id.capitalize()
	if level.unlock == TimeTrialLevel.Unlock.FINISH:
		return tr("Locked: finish %s") % title
	return tr("Locked: needs %s on %s") % [_WIDGETS.medal_title(level.get_unlock_medal()), title]


## It is null for a level that is always open, or whose key is not in the list.
func _level_that_unlocks(level: TimeTrialLevel) -> TimeTrialLevel:
	if level.unlock == TimeTrialLevel.Unlock.OPEN:
		return null
	if level.unlock_course_id.is_empty():
		var index := levels.find(level)
		return levels[index - 1] if index > 0 else null
	for other in levels:
		if other and other.is_course_id_known():
			if other.get_course_id() == level.unlock_course_id:
				return other
	return null


func _course_id_that_unlocks(level: TimeTrialLevel) -> String:
	var before := _level_that_unlocks(level)
	return before.get_course_id() if before else level.unlock_course_id


func _ask_to_clear_record() -> void:
	var board := _selected_board()
	var row := _rows[_selected]
	var text := tr("Clear the best time, the ghost and the top ten of %s?") % row.level.get_title()
	_question.ask(text, row.button, func() -> void: board.clear())


func _ask_to_clear_all() -> void:
	var text := tr("Clear every time, ghost and medal in the game? This cannot be undone.")
	_question.ask(text, _clear_all, func() -> void: _records.clear_all())


func _go_back() -> void:
	get_tree().change_scene_to_file(back_scene)


func _fit() -> void:
	if not scales_to_fit or not size.x > 0.0 or not size.y > 0.0:
		return
	_columns.vertical = size.y > size.x
	var room := size / (_LEAST_TALL_SIZE if _columns.vertical else _LEAST_WIDE_SIZE)
	var factor := minf(minf(room.x, room.y), maxf(size.y / _DESIGN_HEIGHT, 1.0))
	_page.set_anchors_preset(PRESET_TOP_LEFT)
	_page.scale = Vector2.ONE * factor
	_page.size = Vector2(minf(size.x / factor, _MOST_WIDTH), size.y / factor)
	_page.position = Vector2((size.x - _page.size.x * factor) / 2.0, 0.0)


static func _level_of(row: _ROW) -> TimeTrialLevel:
	return row.level
