extends RefCounted
## One level's button in a [TimeTrialLevelSelect].

const Nodes := preload("nodes.gd")
const Widgets := preload("../parts/widgets.gd")
const LOCKED_TINT := Color(0.7, 0.7, 0.7)

var level: TimeTrialLevel
var button: Button

var _medal_id := TimeTrialMedals.MEDAL_NONE
var _picture: TextureRect
var _title: Label
var _note: Label
var _time: Label
var _medal: TimeTrialMedalIcon


func _init(row_button: Button, row_level: TimeTrialLevel) -> void:
	button = row_button
	level = row_level
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_picture = Nodes.find(button, "Picture", TextureRect)
	_title = Nodes.find(button, "Title", Label)
	_note = Nodes.find(button, "Note", Label)
	_time = Nodes.find(button, "Time", Label)
	_medal = Nodes.find(button, "Medal", TimeTrialMedalIcon)
	_picture.texture = level.picture
	_picture.visible = level.picture != null
	_title.text = level.get_title()
	_note.text = ""
	_time.text = ""
	_medal.present(_medal_id, false)
	button.show()


## [param obstacle] says why the level cannot be played, and is empty if it can.
func write(records: TimeTrialRecords, obstacle: String) -> void:
	var course_id := level.get_course_id()
	var category := level.get_category(records)
	var board := records.get_board(course_id, category)
	var medal_id := board.get_medal_id() if level.category else records.get_medal_id(course_id)
	if medal_id != _medal_id:
		_medal_id = medal_id
		_medal.present(medal_id, false)

	var notes := PackedStringArray()
	if level.tour:
		notes.append(tr("Tour of %d stages") % level.tour.scenes.size())
	if category:
		notes.append(category)
	if medal_id != TimeTrialMedals.MEDAL_NONE:
		notes.append(Widgets.medal_title(medal_id))
	_note.text = obstacle if obstacle else Widgets.SEPARATOR.join(notes)
	_note.visible = not _note.text.is_empty()
	_note.self_modulate = Widgets.theme_colour(button, &"muted")
	_title.text = level.get_title()
	_time.text = TimeTrialResult.format_time(board.get_best_time())
	_title.self_modulate = LOCKED_TINT if obstacle else Color.WHITE
	_picture.self_modulate = LOCKED_TINT.darkened(0.4) if obstacle else Color.WHITE
	button.disabled = not obstacle.is_empty()
