extends Node
## Records the inputs of the car example's pilot, and prints the run's file in hexadecimal.

## If the project has this script, the car gets it, and needs no physics engine.
const GLIDING_CAR := "res://gliding_car.gd"

var _run := ""


func _enter_tree() -> void:
	get_tree().node_added.connect(_record_inputs_of)
	if ResourceLoader.exists(GLIDING_CAR):
		get_tree().node_added.connect(_make_glide)


func _ready() -> void:
	if OS.has_environment("GATELAP_HOST"):
		return
	if not get_viewport().world_3d.space.is_valid() and not ResourceLoader.exists(GLIDING_CAR):
		_report({"outcome": "no_physics"})
		return
	await get_tree().physics_frame
	var pilot: TimeTrialPilot = get_tree().current_scene.find_child("Pilot")
	await pilot.drive(2)
	_report({"outcome": "finished", "run": _run} if _run else {"outcome": "not_finished"})


func _record_inputs_of(node: Node) -> void:
	if node is TimeTrial3D and not OS.has_environment("GATELAP_HOST"):
		node.restart_mode = TimeTrial3D.RESTART_RELOAD_LEVEL
		node.record_inputs = true
		if not node.finished.is_connected(_on_finished):
			node.finished.connect(_on_finished)


func _make_glide(node: Node) -> void:
	if node is CharacterBody3D:
		node.set_script(load(GLIDING_CAR))


func _on_finished(result: TimeTrialResult) -> void:
	_run = result.ghost.to_bytes().hex_encode()


func _report(result: Dictionary) -> void:
	print(JSON.stringify(result))
	if not OS.has_feature("web"):
		get_tree().quit()
