@tool
extends RefCounted
## Helpers for the parts, which serve a [TimeTrial3D] and a [TimeTrial2D] alike.


static func is_trial(node: Object) -> bool:
	return node is TimeTrial3D or node is TimeTrial2D


## The trial that a part serves: the one that it was given, or else the nearest above it.
static func served_by(part: Node, given: Node) -> Node:
	var node: Node = given if given else part.get_parent()
	while node and not is_trial(node):
		node = node.get_parent()
	if not node:
		push_warning(
			"%s does nothing: make it a child of a time trial, or set its trial." % part.name
		)
		part.process_mode = Node.PROCESS_MODE_DISABLED
	return node


## Whether the trial is counting down or its clock is running.
static func is_under_way(trial: Node) -> bool:
	return trial.get_progress().is_under_way


## Whether the trial's attempts begin with a countdown.
static func has_countdown(trial: Node) -> bool:
	var rules: TimeTrialRules = trial.get_rules_info()
	return rules != null and rules.countdown > 0.0


## Whether the trial's course ends where it began.
static func is_circuit(trial: Node) -> bool:
	var rules: TimeTrialRules = trial.get_rules_info()
	return rules != null and rules.circuit


## The trial's gates without their alternatives.
static func main_gate_infos(trial: Node) -> Array[TimeTrialGateInfo]:
	var gates: Array[TimeTrialGateInfo] = trial.get_gate_infos()
	return gates.filter(func(gate: TimeTrialGateInfo) -> bool: return gate.via == 0)


## @deprecated: Use [method main_gate_infos].
static func main_gates(trial: Node) -> Array[Dictionary]:
	var gates: Array[Dictionary] = trial.get_gates()
	return gates.filter(func(gate: Dictionary) -> bool: return gate.via == 0)


## The trial's time at the instant that is being drawn, which may lie between two physics ticks.
static func drawn_time(trial: Node) -> float:
	var elapsed: float = trial.get_elapsed()
	var is_held: bool = trial.paused or not trial.can_process()
	# A trial on the frame clock is stepped after this frame's parts have been drawn.
	if not is_held and trial.get_clock_in_use() == trial.CLOCK_FRAMES:
		return elapsed + trial.get_process_delta_time()
	if is_held or not trial.get_tree().physics_interpolation:
		return elapsed
	var behind := 1.0 - Engine.get_physics_interpolation_fraction()
	return elapsed - behind * Engine.time_scale / Engine.physics_ticks_per_second
