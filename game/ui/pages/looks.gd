extends Page
## The looks, beside a figure that wears whichever has the focus.

const LOCK := preload("../icons/lock.svg")
const TICK := preload("../icons/tick.svg")

var _figure: Figure
var _time := 0.0


func _ready() -> void:
	# A template without the advanced GUI has no SubViewportContainer.
	%Mirror.texture = %Stage.get_texture()
	for look in game.looks:
		%Looks.add_child(_make_button(look))
	_try_on(game.get_look())


func _process(delta: float) -> void:
	if not game.settings.read("reduced_motion"):
		_time += delta
	var pose := Pose.standing(_time)
	pose.wave(_time, smoothstep(0.3, 0.7, cos(_time * 0.8)))
	_figure.strike(pose, Transform3D(Basis(Vector3.UP, PI + 0.7 * sin(_time * 0.8))))


func _make_button(look: Outfit) -> Button:
	var button := Button.new()
	button.custom_minimum_size.y = 56
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	button.text = look.title
	var lack := game.ladder.get_lack(look)
	if lack:
		button.text = "%s · %s" % [tr(look.title), lack]
		button.theme_type_variation = &"Closed"
		button.icon = LOCK
	elif look.id == game.get_look().id:
		button.text = "%s · %s" % [tr(look.title), tr("Worn")]
		button.icon = TICK
		first_focus = button
	button.focus_entered.connect(_try_on.bind(look))
	button.mouse_entered.connect(button.grab_focus)
	on_press(button, game.ambience.play.bind(&"falter") if lack else _wear.bind(look))
	return button


func _try_on(look: Outfit) -> void:
	if _figure:
		_figure.queue_free()
	_figure = look.make_figure()
	%Stage.add_child(_figure)


func _wear(look: Outfit) -> void:
	game.ambience.play(&"gift")
	game.menus.change_setting("look", look.id)
