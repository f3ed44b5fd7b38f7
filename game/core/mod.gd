class_name Mod
extends Node3D
## One removable feature: the root of a [code]mods/NAME/mod.tscn[/code].

## The mods that it cannot do without.
@export var needs := PackedStringArray()

var game: Game


## Why it has to be switched off, or an empty string. It is asked before the mod enters the tree.
func get_fault() -> String:
	return ""


## What the player can do with it right now: words for a prompt, by action.
func get_offers() -> Dictionary[StringName, String]:
	return {}


## A line of advice for this moment, untranslated, or an empty string.
func get_advice() -> String:
	return ""


## What the pause menu counts: how many the player has and how many there are, by title.
func get_tallies() -> Dictionary[String, Vector2i]:
	return {}


func get_map_marks() -> Array[MapMark]:
	return []


## Offers it a friend's ghost. Returns the title of its course that the ghost stands on, if any.
func take_ghost(_ghost: TimeTrialGhost) -> String:
	return ""
