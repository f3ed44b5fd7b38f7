extends TestCase
## A trial with rings along the X axis, stepped by hand.

var racer: Node
var trial: Node


func lay_out(places: Array, properties := {}, parent: Node = self) -> void:
	racer = racer if racer else Node3D.new()
	racer.position.x = -1.0
	trial = TimeTrial3D.new() if racer is Node3D else TimeTrial2D.new()
	for place: float in places:
		var gate: Node = ClassDB.instantiate(
			&"TimeTrialGate3D" if racer is Node3D else &"TimeTrialGate2D"
		)
		gate.position.x = place
		trial.add_child(gate)
	properties.merge({"racer": racer, "auto_step": false, "course_id": "test"})
	for property: String in properties:
		trial.set(property, properties[property])
	parent.add_child(racer)
	parent.add_child(trial)


## Moves along X at that speed, with a step at each sixtieth of a second.
func go(to: float, speed := 10.0) -> void:
	var from: float = racer.position.x
	for tick in ceili(absf(to - from) / (speed * TICK) - 0.001):
		racer.position.x = move_toward(from, to, speed * TICK * (tick + 1))
		trial.step(TICK)


func run_once(speed := 10.0, to := 21.0) -> TimeTrialResult:
	racer.position.x = -1.0
	trial.arm()
	go(to, speed)
	return trial.get_last_result()
