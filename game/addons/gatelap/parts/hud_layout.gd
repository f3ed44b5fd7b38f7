@icon("../icons/part.svg")
class_name TimeTrialHudLayout
extends Control
## The root of a scene that says where the parts of the HUD are, and how they look.
##
## Copy [code]addons/gatelap/parts/hud.tscn[/code], change the copy, and set it as
## [member TimeTrialHud.hud_layout]. Each property names the node that shows one thing. You can
## move, rename, restyle, hide or delete any of them. A node that holds elements, such as a panel,
## shows only while one of them does.

const _LAYOUTS := preload("layouts.gd")

## Shows the time. If it clips its text, it is kept wide enough for the digits.
@export var clock: Label
## Shows the live gap to the best run, or the best time before the start.
@export var gap: Label
## Shows the lap, in a race of several laps.
@export var lap: Label
## Shows how many of the lap's gates have been passed.
@export var gate: Label
## Shows the last 15 seconds before the time limit.
@export var time_left: Label
## Shows the medal to aim for, and its time.
@export var goal: Label
## Shows the gap to that medal's pace.
@export var pace: Label
## Shows splits, warnings, and the text given to [method TimeTrialHud.notify].
@export var notice: Label
## Shows the countdown.
@export var banner: Label
## Points to the next gate while that is off the screen.
@export var pointer: TimeTrialPointer


func _ready() -> void:
	_LAYOUTS.warn_if_unused(self, "Hud Layout")
