class_name IslandWorld
extends Node3D
## Everything that is always there: ground, sea, sky, light, forest and village.

const Flora := preload("flora.gd")
const SkyDome := preload("sky.gd")
const Village := preload("village.gd")
const Wayside := preload("wayside.gd")
## The scenery is merged into squares of this side, each one draw call.
const PIECE := 200.0
## The mist begins to close in at the first of these distances from the middle, along x or z, and
## the world ends at the second.
const EDGE := Vector2(325.0, 382.0)
const MIST_AT_EDGE := 9.0

var ground_map := ImageTexture.new()
var hour: Hour

## Returns the angle of the windmill's sails, while a course needs them to keep its time.
var sails_clock := Callable()

var _ground := _material(preload("res://look/ground.gdshader"))
var _pieces: Dictionary[Vector2i, MeshKit] = {}
var _flowers: Array[Model] = []
var _height_map: Texture2D
var _sails: Model
var _sky := SkyDome.new()
var _sea := MeshInstance3D.new()
var _time := 0.0


## How far a place is into the mist at the end of the world, from 0 to 1.
static func get_edge_share(place: Vector3) -> float:
	return smoothstep(EDGE.x, EDGE.y, maxf(absf(place.x), absf(place.z)))


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	process_mode = PROCESS_MODE_ALWAYS
	for mesh in Island.ground_meshes():
		_add_mesh(MeshInstance3D.new(), mesh, _ground)
	_add_mesh(_sea, _sea_mesh(), _material(preload("res://look/sea.gdshader")))
	add_child(_sky)
	set_hour(&"morning")

	Flora.plant(_piece_at)
	Village.build(_piece_at)
	Wayside.build(_piece_at)
	for kit: MeshKit in _pieces.values():
		add_child(Model.new(kit))
	_pieces.clear()
	Flora.sow(_piece_at)
	Flora.strew(_piece_at)
	for kit: MeshKit in _pieces.values():
		_flowers.append(Model.new(kit))
		add_child(_flowers[-1])
	_pieces.clear()
	_sails = Village.sails()
	add_child(_sails)


func _process(delta: float) -> void:
	_time += delta
	_sails.rotation.z = sails_clock.call() if sails_clock.is_valid() else _time * 0.5
	var camera := get_viewport().get_camera_3d()
	if camera:
		_sea.position = camera.global_position * Vector3(1, 0, 1)
		var mist := hour.mist + MIST_AT_EDGE * get_edge_share(camera.global_position)
		RenderingServer.global_shader_parameter_set(&"MIST", mist)


## Lights the island as at one of [constant Hour.IDS], and paints its shade again.
func set_hour(id: StringName) -> void:
	if hour and hour.id == id:
		return
	hour = Hour.named(id)
	ground_map.set_image(Island.ground_map_under(hour.get_light()))
	_sky.show_hour(hour)
	RenderingServer.global_shader_parameter_set(&"SUN", hour.get_light())
	RenderingServer.global_shader_parameter_set(&"SUNLIT", Palette.as_vector(hour.sunlit))
	RenderingServer.global_shader_parameter_set(&"SHADED", Palette.as_vector(hour.shaded))
	RenderingServer.global_shader_parameter_set(&"HAZE", Palette.as_vector(hour.haze))


## The picture of [method Island.height_map], which is made when it is first wanted.
func get_height_map() -> Texture2D:
	if not _height_map:
		_height_map = ImageTexture.create_from_image(Island.height_map())
	return _height_map


func set_quality(is_high: bool) -> void:
	for flowers in _flowers:
		# The range is measured to the middle of a piece.
		flowers.visibility_range_end = 240.0 if is_high else 140.0


func cast_shadow(place: Vector3, radius: float) -> void:
	_ground.set_shader_parameter(&"shadow", Vector3(place.x, place.z, radius * radius))


func _piece_at(place: Vector3) -> MeshKit:
	var square := Vector2i(floori(place.x / PIECE + 0.4), floori(place.z / PIECE + 0.75))
	if square not in _pieces:
		_pieces[square] = MeshKit.new()
	_pieces[square].transform = Transform3D(Basis(), place)
	return _pieces[square]


func _material(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter(&"ground_map", ground_map)
	return material


func _add_mesh(node: MeshInstance3D, mesh: Mesh, material: Material) -> void:
	node.mesh = mesh
	node.material_override = material
	add_child(node)


## Rings about the camera, finer near it.
func _sea_mesh() -> Mesh:
	var kit := MeshKit.new()
	var inner := 0.0
	for ring in 20:
		var outer := 6.0 * pow(1.38, ring)
		for side in 20:
			var first := Vector3.RIGHT.rotated(Vector3.UP, side * TAU / 20.0)
			var second := Vector3.RIGHT.rotated(Vector3.UP, (side + 1) % 20 * TAU / 20.0)
			kit.face(
				[first * outer, second * outer, second * inner, first * inner],
				Vector3.UP,
				Color.WHITE
			)
		inner = outer
	return kit.mesh()
