extends CanvasLayer
## Says that a course is being recorded, and how to end.

## The player has pressed the key or the button.
signal end_requested

## The first of these that the game's input map does not use ends the recording. The editor and the
## window that it embeds a game in have uses for F5 to F10.
const KEYS: Array[Key] = [KEY_F4, KEY_F2, KEY_F3, KEY_F12, KEY_END, KEY_INSERT]
const TOP_LAYER := 128
## The banner is laid out for a picture of this height, and scaled to any other.
const PICTURE_HEIGHT := 720.0
const MARGIN := 10.0
const FONT_SIZE := 17

var _key := _free_key()
var _panel := PanelContainer.new()
var _label := Label.new()


static func _free_key() -> Key:
	var used: Array[Key] = []
	for action in InputMap.get_actions():
		for event in InputMap.action_get_events(action):
			if event is InputEventKey:
				used.append_array([event.keycode, event.physical_keycode])
	for key in KEYS:
		if key not in used:
			return key
	return KEYS[0]


func _ready() -> void:
	layer = TOP_LAYER
	var style := StyleBoxFlat.new()
	style.bg_color = Color(0.08, 0.08, 0.1, 0.85)
	style.border_color = Color(0.9, 0.15, 0.15)
	style.border_width_left = 8
	style.set_content_margin_all(6.0)
	style.content_margin_left = 18.0
	style.set_corner_radius_all(4)
	_panel.add_theme_stylebox_override(&"panel", style)
	_panel.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_panel.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	var button := Button.new()
	button.text = "Finish (%s)" % OS.get_keycode_string(_key)
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(end_requested.emit)
	var row := HBoxContainer.new()
	row.add_theme_constant_override(&"separation", 14)
	for control: Control in [_label, button]:
		control.add_theme_font_size_override(&"font_size", FONT_SIZE)
		control.add_theme_color_override(&"font_color", Color.WHITE)
		row.add_child(control)
	_panel.add_child(row)
	add_child(_panel)


func _process(_delta: float) -> void:
	var picture := get_viewport().get_visible_rect().size
	_panel.reset_size()
	var zoom := minf(picture.y / PICTURE_HEIGHT, picture.x / (_panel.size.x + 2.0 * MARGIN))
	_panel.scale = Vector2.ONE * zoom
	_panel.position = Vector2((picture.x - _panel.size.x * zoom) / 2.0, MARGIN * zoom)


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and _key in [event.keycode, event.physical_keycode]:
		get_viewport().set_input_as_handled()
		end_requested.emit()


func show_text(text: String) -> void:
	_label.text = text
