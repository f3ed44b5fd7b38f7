extends RefCounted
## Makes plain copies of a racer's parts. A copy has no script, and can only draw.
##
## Copies share the racer's meshes, textures and materials, and never change them.

const _SPRITE_PROPERTIES: Array[StringName] = [
	&"texture",
	&"sprite_frames",
	&"animation",
	&"hframes",
	&"vframes",
	&"region_enabled",
	&"region_rect",
	&"centered",
	&"offset",
]
const _SPRITE_3D_PROPERTIES: Array[StringName] = [
	&"pixel_size", &"axis", &"billboard", &"texture_filter", &"double_sided", &"modulate"
]
const _CANVAS_ITEM_PROPERTIES: Array[StringName] = [
	&"modulate",
	&"self_modulate",
	&"show_behind_parent",
	&"clip_children",
	&"z_index",
	&"z_as_relative",
	&"texture_filter",
	&"texture_repeat",
	&"material",
	&"use_parent_material",
]
## For each class that draws in 2D, what decides its look.
const _DRAWN_IN_2D: Dictionary[String, Array] = {
	"Sprite2D": _SPRITE_PROPERTIES,
	"AnimatedSprite2D": _SPRITE_PROPERTIES,
	"MeshInstance2D": [&"mesh", &"texture"],
	"Polygon2D":
	[
		&"polygon",
		&"polygons",
		&"internal_vertex_count",
		&"uv",
		&"vertex_colors",
		&"color",
		&"offset",
		&"antialiased",
		&"invert_enabled",
		&"invert_border",
		&"texture",
		&"texture_offset",
		&"texture_scale",
		&"texture_rotation",
		&"bones",
	],
	"ColorRect": [&"color"],
	"TextureRect": [&"texture", &"expand_mode", &"stretch_mode", &"flip_h", &"flip_v"],
}
const _CONTROL_PROPERTIES: Array[StringName] = [
	&"position", &"size", &"pivot_offset", &"rotation", &"scale"
]


## Puts a copy of each of the puppet's parts under [param look], and gives them to the puppet.
## Returns those that draw.
static func build(puppet: TimeTrialPuppet, look: Node) -> Array[Node]:
	var parts := puppet.get_parts()
	var copies: Array[Node] = []
	var drawn: Array[Node] = []
	for index in parts.size():
		var parent_index := puppet.get_part_parent(index)
		var parent := look if parent_index < 0 else copies[parent_index]
		if not parts[index] or not parent:
			copies.append(null)
			continue
		var copy := _copy_of(parts[index], puppet, index)
		if parent == look and copy is CanvasItem:
			_keep_what_is_inherited(parts[index], copy)
		if not parts[index].name.begins_with("@"):
			copy.name = parts[index].name
		parent.add_child(copy)
		copies.append(copy)
		if puppet.is_part_drawn(index):
			drawn.append(copy)
	_link_skeletons(parts, copies)
	puppet.set_copies(copies)
	return drawn


static func _copy_of(part: Node, puppet: TimeTrialPuppet, index: int) -> Node:
	if part is CanvasItem:
		var copy := _drawn_2d(part) if puppet.is_part_drawn(index) else _carrier_2d(part)
		_copy_properties(part, copy, _CANVAS_ITEM_PROPERTIES)
		return copy
	if puppet.is_part_drawn(index):
		var copy := _drawn_3d(part)
		copy.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		copy.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		return copy
	if puppet.is_part_on_bone(index):
		var attachment := BoneAttachment3D.new()
		attachment.bone_name = part.bone_name
		return attachment
	if part is Skeleton3D:
		return _skeleton_3d(part)
	return Node3D.new()


