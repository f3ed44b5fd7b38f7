extends HBoxContainer
## The looks, beside a figure that wears whichever has the focus.

const PREVIEW := Vector2i(300, 420)

var _game: Game
var _stage := SubViewport.new()
var _figure: Figure


func _init(game: Game) -> void:
	_game = game
	add_theme_constant_override(&"separation", 20)
	add_child(_make_preview())
	var column := VBoxContainer.new()
	column.add_theme_constant_override(&"separation", 6)
	add_child(column)
	for look in Outfit.all():
		column.add_child(_make_button(look))
	_try_on(game.get_look())


func _process(delta: float) -> void:
	_figure.rotation.y += delta * 0.8


func _make_preview() -> Control:
	var camera := Camera3D.new()
	camera.position = Vector3(0, 1.0, 3.6)
	camera.fov = 36.0
	_stage.own_world_3d = true
	_stage.transparent_bg = true
	_stage.size = PREVIEW
	_stage.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_stage.add_child(camera)
	_stage.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	# A template without the advanced GUI has no SubViewportContainer.
	var frame := TextureRect.new()
	frame.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	frame.add_child(_stage)
	frame.texture = _stage.get_texture()
	return frame


func _make_button(look: Outfit) -> Button:
	var button := Button.new()
	button.custom_minimum_size = Vector2(400, 64)
	button.text = look.title
	if not _game.ladder.has_look(look):
		var needed := tr("Opens at %d medals") % _game.ladder.get_medals_for_look(look)
		button.text = "%s · %s" % [tr(look.title), needed]
		button.theme_type_variation = &"Closed"
	elif look.id == _game.get_look().id:
		button.text = "%s · %s" % [tr(look.title), tr("Worn")]
	button.focus_entered.connect(_try_on.bind(look))
	button.mouse_entered.connect(button.grab_focus)
	button.pressed.connect(_wear.bind(look), CONNECT_DEFERRED)
	return button


func _try_on(look: Outfit) -> void:
	var turn := PI
	if _figure:
		turn = _figure.rotation.y
		_figure.queue_free()
	_figure = look.make_figure()
	_figure.rotation.y = turn
	_stage.add_child(_figure)


func _wear(look: Outfit) -> void:
	if not _game.ladder.has_look(look):
		return _game.ambience.play(&"falter")
	_game.settings.write("look", look.id)
	_game.ambience.play(&"gift")
	_game.menus.refresh()
