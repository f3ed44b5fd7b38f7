extends Node
## Plays the example in the game that the editor starts, and takes the picture of the recording.

const Album := preload("album.gd")


func _ready() -> void:
	if not EngineDebugger.is_active():
		return
	# Drawing is slow without a graphics card, so only the picture is drawn.
	RenderingServer.render_loop_enabled = false
	add_child(load("res://tools/driver.gd").new())
	await get_tree().create_timer(3.0).timeout
	await Album.save(get_viewport(), "tutorial-recording")
	RenderingServer.render_loop_enabled = false
