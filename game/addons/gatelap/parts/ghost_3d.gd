extends Node3D
## The default look of a 3D ghost: a dithered copy of the racer's meshes.

var _material := ShaderMaterial.new()


func _init(racer: Node3D) -> void:
	_material.shader = preload("ghost.gdshader")
	var to_racer := racer.global_transform.orthonormalized().affine_inverse()
	for part: Node in [racer] + racer.find_children("*", "GeometryInstance3D", true, false):
		if part is MeshInstance3D and part.is_visible_in_tree():
			_add(part.mesh, to_racer * part.global_transform)
		elif part is CSGShape3D and part.is_visible_in_tree() and part.get_meshes():
			_add(part.get_meshes()[1], to_racer * part.global_transform)
	if get_child_count() == 0:
		_add(CapsuleMesh.new(), Transform3D.IDENTITY)


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	_material.set_shader_parameter(&"colour", info.colour)
	_material.set_shader_parameter(&"solidity", info.solidity)


## @deprecated: Use [method show_ghost_info].
func show_ghost(look: Dictionary) -> void:
	_material.set_shader_parameter(&"colour", look.colour)
	_material.set_shader_parameter(&"solidity", look.solidity)


func _add(mesh: Mesh, pose: Transform3D) -> void:
	var copy := MeshInstance3D.new()
	copy.mesh = mesh
	copy.transform = pose
	copy.material_override = _material
	copy.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(copy)
