extends Node
## An autoload that makes the frame rate uneven, and saves the first run to the file that its
## argument names.

const LONGEST_FRAME_MSEC := 70

var _random := RandomNumberGenerator.new()
var _ticks_in_frames: Dictionary[int, bool] = {}
var _last_tick := 0


func _ready() -> void:
	var trial: TimeTrial3D = get_node(^"/root/Level/Trial")
	await trial.armed
	print("keys: wanted")
	var result: TimeTrialResult = await trial.finished
	result.ghost.save_file(OS.get_cmdline_user_args()[0])
	print(JSON.stringify({"time": result.time, "kinds_of_frame": _ticks_in_frames.size()}))
	get_tree().quit()


func _process(_delta: float) -> void:
	_ticks_in_frames[Engine.get_physics_frames() - _last_tick] = true
	_last_tick = Engine.get_physics_frames()
	if _random.randf() < 0.3:
		OS.delay_msec(_random.randi_range(0, LONGEST_FRAME_MSEC))
