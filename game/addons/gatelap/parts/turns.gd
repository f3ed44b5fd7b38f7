extends RefCounted
## Where each gate stands in the order right now, for markers of any look.

enum Turn { NEXT, AFTER, LATER, PASSED }


## A [enum Turn] for each gate of a lap.
static func of(trial: Node) -> Array[Turn]:
	var turns: Array[Turn] = []
	var count: int = trial.get_gate_count()
	turns.resize(count)
	turns.fill(Turn.LATER)
	var due: PackedInt32Array = trial.get_due_gates()
	if due.is_empty():
		return turns
	var rules: Dictionary = trial.get_rules()
	var passed: int = trial.get_splits().size()
	var left: int = count * rules.laps + int(rules.circuit) - passed
	for index in count:
		var ahead := posmod(index - due[0], count)
		if index in due:
			turns[index] = Turn.NEXT
		elif rules.any_order:
			var is_finish: bool = index == (0 if rules.circuit else count - 1)
			turns[index] = Turn.LATER if is_finish or passed == 0 else Turn.PASSED
		elif ahead >= left:
			turns[index] = Turn.PASSED
		elif ahead == 1:
			turns[index] = Turn.AFTER
	return turns


## Calls [param update] whenever the turns may have changed.
static func watch(trial: Node, update: Callable) -> void:
	trial.armed.connect(update)
	trial.gate_passed.connect(update.unbind(2))
	trial.penalised.connect(update.unbind(2))
	trial.cancelled.connect(update.unbind(1))
	trial.finished.connect(update.unbind(1))
