extends RefCounted
## What one trial hands on to the trial that takes its place, from each load to the next.

const Members := preload("members.gd")
const NodeIndex := preload("node_index.gd")
const Values := preload("values.gd")

## The trial asked for the reload, so its successor is armed even if it does not arm itself.
var wants_arming := false

## The packed settings of a trial that was running before it was first seen. The level may have
## made them, so they only come before its own.
var _first_settings: Dictionary[StringName, Variant] = {}
## The packed settings that the trial had once the level was ready.
var _ready_settings: Dictionary[StringName, Variant] = {}
## The packed settings that have been changed since, as a menu would change the category.
var _chosen_settings: Dictionary[StringName, Variant] = {}
var _ghosts: Array[TimeTrialGhost] = []
var _last_result: TimeTrialResult
## The old trial, which is kept until it can say who its successor is.
var _old_id := 0
var _heir_id := 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_id_valid(_old_id):
		instance_from_id(_old_id).free()


func note_ready(trial: Node, index: NodeIndex) -> void:
	for name in Members.settings_of(trial):
		_ready_settings[name] = Values.pack(trial.get(name), index)


func note_late(trial: Node, index: NodeIndex) -> void:
	note_ready(trial, index)
	_first_settings = _ready_settings.duplicate()
	if _finds_own_racer(trial):
		_first_settings.erase(&"racer")
	_chosen_settings[&"restart_mode"] = trial.restart_mode


## Takes from a trial that is about to go.
func take(trial: Node, index: NodeIndex) -> void:
	for name in Members.settings_of(trial):
		var packed: Variant = Values.pack(trial.get(name), index)
		var is_known := _ready_settings.has(name) and not _chosen_settings.has(name)
		if is_known and Values.are_equal(packed, _ready_settings[name]):
			continue
		if name != &"racer" or not _finds_own_racer(trial):
			_chosen_settings[name] = packed
	_ghosts = _added_ghosts(trial)
	_last_result = trial.get_last_result()
	_heir_id = 0


## Keeps a trial that has left the tree, without its children, while its level is freed.
func keep_alive(trial: Node) -> void:
	if is_instance_id_valid(_old_id):
		instance_from_id(_old_id).free()
	_old_id = trial.get_instance_id()
	if trial.get_parent():
		trial.get_parent().remove_child(trial)
	for child in trial.get_children(true):
		child.free()


func give_all_settings(trial: Node, index: NodeIndex) -> void:
	for name in _first_settings:
		Values.assign(trial, name, Values.unpack(_first_settings[name], index))
	give_chosen_settings(trial, index)


func give_chosen_settings(trial: Node, index: NodeIndex) -> void:
	for name in _chosen_settings:
		Values.assign(trial, name, Values.unpack(_chosen_settings[name], index))


func has_given_to(trial: Node) -> bool:
	return trial.get_instance_id() == _heir_id


## Call it once the new trial is ready and has its settings.
func give_records(trial: Node) -> void:
	_heir_id = trial.get_instance_id()
	for ghost in _ghosts:
		trial.add_ghost(ghost)
	trial._set_earlier_result(_last_result)


func announce(trial: Node) -> void:
	var old := instance_from_id(_old_id)
	_old_id = 0
	if old:
		old.reloaded.emit(trial)
		old.queue_free()


func _finds_own_racer(trial: Node) -> bool:
	var has_rule: bool = trial.racer_group or trial.racer_path or trial.racer_scene
	return has_rule or trial.racer == null


## The best run is among a trial's ghosts too, and only clearing the others tells them apart.
func _added_ghosts(trial: Node) -> Array[TimeTrialGhost]:
	var all: Array[TimeTrialGhost] = trial.get_ghosts()
	trial.clear_ghosts()
	var own: Array[TimeTrialGhost] = trial.get_ghosts()
	var added: Array[TimeTrialGhost] = []
	for ghost in all:
		if ghost not in own:
			added.append(ghost)
	return added
