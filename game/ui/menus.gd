class_name Menus
extends CanvasLayer
## The title screen and the pause menu. While one is open, the game is paused.

signal toggled(is_open: bool)
## The title screen has gone.
signal title_closed

const Pages := preload("pages.gd")
const TitleCamera := preload("title_camera.gd")
## Stands for the button that a page wants the focus on when it opens.
const FIRST_FOCUS := -1
const FADE_SECONDS := 0.14

## The action that is waiting for its new key or button.
var rebinding := &""
var pages := Pages.new()
## What mods have added to the title screen and the pause menu.
var entries: Array[Entry] = []

var _game: Game
var _frame := MarginContainer.new()
var _shade := ColorRect.new()
## The pages that are open, each as the function that builds it.
var _stack: Array[Callable] = []
var _title_camera: Camera3D


class Entry:
	## It is translated.
	var title: String
	var icon: Texture2D
	## Returns the page that it opens.
	var page: Callable

	func _init(its_title: String, its_icon: Texture2D, its_page: Callable) -> void:
		title = its_title
		icon = its_icon
		page = its_page


func _init(game: Game) -> void:
	_game = game
	layer = 2
	visible = false
	process_mode = PROCESS_MODE_ALWAYS
	_frame.theme = Style.THEME
	for control: Control in [_shade, _frame]:
		control.set_anchors_preset(Control.PRESET_FULL_RECT)
		add_child(control)


func _ready() -> void:
	# A browser enters and leaves full screen in its own time.
	get_viewport().size_changed.connect(_refresh_settings)


func _input(event: InputEvent) -> void:
	if not rebinding:
		return
	if _calls_off_rebinding(event) or _game.controls.rebind(rebinding, event):
		rebinding = &""
		get_viewport().set_input_as_handled()
		refresh()


func _unhandled_input(event: InputEvent) -> void:
	var closes_map := event.is_action_pressed(&"map") and _stack and _stack[-1] == pages.map
	var leaves := event.is_action_pressed(&"ui_cancel") or event.is_action_pressed(&"pause")
	if visible and (leaves or closes_map):
		if not _title_camera or _stack.size() > 1:
			back()
	elif visible and event.is_action_pressed(&"ui_paste"):
		_game.sharing.paste()
	elif event.is_action_pressed(&"pause"):
		pause()
	elif event.is_action_pressed(&"map") and not visible and not _game.replay:
		open_map()
	else:
		return
	get_viewport().set_input_as_handled()


func open_title() -> void:
	_title_camera = TitleCamera.new(_game)
	add_child(_title_camera)
	open(pages.title)


func open_map() -> void:
	open(pages.map)


func open_ending() -> void:
	open(pages.ending)


func open_share(parcel: Parcel) -> void:
	open(pages.share.bind(parcel))


func pause() -> void:
	if not visible and not _game.replay:
		open(pages.paused)


## Does what Android's Back does: it leaves a page, pauses play, and quits from the title screen.
func take_back_key() -> void:
	if rebinding:
		rebinding = &""
		refresh()
	elif _game.replay:
		_game.replay.close()
	elif not visible:
		pause()
	elif _title_camera and _stack.size() == 1:
		_game.quit()
	else:
		back()


## [param page] returns a [Page], or any control, which is then put in the middle.
func open(page: Callable) -> void:
	if _game.replay:
		_game.replay.close()
	_stack.append(page)
	_show(FIRST_FOCUS)


func back() -> void:
	_stack.pop_back()
	_show(FIRST_FOCUS)


func close() -> void:
	_stack.clear()
	_show(FIRST_FOCUS)


## Builds the open page again, with the focus where it was.
func refresh() -> void:
	_show(maxi(get_buttons().find(get_viewport().gui_get_focus_owner()), 0))


func change_setting(key: String, value: Variant) -> void:
	_game.settings.write(key, value)
	_game.ambience.play(&"talk")
	refresh()


## Those that show.
func get_buttons() -> Array[Node]:
	var buttons := _frame.find_children("*", "Button", true, false)
	return buttons.filter(func(button: Button) -> bool: return button.is_visible_in_tree())


## Esc is a key like any other only for Pause, whose default it is.
func _calls_off_rebinding(event: InputEvent) -> bool:
	if event is InputEventKey and event.is_pressed():
		return event.physical_keycode == KEY_ESCAPE and rebinding != &"pause"
	return event is InputEventMouseButton and event.is_pressed()


func _refresh_settings() -> void:
	if _game.host.is_web and _stack and _stack[-1] == pages.settings:
		refresh()


func _show(focus: int) -> void:
	for page in _frame.get_children():
		_frame.remove_child(page)
		page.queue_free()
	visible = not _stack.is_empty()
	get_tree().paused = visible
	if visible:
		_add_page(_stack[-1].call(), focus)
	elif _title_camera:
		_title_camera.queue_free()
		_title_camera = null
		_game.camera.make_current()
		title_closed.emit()
	toggled.emit(visible)


func _add_page(page: Control, focus: int) -> void:
	var margins := _game.touch.get_margins() - Vector4.ONE * 12.0
	for side in 4:
		var constant: String = "margin_" + ["left", "top", "right", "bottom"][side]
		_frame.add_theme_constant_override(constant, roundi(margins[side]))
	if page is not Page:
		page.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
		page.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_frame.add_child(page)
	var has_view: bool = _title_camera != null or page is Page and page.shows_world
	_shade.color = Color(Palette.INK, 0.0 if has_view else 0.4)
	var buttons := get_buttons()
	var first: Control = buttons[clampi(focus, 0, buttons.size() - 1)]
	if focus == FIRST_FOCUS and page is Page and page.first_focus:
		first = page.first_focus
	first.grab_focus()
	_scroll_to(first)
	for button: Button in buttons:
		button.focus_entered.connect(_game.ambience.play.bind(&"tick"))
	if focus == FIRST_FOCUS and not _game.settings.read("reduced_motion"):
		page.create_tween().tween_property(page, ^"modulate:a", 1.0, FADE_SECONDS).from(0.3)


## A list can find its focus only once it has been laid out.
func _scroll_to(control: Control) -> void:
	for list: ScrollContainer in _frame.find_children("*", "ScrollContainer", true, false):
		if list.is_ancestor_of(control):
			var scroll := list.ensure_control_visible.bind(control)
			get_tree().process_frame.connect(scroll, CONNECT_ONE_SHOT)
