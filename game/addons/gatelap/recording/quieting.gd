extends RefCounted
## Keeps trials out of the way while a course is recorded, and puts them back afterwards.

const PARTS: Array[StringName] = [&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds"]

## For each trial by its instance id, the properties that were changed, with their old values.
var _old_values: Dictionary[int, Dictionary] = {}
## For each trial, the copy of its records that it uses meanwhile.
var _copies: Dictionary[int, TimeTrialRecords] = {}


func keep_records_of(trial: Node) -> void:
	var copy := TimeTrialRecords.new()
	copy.merge_json(trial.get_records_in_use().to_json())
	if trial.records != _copies.get(trial.get_instance_id()):
		_old_values.get(trial.get_instance_id(), {}).erase(&"records")
	_copies[trial.get_instance_id()] = copy
	_change(trial, &"records", copy)


## A game may give a trial its own records at any time.
func keep_records_apart() -> void:
	for id: int in _copies.keys():
		var trial: Node = instance_from_id(id)
		if not trial:
			_copies.erase(id)
			_old_values.erase(id)
		elif trial.records != _copies[id]:
			keep_records_of(trial)


## A trial that has a course goes on stepping, since its game may wait for its signals.
func hide_old_course(trial: Node) -> void:
	for part in PARTS:
		_change(trial, part, false)
	if trial.get_course_error():
		_change(trial, &"auto_arm", false)
		_change(trial, &"auto_step", false)


func end() -> void:
	for id in _old_values:
		var trial: Node = instance_from_id(id)
		if not trial:
			continue
		# A run that began during the recording must not reach the real records when it ends.
		trial.mark_practice()
		for property: StringName in _old_values[id]:
			trial.set(property, _old_values[id][property])
	_old_values.clear()
	_copies.clear()


func _change(trial: Node, property: StringName, value: Variant) -> void:
	var old_values: Dictionary = _old_values.get_or_add(trial.get_instance_id(), {})
	old_values.get_or_add(property, trial.get(property))
	trial.set(property, value)
