extends Node
## The boat's techniques, and the look of the props that courses have for it.

const CURRENT_SHADER := preload("current.gdshader")
const WAVES_SHADER := preload("waves.gdshader")
const RHYTHM := "Row forward, and press {jump} each time the ring closes on the dial."
const CURRENT := "Steer onto the white arrows. The current carries you along."
const SURF := "Keep the beat, and point the way that the waves roll. A fast boat catches one."
## A patch of waves has this many rows of vertices along its length.
const WAVE_ROWS := 160

var _game: Game
var _mount: Mount
var _currents := ShaderMaterial.new()
var _waves := ShaderMaterial.new()
## Every patch of one kind is an instance of one mesh.
var _patches: Dictionary[ShaderMaterial, MultiMesh] = {}
## The boat that waits for a racer on a course, if there is one.
var _waiting: Model


func _init(game: Game, mount: Mount) -> void:
	_game = game
	_mount = mount
	# The waves roll in a replay too.
	process_mode = PROCESS_MODE_ALWAYS
	_currents.shader = CURRENT_SHADER
	_currents.set_shader_parameter(&"speed", PropRules.current_speed())
	_waves.shader = WAVES_SHADER
	_waves.set_shader_parameter(&"wave_length", PropRules.wave_length())
	game.flair.add(Technique.new(&"rhythm", "On the beat!", &"tap", RHYTHM))
	game.flair.add(Technique.new(&"current", "Current!", &"ready", CURRENT))
	game.flair.add(Technique.new(&"surf", "Surfing!", &"rush", SURF))
	game.flair.add(Technique.slip(&"botch", "Off the beat"))
	game.props.builders[&"current"] = _add_patch.bind(_currents, 0)
	game.props.builders[&"waves"] = _add_patch.bind(_waves, WAVE_ROWS)
	game.props.builders[&"boat"] = _build_waiting_boat
	game.props.cleared.connect(func() -> void: _patches.clear())


func _process(_delta: float) -> void:
	var player := _game.player
	if not player.is_bound:
		return
	var behind := (1.0 - Engine.get_physics_interpolation_fraction()) / 60.0
	behind = 0.0 if get_tree().paused else behind
	var rolled := PropRules.wave_speed() * (_game.get_prop_time() - behind)
	_waves.set_shader_parameter(&"rolled", fposmod(rolled, PropRules.wave_length()))
	if is_instance_valid(_waiting):
		_waiting.visible = player.mount == null


func _add_patch(pose: Transform3D, size: Vector3, material: ShaderMaterial, rows: int) -> void:
	if material not in _patches:
		_patches[material] = _make_patches(material, rows)
	var patches := _patches[material]
	var poses := range(patches.instance_count).map(patches.get_instance_transform)
	poses.append(pose.scaled_local(size * Vector3(1, 0, 1) + Vector3.UP))
	patches.instance_count = poses.size()
	for index in poses.size():
		patches.set_instance_transform(index, poses[index])


func _make_patches(material: ShaderMaterial, rows: int) -> MultiMesh:
	var square := PlaneMesh.new()
	square.size = Vector2.ONE
	square.subdivide_depth = rows
	square.subdivide_width = rows / 20
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = square
	node.material_override = material
	node.extra_cull_margin = 1.0
	_game.props.add_child(node)
	return node.multimesh


## It lies toward the far side of the place where it is boarded, which is where a racer jumps in.
func _build_waiting_boat(pose: Transform3D, size: Vector3) -> void:
	_waiting = _mount.make_model()
	_waiting.transform = pose.translated_local(Vector3.FORWARD * size.z * 0.32)
	_waiting.own_material().set_shader_parameter(&"bob", 0.05)
	_game.props.add_child(_waiting)
