@icon("../icons/part.svg")
class_name TimeTrialSounds
extends Node
## Plays a trial's sounds. Add one as a child of the trial to replace the default.

## Finds the trial that a part serves.
const Trials := preload("trials.gd")
## Ending for one of these reasons is the player's own doing, and makes no sound.
const QUIET_REASONS: Array[StringName] = [
	&"restarted", &"cancelled", &"course_changed", &"racer_lost"
]
const _HOT_LAP := preload("hot_lap.gd")
const _MOST_AT_ONCE := 6
## Gates that are missed within this many seconds of race time share one sound.
const _SECONDS_BETWEEN_MISSES := 0.3
## Up to this many gates, the rush climbs a scale. A longer course shares two octaves of semitones.
const _GATES_OF_SCALE := 15
const _SEMITONES := 24
const _USUAL_CUES: Array[StringName] = [
	&"count",
	&"go",
	&"miss",
	&"out",
	&"best_lap",
	&"finish",
	&"bronze",
	&"silver",
	&"gold",
	&"author"
]

## A sound takes milliseconds to make, so each is made before the race, and once for all trials.
static var _streams: Dictionary[Array, AudioStream] = {}

## The trial. If empty, it is the one above this node.
@export var trial: Node
## The sound at a gate. The rush climbs in pitch from gate to gate.
@export_enum("rush", "chime", "bell") var gate_sound := "rush"
## Your own streams, by the names that [method TimeTrialSynth.make] takes.
@export var replacements: Dictionary[StringName, AudioStream] = {}
## The audio bus.
@export var bus := &"Master"
## Added to the loudness of every sound.
@export_range(-40.0, 6.0, 0.1, "suffix:dB") var volume_db := 0.0

var _players: Array[AudioStreamPlayer] = []
var _hot_lap: _HOT_LAP
## The race time of the latest sound for a miss.
var _missed_at := -INF
## The next gate to be passed is the line that has just been heard as the finish.
var _has_heard_line := false


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if trial:
		_hot_lap = _HOT_LAP.new(trial)
		add_child(_hot_lap, false, INTERNAL_MODE_FRONT)
		trial.counted_down.connect(play.bind(&"count").unbind(1))
		trial.started.connect(_on_started)
		trial.gate_passed.connect(_on_gate_passed)
		trial.gate_missed.connect(_on_gate_missed.unbind(1))
		trial.best_lap_set.connect(_on_best_lap_set.unbind(1))
		trial.finished.connect(_on_finished)
		trial.cancelled.connect(_on_cancelled)
		trial.course_changed.connect(_prepare)
		_prepare()


## Plays one of the sounds of [method TimeTrialSynth.make], for gate [param index] if that matters.
func play(cue: StringName, index: int = 0) -> void:
	if not is_inside_tree() or not is_instance_valid(trial) or not _can_be_heard():
		return
	var player := _idle_player()
	if player:
		player.stream = _stream_for(cue, index)
		player.bus = bus
		player.volume_db = volume_db
		player.play()


# With no window nothing mixes the sound, and it would still be playing at exit.
func _can_be_heard() -> bool:
	return DisplayServer.get_name() != "headless"


func _prepare() -> void:
	if not is_instance_valid(trial) or not _can_be_heard():
		return
	for cue in _USUAL_CUES:
		_stream_for(cue, 0)
	var count: int = trial.get_gate_count()
	# Steps this short leave out no semitone.
	var stride := maxi(floori(count / (2.0 * _SEMITONES)), 1)
	for index in range(0, count, stride):
		_stream_for(gate_sound, index)
	_stream_for(gate_sound, count - 1)


func _stream_for(cue: StringName, index: int) -> AudioStream:
	if cue in replacements:
		return replacements[cue]
	# Only the rush differs from gate to gate.
	var note := 0
	var notes := 1
	if cue == &"rush":
		var count: int = trial.get_gate_count()
		note = clampi(index, 0, maxi(count - 1, 0))
		notes = _GATES_OF_SCALE
		if count > _GATES_OF_SCALE:
			note = roundi(float(_SEMITONES * note) / (count - 1))
			notes = _SEMITONES + 1
	var key := [cue, note, notes]
	if not _streams.has(key):
		_streams[key] = TimeTrialSynth.make(cue, note, notes)
	return _streams[key]


# Each sound has a player of its own, since cutting one short would click.
func _idle_player() -> AudioStreamPlayer:
	for player in _players:
		if not player.playing:
			return player
	if _players.size() >= _MOST_AT_ONCE:
		return null
	var player := AudioStreamPlayer.new()
	_players.append(player)
	add_child(player)
	return player


func _on_started() -> void:
	if not is_instance_valid(trial):
		return
	_missed_at = -INF
	_has_heard_line = _hot_lap.is_hot_lap
	if Trials.has_countdown(trial):
		play(&"go")


func _on_gate_passed(index: int, _time: float) -> void:
	if not _has_heard_line:
		play(gate_sound, index)
	_has_heard_line = false


func _on_gate_missed() -> void:
	if not is_instance_valid(trial):
		return
	var time: float = trial.get_elapsed()
	if time - _missed_at >= _SECONDS_BETWEEN_MISSES:
		_missed_at = time
		play(&"miss")


# The last lap has the finish's tune instead.
func _on_best_lap_set() -> void:
	if not is_instance_valid(trial):
		return
	if Trials.is_under_way(trial):
		play(&"best_lap")


func _on_finished(result: TimeTrialResult) -> void:
	if result.medal_id == TimeTrialMedals.MEDAL_NONE:
		play(&"finish")
	else:
		play(TimeTrialMedals.get_medal_name(result.medal_id))


func _on_cancelled(reason: StringName) -> void:
	if not is_instance_valid(trial):
		return
	if reason not in QUIET_REASONS and not _hot_lap.is_abandoned():
		play(&"out")
