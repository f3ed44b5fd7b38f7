@tool
extends RefCounted
## Looks at the camera, the input and a node's code for signs of which node the player controls.

## Code that holds one of these reads the player's input.
const INPUT_WORDS: Array[String] = ["Input.", "InputEvent", "Input::"]

## How many times the player has pressed or let go of something.
var input_changes := 0

var _pressed: Array[StringName] = []


static func is_body(node: Node) -> bool:
	var is_character := node is CharacterBody3D or node is CharacterBody2D
	return is_character or node is RigidBody3D or node is RigidBody2D


static func has_input_script(node: Node) -> bool:
	var script: Script = node.get_script()
	while script:
		if INPUT_WORDS.any(script.source_code.contains):
			return true
		script = script.get_base_script()
	return false


## A game often reads input in a child, such as a controller or a state machine.
static func reads_input(node: Node) -> bool:
	return has_input_script(node) or node.find_children("*", "", true, false).any(has_input_script)


static func is_named_player(node: Node) -> bool:
	for word: StringName in [node.name] + node.get_groups():
		if word.containsn("player"):
			return true
	return false


static func camera_of(node: Node) -> Node:
	var viewport := node.get_viewport()
	return viewport.get_camera_3d() if node is Node3D else viewport.get_camera_2d()


## In 2D it is the middle of the picture, which a game may move without a camera.
static func camera_position(node: Node) -> Variant:
	var viewport := node.get_viewport()
	if node is Node2D:
		return viewport.canvas_transform.affine_inverse() * viewport.get_visible_rect().get_center()
	var camera := viewport.get_camera_3d()
	return camera.global_position if camera else Vector3.ZERO


## It is 0 in the middle of the picture, and 1 at its edge.
static func off_centre(node: Node, place: Variant) -> float:
	var viewport := node.get_viewport()
	var picture := viewport.get_visible_rect()
	var seen: Vector2
	if place is Vector2:
		seen = viewport.canvas_transform * place
	else:
		var camera := viewport.get_camera_3d()
		if not camera or camera.is_position_behind(place):
			return 1.0
		seen = camera.unproject_position(place)
	return ((seen - picture.get_center()) * 2.0 / picture.size.max(Vector2.ONE)).length()


## Call it once in each physics tick.
func read_actions() -> void:
	var pressed := InputMap.get_actions().filter(Input.is_action_pressed)
	if pressed != _pressed:
		input_changes += 1
		_pressed.assign(pressed)


## For games that read keys and buttons without actions.
func note_event(event: InputEvent) -> void:
	if event.is_action_type() and event is not InputEventJoypadMotion and not event.is_echo():
		input_changes += 1
	elif event is InputEventScreenTouch:
		input_changes += 1
