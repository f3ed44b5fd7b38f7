class_name Ambience
extends Node
## The sea, the wind, footsteps, and the island's one-off sounds.

var _player: Player
var _streams: Dictionary[StringName, AudioStream] = {}
var _sea: AudioStreamPlayer
var _wind: AudioStreamPlayer
var _cycle := 0.0
var _was_on_floor := true
## With no window nothing mixes the sound, so it would never end.
var _is_heard := DisplayServer.get_name() != "headless"


func _init(player: Player) -> void:
	_player = player
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	set_process(_is_heard)
	if _is_heard:
		_sea = _start(&"sea", &"Ambience", -60.0)
		_wind = _start(&"wind", &"Ambience", -60.0)


func _process(delta: float) -> void:
	var place := _player.global_position
	var speed := 0.0 if get_tree().paused else _player.get_velocity().length()
	var inland := smoothstep(0.0, 4.0, Island.ground(place.x, place.z).y)
	var rush := smoothstep(6.0, 20.0, speed)
	_sea.volume_linear = lerpf(_sea.volume_linear, 1.0 - 0.8 * inland, minf(delta * 2.0, 1.0))
	_wind.volume_linear = lerpf(_wind.volume_linear, 0.1 + 0.9 * rush, minf(delta * 4.0, 1.0))
	_wind.pitch_scale = lerpf(_wind.pitch_scale, 0.8 + 0.9 * rush, minf(delta * 4.0, 1.0))

	var cycle := _player.get_cycle()
	if not _player.mount:
		_play_footsteps(cycle)
	elif _player.mount.cycle_sound and cycle < _cycle:
		play_varied(_player.mount.cycle_sound)
	_cycle = cycle
	_was_on_floor = _player.is_on_floor()


## Plays one of the sounds of [method Island.sound] once.
func play(sound: StringName, pitch := 1.0) -> void:
	if _is_heard:
		var player := _start(sound, &"Effects", 0.0, pitch)
		player.finished.connect(player.queue_free)


## Plays a sound that repeats, at a slightly different pitch each time.
func play_varied(sound: StringName) -> void:
	play(sound, randf_range(0.9, 1.1))


func _play_footsteps(cycle: float) -> void:
	var has_changed_foot := int(cycle * 2.0) != int(_cycle * 2.0)
	if _player.is_on_floor() and (has_changed_foot or not _was_on_floor):
		play_varied(&"splash" if _player.global_position.y < 0.0 else &"step")
	elif _was_on_floor and _player.get_velocity().y > 0.0:
		play(&"jump")


func _start(sound: StringName, bus: StringName, volume: float, pitch := 1.0) -> AudioStreamPlayer:
	if sound not in _streams:
		_streams[sound] = Island.sound(sound)
	var player := AudioStreamPlayer.new()
	player.stream = _streams[sound]
	player.bus = bus
	player.volume_db = volume
	player.pitch_scale = pitch
	add_child(player)
	player.play()
	return player
