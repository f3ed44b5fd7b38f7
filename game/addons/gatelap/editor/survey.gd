@tool
extends RefCounted
## Keeps scripts working that preload this file.
##
## @deprecated: Use [method TimeTrialCourseEditor.check] instead.

const Trials := preload("../parts/trials.gd")
const Colliders := preload("../editing/colliders.gd")
const Survey := preload("../editing/survey.gd")


## Each fault's [code]gate[/code], global [code]place[/code] and [code]message[/code]. A check
## that fails without a fault gives one entry, for gate 0, so that only success gives none.
static func faults(trial: Node) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var result := TimeTrialCourseEditor.new(trial).check()
	for fault in result.faults:
		found.append({"gate": fault.gate, "place": fault.position, "message": fault.message})
	if found.is_empty() and not result.ok:
		found.append({"gate": 0, "place": trial.global_position, "message": result.message})
	return found


## The first collider between two global points, other than the racer's.
static func cast(trial: Node, from: Variant, to: Variant) -> Dictionary:
	return Colliders.cast(trial, from, to)


## The global position at which a gate stands on the ground, or null if there is none near.
static func on_ground(gate: Node, trial: Node) -> Variant:
	return Survey.on_ground(gate, trial)
