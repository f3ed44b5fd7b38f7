extends Node
## Has the car example's pilot drive, and prints the result. It learns from its first try.


func _ready() -> void:
	if not get_viewport().world_3d.space.is_valid():
		_report(JSON.stringify({"outcome": "no_physics"}))
		return
	await get_tree().physics_frame
	var pilot: TimeTrialPilot = get_tree().current_scene.find_child("Pilot")
	await pilot.drive(2)
	var result: TimeTrialResult = pilot.trial.get_last_result()
	_report(result.to_json() if result else JSON.stringify({"outcome": "not_finished"}))


func _report(line: String) -> void:
	print(line)
	if not OS.has_feature("web"):
		get_tree().quit()
