extends Node
## Flies down the valley by pressing the game's input actions, for tests and pictures.
##
## Add it to the root of the tree, where it outlives a reload of the level. What it presses depends
## only on where the plane is, so the same start and frame rate always give the same run.

## Emitted when the plane has left the valley.
signal finished

const ACTIONS: Array[StringName] = [&"bank_left", &"bank_right", &"climb", &"dive", &"boost"]
const WAY: Array[Vector3] = [
	Vector3(0, 90, 0),
	Vector3(0, 90, -200),
	Vector3(90, 80, -700),
	Vector3(330, 60, -1300),
	Vector3(130, 100, -2000),
	Vector3(-170, 140, -2600),
	Vector3(-200, 110, -3200),
	Vector3(-200, 110, -4000),
]
const LOOK_AHEAD := 150.0
const BANK_PER_RADIAN := 3.0
const CLIMB_PER_RADIAN := 2.0
const END_Z := -3300.0

var _way := Curve3D.new()
var _has_arrived := false


func _ready() -> void:
	process_priority = -100
	_way.bake_interval = 20.0
	for point in WAY:
		_way.add_point(point)


func _exit_tree() -> void:
	_let_go()


func _process(_delta: float) -> void:
	_let_go()
	var plane: Node3D = get_tree().root.find_child("Plane", true, false)
	if not plane:
		return
	var had_arrived := _has_arrived
	_has_arrived = plane.position.z < END_Z
	if not _has_arrived:
		_fly(plane)
	elif not had_arrived:
		finished.emit()


func _fly(plane: Node3D) -> void:
	var aim := _way.sample_baked(_way.get_closest_offset(plane.position) + LOOK_AHEAD)
	var direction := plane.position.direction_to(aim)
	var turn := angle_difference(plane.rotation.y, atan2(-direction.x, -direction.z))
	var rise := asin(direction.y)
	Input.action_press(&"bank_left" if turn > 0.0 else &"bank_right", absf(turn) * BANK_PER_RADIAN)
	Input.action_press(&"climb" if rise > 0.0 else &"dive", absf(rise) * CLIMB_PER_RADIAN)
	Input.action_press(&"boost")


func _let_go() -> void:
	for action in ACTIONS:
		Input.action_release(action)
