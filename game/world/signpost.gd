class_name Signpost
extends Usable
## A board on two posts, read from +Z. It stands itself on the ground.

@export_multiline var title := ""
@export var colour := Palette.WOOD


func _ready() -> void:
	verb = "Read" if verb == "Use" else verb
	position = Island.ground(position.x, position.z)
	var kit := MeshKit.new()
	for side: float in [-1.15, 1.15]:
		kit.block(Vector3(side, 1.0, -0.12), Vector3(0.16, 2.6, 0.16), Palette.DARK_WOOD)
	kit.block(Vector3(0, 1.6, -0.02), Vector3(2.9, 1.25, 0.1), Palette.CREAM)
	kit.block(Vector3(0, 1.6, 0.0), Vector3(2.74, 1.09, 0.12), colour)
	kit.tube(
		Vector3(1.15, 2.2, -0.12), Vector3(1.15, 4.4, -0.12), Vector2(0.05, 0.04), Palette.CREAM
	)
	Props.pennant(kit, Vector3(1.15, 4.4, -0.12), Vector3(1.4, 0, 0.2), colour)
	var board := Model.new(kit)
	board.visibility_range_end = 150.0
	add_child(board)
	var label := Props.lettering(
		title,
		0.27 if title.count("\n") else 0.32,
		Palette.INK if colour.get_luminance() > 0.6 else Color.WHITE
	)
	label.autowrap_mode = TextServer.AUTOWRAP_WORD
	label.width = 2.6 / label.pixel_size
	label.position = Vector3(0, 1.6, 0.075)
	add_child(label)
