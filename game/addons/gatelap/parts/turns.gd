extends RefCounted
## Tells markers of any look when to ask a trial for [code]get_gate_turns()[/code] again.

## @deprecated: Use [enum TimeTrialProgress.Turn], which has the same numbers.
enum Turn { NEXT, AFTER, LATER, PASSED }


## Calls [param update] whenever the turns may have changed.
static func watch(trial: Node, update: Callable) -> void:
	trial.armed.connect(update)
	trial.gate_passed.connect(update.unbind(2))
	trial.gate_missed.connect(update.unbind(1))
	trial.respawned.connect(update.unbind(1))
	trial.penalised.connect(update.unbind(2))
	trial.cancelled.connect(update.unbind(1))
	trial.finished.connect(update.unbind(1))


## The gate that a racer who has gone by others may take next, at a penalty. It is -1 if no gate has
## been gone by, or if the racer has to turn back.
static func gate_to_go_on_to(trial: Node) -> int:
	var gone_by: int = trial.get_progress().gates_gone_by
	var due: int = trial.get_due_gate()
	if gone_by == 0 or due < 0:
		return -1
	var turns: PackedInt32Array = trial.get_gate_turns()
	var gate := (due + gone_by) % turns.size()
	if gate == due or turns[gate] != TimeTrialProgress.TURN_NEXT:
		return -1
	return gate


## @deprecated: Use the trial's [code]get_gate_turns()[/code].
static func of(trial: Node) -> Array[Turn]:
	var turns: Array[Turn] = []
	turns.assign(Array(trial.get_gate_turns()))
	return turns
