extends Node3D
## The sky, the sun, the clouds and the banks of sea mist.

enum Part { DOME, CLOUD, SUN }

const DOME_RINGS := 12
const DOME_SIDES := 28
const BANKS := 44

var _material := ShaderMaterial.new()


func _ready() -> void:
	var kit := MeshKit.new()
	_add_clouds(kit)
	kit.transform = Transform3D.IDENTITY
	_add_sun(kit)
	_add_dome(kit)
	_material.shader = preload("res://look/sky.gdshader")
	var dome := MeshInstance3D.new()
	dome.mesh = kit.mesh()
	dome.material_override = _material
	add_child(dome)
	add_child(_make_banks())


func show_hour(hour: Hour) -> void:
	_material.set_shader_parameter(&"zenith", Palette.as_vector(hour.zenith))
	_material.set_shader_parameter(&"glow", Palette.as_vector(hour.glow))
	_material.set_shader_parameter(&"sun_disc", hour.sun)


func _add_clouds(kit: MeshKit) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 4
	kit.joint = Part.CLOUD
	for cloud in 22:
		var size := random.randf_range(50.0, 105.0)
		kit.transform = Transform3D(Basis(Vector3.UP, cloud * 2.4)).translated_local(
			Vector3(0, random.randf_range(110, 620), 2000)
		)
		for puff in 5:
			var bulk := size * (1.0 - absi(puff - 2) * 0.26) * random.randf_range(0.8, 1.2)
			var middle := Vector3((puff - 2) * size * 0.85, bulk * 0.45, 0)
			kit.ball(middle, Vector3(1.25, 0.72, 1.0) * bulk, Color.WHITE, 12)


## It lies flat here, and the shader hangs it in the sky.
func _add_sun(kit: MeshKit) -> void:
	kit.joint = Part.SUN
	var rim := PackedVector3Array()
	for side in 28:
		rim.append(Vector3.RIGHT.rotated(Vector3.BACK, side * TAU / 28.0) * 120.0)
	kit.cloth(rim, Color.WHITE)


func _add_dome(kit: MeshKit) -> void:
	kit.joint = Part.DOME
	# One ring lies below the horizon, where the sea ends short of it.
	for ring in range(-1, DOME_RINGS):
		for side in DOME_SIDES:
			var corners := [
				_corner(ring, side),
				_corner(ring, side + 1),
				_corner(ring + 1, side + 1),
				_corner(ring + 1, side)
			]
			kit.face(corners, -corners[0], Color.WHITE)


func _corner(ring: int, side: int) -> Vector3:
	var angle := PI / 2.0 * pow(float(ring) / DOME_RINGS, 1.6) if ring >= 0 else -0.15
	var rise := Vector3.FORWARD.rotated(Vector3.RIGHT, angle)
	return rise.rotated(Vector3.UP, side % DOME_SIDES * TAU / DOME_SIDES) * 2800.0


## They lie off the coast, and a few around the hill.
func _make_banks() -> MultiMeshInstance3D:
	var kit := MeshKit.new()
	var corners := PackedVector3Array()
	for side in 6:
		corners.append(Vector3.RIGHT.rotated(Vector3.BACK, side * TAU / 6.0))
	kit.face(corners, Vector3.BACK, Color.WHITE)
	var banks := Model.make_copies(kit, BANKS)
	var random := RandomNumberGenerator.new()
	random.seed = 9
	for bank in BANKS:
		var way := Vector3.RIGHT.rotated(Vector3.UP, bank * 2.4)
		var size := Vector3(random.randf_range(45, 85), random.randf_range(6, 11), 1)
		var place := Vector3(-30, size.y * 0.7, 0) + way * random.randf_range(250, 380)
		if bank < 6:
			size *= Vector3(0.6, 0.8, 1.0)
			place = Island.place(&"summit") + way * 72.0 + Vector3.DOWN * 18.0
		banks.multimesh.set_instance_transform(bank, Transform3D(Basis.from_scale(size), place))
	banks.material_override = ShaderMaterial.new()
	banks.material_override.shader = preload("res://look/mist.gdshader")
	# After the sea, which would otherwise be drawn over them.
	banks.material_override.render_priority = 1
	banks.extra_cull_margin = 100.0
	return banks
