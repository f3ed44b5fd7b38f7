extends TrialMod
## A short run that waits straight ahead of a new player, so that their first minute has a finish.

const TO_START := "Run between the gold flags marked START."
const ON_THE_WAY := "Run between each pair of gold flags, up to FINISH."
## Someone who goes this far from the next gate has lost interest, and is let go without a word.
const STRAYING := 45.0


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() % 15:
		return
	var due := trial.get_due_gate()
	var gate := trial.get_gate_transform(maxi(due, 0))
	var is_near := gate.origin.distance_to(game.player.position) < STRAYING
	if due >= 0 and (not is_near or game.player.mount):
		trial.cancel(&"restarted")
	elif due < 0 and is_near and _is_wanted() and (game.player.position * gate).z > 0.0:
		trial.arm()


func enter(_driver: Driver) -> void:
	launch()


func get_advice() -> String:
	if trial.get_due_gate() < 0 or not visible:
		return ""
	return ON_THE_WAY if trial.get_progress().is_under_way else TO_START


## Once any course has been finished, it is entered only from the picker.
func _is_wanted() -> bool:
	var is_free := not game.player.mount and not game.is_racing()
	return game.is_attended and is_free and not game.ladder.has_raced()
