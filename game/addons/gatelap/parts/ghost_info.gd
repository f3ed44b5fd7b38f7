class_name TimeTrialGhostInfo
extends RefCounted
## How a ghost should look in this frame.
##
## [TimeTrialGhosts] passes one to the root of each ghost's look, if that has a method
## [code]show_ghost_info(info: TimeTrialGhostInfo)[/code].

## The run that is being shown.
var ghost: TimeTrialGhost
## Seconds into the run.
var time := 0.0
## The run is the best lap, which is shown again on each lap.
var is_best_lap := false
## This ghost's colour, from [member TimeTrialGhosts.colours] or
## [member TimeTrialGhosts.best_lap_colour].
var colour := Color.WHITE
## How solid to draw it, from 0 to 1. It falls near the camera and after the finish.
var solidity := 1.0
## What the racer's [code]get_ghost_channels()[/code] returned at this point of the run.
var channels := PackedFloat64Array()
## For a 3D look, its velocity in metres a second, along the axes of the course.
var velocity_3d := Vector3.ZERO
## For a 2D look, its velocity in pixels a second, along the axes of the course.
var velocity_2d := Vector2.ZERO
