extends Control
## A medal that swings in, with three, two or one star. A new one comes with rays and confetti.

const STARS: Dictionary[StringName, int] = {&"gold": 3, &"silver": 2, &"bronze": 1}

var _medal: StringName
var _is_new: bool
var _age := 0.0


func _init(medal: StringName, is_new: bool) -> void:
	_medal = medal
	_is_new = is_new
	custom_minimum_size = Vector2(108, 112)


func _process(delta: float) -> void:
	if is_visible_in_tree() and _age < 3.0:
		_age += delta
		queue_redraw()


func _draw() -> void:
	var colour := get_theme_color(_medal, &"TimeTrialHud")
	var centre := Vector2(48, 68)
	var grown: float = Tween.interpolate_value(
		0.01, 0.99, minf(_age, 0.9), 0.9, Tween.TRANS_ELASTIC, Tween.EASE_OUT
	)
	draw_set_transform(centre, 0.3 * sin(_age * 7.0) * exp(-_age * 2.0), Vector2.ONE * grown)
	# Lines of one width are one draw call, however many there are.
	var ribbon := PackedVector2Array(
		[Vector2(-18, -58), Vector2(4, -20), Vector2(18, -58), Vector2(-4, -20)]
	)
	draw_multiline_colors(ribbon, [Color("3f8fd9"), Color("e8604c")], 17.0)
	draw_circle(Vector2.ZERO, 36.0, colour.darkened(0.25))
	draw_circle(Vector2.ZERO, 30.0, colour)
	var count := STARS[_medal]
	for star in count:
		var place := (
			Vector2.UP.rotated(star * TAU / count + (PI / 2.0 if count == 2 else 0.0))
			* (13.5 if count > 1 else 0.0)
		)
		var points := PackedVector2Array()
		for corner in 10:
			points.append(
				(
					place
					+ (
						Vector2.UP.rotated(corner * TAU / 10.0)
						* (21.0 - 3.2 * count)
						* (0.45 if corner % 2 else 1.0)
					)
				)
			)
		draw_colored_polygon(points, colour.darkened(0.5))
	if _is_new and _age < 3.0:
		draw_set_transform(centre)
		_draw_confetti(colour)


func _draw_confetti(colour: Color) -> void:
	var ends := PackedVector2Array()
	var colours := PackedColorArray()
	for index in 90:
		var throw := (
			Vector2.from_angle(index * 2.4) * (140.0 + (index * 67) % 520) + Vector2(330, 60)
		)
		var place := throw * (1.0 - exp(-_age * 2.5)) + Vector2(0, 60.0 * _age * _age)
		ends.append_array([place, place + Vector2.from_angle(index + _age * 9.0) * 13.0])
		var tint: Color = [colour, Color.WHITE, Color("e8604c"), Color("5fd0c5")][index % 4]
		colours.append(Color(tint, clampf(3.0 - _age, 0.0, 1.0)))
	draw_multiline_colors(ends, colours, 7.0)
