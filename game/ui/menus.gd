class_name Menus
extends CanvasLayer
## The title screen and the pause menu. While one is open, the game is paused.

signal toggled(is_open: bool)

const Pages := preload("pages.gd")
## Stands for the button that a page wants the focus on when it opens.
const FIRST_FOCUS := -1
const WELCOME := (
	"Move with {move_forward} {move_left} {move_back} {move_right}, and "
	+ "look about. %s: {map} opens the map."
)
## What the welcome says for each small number of trials.
const TRIAL_COUNTS: Array[String] = [
	"No trials await", "One trial awaits", "Two trials await", "Three trials await"
]

## The action that is waiting for its new key or button.
var rebinding := &""

var _game: Game
var _pages: Pages
var _centre := CenterContainer.new()
var _shade := ColorRect.new()
## The pages that are open, each as the function that builds it.
var _stack: Array[Callable] = []
var _title_camera: Camera3D
var _time := 0.0


func _init(game: Game) -> void:
	_game = game
	_pages = Pages.new(game, self)
	layer = 2
	visible = false
	process_mode = PROCESS_MODE_ALWAYS
	_centre.theme = Style.make_theme()
	for control: Control in [_shade, _centre]:
		control.set_anchors_preset(Control.PRESET_FULL_RECT)
		add_child(control)


func _ready() -> void:
	# A browser enters and leaves full screen in its own time.
	get_viewport().size_changed.connect(_refresh_settings)


func _process(delta: float) -> void:
	if _title_camera:
		_time += delta
		var village := Island.place(&"village")
		var eye := village + Vector3(58, 27, 62).rotated(Vector3.UP, 0.35 * sin(_time * 0.06))
		_title_camera.look_at_from_position(eye, village + Vector3(-20, 12, -10))


func _input(event: InputEvent) -> void:
	var is_tap := event is InputEventMouseButton and event.is_pressed()
	if rebinding and (is_tap or _game.controls.rebind(rebinding, event)):
		rebinding = &""
		get_viewport().set_input_as_handled()
		refresh()


func _unhandled_input(event: InputEvent) -> void:
	var closes_map := event.is_action_pressed(&"map") and _stack and _stack[-1] == _pages.map
	if (
		visible
		and (
			event.is_action_pressed(&"ui_cancel") or event.is_action_pressed(&"pause") or closes_map
		)
	):
		if not _title_camera or _stack.size() > 1:
			back()
	elif event.is_action_pressed(&"pause"):
		pause()
	elif event.is_action_pressed(&"map") and not visible:
		open_map()
	else:
		return
	get_viewport().set_input_as_handled()


func open_title() -> void:
	_title_camera = Camera3D.new()
	_title_camera.far = _game.camera.far
	_title_camera.fov = 50.0
	_title_camera.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(_title_camera)
	_title_camera.make_current()
	open(_pages.title)


func open_map() -> void:
	open(_pages.map)


func open_ending() -> void:
	open(_pages.ending)


func pause() -> void:
	if not visible:
		open(_pages.paused)


## Does what Android's Back does: it leaves a page, pauses play, and quits from the title screen.
func take_back_key() -> void:
	if rebinding:
		rebinding = &""
		refresh()
	elif not visible:
		pause()
	elif _title_camera and _stack.size() == 1:
		_game.quit()
	else:
		back()


func open(page: Callable) -> void:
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


func get_buttons() -> Array[Node]:
	return _centre.find_children("*", "Button", true, false)


func _refresh_settings() -> void:
	if _game.host.is_web and _stack and _stack[-1] == _pages.settings:
		refresh()


func _show(focus: int) -> void:
	for page in _centre.get_children():
		_centre.remove_child(page)
		page.queue_free()
	visible = not _stack.is_empty()
	get_tree().paused = visible
	var has_view := _title_camera != null or (visible and _stack[-1] == _pages.ending)
	_shade.color = Color(Palette.INK, 0.0 if has_view else 0.45)
	if visible:
		var page: Control = _stack[-1].call()
		_centre.add_child(page)
		var button: Control = get_buttons()[clampi(focus, 0, get_buttons().size() - 1)]
		if focus == FIRST_FOCUS:
			button = page.get_meta(Pages.FIRST_FOCUS, button)
		button.grab_focus()
	elif _title_camera:
		_title_camera.queue_free()
		_title_camera = null
		_game.camera.make_current()
		_game.overlay.say("Welcome", _welcome())
	toggled.emit(visible)


func _welcome() -> String:
	var count := _game.get_trials().filter(_game.ladder.is_open).size()
	var trials := tr("%d trials await") % count
	if count < TRIAL_COUNTS.size():
		trials = tr(TRIAL_COUNTS[count])
	if _game.controls.device == Controls.Device.TOUCH:
		return tr("Move with your left thumb, and look about with your right. %s.") % trials
	return tr(WELCOME) % trials
