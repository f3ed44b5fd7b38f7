@icon("../icons/part.svg")
class_name TimeTrialResultsLayout
extends Control
## The root of a scene that says where the parts of the results are, and how they look.
##
## Copy [code]addons/gatelap/parts/results.tscn[/code], change the copy, and set it as
## [member TimeTrialHud.results_layout]. Each property names the node that shows one thing. You can
## move, rename, restyle, hide or delete any of them. A node that holds elements, such as a panel,
## shows only while one of them does.

# The properties are paths, not nodes, since Godot logs an error when it saves a scene that refers
# to a deleted node.

const _LAYOUTS := preload("layouts.gd")

## Shows the medal, if the run earned one.
@export_node_path("TimeTrialMedalIcon") var medal := ^"%Medal"
## Shows the time.
@export_node_path("Label") var time := ^"%Time"
## Shows the medal's name, and whether the run is a record or practice.
@export_node_path("Label") var verdict := ^"%Verdict"
## Shows the place, if a [TimeTrialStandings] ranks the trial.
@export_node_path("Label") var place := ^"%Place"
## Shows the gap to the previous best time.
@export_node_path("Label") var gap := ^"%Gap"
## Shows the next medal to earn, and its time.
@export_node_path("Label") var next_medal := ^"%NextMedal"
## Shows how a [TimeTrialTour] stands, if the level is one of its stages.
@export_node_path("Label") var tour := ^"%Tour"
## Shows why the run is practice, and what a script did to it.
@export_node_path("Label") var notes := ^"%Notes"
## Shows the penalties, and how many gates were missed and respawns were used.
@export_node_path("Label") var penalties := ^"%Penalties"
## Shows the best lap in the records, after a race of several laps.
@export_node_path("Label") var best_lap := ^"%BestLap"
## Shows the gap to the best run along the course.
@export_node_path("TimeTrialGapChart") var gap_chart := ^"%GapChart"
## Shows the sum of the best segments.
@export_node_path("Label") var sum_of_best := ^"%SumOfBest"
## Shows the times of the last four attempts.
@export_node_path("Label") var recent := ^"%Recent"
## Shows [member TimeTrialHud.results_hint], or in folded results what stopping would bring.
@export_node_path("Label") var hint := ^"%Hint"
## Shows the restart key.
@export_node_path("Label") var keys := ^"%Keys"
## Opens the replay. The action [code]time_trial_watch[/code] works while it shows.
@export_node_path("Button") var watch := ^"%Watch"
## The HUD puts a [TimeTrialTopTen] in this.
@export_node_path("Container") var top_ten := ^"%TopTen"

@export_group("Splits")
## Shows the number of a gate or a lap. Each of the four cells is copied for every further row of
## the table, so keep it in a [VBoxContainer].
@export_node_path("Label") var gate_cell := ^"%GateCell"
## Shows the time at a gate, or a lap's time.
@export_node_path("Label") var time_cell := ^"%TimeCell"
## Shows the gap to the best run at a gate, or over a lap.
@export_node_path("Label") var gap_cell := ^"%GapCell"
## Shows the time from the gate before, or the clock at the end of a lap.
@export_node_path("Label") var segment_cell := ^"%SegmentCell"
## Give a first gate that starts the clock a row of its own, beyond the usual ten.
@export var lists_start := false
## The headings of the columns. They keep their own text, and are given the theme's muted colour.
@export var headings: Array[NodePath] = [
	^"%GateHeading", ^"%TimeHeading", ^"%GapHeading", ^"%SegmentHeading"
]
## In a table of laps, this replaces the heading over [member gate_cell].
@export var lap_heading := "Lap"
## In a table of laps, this replaces the heading over [member segment_cell].
@export var total_heading := "Total"
## In the table of a whole tour, this replaces the heading over [member gate_cell].
@export var stage_heading := "Stage"


func _ready() -> void:
	_LAYOUTS.warn_if_unused(self, "Results Layout")
