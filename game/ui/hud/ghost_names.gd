extends Control
## Writes each ghost's name over it, unless that would cover the next gate or another name.

const Ghost := preload("../../player/ghost.gd")
## Metres above a ghost's feet.
const HEIGHT := 2.3
const FARTHEST := 80.0

var _had_ghosts := false

@onready var _game := Game.of(self)


func _ready() -> void:
	# After the camera has moved.
	process_priority = 16


func _process(_delta: float) -> void:
	var has_ghosts := get_tree().has_group(Ghost.GROUP)
	if has_ghosts or _had_ghosts:
		queue_redraw()
	_had_ghosts = has_ghosts


func _draw() -> void:
	if _game.menus.visible:
		return
	var font := get_theme_font(&"font", &"Tag")
	var font_size := get_theme_font_size(&"font_size", &"Tag")
	var camera := get_viewport().get_camera_3d()
	var taken: Array[Rect2] = [_game.sightline.rect]
	var places: Dictionary[Ghost, Vector2] = {}
	for ghost: Ghost in get_tree().get_nodes_in_group(Ghost.GROUP):
		var top := ghost.global_position + Vector3.UP * HEIGHT
		var is_near := camera.global_position.distance_to(top) < FARTHEST
		if not (ghost.title and ghost.visible and is_near and camera.is_position_in_frustum(top)):
			continue
		var extent := font.get_string_size(ghost.title, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size)
		var box := Rect2(camera.unproject_position(top) - extent * Vector2(0.5, 1.0), extent)
		if not taken.any(box.intersects):
			taken.append(box)
			places[ghost] = box.position + Vector2.DOWN * font_size - global_position
	# All the outlines come first, so that they share one draw call.
	var left := HORIZONTAL_ALIGNMENT_LEFT
	for ghost in places:
		draw_string_outline(font, places[ghost], ghost.title, left, -1, font_size, 7, Palette.INK)
	for ghost in places:
		draw_string(font, places[ghost], ghost.title, left, -1, font_size, ghost.colour)
