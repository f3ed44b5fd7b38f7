extends Node
## The sounds of the place, each from where it is: surf, wind, birds in the trees, and the mill.

const SECONDS_BETWEEN_LOOKS := 0.5
const DIRECTIONS := 12
## The metres at which the shore is looked for. Beyond the last it is taken to be twice as far.
const DISTANCES: Array[float] = [6.0, 14.0, 28.0, 50.0, 90.0]
const SURF_REACH := 26.0
const EARSHOT := 45.0
const MILL_SECONDS := 6.3

var _ambience: Ambience
var _player: Player
## The nearest shore, and the nearest that lies another way.
var _surf: Array[AudioStreamPlayer3D] = []
var _shores: Array[Vector3] = []
## One beside each ear, out of step with the other.
var _winds: Array[AudioStreamPlayer3D] = []
var _trees := PackedVector3Array()
var _until_look := 0.0
var _until_creak := 0.0


func _init(ambience: Ambience, player: Player) -> void:
	_ambience = ambience
	_player = player


func _process(delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if not camera:
		return
	if not _winds:
		_begin(camera.global_position)
	_until_look -= delta
	_until_creak -= delta
	if _until_look < 0.0:
		_until_look = SECONDS_BETWEEN_LOOKS
		_shores = _find_shores(camera.global_position)
		_play_nearby(camera.global_position)
	var speed := 0.0 if get_tree().paused else _player.get_velocity().length()
	var rush := smoothstep(6.0, 20.0, speed)
	var easing := minf(delta * 3.0, 1.0)
	for side in 2:
		var surf := _surf[side]
		surf.position = surf.position.lerp(_shores[side], easing / 2.0)
		surf.volume_linear = lerpf(surf.volume_linear, 1.3, easing)
		var wind := _winds[side]
		wind.position = camera.global_transform * Vector3(side * 2.0 - 1.0, 0, 0)
		wind.volume_linear = lerpf(wind.volume_linear, 0.12 + 0.8 * rush, easing)
		wind.pitch_scale = lerpf(wind.pitch_scale, 0.8 + 0.9 * rush + 0.07 * side, easing)


## It waits for the first frame, so that making the sounds does not hold up the start.
func _begin(ear: Vector3) -> void:
	_shores = _find_shores(ear)
	for side in 2:
		_surf.append(_start_loop(&"sea", SURF_REACH, side * 5.2))
		_surf[side].position = _shores[side]
		_winds.append(_start_loop(&"wind", 1.0, side * 2.4))
		_winds[side].attenuation_model = AudioStreamPlayer3D.ATTENUATION_DISABLED
		_winds[side].panning_strength = 2.0
	for tree in Island.trees():
		_trees.append(tree.position + Vector3.UP * tree.height)


func _start_loop(sound: StringName, reach: float, offset: float) -> AudioStreamPlayer3D:
	var source := _ambience.add_source(sound, reach)
	source.volume_db = -60.0
	source.play(offset)
	return source


func _find_shores(ear: Vector3) -> Array[Vector3]:
	var is_at_sea := Island.ground(ear.x, ear.z).y < 0.0
	var offsets: Array[Vector3] = []
	for direction in DIRECTIONS:
		var way := Vector3.RIGHT.rotated(Vector3.UP, direction * TAU / DIRECTIONS)
		var distance := DISTANCES[-1] * 2.0
		for tried in DISTANCES:
			var place := ear + way * tried
			if (Island.ground(place.x, place.z).y < 0.0) != is_at_sea:
				distance = tried
				break
		# Out at sea the waves are never far.
		offsets.append(way * (minf(distance, 50.0) if is_at_sea else distance))
	offsets.sort_custom(func(a: Vector3, b: Vector3) -> bool: return a.length() < b.length())
	var across := offsets.filter(func(it: Vector3) -> bool: return it.dot(offsets[0]) < 1.0)
	var at_sea_level := ear.slide(Vector3.UP)
	return [at_sea_level + offsets[0], at_sea_level + across[0]]


## Among more trees, one of those that are tried is more often near.
func _play_nearby(ear: Vector3) -> void:
	for attempt in 2:
		var tree := _trees[randi() % _trees.size()]
		if tree.distance_to(ear) < EARSHOT:
			_ambience.play_at(&"songbird", tree, 16.0)
			break
	var mill := Island.place(&"windmill") + Vector3.UP * 9.0
	if _until_creak < 0.0 and mill.distance_to(ear) < EARSHOT:
		_until_creak = MILL_SECONDS
		_ambience.play_at(&"creak", mill, 14.0)
