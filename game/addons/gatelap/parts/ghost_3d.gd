extends Node3D
## The default look of a 3D ghost: a dithered copy of the racer's meshes and sprites.

const _PLAYER := preload("../ghost_look/player.gd")

var player: _PLAYER
## Draws it with the racer's own materials, as the run that a replay follows is.
var is_lifelike := false:
	set = _set_lifelike

var _material := ShaderMaterial.new()
## For each mesh its own material override, and for each sprite its own colour.
var _own_looks: Dictionary[Node, Variant] = {}
var _sprites: Array[SpriteBase3D] = []


func _init(trial_or_racer: Node) -> void:
	_material.shader = preload("ghost.gdshader")
	player = _PLAYER.new(trial_or_racer, self)
	if player.drawn.is_empty():
		player.drawn.append(_add_capsule())
	for copy: GeometryInstance3D in player.drawn:
		if copy is SpriteBase3D:
			_own_looks[copy] = copy.modulate
			_sprites.append(copy)
			# As with meshes, leaving pixels out keeps it opaque.
			copy.alpha_cut = SpriteBase3D.ALPHA_CUT_HASH
		else:
			_own_looks[copy] = copy.material_override
	_set_lifelike(false)


func show_ghost_info(info: TimeTrialGhostInfo) -> void:
	_tint(info.colour, info.solidity)
	player.show(info, self)


## @deprecated: Use [method show_ghost_info].
func show_ghost(look: Dictionary) -> void:
	_tint(look.colour, look.solidity)


func _tint(colour: Color, solidity: float) -> void:
	_material.set_shader_parameter(&"colour", colour)
	_material.set_shader_parameter(&"solidity", solidity)
	var tint := Color.WHITE if is_lifelike else Color(colour, solidity)
	for sprite in _sprites:
		sprite.modulate = _own_looks[sprite] * tint


func _set_lifelike(value: bool) -> void:
	is_lifelike = value
	for copy: GeometryInstance3D in _own_looks:
		if copy is SpriteBase3D:
			continue
		copy.material_override = _own_looks[copy] if is_lifelike else _material
		copy.cast_shadow = (
			GeometryInstance3D.SHADOW_CASTING_SETTING_ON
			if is_lifelike
			else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		)


func _add_capsule() -> MeshInstance3D:
	var capsule := MeshInstance3D.new()
	capsule.mesh = CapsuleMesh.new()
	add_child(capsule)
	return capsule
