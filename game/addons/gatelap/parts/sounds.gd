@icon("../icons/part.svg")
class_name TimeTrialSounds
extends Node
## Plays a trial's sounds. Add one as a child of the trial to replace the default.

const Trials := preload("trials.gd")
## Ending for one of these reasons is the player's own doing, and makes no sound.
const QUIET_REASONS: Array[StringName] = [
	&"restarted", &"cancelled", &"course_changed", &"racer_lost"
]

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

var _streams: Dictionary[Array, AudioStream] = {}
var _players: Array[AudioStreamPlayer] = []


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if trial:
		trial.counted_down.connect(play.bind(&"count").unbind(1))
		trial.started.connect(_on_started)
		trial.gate_passed.connect(func(index: int, _time: float) -> void: play(gate_sound, index))
		trial.gate_missed.connect(play.bind(&"miss").unbind(1))
		trial.finished.connect(_on_finished)
		trial.cancelled.connect(_on_cancelled)


## Plays one of the sounds of [method TimeTrialSynth.make], for gate [param index] if that matters.
func play(cue: StringName, index: int = 0) -> void:
	# With no window nothing mixes the sound, and it would still be playing at exit.
	if not is_inside_tree() or DisplayServer.get_name() == "headless":
		return
	var key := [cue, index, trial.get_gate_count()] if cue == &"rush" else [cue, 0, 1]
	if not _streams.has(key):
		_streams[key] = (
			replacements[cue] if cue in replacements else TimeTrialSynth.make(cue, key[1], key[2])
		)
	# Each sound has a player of its own, since cutting one short would click.
	var idle := _players.filter(func(player: AudioStreamPlayer) -> bool: return not player.playing)
	if idle.is_empty() and _players.size() < 6:
		idle.append(AudioStreamPlayer.new())
		_players.append(idle[0])
		add_child(idle[0])
	if idle:
		idle[0].stream = _streams[key]
		idle[0].bus = bus
		idle[0].volume_db = volume_db
		idle[0].play()


func _on_started() -> void:
	if trial.get_rules().get("countdown", 0.0) > 0.0:
		play(&"go")


func _on_finished(result: TimeTrialResult) -> void:
	play(result.medal if result.medal else &"finish")


func _on_cancelled(reason: StringName) -> void:
	if reason not in QUIET_REASONS:
		play(&"out")
