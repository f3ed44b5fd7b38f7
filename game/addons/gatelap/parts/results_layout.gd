@icon("../icons/part.svg")
class_name TimeTrialResultsLayout
extends Control
## The root of a scene that says where the parts of the results are, and how they look.
##
## Copy [code]addons/gatelap/parts/results.tscn[/code], change the copy, and set it as
## [member TimeTrialHud.results_layout]. Each property names the node that shows one thing. You can
## move, rename, restyle, hide or delete any of them. A node that holds elements, such as a panel,
## shows only while one of them does.

const _LAYOUTS := preload("layouts.gd")

## Shows the medal, if the run earned one.
@export var medal: TimeTrialMedalIcon
## Shows the time.
@export var time: Label
## Shows the medal's name, and whether the run is a record or practice.
@export var verdict: Label
## Shows the gap to the previous best time.
@export var gap: Label
## Shows the next medal to earn, and its time.
@export var next_medal: Label
## Shows the gap to the best run along the course.
@export var gap_chart: TimeTrialGapChart
## Shows the sum of the best segments.
@export var sum_of_best: Label
## Shows the times of the last four attempts.
@export var recent: Label
## Shows [member TimeTrialHud.results_hint].
@export var hint: Label

@export_group("Splits")
## Shows a gate's number. Each of the four cells is copied for every further row of the table, so
## keep it in a [VBoxContainer].
@export var gate_cell: Label
## Shows the time at a gate.
@export var time_cell: Label
## Shows the gap to the best run at a gate.
@export var gap_cell: Label
## Shows the time from the gate before.
@export var segment_cell: Label
## The headings of the columns. They keep their own text, and are given the theme's muted colour.
@export var headings: Array[Label] = []


func _ready() -> void:
	_LAYOUTS.warn_if_unused(self, "Results Layout")
