extends RefCounted
## Keeps the pilot with its trial while levels are reloaded and racers are made again.

const Requests := preload("../restart/requests.gd")
const Trials := preload("../parts/trials.gd")
## A game may add its level or its racer this many seconds after the last has gone.
const LONGEST_WAIT := 5.0

## It may have been freed. [method find] looks for the one that has taken its place.
var trial: Node
## Opens the level again if the game has left it. It may be empty.
var reopen := Callable()

var _tree: SceneTree
var _path: NodePath
var _course_id: String
var _name: StringName


static func has_racer(candidate: Variant) -> bool:
	if not is_instance_valid(candidate) or not candidate.is_inside_tree():
		return false
	return candidate.racer != null and candidate.racer.is_inside_tree()


func _init(first: Node) -> void:
	trial = first
	_tree = first.get_tree()
	_path = first.get_path()
	_course_id = first.course_id
	_name = first.name


## Waits for the trial to have a racer, and returns whether it has.
func find() -> bool:
	if await _wait_for_trial():
		return true
	if not reopen.is_valid():
		return false
	reopen.call()
	await _tree.process_frame
	return await _wait_for_trial()


## Restarts the trial that [method find] has found, and returns whether a try can begin.
func restart() -> bool:
	Requests.restart_for_player(trial)
	# A trial is paused from when it asks for a reload until that is done.
	for tick in _most_ticks():
		if not is_instance_valid(trial) or not _is_awaiting_reload():
			break
		await _tree.physics_frame
	if not await _wait_for_trial():
		return false
	# A new trial arms itself at its first step.
	for tick in _most_ticks():
		if not has_racer(trial) or trial.get_state_id() != TimeTrialProgress.STATE_IDLE:
			break
		await _tree.physics_frame
	return has_racer(trial)


func _is_awaiting_reload() -> bool:
	return trial.restart_mode == trial.RESTART_RELOAD_LEVEL and trial.paused


func _wait_for_trial() -> bool:
	for tick in _most_ticks():
		if not is_instance_valid(trial) or not trial.is_inside_tree():
			trial = _successor()
		if has_racer(trial):
			return true
		await _tree.physics_frame
	return false


func _successor() -> Node:
	var same := _tree.root.get_node_or_null(_path)
	if Trials.is_trial(same):
		return same
	# A level that Godot has named gets another name each time.
	for node in _tree.root.find_children(_name, "", true, false):
		if Trials.is_trial(node) and node.course_id == _course_id:
			return node
	return null


func _most_ticks() -> int:
	return ceili(LONGEST_WAIT * Engine.physics_ticks_per_second)
