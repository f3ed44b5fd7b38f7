extends Node3D
## Runs a course file. The first run leaves a ghost in the project, for the export to carry.

const GHOST := "res://first.ghost"

@onready var trial: TimeTrial3D = $Trial


func _ready() -> void:
	# A lambda on the records, even one that holds them, must neither leak nor crash at exit.
	var records := TimeTrialRecords.get_default()
	records.changed.connect(func() -> void: records.to_json())
	trial.add_ghost(TimeTrialGhost.load_file(GHOST))
	var result: TimeTrialResult = await trial.finished
	if OS.has_feature("editor"):
		result.ghost.save_file(GHOST)
	var parts := trial.find_children("*", "CanvasLayer", true, false).size()
	print(
		JSON.stringify({"time": result.time, "ghosts": trial.get_ghosts().size(), "parts": parts})
	)
	if not OS.has_feature("web"):
		get_tree().quit()


func _physics_process(_delta: float) -> void:
	$Racer.position.x += 0.25
