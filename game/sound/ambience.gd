class_name Ambience
extends Node3D
## Plays the island's sounds: its one-off sounds, the player's, and those of the place.

## One of the sounds of [method Island.sound] has been started.
signal played(sound: StringName)

const Footfalls := preload("footfalls.gd")
const Surroundings := preload("surroundings.gd")

var _player: Player
var _streams: Dictionary[StringName, AudioStream] = {}
## With no window nothing mixes the sound, so it would never end.
var _is_heard := DisplayServer.get_name() != "headless"


func _init(player: Player) -> void:
	_player = player
	process_mode = PROCESS_MODE_ALWAYS
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _ready() -> void:
	add_child(Footfalls.new(self, _player, Game.of(self).contacts))
	if _is_heard:
		add_child(Surroundings.new(self, _player))


## Plays one of the sounds of [method Island.sound] once.
func play(sound: StringName, pitch := 1.0) -> void:
	played.emit(sound)
	if not _is_heard:
		return
	var player := AudioStreamPlayer.new()
	player.stream = get_stream(sound)
	player.bus = &"Effects"
	player.pitch_scale = pitch
	player.finished.connect(player.queue_free)
	add_child(player)
	player.play()


## Plays a sound that repeats, at a slightly different pitch each time.
func play_varied(sound: StringName) -> void:
	play(sound, randf_range(0.9, 1.1))


## Plays a sound once, from a place. It is at its own loudness [param reach] metres away.
func play_at(sound: StringName, place: Vector3, reach := 12.0) -> void:
	played.emit(sound)
	if not _is_heard:
		return
	var source := add_source(sound, reach)
	source.position = place
	source.pitch_scale = randf_range(0.93, 1.07)
	source.finished.connect(source.queue_free)
	source.play()


## A source of that sound somewhere in the world, which is not playing yet.
func add_source(sound: StringName, reach: float) -> AudioStreamPlayer3D:
	var source := AudioStreamPlayer3D.new()
	source.stream = get_stream(sound)
	source.bus = &"Ambience"
	source.unit_size = reach
	source.max_db = 3.0
	source.attenuation_filter_db = -8.0
	add_child(source)
	return source


func get_stream(sound: StringName) -> AudioStream:
	if sound not in _streams:
		_streams[sound] = Island.sound(sound)
	return _streams[sound]
