extends RefCounted
## Holds a game still and clears its view for a replay, and then gives it back as it was.

const _GAME_KEYS := preload("../menus/game_keys.gd")

var _tree: SceneTree
var _viewport: Viewport
var _was_paused := false
var _mouse_mode := Input.MOUSE_MODE_VISIBLE
var _camera_3d: Camera3D
var _camera_2d: Camera2D
var _canvas_transform: Transform2D
var _focus: Control
var _changes: Array[_Change] = []


func _init(trial: Node) -> void:
	_tree = trial.get_tree()
	_viewport = trial.get_viewport()
	_was_paused = _tree.paused
	_mouse_mode = Input.mouse_mode
	_camera_3d = _viewport.get_camera_3d()
	_camera_2d = _viewport.get_camera_2d()
	_canvas_transform = _viewport.canvas_transform
	_focus = _viewport.gui_get_focus_owner()

	_GAME_KEYS.take()
	_tree.paused = true
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_viewport.gui_release_focus()
	_hold_trial(trial)
	for other in _tree.root.find_children("*", trial.get_class(), true, false):
		if other != trial:
			_hold_trial(other)


## Pauses the tree again if a script that runs through pauses has resumed it.
func keep() -> void:
	_tree.paused = true


func release() -> void:
	_changes.reverse()
	for change in _changes:
		if is_instance_valid(change.node):
			change.node.set(change.property, change.value_before)
	_changes.clear()
	_GAME_KEYS.give_back()
	_tree.paused = _was_paused
	Input.mouse_mode = _mouse_mode
	if is_instance_valid(_viewport) and _viewport.is_inside_tree():
		_viewport.canvas_transform = _canvas_transform
	if _is_in_tree(_camera_3d):
		_camera_3d.make_current()
	if _is_in_tree(_camera_2d) and _camera_2d.enabled:
		_camera_2d.make_current()
	if _is_in_tree(_focus) and _focus.is_visible_in_tree():
		_focus.grab_focus()


## No trial may run on, or it could finish while nobody drives.
func _hold_trial(trial: Node) -> void:
	_change(trial, &"paused", true)
	var rig: TimeTrialRig = trial.get_rig()
	if rig:
		for node: Node in [rig.root] + Array(rig.get_bodies()):
			_hide_racer(node)
	for part in trial.find_children("*", "", true, false):
		if part is TimeTrialHud:
			_change(part, &"visible", false)
		elif part is TimeTrialGhosts:
			_change(part, &"process_mode", Node.PROCESS_MODE_DISABLED)
			for look in part.get_children():
				_change(look, &"visible", false)


func _hide_racer(node: Node) -> void:
	_change(node, &"visible", false)
	if node.is_inside_tree() and node.can_process():
		_change(node, &"process_mode", Node.PROCESS_MODE_PAUSABLE)


func _change(node: Node, property: StringName, value: Variant) -> void:
	var change := _Change.new()
	change.node = node
	change.property = property
	change.value_before = node.get(property)
	if change.value_before != null and change.value_before != value:
		_changes.append(change)
		node.set(property, value)


func _is_in_tree(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


## One property that was changed for the replay.
class _Change:
	var node: Node
	var property: StringName
	var value_before: Variant