static func _drawn_3d(part: GeometryInstance3D) -> GeometryInstance3D:
	if part is SpriteBase3D:
		var sprite: SpriteBase3D = Sprite3D.new() if part is Sprite3D else AnimatedSprite3D.new()
		_copy_properties(part, sprite, _SPRITE_PROPERTIES + _SPRITE_3D_PROPERTIES)
		return sprite
	if part is MultiMeshInstance3D:
		var crowd := MultiMeshInstance3D.new()
		_copy_properties(part, crowd, [&"multimesh", &"material_override"])
		return crowd
	var copy := MeshInstance3D.new()
	copy.material_override = part.material_override
	if part is CSGShape3D and part.get_meshes():
		copy.mesh = part.get_meshes()[1]
	elif part is MeshInstance3D:
		_copy_properties(part, copy, [&"mesh", &"skin"])
		for surface: int in part.get_surface_override_material_count():
			copy.set_surface_override_material(surface, part.get_surface_override_material(surface))
	# A mesh that only casts a shadow is never seen.
	if part.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
		copy.layers = 0
	return copy


static func _skeleton_3d(skeleton: Skeleton3D) -> Skeleton3D:
	var copy := Skeleton3D.new()
	for bone in skeleton.get_bone_count():
		copy.add_bone(skeleton.get_bone_name(bone))
	for bone in skeleton.get_bone_count():
		copy.set_bone_parent(bone, skeleton.get_bone_parent(bone))
		copy.set_bone_rest(bone, skeleton.get_bone_rest(bone))
		copy.set_bone_enabled(bone, skeleton.is_bone_enabled(bone))
	return copy


static func _drawn_2d(part: CanvasItem) -> CanvasItem:
	for kind in _DRAWN_IN_2D:
		if not part.is_class(kind):
			continue
		var copy: CanvasItem = ClassDB.instantiate(kind)
		_copy_properties(part, copy, _DRAWN_IN_2D[kind])
		if copy is Control:
			_copy_properties(part, copy, _CONTROL_PROPERTIES)
			copy.mouse_filter = Control.MOUSE_FILTER_IGNORE
		return copy
	return Node2D.new()


static func _carrier_2d(part: CanvasItem) -> CanvasItem:
	if part is Skeleton2D:
		return Skeleton2D.new()
	if part is Bone2D:
		var bone := Bone2D.new()
		bone.set_autocalculate_length_and_angle(false)
		bone.rest = part.rest
		return bone
	return Node2D.new()


## A copy that goes directly under the look loses the nodes that its part takes these from.
static func _keep_what_is_inherited(part: CanvasItem, copy: CanvasItem) -> void:
	var above := part.get_parent() as CanvasItem
	var is_relative := part.z_as_relative
	while above:
		if is_relative:
			var z_index := copy.z_index + above.z_index
			copy.z_index = clampi(
				z_index, RenderingServer.CANVAS_ITEM_Z_MIN, RenderingServer.CANVAS_ITEM_Z_MAX
			)
			is_relative = above.z_as_relative
		if copy.texture_filter == CanvasItem.TEXTURE_FILTER_PARENT_NODE:
			copy.texture_filter = above.texture_filter
		above = above.get_parent() as CanvasItem
	copy.show_behind_parent = false


## Has each skinned copy follow the copy of its skeleton, and never the racer's own.
static func _link_skeletons(parts: Array[Node], copies: Array[Node]) -> void:
	for index in parts.size():
		var part := parts[index]
		if not copies[index] or not (part is MeshInstance3D or part is Polygon2D):
			continue
		var skeleton: Node = part.get_node_or_null(part.skeleton)
		var is_skinned := skeleton is Skeleton3D or skeleton is Skeleton2D
		var place := parts.find(skeleton) if is_skinned else -1
		if place >= 0 and copies[place]:
			copies[index].skeleton = copies[index].get_path_to(copies[place])


## A property that the part's class lacks is left out.
static func _copy_properties(part: Node, copy: Node, properties: Array) -> void:
	for property: StringName in properties:
		if property in copy and part.get(property) != copy.get(property):
			copy.set(property, part.get(property))
