extends RefCounted
## Tells markers of any look when to ask a trial for [code]get_gate_turns()[/code] again.

## @deprecated: Use [enum TimeTrialProgress.Turn], which has the same numbers.
enum Turn { NEXT, AFTER, LATER, PASSED }


## Calls [param update] whenever the turns may have changed.
static func watch(trial: Node, update: Callable) -> void:
	trial.armed.connect(update)
	trial.gate_passed.connect(update.unbind(2))
	trial.penalised.connect(update.unbind(2))
	trial.cancelled.connect(update.unbind(1))
	trial.finished.connect(update.unbind(1))


## @deprecated: Use the trial's [code]get_gate_turns()[/code].
static func of(trial: Node) -> Array[Turn]:
	var turns: Array[Turn] = []
	turns.assign(Array(trial.get_gate_turns()))
	return turns
