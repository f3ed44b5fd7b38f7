extends RefCounted
## One element of a layout scene, which its designer may have moved, hidden or deleted.
##
## If the element is missing, every call does nothing. The nodes around an element, such as its
## panel, show only while an element inside them does, so no empty panel is left on the screen.

## Marks the elements and the nodes around them, which count when a parent decides whether to show.
const MANAGED := &"_time_trial_managed"
## Marks the elements alone. One that holds another still decides for itself whether to show.
const IS_ELEMENT := &"_time_trial_element"
const Widgets := preload("widgets.gd")

## The node, or null. Ask [method exists] first, since a script may free it at any time.
var node: Control
## While this is set, the element stays hidden, because something else has its place.
var is_covered := false:
	set(value):
		is_covered = value
		if is_covered:
			set_shown(false)

var _layout: Control
## The colour that it has. Looking one up in the theme is most of the cost of writing.
var _colour := &""


## Make every element of a layout before hiding any, since one that is hidden counts as missing.
func _init(control: Control, layout: Control) -> void:
	_layout = layout
	var chain := _chain_from(control)
	for item in chain:
		if not item.visible:
			return
	for item in chain:
		item.set_meta(MANAGED, true)
	if control:
		control.set_meta(IS_ELEMENT, true)
		control.theme_changed.connect(_forget_colour)
	node = control


func exists() -> bool:
	return is_instance_valid(node)


func set_shown(is_shown: bool) -> void:
	if not is_instance_valid(node) or node.visible == is_shown or (is_shown and is_covered):
		return
	node.visible = is_shown
	var parent := node.get_parent() as CanvasItem
	if is_shown and parent and parent.is_visible_in_tree():
		return
	for item in _chain_from(node.get_parent()):
		if item.has_meta(IS_ELEMENT):
			break
		if is_shown and not item.visible and item.get_parent() == _layout:
			_resize_later(item)
		item.visible = is_shown or item.get_children().any(_is_shown_part)
		# One that stays keeps those around it too.
		if item.visible and not is_shown:
			break


## Shows plain text in one of the theme's colours. With no text, the label takes no room.
func write(text: String, colour := &"plain") -> void:
	if not is_instance_valid(node) or (text.is_empty() and not node.visible):
		return
	var label: Label = node
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	label.text = text
	set_shown(not text.is_empty())
	if text:
		tint(colour)


## Gives it one of the theme's colours.
func tint(colour: StringName) -> void:
	if colour != _colour and is_instance_valid(node):
		_colour = colour
		node.self_modulate = Widgets.theme_colour(node, colour)


## The global rectangle of the panel that it is in, or its own if it is in none.
func get_panel_rect() -> Rect2:
	for item in _chain_from(node):
		if item is PanelContainer or item is Panel:
			return item.get_global_rect()
	return node.get_global_rect()


## Godot sizes a panel as it appears, when only its first element shows. It misses the others if
## they bring the panel back to the size that it had before. Setting an anchor sizes it again.
static func _resize_later(panel: CanvasItem) -> void:
	if panel is Container:
		panel.set_anchor.call_deferred(SIDE_LEFT, panel.anchor_left, true)


func _forget_colour() -> void:
	_colour = &""


## That node and those around it, up to and including the layout's root.
func _chain_from(first: Node) -> Array[CanvasItem]:
	var chain: Array[CanvasItem] = []
	var next := first
	while next is CanvasItem:
		chain.append(next)
		if next == _layout:
			break
		next = next.get_parent()
	return chain


static func _is_shown_part(child: Node) -> bool:
	return child.has_meta(MANAGED) and child.visible
