extends RefCounted
## Finds everything that moves in a trial's world, and which of it is the racer.

# A class of the game would take the place of a type that had the same name.
# gdlint: disable=load-constant-name
const _Mover := preload("mover.gd")
const RacerNames := preload("racer_names.gd")
const Signs := preload("signs.gd")
const Trials := preload("../parts/trials.gd")

const SECONDS_BETWEEN_GLIMPSES := 0.049
## Only this many of the likeliest have their takes kept up.
const MOST_FOLLOWED := 6
## Beyond this many, the least likely is forgotten once it has been watched for some seconds.
const MOST_MOVERS := 48
const SECONDS_TO_PROVE := 1.0
## In one tick, this many ordinary nodes are looked at, and this many of them become movers.
const NODES_IN_A_TICK := 500
const NEW_MOVERS_IN_A_TICK := 2
## Of the likely racers that appear together, this many are studied before they move.
const MOST_STUDIED := 24
## A racer that has gone gives way to something present with this share of its score.
const SHARE_TO_SUCCEED := 0.7


## A node that has not moved yet.
class _Still:
	var node: Variant
	var place: Variant
	## It is there if the node was studied at rest.
	var mover: _Mover


var signs := Signs.new()
## The likeliest racer, or null. It may have been freed.
var leader: _Mover

var _trial: Node
## The likeliest come first.
var _movers: Array[_Mover] = []
var _unsorted: Array = []
## Likely racers are looked at in every tick, and ordinary nodes in turn.
var _likely: Array[_Still] = []
var _ordinary: Array[_Still] = []
var _next_ordinary := 0
var _glimpse_seconds := -INF


## Begins on a level, or on the same level when it has been made again.
func enter(trial: Node) -> void:
	_trial = trial
	_likely.clear()
	_ordinary.clear()
	_unsorted = trial.get_tree().root.find_children("*", _node_class(), true, false)


func note_added(node: Node) -> void:
	if is_instance_valid(_trial) and node.is_class(_node_class()):
		_unsorted.append(node)


func follow_tick(seconds: float) -> void:
	signs.read_actions()
	_movers.assign(_movers.filter(func(mover: _Mover) -> bool: return mover.is_present()))
	var count := _movers.size()
	var set_racer := RacerNames.set_racer_of(_trial)
	if set_racer and not _mover_of(set_racer):
		_add_mover(_study(TimeTrialRig.of(set_racer), seconds), seconds)
	_sort_new_nodes(seconds)
	_find_movers(seconds)
	if seconds >= _glimpse_seconds + SECONDS_BETWEEN_GLIMPSES:
		_glimpse_seconds = seconds
		for mover in _movers:
			mover.glimpse(signs.input_changes)
	if seconds == _glimpse_seconds or _movers.size() != count:
		_rank(set_racer, seconds)
	for mover in _followed():
		mover.follow_tick(_trial, seconds)


func follow_frame(seconds: float) -> void:
	for mover in _followed():
		if mover.is_present():
			mover.follow_frame(_trial, seconds)


func has_seen_movement() -> bool:
	return leader != null or not _movers.is_empty()


func _node_class() -> String:
	return "Node3D" if _trial is Node3D else "Node2D"


func _followed() -> Array[_Mover]:
	var followed: Array[_Mover] = []
	for index in _movers.size():
		if index < MOST_FOLLOWED or _movers[index].has_led:
			followed.append(_movers[index])
	return followed


func _sort_new_nodes(seconds: float) -> void:
	var likely: Array[_Still] = []
	for node: Variant in _unsorted:
		if not is_instance_valid(node) or not node.is_inside_tree() or not _could_race(node):
			continue
		var still := _Still.new()
		still.node = node
		still.place = _place_of(node)
		if Signs.has_input_script(node) or Signs.is_named_player(node):
			likely.push_front(still)
		elif Signs.is_body(node):
			likely.append(still)
		else:
			_ordinary.append(still)
	_unsorted.clear()
	_likely.append_array(likely)
	for still: _Still in likely.slice(0, MOST_STUDIED):
		if not _mover_of(still.node):
			still.mover = _study(_whole_rig_of(still.node), seconds)


