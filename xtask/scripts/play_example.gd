extends SceneTree
## Has an example's own driver play its race.tscn, and prints the result as a line of JSON.

const MOST_FRAMES := 6000

var _result: TimeTrialResult


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_play.call_deferred()


func _play() -> void:
	var race: Node = load("res://race.tscn").instantiate()
	var trial := race.find_child("TimeTrial?D", false)
	trial.play_sounds = false
	trial.finished.connect(_on_finished)
	root.add_child(race)
	current_scene = race
	root.add_child(load("res://tools/driver.gd").new())
	while not _result and Engine.get_process_frames() < MOST_FRAMES:
		await process_frame
	if _result:
		var medal: Variant = _result.medal if _result.medal else null
		print(JSON.stringify({"outcome": "finished", "time": _result.time, "medal": medal}))
	else:
		print(JSON.stringify({"outcome": "unfinished"}))
	quit(0 if _result else 1)


func _on_finished(result: TimeTrialResult) -> void:
	_result = result
