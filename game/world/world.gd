class_name IslandWorld
extends Node3D
## Everything that is always there: ground, sea, sky, forest and village.

const Flora := preload("flora.gd")
const Village := preload("village.gd")
## The scenery is merged into squares of this side, each one draw call.
const PIECE := 150.0

var ground_map := ImageTexture.create_from_image(Island.ground_map())

## Returns the angle of the windmill's sails, while a course needs them to keep its time.
var sails_clock := Callable()

var _ground := _material(preload("res://look/ground.gdshader"))
var _pieces: Dictionary[Vector2i, MeshKit] = {}
var _flowers: Array[Model] = []
var _sails: Model
var _gulls: Model
var _sea := MeshInstance3D.new()
var _time := 0.0


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	process_mode = PROCESS_MODE_ALWAYS
	for mesh in Island.ground_meshes():
		_add_mesh(MeshInstance3D.new(), mesh, _ground)
	_add_mesh(_sea, _sea_mesh(), _material(preload("res://look/sea.gdshader")))
	_add_mesh(MeshInstance3D.new(), _sky_mesh(), _material(preload("res://look/sky.gdshader")))

	Flora.plant(_piece_at)
	Village.build(_piece_at)
	for kit: MeshKit in _pieces.values():
		add_child(Model.new(kit))
	_pieces.clear()
	Flora.sow(_piece_at)
	for kit: MeshKit in _pieces.values():
		_flowers.append(Model.new(kit))
		add_child(_flowers[-1])
	_pieces.clear()
	_sails = Village.sails()
	_gulls = _flock()
	add_child(_sails)
	add_child(_gulls)


func _process(delta: float) -> void:
	_time += delta
	_sails.rotation.z = sails_clock.call() if sails_clock.is_valid() else _time * 0.5
	_gulls.rotation.y = _time * 0.09
	var camera := get_viewport().get_camera_3d()
	if camera:
		_sea.position = camera.global_position * Vector3(1, 0, 1)


func set_quality(is_high: bool) -> void:
	for flowers in _flowers:
		flowers.visibility_range_end = 220.0 if is_high else 110.0


func cast_shadow(place: Vector3, radius: float) -> void:
	_ground.set_shader_parameter(&"shadow", Vector3(place.x, place.z, radius * radius))


func _piece_at(place: Vector3) -> MeshKit:
	var square := Vector2i(floori(place.x / PIECE + 0.9), floori(place.z / PIECE + 0.4))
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


func _sky_mesh() -> Mesh:
	var kit := MeshKit.new()
	var random := RandomNumberGenerator.new()
	random.seed = 4
	kit.joint = 1
	for cloud in 22:
		var size := random.randf_range(50.0, 105.0)
		kit.transform = Transform3D(Basis(Vector3.UP, cloud * 2.4)).translated_local(
			Vector3(0, random.randf_range(110, 620), 2000)
		)
		for puff in 5:
			var bulk := size * (1.0 - absi(puff - 2) * 0.26) * random.randf_range(0.8, 1.2)
			kit.ball(
				Vector3((puff - 2) * size * 0.85, bulk * 0.45, 0),
				Vector3(1.25, 0.72, 1.0) * bulk,
				Color.WHITE,
				12
			)
	kit.joint = 0
	kit.transform = Transform3D.IDENTITY
	var corner := func(ring: int, side: int) -> Vector3:
		var rise := Vector3.FORWARD.rotated(Vector3.RIGHT, PI / 2.0 * pow(ring / 10.0, 1.6))
		return rise.rotated(Vector3.UP, side % 16 * TAU / 16.0) * 2800.0
	for ring in 10:
		for side in 16:
			var corners := [
				corner.call(ring, side),
				corner.call(ring, side + 1),
				corner.call(ring + 1, side + 1),
				corner.call(ring + 1, side)
			]
			kit.face(corners, -corners[0], Color.WHITE)
	return kit.mesh()


func _flock() -> Model:
	var kit := MeshKit.new()
	kit.sway = 0.22
	for gull in 26:
		var round_island := Transform3D(
			Basis(Vector3.UP, floorf(gull / 3.0) * 2.4 + gull % 3 * 0.04)
		)
		kit.transform = round_island.translated_local(
			Vector3(70.0 + (gull / 3) * 17.0 + gull % 3 * 3.0, 20.0 + gull * 5 % 14, 0)
		)
		for side: float in [-1.0, 1.0]:
			kit.cloth(
				[
					Vector3(0, 0, -0.4),
					Vector3(side * 0.6, 0.3, -0.2),
					Vector3(side * 1.3, 0.1, 0.25),
					Vector3(0, 0, 0.3)
				],
				Color.WHITE
			)
	var flock := Model.new(kit)
	flock.position = Vector3(-40, 0, 50)
	return flock
