extends SceneTree
## Races the recorded level, and takes the pictures of the race, the results and the replay.

const Album := preload("album.gd")
## The driver is the author too, so it is slowed a little to let the ghost get ahead.
const THROTTLE := 0.93


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	RenderingServer.render_loop_enabled = false
	var level: Node = load("res://level.tscn").instantiate()
	var trial: TimeTrial3D = level.get_node(^"TimeTrial3D")
	trial.play_sounds = false
	trial.hot_laps = false
	root.add_child(level)
	current_scene = level
	var driver: Node = load("res://tools/driver.gd").new()
	driver.add_child(Brake.new())
	root.add_child(driver)
	await create_timer(5.5).timeout
	await _take("tutorial-race")
	await trial.finished
	driver.queue_free()
	await create_timer(1.5).timeout
	await _take("tutorial-results")
	TimeTrialReplay.open(trial, [trial.get_best_ghost(), trial.get_author_run()])
	await create_timer(4.0).timeout
	await _take("replay")
	quit()


func _take(title: String) -> void:
	await Album.save(root, title)
	RenderingServer.render_loop_enabled = false


## Eases the throttle after the driver has pressed it, and before the car reads it.
class Brake:
	extends Node

	func _ready() -> void:
		process_physics_priority = -50

	func _physics_process(_delta: float) -> void:
		Input.action_press(&"accelerate", THROTTLE)
