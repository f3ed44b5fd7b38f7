extends RefCounted
## Instantiates the layout scenes of the HUD and the results.

const THEME := preload("theme.tres")
## Marks a layout that a HUD has made.
const IN_USE := &"_time_trial_in_use"


## Instantiates the designer's scene. If there is none, or its root lacks the script
## [param kind], instantiates the default scene.
static func make(chosen: PackedScene, default: PackedScene, kind: Script) -> Control:
	var layout: Node = chosen.instantiate() if chosen else null
	if chosen and not is_instance_of(layout, kind):
		push_warning(
			(
				'The root of "%s" is not a %s, so the default is shown. Begin with a copy of %s.'
				% [chosen.resource_path, kind.get_global_name(), default.resource_path]
			)
		)
		if layout:
			layout.free()
		layout = null
	if not layout:
		layout = default.instantiate()
	layout.set_meta(IN_USE, true)
	layout.visible = true
	return layout


## The node at one of a layout's paths, or null if it was deleted or is not of class [param kind].
## A class of Godot's own needs its [param kind_name] too.
static func find(
	layout: Control, path: NodePath, kind: Variant = Label, kind_name := "Label"
) -> Control:
	var node := layout.get_node_or_null(path)
	if node and not is_instance_of(node, kind):
		if kind is Script:
			kind_name = kind.get_global_name()
		var text := "%s in %s is not a %s, so the HUD leaves it as it is."
		push_warning(text % [node.name, layout.scene_file_path, kind_name])
		return null
	return node


## Lays a theme over the layout's own. Neither theme is changed.
static func restyle(layout: Control, theme: Theme) -> void:
	if not theme:
		return
	var merged: Theme = layout.theme.duplicate() if layout.theme else THEME.duplicate()
	merged.merge_with(theme)
	layout.theme = merged


## A layout that was dragged into a level would show its sample text for ever.
static func warn_if_unused(layout: Control, property: String) -> void:
	var is_preview := layout.get_parent() == layout.get_tree().root
	if not is_preview and not layout.has_meta(IN_USE):
		push_warning(
			(
				"%s shows only sample text. Remove it, and set its scene as the %s of a TimeTrialHud."
				% [layout.name, property]
			)
		)
