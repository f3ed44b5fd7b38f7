class_name Props
## Small shapes that several parts of the game use.


## A string of pennants that sags between two points.
static func bunting(kit: MeshKit, from: Vector3, to: Vector3) -> void:
	var count := maxi(roundi(from.distance_to(to) / 0.62), 2)
	var sag := from.distance_to(to) * 0.07
	var along := func(step: float) -> Vector3:
		return from.lerp(to, step / count) + Vector3.DOWN * sag * sin(PI * step / count)
	var outer := kit.transform
	for index in count:
		var left: Vector3 = along.call(index)
		var right: Vector3 = along.call(index + 1)
		var middle := (left + right) / 2.0
		kit.transform = outer.translated_local(middle)
		kit.sway = 0.16
		var colour := Palette.FESTIVE[index % Palette.FESTIVE.size()]
		kit.cloth([left - middle, right - middle, Vector3.DOWN * 0.62], colour)
	kit.sway = 0.0
	kit.transform = outer


## A triangular flag whose hoist hangs from [param top].
static func pennant(kit: MeshKit, top: Vector3, fly: Vector3, colour: Color) -> void:
	var outer := kit.transform
	var drop := Vector3.DOWN * fly.length() * 0.3
	kit.transform = outer.translated_local(top + drop)
	kit.sway = 0.1
	kit.cloth([-drop, drop, fly], colour)
	kit.sway = 0.0
	kit.transform = outer


## Flat lettering that faces +Z, is opaque, and is not drawn from afar.
static func lettering(text: String, height: float, colour: Color) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.font = Style.bold_font()
	label.font_size = 48
	label.outline_size = 0
	label.pixel_size = height / 48.0
	label.modulate = colour
	label.double_sided = false
	label.alpha_cut = Label3D.ALPHA_CUT_DISCARD
	label.visibility_range_end = height * 160.0
	return label
