extends Node
## Runs from the start to the flag by pressing the game's input actions, for tests and pictures.
##
## Add it to the root of the tree, where it outlives a reload of the level. What it presses depends
## only on where the player is, so the same start always gives the same run.

## Emitted when the player has passed the flag.
signal finished

const ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_forward", &"move_back", &"jump"
]
const WAY: Array[Vector3] = [
	Vector3(0, 0, 3), Vector3(0, 0, -27), Vector3(10, 0, -27), Vector3(10, 0, -42)
]
## The places from which to jump, as X and Z.
const TAKE_OFFS: Array[Vector2] = [
	Vector2(0, -6.0),
	Vector2(0, -11.0),
	Vector2(0, -18.0),
	Vector2(0, -22.8),
	Vector2(4.1, -27),
	Vector2(10, -29.6),
]
const TAKE_OFF_REACH := 0.5
const LOOK_AHEAD := 1.2
const END_Z := -40.0

## Turn this off to make the player fall into the first gap.
var jumps_gaps := true

var _way := Curve3D.new()
var _has_arrived := false


func _ready() -> void:
	process_physics_priority = -100
	for point in WAY:
		_way.add_point(point)


func _exit_tree() -> void:
	_let_go()


func _physics_process(_delta: float) -> void:
	_let_go()
	var player: Node3D = get_tree().root.find_child("Player", true, false)
	if not player:
		return
	var place := player.global_position * Vector3(1, 0, 1)
	var had_arrived := _has_arrived
	_has_arrived = place.z < END_Z
	if not _has_arrived:
		_run_from(place)
	elif not had_arrived:
		finished.emit()


func _run_from(place: Vector3) -> void:
	var direction := place.direction_to(
		_way.sample_baked(_way.get_closest_offset(place) + LOOK_AHEAD)
	)
	Input.action_press(&"move_right" if direction.x > 0.0 else &"move_left", absf(direction.x))
	Input.action_press(&"move_back" if direction.z > 0.0 else &"move_forward", absf(direction.z))
	for take_off: Vector2 in TAKE_OFFS if jumps_gaps else TAKE_OFFS.slice(0, 1):
		if take_off.distance_to(Vector2(place.x, place.z)) < TAKE_OFF_REACH:
			Input.action_press(&"jump")


func _let_go() -> void:
	for action in ACTIONS:
		Input.action_release(action)
