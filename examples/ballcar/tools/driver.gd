extends Node
## Drives round the circuit by pressing the game's input actions, for tests and pictures.
##
## Add it to the root of the tree, where it outlives a reload of the level. What it presses depends
## only on where the car is, so the same start always gives the same run.

## Emitted at the end of each lap.
signal finished

const ACTIONS: Array[StringName] = [&"steer_left", &"steer_right", &"accelerate"]
const LOOK_AHEAD := 3.0
const STEERING_PER_RADIAN := 2.5
## How far along the track the painted start line is.
const START_LINE := 4.5

var _last_offset := 0.0
var _is_past_halfway := false


func _ready() -> void:
	process_physics_priority = -100


func _exit_tree() -> void:
	for action in ACTIONS:
		Input.action_release(action)


func _physics_process(_delta: float) -> void:
	var vehicle := get_tree().root.find_child("Vehicle", true, false)
	if not vehicle:
		return
	var model: Node3D = vehicle.get_node(^"Model")
	var track: Curve3D = vehicle.get_node(^"../Track").curve
	var length := track.get_baked_length()
	var offset := track.get_closest_offset(model.global_position)
	var aim := model.to_local(track.sample_baked(fposmod(offset + LOOK_AHEAD, length)))
	var steering := atan2(aim.x, aim.z) * STEERING_PER_RADIAN
	_press(&"steer_left", steering)
	_press(&"steer_right", -steering)
	_press(&"accelerate", 1.0)
	_count_laps(offset, length)


func _count_laps(offset: float, length: float) -> void:
	var is_moving_on := offset > _last_offset and offset < _last_offset + LOOK_AHEAD
	if is_moving_on and _last_offset < length / 2.0 and offset >= length / 2.0:
		_is_past_halfway = true
	if is_moving_on and _is_past_halfway and _last_offset < START_LINE and offset >= START_LINE:
		_is_past_halfway = false
		finished.emit()
	_last_offset = offset


func _press(action: StringName, strength: float) -> void:
	if strength > 0.0:
		Input.action_press(action, minf(strength, 1.0))
	else:
		Input.action_release(action)
