@icon("../icons/part.svg")
class_name TimeTrialHudLayout
extends Control
## The root of a scene that says where the parts of the HUD are, and how they look.
##
## Copy [code]addons/gatelap/parts/hud.tscn[/code], change the copy, and set it as
## [member TimeTrialHud.hud_layout]. Each property names the node that shows one thing. You can
## move, rename, restyle, hide or delete any of them. A node that holds elements, such as a panel,
## shows only while one of them does.

# The properties are paths, not nodes, since Godot logs an error when it saves a scene that refers
# to a deleted node.

const _LAYOUTS := preload("layouts.gd")

## Shows the time. If it clips its text, it is kept wide enough for the digits.
@export_node_path("Label") var clock := ^"%Clock"
## Shows the live gap to the racer ahead, the best run or a ghost. With none, it shows the best
## time.
@export_node_path("Label") var gap := ^"%Gap"
## Shows who or what [member gap] is against. If this is empty, that follows the gap in its label.
@export_node_path("Label") var against := ^""
## Shows the place, if a [TimeTrialStandings] ranks the trial.
@export_node_path("Label") var place := ^"%Place"
## Shows the stage, while the level is played as part of a [TimeTrialTour].
@export_node_path("Label") var stage := ^"%Stage"
## Shows the lap, in a race of several laps.
@export_node_path("Label") var lap := ^"%Lap"
## Shows how many of the lap's gates have been passed.
@export_node_path("Label") var gate := ^"%Gate"
## Shows the last 15 seconds before the time limit.
@export_node_path("Label") var time_left := ^"%TimeLeft"
## Shows the medal to aim for, and its time.
@export_node_path("Label") var goal := ^"%Goal"
## Shows the gap to the pace of the medal in [member goal], while no other gap is shown.
@export_node_path("Label") var pace := ^"%Pace"
## Shows the time of the lap being run, in a race of several laps.
@export_node_path("Label") var lap_time := ^"%LapTime"
## Shows the time of the last lap, on a circuit.
@export_node_path("Label") var last_lap := ^"%LastLap"
## Shows the best lap in the records, on a circuit.
@export_node_path("Label") var best_lap := ^"%BestLap"
## Shows the seconds that penalties have added to the clock.
@export_node_path("Label") var penalty := ^"%Penalty"
## Shows the seconds that a script has added to the clock, or taken from it.
@export_node_path("Label") var added_time := ^"%AddedTime"
## Shows that the run has become practice.
@export_node_path("Label") var practice := ^"%Practice"
## Shows why it has.
@export_node_path("Label") var practice_reason := ^"%PracticeReason"
## Shows the restart and respawn keys when they may help, and what to do after a false start.
@export_node_path("Label") var hint := ^"%KeyHint"
## Shows why the trial cannot start, in a debug build.
@export_node_path("Label") var problem := ^"%Problem"
## Shows splits, warnings, and the text given to [method TimeTrialHud.notify].
@export_node_path("Label") var notice := ^"%Notice"
## Shows the countdown.
@export_node_path("Label") var banner := ^"%Banner"
## Points to the next gate while that is off the screen.
@export_node_path("TimeTrialPointer") var pointer := ^"%Pointer"


func _ready() -> void:
	_LAYOUTS.warn_if_unused(self, "Hud Layout")
