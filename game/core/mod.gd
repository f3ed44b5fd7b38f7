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
