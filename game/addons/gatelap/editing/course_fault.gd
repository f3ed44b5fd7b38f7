@tool
class_name TimeTrialCourseFault
extends RefCounted
## A fault that [method TimeTrialCourseEditor.check] found at one gate.
##
## It is either a fault of the layout, as in [TimeTrialFault], or something that stops the racer.

## What is wrong.
enum Kind {
	OVERLAP,  ## The gate cuts through another gate.
	BACKWARDS,  ## The gate faces against the course.
	BURIED,  ## The centre of the gate is inside a collider, or moves into one.
	BLOCKED,  ## A collider stops the racer on its way to the gate.
	OFF_ROUTE,  ## The route does not pass the gate in its turn.
	UNSURE_FACING,  ## Nothing shows which way the gate faces, so it counts from any side.
	GRID,  ## The start line of a race with a countdown is too far past the first gate.
	BEHIND_START,  ## The racer starts past the first gate, so driving on does not start the clock.
	TOO_SMALL,  ## The gate's opening is smaller than the racer.
	OUT_OF_REACH,  ## The gate is too high or too low for a racer that keeps to the ground.
}

## What is wrong.
var kind := Kind.OVERLAP
## The gate, counted from 0.
var gate := 0
## 0 for the gate itself, or the number of its alternative, counted from 1.
var via := 0
## The global position of the fault: a [Vector3], or a [Vector2] in 2D.
var position: Variant
## The collider, for [constant BURIED] and [constant BLOCKED]. Otherwise it is [code]null[/code].
var collider: Object
## The fault and its remedy, as sentences to show to the user.
var message := ""
