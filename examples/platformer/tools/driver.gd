extends Node
## Runs over the hills by pressing the game's input actions, for tests and pictures.
##
## Add it to the root of the tree, where it outlives a reload of the level. What it presses depends
## only on where the runner is, so the same start always gives the same run.

## Emitted when the runner has come to the end.
signal finished

## The runner jumps just after each of these places.
const TAKE_OFFS: Array[float] = [580.0, 1060.0, 1460.0]
const TAKE_OFF_LENGTH := 30.0
const END_X := 2700.0

## Turn this on to run to the left, which flips the sprite.
var runs_back := false

var _has_arrived := false


func _ready() -> void:
	process_physics_priority = -100


func _exit_tree() -> void:
	_let_go()


func _physics_process(_delta: float) -> void:
	_let_go()
	var runner: Node2D = get_tree().root.find_child("Runner", true, false)
	if not runner:
		return
	var had_arrived := _has_arrived
	_has_arrived = runner.position.x > END_X
	if runs_back:
		Input.action_press(&"ui_left")
	elif not _has_arrived:
		_run_from(runner.position.x)
	elif not had_arrived:
		finished.emit()


func _run_from(place: float) -> void:
	Input.action_press(&"ui_right")
	for take_off in TAKE_OFFS:
		if place > take_off and place < take_off + TAKE_OFF_LENGTH:
			Input.action_press(&"ui_accept")


func _let_go() -> void:
	for action: StringName in [&"ui_left", &"ui_right", &"ui_accept"]:
		Input.action_release(action)
