extends Node
## Shows a browser's script what the game is doing, as [code]window.state[/code]. It plays no part
## in the game, but it draws frames only on request, since a browser without a GPU draws slowly.

var _window := JavaScriptBridge.get_interface("window")


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	var game := get_tree().current_scene as Game
	RenderingServer.render_loop_enabled = _window.isDrawing == true
	# The page's script may look only between frames, so it would overshoot in a long one.
	Engine.max_physics_steps_per_frame = 2
	var trial := game.trial_in_play.trial if game.trial_in_play else null
	var state := {
		"frames": Engine.get_process_frames(),
		"drawn": Engine.get_frames_drawn(),
		"isPaused": get_tree().paused,
		"isTouch": game.controls.device == Controls.Device.TOUCH,
		"isMuted": AudioServer.is_bus_mute(0),
		"buttons": _buttons(game),
		"offers": game.overlay.get_offers(),
		"words": _words(game.overlay) + _words(game.menus),
		"place": [game.player.position.x, game.player.position.z],
		"yaw": game.camera.yaw,
		"mount": game.player.get_mount(),
		"trial": trial.get_state() if trial else &"",
		"course": game.trial_in_play.get_course_id() if trial else "",
		"ghosts": game.mods["footrace"].trial.get_ghosts().size(),
		"best": str(game.mods["footrace"].trial.get_best_time()).to_float(),
		"rivals": trial.get_ghosts().size() if trial else 0,
		"isSwimming": game.player.is_swimming(),
		"gate": _due_gate(trial),
		"signs": _signs(game),
	}
	_window.state = JSON.stringify(state)


## The centre of each button that shows, as a share of the page.
func _buttons(game: Game) -> Dictionary:
	var size := get_viewport().get_visible_rect().size
	var centres := {}
	for button: Button in game.menus.get_buttons():
		centres[button.text] = button.get_global_rect().get_center()
	if game.touch.visible:
		for action in game.touch.get_buttons():
			centres[action] = game.touch.get_button_centre(action)
	for text: String in centres:
		centres[text] = [centres[text].x / size.x, centres[text].y / size.y]
	return centres


func _words(layer: CanvasLayer) -> String:
	var words := ""
	for label: Label in layer.find_children("*", "Label", true, false):
		if label.is_visible_in_tree():
			words += label.text + "\n"
	return words


## A place just beyond it or, for a racer who has gone by it, one before it.
func _due_gate(trial: TimeTrial3D) -> Variant:
	if not trial or trial.get_due_gate() < 0:
		return null
	var pose := trial.get_gate_info(trial.get_due_gate()).transform_3d
	var is_before: bool = (trial.racer.global_position * pose).z > 0.0
	return _on_the_map(pose * Vector3(0, 0, -1.0 if is_before else 3.0))


func _signs(game: Game) -> Dictionary:
	var signs := {"broom": _on_the_map(game.mods["broom"].pickup.global_position)}
	for mod in game.get_trials():
		signs[mod.name] = _on_the_map(mod.get_entry_position())
	return signs


func _on_the_map(place: Vector3) -> Array[float]:
	return [place.x, place.z]
