@tool
class_name TimeTrialEditResult
extends RefCounted
## What a method of [TimeTrialCourseEditor] did, or why it did nothing.

## Whether the edit was made, or the check looked at everything and found no fault.
var ok := false
## One or more sentences to show to the user.
var message := ""
## The gate nodes that the edit added or moved.
var gates: Array[Node] = []
## The faults that [method TimeTrialCourseEditor.check] found, in the order of the gates.
var faults: Array[TimeTrialCourseFault] = []
## What [method TimeTrialCourseEditor.check] could not look at, with the cause and the remedy.
var unchecked := PackedStringArray()
## Whether a conversion gave the course a new fingerprint, or was refused because it would.
## Records and ghosts belong to one fingerprint. Other edits leave this [code]false[/code].
var conversion_changes_fingerprint := false


static func _success(text: String, edited_gates: Array[Node] = []) -> TimeTrialEditResult:
	var result := TimeTrialEditResult.new()
	result.ok = true
	result.message = text
	result.gates = edited_gates
	return result


static func _failure(text: String) -> TimeTrialEditResult:
	var result := TimeTrialEditResult.new()
	result.message = text
	return result