## Returns null if it is the racer made again, which carries on with the take that it has.
func _study(rig: TimeTrialRig, seconds: float) -> _Mover:
	if leader and not leader.is_present() and leader.is_remade_as(rig.root):
		leader.carry_on_as(rig)
		_movers.push_front(leader)
		return null
	return _Mover.new(rig, seconds)


func _whole_rig_of(node: Node) -> TimeTrialRig:
	return TimeTrialRig.of(TimeTrialRig.of(node).root)


func _could_race(node: Node) -> bool:
	var world := &"get_world_3d" if node is Node3D else &"get_world_2d"
	if node.call(world) != _trial.call(world) or node.is_ancestor_of(_trial):
		return false
	if Trials.is_trial(node) or node is TimeTrialGate3D or node is TimeTrialGate2D:
		return false
	if Signs.is_body(node):
		return true
	var holder := node
	while holder:
		if Signs.is_body(holder) or holder is CanvasLayer or holder is Parallax2D:
			return false
		if (
			holder is TimeTrialGhosts
			or holder is TimeTrialMarkers3D
			or holder is TimeTrialMarkers2D
		):
			return false
		holder = holder.get_parent()
	return true


## An ordinary node that is only carried by its parent does not count as moving.
func _place_of(node: Node) -> Variant:
	return node.global_position if Signs.is_body(node) else node.position


func _find_movers(seconds: float) -> void:
	for index in range(_likely.size() - 1, -1, -1):
		_look_at(_likely, index, seconds)
	var most_movers := _movers.size() + NEW_MOVERS_IN_A_TICK
	for count in mini(NODES_IN_A_TICK, _ordinary.size()):
		if _ordinary.is_empty() or _movers.size() >= most_movers:
			return
		_next_ordinary = (_next_ordinary + 1) % _ordinary.size()
		_look_at(_ordinary, _next_ordinary, seconds)


## Takes a node off the list if it has gone or has moved.
func _look_at(list: Array[_Still], index: int, seconds: float) -> void:
	var still := list[index]
	var is_present: bool = is_instance_valid(still.node) and still.node.is_inside_tree()
	if is_present and _place_of(still.node) == still.place:
		return
	list[index] = list[-1]
	list.pop_back()
	if not is_present or _mover_of(still.node):
		return
	# The old racer may have gone only after the new one was studied.
	var is_heir := leader and not leader.is_present() and leader.is_remade_as(still.node)
	if still.mover and still.mover.is_present() and not is_heir:
		_add_mover(still.mover, seconds)
	else:
		_add_mover(_study(_whole_rig_of(still.node), seconds), seconds)


## The mover that the node is a part of. A body is no part of a platform that carries it.
func _mover_of(node: Node) -> _Mover:
	for mover in _movers:
		var root := mover.rig.root
		if node == root or node == mover.rig.body:
			return mover
		if not Signs.is_body(node) and root.is_ancestor_of(node):
			return mover
	return null


func _add_mover(mover: _Mover, seconds: float) -> void:
	if (
		not mover
		or _movers.any(func(other: _Mover) -> bool: return other.rig.root == mover.rig.root)
	):
		return
	mover.found_at = seconds
	mover.glimpse(signs.input_changes)
	_movers.append(mover)


func _rank(set_racer: Node, seconds: float) -> void:
	_movers.sort_custom(
		func(a: _Mover, b: _Mover) -> bool: return a.evidence.get_score() > b.evidence.get_score()
	)
	var chosen := _mover_of(set_racer) if set_racer else _likeliest()
	if chosen:
		leader = chosen
		leader.has_led = true
		leader.describe(_trial, set_racer != null)
	for index in range(_movers.size() - 1, MOST_MOVERS - 1, -1):
		var mover := _movers[index]
		if not mover.has_led and seconds > mover.found_at + SECONDS_TO_PROVE:
			_movers.remove_at(index)


func _likeliest() -> _Mover:
	var least_score := 0.0
	if leader and not leader.is_present():
		least_score = leader.evidence.get_score() * SHARE_TO_SUCCEED
	for mover in _movers:
		if mover.evidence.is_tied_to_player() and mover.evidence.get_score() > least_score:
			return mover
	return null
