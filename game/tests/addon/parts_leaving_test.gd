extends "hud_track.gd"
## A handler of any signal may take the level away before the parts have heard that signal.
##
## An error from a part fails these tests through the log.

const SIGNALS: Array[StringName] = [
	&"course_changed",
	&"armed",
	&"counted_down",
	&"started",
	&"gate_passed",
	&"gate_missed",
	&"penalised",
	&"time_added",
	&"lap_completed",
	&"best_lap_set",
	&"respawned",
	&"finished",
	&"cancelled",
]
const RULES := {
	"laps": 2,
	"countdown": 0.1,
	"miss_penalty": 1.0,
	"gold_time": 99.0,
	"respawn_mode": TimeTrial3D.RESPAWN_STANDING,
}

var _level: Node
var _has_left := false


## Races until the level has gone. The handler is connected before any part's is.
func race_until(signal_name: StringName, leave: Callable, has_parts_outside: bool) -> void:
	var outside := Node.new()
	add_child(outside)
	_has_left = true
	var on_signal := func(_first: Variant = null, _second: Variant = null) -> void:
		if not _has_left:
			_has_left = true
			leave.call()
	var prepare := func(its_trial: Node) -> void:
		its_trial.connect(signal_name, on_signal)
		if has_parts_outside:
			var markers: Script = TimeTrialMarkers2D if is_2d else TimeTrialMarkers3D
			for kind: Script in [markers, TimeTrialHud, TimeTrialSounds]:
				var part: Node = kind.new()
				part.trial = its_trial
				outside.add_child(part)
	trial = null
	lay_out_round(RULES, prepare)
	_level = Node.new()
	get_tree().root.add_child(_level)
	get_tree().current_scene = _level
	racer.reparent(_level)
	trial.reparent(_level)
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_has_left = false
	_cause_every_signal()
	check(_has_left, signal_name)
	get_viewport().size_changed.emit()
	await ticks(4)
	check(not is_instance_valid(trial), signal_name)
	get_tree().unload_current_scene()
	outside.free()


func _cause_every_signal() -> void:
	var steps: Array[Callable] = [trial.arm, stand.bind(TICK), trial.cancel, trial.arm]
	steps.append_array([stand.bind(0.2), _drive_on.bind(30.0, RADIUS)])
	steps.append_array([_drive_on.bind(60.0, RADIUS + 8.0), _drive_on.bind(100.0, RADIUS)])
	steps.append_array([trial.add_time.bind(1.0), trial.respawn, _drive_on.bind(725.0, RADIUS)])
	for step in steps:
		if not _has_left:
			step.call()


func stand(seconds: float) -> void:
	for tick in roundi(seconds / TICK):
		if not _has_left:
			trial.step(TICK)


func _drive_on(to: float, radius: float) -> void:
	while degrees < to and not _has_left:
		drive_round(degrees + 5.0, 300.0, radius)


# Godot itself logs an error if a node is freed at once by a handler of its own signal.
func _free_level() -> void:
	_level.get_parent().remove_child(_level)
	_level.queue_free()


func test_any_signal_may_change_the_scene() -> void:
	var empty := Node.new()
	var scene := PackedScene.new()
	scene.pack(empty)
	empty.free()
	for flat: bool in [false, true]:
		is_2d = flat
		for signal_name in SIGNALS:
			await race_until(signal_name, get_tree().change_scene_to_packed.bind(scene), flat)


func test_any_signal_may_free_the_level_under_parts_that_are_outside_it() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		for signal_name in SIGNALS:
			await race_until(signal_name, _free_level, true)
