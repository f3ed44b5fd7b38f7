extends RefCounted
## What a [Puffs] and a [Ribbon] share: a shader that places their vertices anywhere in the world.


## It stays hidden until it has something to draw.
static func set_up(effect: GeometryInstance3D, shader: Shader) -> void:
	var material := ShaderMaterial.new()
	material.shader = shader
	# After the sea, which would otherwise be drawn over it.
	material.render_priority = 2
	effect.material_override = material
	effect.top_level = true
	effect.visible = false
	effect.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
