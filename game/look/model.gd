class_name Model
extends MeshInstance3D
## A [MeshKit] mesh with the game's light on it, and up to eleven joints that the shader moves.

const SHADER := preload("model.gdshader")
const JOINTS := 12

static var _shared: WeakRef = weakref(null)

var _kit: MeshKit
var _joints: Array[Transform3D] = []
var _is_posed := false


func _init(kit: MeshKit = null) -> void:
	mesh = kit.mesh() if kit else null
	material_override = shared_material()
	# Scenery is large and never outlined, so its kit is not kept.
	_kit = kit if mesh and mesh.get_aabb().get_longest_axis_size() < 10.0 else null


## The material of everything that has no joints.
static func shared_material() -> ShaderMaterial:
	var material: ShaderMaterial = _shared.get_ref()
	if not material:
		material = ShaderMaterial.new()
		material.shader = SHADER
		_shared = weakref(material)
	return material


## That many copies of one mesh in a single draw call, each with its own pose and colour.
static func make_copies(kit: MeshKit, count: int) -> MultiMeshInstance3D:
	var copies := MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.use_colors = true
	copies.multimesh.mesh = kit.mesh()
	copies.multimesh.instance_count = count
	copies.material_override = shared_material()
	return copies


## Gives it an outline, and a shader that draws one.
func outline_with(shader: Shader) -> void:
	own_material().shader = shader
	if _kit:
		mesh = _kit.outlined_mesh()


## Turns a joint about a pivot, by Euler angles.
func bend(joint: int, pivot: Vector3, angles: Vector3) -> void:
	var turn := Basis.from_euler(angles)
	set_joint(joint, Transform3D(turn, pivot - turn * pivot))


func set_joint(joint: int, pose: Transform3D) -> void:
	own_material()
	_joints[joint] = pose
	if not _is_posed:
		_is_posed = true
		_send_pose.call_deferred()


func own_material() -> ShaderMaterial:
	if _joints.is_empty():
		_joints.resize(JOINTS)
		material_override = material_override.duplicate()
		material_override.set_shader_parameter(&"joints", _joints)
	return material_override


func _send_pose() -> void:
	_is_posed = false
	material_override.set_shader_parameter(&"joints", _joints)
