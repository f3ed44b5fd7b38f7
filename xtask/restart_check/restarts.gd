extends Node
## An autoload that has an example's main scene driven, restarted and driven again, and prints the
## time of each run as a line of JSON.

const DRIVER := "res://tools/driver.gd"
const MOST_FRAMES := 30000

var _trial: Node
var _driver: Node
var _times: Array[float] = []


## Drives an example that has no driver of its own from gate to gate.
class Steering:
	extends Node
	const STEERING_PER_RADIAN := 2.0
	const CRUISING_SPEED := 13.0

	var trial: Node

	func _physics_process(_delta: float) -> void:
		var car: CharacterBody3D = trial.racer
		var gate: Transform3D = trial.get_gate_transform(maxi(trial.get_due_gate(), 0), 0)
		var aim := car.to_local(trial.get_course_transform() * gate.origin)
		var steering := atan2(aim.x, -aim.z) * STEERING_PER_RADIAN
		Input.action_press(&"ui_left", clampf(-steering, 0.0, 1.0))
		Input.action_press(&"ui_right", clampf(steering, 0.0, 1.0))
		Input.action_press(&"ui_up", float(car.velocity.length() < CRUISING_SPEED))


func _enter_tree() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	get_tree().node_added.connect(_on_node_added)


func _ready() -> void:
	await _note_run()
	# From the handler of the finish.
	_trial.restart()
	await _note_run()
	# From a frame in the middle of a run.
	_trial.restart()
	await _trial.gate_passed
	await get_tree().create_timer(1.0).timeout
	_trial.restart()
	await _note_run()
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print(JSON.stringify({"engine": engine, "times": _times}))
	get_tree().quit()


func _process(_delta: float) -> void:
	if Engine.get_process_frames() > MOST_FRAMES:
		print(JSON.stringify({"unfinished_after": _times}))
		get_tree().quit(1)


func _on_node_added(node: Node) -> void:
	if node is TimeTrial3D or node is TimeTrial2D:
		get_tree().node_added.disconnect(_on_node_added)
		_trial = node
		_trial.play_sounds = false
		# One lap shows as much as several.
		_trial.circuit = _trial.circuit or _trial.laps > 1
		_trial.laps = 1
		_trial.restart_mode = _trial.RESTART_RELOAD_LEVEL
		_add_driver()


func _add_driver() -> void:
	if ResourceLoader.exists(DRIVER):
		_driver = load(DRIVER).new()
	else:
		_driver = Steering.new()
		_driver.trial = _trial
	add_child(_driver)


func _note_run() -> void:
	var result: TimeTrialResult = await _trial.finished
	_times.append(result.time)
