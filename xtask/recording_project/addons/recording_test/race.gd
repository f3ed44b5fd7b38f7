extends SceneTree
## Races the level that was recorded, as an ordinary game, and prints the result as a line of JSON.

const MOST_FRAMES := 6000

var _result: TimeTrialResult


func _initialize() -> void:
	_race.call_deferred()


func _race() -> void:
	var level: Node = load("res://level.tscn").instantiate()
	var trial := level.find_child("TimeTrial?D", false)
	trial.play_sounds = false
	trial.finished.connect(func(result: TimeTrialResult) -> void: _result = result)
	root.add_child(level)
	current_scene = level
	root.add_child(load("res://tools/driver.gd").new())
	while not _result and Engine.get_process_frames() < MOST_FRAMES:
		await process_frame
	var author: TimeTrialGhost = trial.get_author_run()
	var rivals: Array = trial.get_ghosts().map(
		func(ghost: TimeTrialGhost) -> String: return ghost.get_racer_name()
	)
	var line := {
		"is_record": _result != null and _result.is_record,
		"behind_author": _result.time - author.get_time() if _result else null,
		"races_author": "Author" in rivals,
	}
	print(JSON.stringify(line))
	quit()
