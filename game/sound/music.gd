class_name Music
extends AudioStreamPlayer
## Chooses the piece and its layers, and keeps the band a little ahead of the mixer.

## A frame that takes longer than this leaves a gap in the music.
const BUFFER_SECONDS := 0.35
## The finale's layer comes in when this many gates are left, or a third of them if that is fewer.
const LAST_GATES := 3
## How much quieter it is while a finish's tune plays, and for how long.
const DUCKED := 0.25
const DUCKING_SECONDS := 2.2

var _game: Game
var _band := MusicBand.new()
var _playback: AudioStreamGeneratorPlayback
var _ducking_left := 0.0


func _init(game: Game) -> void:
	_game = game
	process_mode = PROCESS_MODE_ALWAYS
	bus = &"Music"
	# A browser would otherwise want the whole sound beforehand.
	playback_type = AudioServer.PLAYBACK_TYPE_STREAM
	stream = AudioStreamGenerator.new()
	stream.mix_rate = MusicBand.RATE
	stream.buffer_length = BUFFER_SECONDS


func _ready() -> void:
	# With no window nothing mixes the sound.
	set_process(DisplayServer.get_name() != "headless")


func _process(delta: float) -> void:
	if _game.settings.read("music_volume") == 0.0:
		return halt()
	if not _playback:
		play()
		_playback = get_stream_playback()
	_ducking_left -= delta
	volume_linear = move_toward(volume_linear, DUCKED if _ducking_left > 0.0 else 1.0, delta * 2.0)
	_band.play(get_piece())
	_band.set_mood(get_pace(), is_finale())
	_playback.push_buffer(_band.take(_playback.get_frames_available()))


## Stops it, and lets go of the mixer.
func halt() -> void:
	stop()
	_playback = null


## Makes room for a finish's tune.
func duck() -> void:
	_ducking_left = DUCKING_SECONDS


func get_piece() -> StringName:
	if _game.player.mount:
		return _game.player.mount.music
	var is_on_course := _game.is_racing() or _game.is_showing_results()
	return &"trail" if is_on_course else &"island"


## The player's speed, where 1 is the usual one.
func get_pace() -> float:
	if get_tree().paused:
		return 0.0
	return _game.player.get_velocity().length() / _game.player.get_cruise()


func is_finale() -> bool:
	if get_tree().paused or not _game.is_racing():
		return false
	var progress := _game.trial_in_play.trial.get_progress()
	var left := progress.gate_count - progress.gates_passed
	return left <= clampi(ceili(progress.gate_count / 3.0), 1, LAST_GATES)
