@tool
extends RefCounted
## What a check of a course has found so far, and the result that this makes.

const NAMES_LISTED := 5

## Why the trial cannot run as it is, where no gate is to blame.
var problems := PackedStringArray()
var faults: Array[TimeTrialCourseFault] = []
## What the check could not look at, and what to do about that.
var unchecked := PackedStringArray()
## What the check looked at, and what it took for granted.
var notes := PackedStringArray()


static func gate_name(gate: int, via: int) -> String:
	if via == 0:
		return "Gate %d" % gate
	return "Alternative %d of gate %d" % [via, gate]


## A body that was made through the physics server has no node. An imported one is named after its
## class, and its parent says more.
static func name_of(collider: Object) -> String:
	if collider is not Node:
		return "a collider"
	var is_unnamed: bool = collider.get_class() in collider.name
	if is_unnamed and collider.get_parent() is MeshInstance3D:
		return collider.get_parent().name
	return collider.name


static func sentence(text: String) -> String:
	return text.left(1).to_upper() + text.substr(1).trim_suffix(".") + "."


## The first few of the items, with commas between them.
static func list(items: Array) -> String:
	var text := ", ".join(
		items.slice(0, NAMES_LISTED).map(func(item: Variant) -> String: return str(item))
	)
	if items.size() > NAMES_LISTED:
		text += " and %d more" % (items.size() - NAMES_LISTED)
	return text


## [param words] follow the gate's name in the message.
func add_fault(
	kind: TimeTrialCourseFault.Kind, gate: int, via: int, position: Variant, words: String
) -> TimeTrialCourseFault:
	var fault := TimeTrialCourseFault.new()
	fault.kind = kind
	fault.gate = gate
	fault.via = via
	fault.position = position
	fault.message = "%s %s" % [gate_name(gate, via), words]
	faults.append(fault)
	return fault


## [param verdict] is the first line if all is well.
func to_result(verdict: String) -> TimeTrialEditResult:
	faults.sort_custom(_comes_before)
	var result := TimeTrialEditResult.new()
	result.ok = problems.is_empty() and faults.is_empty() and unchecked.is_empty()
	result.faults = faults
	result.unchecked = unchecked
	var lines := PackedStringArray([verdict]) if result.ok else problems.duplicate()
	for fault in faults:
		lines.append(fault.message)
	for text in unchecked:
		lines.append("Not checked: %s" % text)
	if notes:
		lines.append(" ".join(notes))
	result.message = "\n".join(lines)
	return result


func _comes_before(a: TimeTrialCourseFault, b: TimeTrialCourseFault) -> bool:
	return Vector3i(a.gate, a.via, a.kind) < Vector3i(b.gate, b.via, b.kind)
