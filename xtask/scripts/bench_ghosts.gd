extends SceneTree
## Has an example's own driver play its race.tscn, and prints the size of the ghost's whole file.

const MOST_FRAMES := 6000

var _ghost: TimeTrialGhost


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	var still := await _bytes_a_second(false)
	var animated := await _bytes_a_second(true)
	if is_nan(still) or is_nan(animated):
		push_error("The driver did not finish, so there is no ghost to measure.")
		quit(1)
		return
	var example := ProjectSettings.globalize_path("res://").trim_suffix("/").get_file()
	var text := "figure: Ghost of %s, %.0f s: %.0f bytes a second, and %.0f without animation"
	print(text % [example, _ghost.get_duration(), animated, still])
	quit()


func _bytes_a_second(is_animated: bool) -> float:
	_ghost = null
	var race: Node = load("res://race.tscn").instantiate()
	var trial := race.find_child("TimeTrial?D", false)
	trial.play_sounds = false
	trial.animate_ghosts = is_animated
	trial.finished.connect(_on_finished)
	root.add_child(race)
	current_scene = race
	var driver: Node = load("res://tools/driver.gd").new()
	root.add_child(driver)
	for frame in MOST_FRAMES:
		await process_frame
		if _ghost:
			break
	driver.free()
	unload_current_scene()
	return _ghost.to_bytes().size() / _ghost.get_duration() if _ghost else NAN


func _on_finished(result: TimeTrialResult) -> void:
	_ghost = result.ghost
