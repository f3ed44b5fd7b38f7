class_name TouchControls
extends CanvasLayer
## A thumb stick on the left, a camera drag on the right, and buttons, all at once.

## The places for buttons. Some lie under the right thumb, and the rest along the top
## from the right. Two actions can share a place if they are never offered together.
enum Slot {
	THUMB,
	THUMB_LEFT,
	THUMB_ABOVE,
	THUMB_DIAGONAL,
	THUMB_FAR,
	TOP_FIRST,
	TOP_SECOND,
	TOP_THIRD,
	THUMB_HIGH,
	TOP_FOURTH,
	TOP_FIFTH,
	TOP_SIXTH,
}

const STICK_REACH := 84.0
const DRAG_RADIANS := 0.005
const RADIUS := 54.0
const WORDS_WIDTH := 100.0
## Larger words would not fit a button.
const LARGEST_FONT := 19
## Pixels from the bottom right corner of the safe area.
const THUMB_PLACES: Dictionary[Slot, Vector2] = {
	Slot.THUMB: Vector2(-70, -76),
	Slot.THUMB_LEFT: Vector2(-196, -60),
	Slot.THUMB_ABOVE: Vector2(-60, -202),
	Slot.THUMB_DIAGONAL: Vector2(-176, -182),
	Slot.THUMB_FAR: Vector2(-310, -120),
	Slot.THUMB_HIGH: Vector2(-150, -304),
}
## Pixels from the top right corner of the safe area.
const TOP_PLACES: Dictionary[Slot, Vector2] = {
	Slot.TOP_FIRST: Vector2(-54, 54),
	Slot.TOP_SECOND: Vector2(-174, 54),
	Slot.TOP_THIRD: Vector2(-294, 54),
	Slot.TOP_FOURTH: Vector2(-414, 54),
	Slot.TOP_FIFTH: Vector2(-534, 54),
	Slot.TOP_SIXTH: Vector2(-654, 54),
}

## Where each action's button is. A mod adds its own actions here.
var slots: Dictionary[StringName, Slot] = {
	&"jump": Slot.THUMB,
	&"use": Slot.THUMB_LEFT,
	&"ease": Slot.THUMB_DIAGONAL,
	&"pause": Slot.TOP_FIRST,
	&"restart": Slot.TOP_SECOND,
	&"respawn": Slot.TOP_THIRD,
}
## Stands in for the screen's own safe area, as shares of the screen, if it has a size.
var safe_share := Rect2()

var _game: Game
var _canvas := Control.new()
var _stick_rest := Vector2(-999, -999)
var _shown := 0
var _pad := Sprite2D.new()
var _knob := Sprite2D.new()
var _disc := GradientTexture2D.new()
## What each finger holds: [code]stick[/code], [code]camera[/code] or an action.
var _fingers: Dictionary[int, StringName] = {}
var _last_places: Dictionary[int, Vector2] = {}
var _stick_centre := Vector2.ZERO
var _stick := Vector2.ZERO


func _init(game: Game) -> void:
	_game = game
	game.controls.get_touch_buttons = get_buttons
	layer = 2
	process_mode = PROCESS_MODE_ALWAYS
	_canvas.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_canvas.draw.connect(_paint)
	for sprite: Sprite2D in [_pad, _knob]:
		sprite.texture = _disc
		add_child(sprite)
	_pad.scale = Vector2.ONE * (STICK_REACH + 10.0) / 96.0
	_pad.modulate.a = 0.45
	_knob.scale = Vector2.ONE * 44.0 / 96.0
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(_canvas)
	# Every circle is this one texture, so that they are drawn in one call.
	_disc.gradient = Gradient.new()
	_disc.gradient.offsets = [0.88, 0.9, 0.97, 1.0]
	_disc.gradient.colors = [
		Color(Palette.INK, 0.5),
		Color(Color.WHITE, 0.8),
		Color(Color.WHITE, 0.8),
		Color(Color.WHITE, 0.0)
	]
	_disc.fill = GradientTexture2D.FILL_RADIAL
	_disc.fill_from = Vector2(0.5, 0.5)
	_disc.fill_to = Vector2(1.0, 0.5)
	_disc.width = 192
	_disc.height = 192


func _process(_delta: float) -> void:
	visible = _game.controls.device == Controls.Device.TOUCH and not get_tree().paused
	if not visible:
		_fingers.keys().map(_lift)
	elif Engine.get_process_frames() % 6 == 0:
		_notice_changes()
	_pad.position = _stick_centre if &"stick" in _fingers.values() else _stick_rest
	_knob.position = _pad.position + _stick * STICK_REACH
	var is_covered := _game.is_showing_results()
	_pad.visible = not is_covered or &"stick" in _fingers.values()
	_knob.visible = _pad.visible


func _input(event: InputEvent) -> void:
	if get_tree().paused:
		return
	if event is InputEventScreenTouch and event.pressed:
		_land(event.index, event.position)
	elif event is InputEventScreenTouch:
		_lift(event.index)
	elif event is InputEventScreenDrag and _fingers.get(event.index) == &"stick":
		_push_stick((event.position - _stick_centre).limit_length(STICK_REACH) / STICK_REACH)
	elif (
		event is InputEventScreenDrag and _fingers.get(event.index) in [&"camera", &"jump", &"ease"]
	):
		_game.camera.turn(_travel_of(event) * DRAG_RADIANS)


