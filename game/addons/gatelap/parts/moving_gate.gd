extends Node
## Says where to draw a gate that moves. With physics interpolation, that lies between two ticks.

## It looks at the gate before any trial has stepped.
const FIRST_PRIORITY := -(1 << 30)

var _trial: Node
var _index: int
var _via: int
## The gate's transform before the latest tick, or null if it has jumped since then.
var _before: Variant = null


## It adds itself to [param parent], as an internal child.
func _init(trial: Node, gate: TimeTrialGateInfo, parent: Node) -> void:
	_trial = trial
	_index = gate.index
	_via = gate.via
	process_physics_priority = FIRST_PRIORITY
	trial.armed.connect(_on_armed)
	parent.add_child(self, false, INTERNAL_MODE_BACK)


func _physics_process(_delta: float) -> void:
	if is_instance_valid(_trial):
		_before = _trial.get_gate_transform(_index, _via)


static func moves(gate: TimeTrialGateInfo) -> bool:
	return gate.motion != TimeTrialGate3D.MOTION_NONE


## Empties a Dictionary of these, and frees them. They stop at once, since their gates may be gone.
static func retire_all(moving_gates: Dictionary) -> void:
	for moving_gate: Node in moving_gates.values():
		moving_gate.set_physics_process(false)
		moving_gate.queue_free()
	moving_gates.clear()


## As [method retire_all], for the one at that key, if there is one.
static func retire(moving_gates: Dictionary, key: int) -> void:
	if key in moving_gates:
		retire_all({key: moving_gates[key]})
		moving_gates.erase(key)


## A [Transform3D] or a [Transform2D], within the trial's [code]get_course_transform()[/code].
func get_drawn_transform() -> Variant:
	var now: Variant = _trial.get_gate_transform(_index, _via)
	if _before == null or not is_inside_tree() or not get_tree().physics_interpolation:
		return now
	return _before.interpolate_with(now, Engine.get_physics_interpolation_fraction())


# Race time begins again, and so does the motion.
func _on_armed() -> void:
	_before = null
