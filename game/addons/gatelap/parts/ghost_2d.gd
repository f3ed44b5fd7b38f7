extends Node2D
## The default look of a 2D ghost: a faint copy of the racer's sprites and polygons.

## A racer that is not turned but flipped, as in a side view, faces the way that it moves.
var _flips := false


func _init(racer: Node2D) -> void:
	z_index = racer.z_index
	var to_racer := Transform2D(racer.global_rotation, racer.global_position).affine_inverse()
	for part: Node in [racer] + racer.find_children("*", "Node2D", true, false):
		var is_drawn := part is Sprite2D or part is AnimatedSprite2D or part is Polygon2D
		if is_drawn and part.is_visible_in_tree():
			var copy: Node2D = part.duplicate(0)
			for child in copy.get_children():
				child.free()
			copy.transform = to_racer * part.global_transform
			if copy.transform.determinant() < 0.0:
				copy.transform = Transform2D.FLIP_X * copy.transform
			add_child(copy)
	_flips = racer is CharacterBody2D and racer.motion_mode == CharacterBody2D.MOTION_MODE_GROUNDED


func _draw() -> void:
	if get_child_count() == 0:
		draw_circle(Vector2.ZERO, 16.0, Color.WHITE)


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	modulate = Color(info.colour, info.solidity)
	if _flips and rotation == 0.0 and absf(info.velocity_2d.x) > 1.0:
		_face(info.velocity_2d.x < 0.0)


## @deprecated: Use [method show_ghost_info].
func show_ghost(look: Dictionary) -> void:
	var info := TimeTrialGhostInfo.new()
	info.colour = look.colour
	info.solidity = look.solidity
	info.velocity_2d = look.velocity
	show_ghost_info(info)


func _face(is_left: bool) -> void:
	for copy: Node2D in get_children():
		var is_flipped := copy.transform.determinant() < 0.0
		if is_flipped != is_left:
			copy.transform = Transform2D.FLIP_X * copy.transform