## What to keep free at the left, top, right and bottom: any notch, and a little more.
func get_margins() -> Vector4:
	var share := safe_share if safe_share.has_area() else Rect2(0, 0, 1, 1)
	if OS.has_feature("mobile"):
		var screen := Vector2(DisplayServer.screen_get_size())
		share = (
			Transform2D.IDENTITY.scaled(Vector2.ONE / screen)
			* Rect2(DisplayServer.get_display_safe_area())
		)
	var size := get_viewport().get_visible_rect().size
	var before := share.position * size
	var after := (Vector2.ONE - share.end) * size
	return Vector4(before.x, before.y, after.x, after.y) + Vector4.ONE * 16.0


## The buttons that do something now, with their words.
func get_buttons() -> Dictionary[StringName, String]:
	var buttons: Dictionary[StringName, String] = {&"pause": "Pause"}
	if _game.player.is_held and _game.is_showing_results():
		return buttons
	if _game.player.is_swimming():
		buttons[&"jump"] = "Swim fast"
	elif not _game.player.mount:
		buttons[&"jump"] = "Jump"
		buttons[&"ease"] = "Slide"
	if _game.trial_in_play:
		buttons[&"restart"] = "Restart"
	if _game.is_racing():
		buttons[&"respawn"] = "Last gate"
	var offers := _game.overlay.get_offers()
	for action in offers:
		if action in slots:
			buttons[action] = offers[action]
	return buttons


func get_button_centre(action: StringName) -> Vector2:
	var slot := slots[action]
	if slot in THUMB_PLACES:
		return _corner(Vector2(1, 1)) + THUMB_PLACES[slot]
	return _corner(Vector2(1, 0)) + TOP_PLACES[slot]


## Laying out the words is slow, so the buttons are drawn again only when they change.
func _notice_changes() -> void:
	_stick_rest = _corner(Vector2(0, 1)) + Vector2(116, -116)
	var shown := hash(
		[get_buttons(), _fingers, _stick_rest, _corner(Vector2.ONE), Style.get_text_scale()]
	)
	if shown != _shown:
		_shown = shown
		_canvas.queue_redraw()


func _corner(share: Vector2) -> Vector2:
	var margins := get_margins()
	var first := Vector2(margins.x, margins.y)
	return (
		first
		+ (get_viewport().get_visible_rect().size - first - Vector2(margins.z, margins.w)) * share
	)


## With two fingers down, Godot's web platform measures a drag from the wrong finger's last place.
func _travel_of(drag: InputEventScreenDrag) -> Vector2:
	var travel := drag.position - _last_places[drag.index]
	_last_places[drag.index] = drag.position
	return travel if _game.host.is_web else drag.relative


func _land(finger: int, place: Vector2) -> void:
	_last_places[finger] = place
	for action in get_buttons():
		if place.distance_to(get_button_centre(action)) < RADIUS + 6.0:
			_fingers[finger] = action
			return _send(action, 1.0)
	var is_stick := place.x < _corner(Vector2(0.45, 0)).x and &"stick" not in _fingers.values()
	_fingers[finger] = &"stick" if is_stick else &"camera"
	if is_stick:
		_stick_centre = place


func _lift(finger: int) -> void:
	var held: StringName = _fingers.get(finger, &"")
	_fingers.erase(finger)
	_last_places.erase(finger)
	if held == &"stick":
		_push_stick(Vector2.ZERO)
	elif held in slots:
		_send(held, 0.0)


func _push_stick(to: Vector2) -> void:
	_stick = to
	var pushes := {
		&"move_left": -to.x, &"move_right": to.x, &"move_forward": -to.y, &"move_back": to.y
	}
	for action: StringName in pushes:
		_send(action, pushes[action] if pushes[action] > 0.12 else 0.0)


func _send(action: StringName, strength: float) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = strength > 0.0
	event.strength = strength
	Input.parse_input_event(event)


func _paint() -> void:
	var buttons := get_buttons()
	for action in buttons:
		var radius := RADIUS * (0.9 if action in _fingers.values() else 1.0)
		var square := Rect2(get_button_centre(action), Vector2.ZERO).grow(radius)
		_canvas.draw_texture_rect(_disc, square, false)
	var font := Style.bold_font()
	var font_size := mini(roundi(17 * Style.get_text_scale()), LARGEST_FONT)
	for action in buttons:
		var words := tr(buttons[action])
		var middle := HORIZONTAL_ALIGNMENT_CENTER
		var size := font.get_multiline_string_size(words, middle, WORDS_WIDTH, font_size)
		var place := Vector2(-WORDS_WIDTH / 2.0, font.get_ascent(font_size) - size.y / 2.0)
		place += get_button_centre(action)
		_canvas.draw_multiline_string(font, place, words, middle, WORDS_WIDTH, font_size)
