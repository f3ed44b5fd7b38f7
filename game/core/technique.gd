class_name Technique
extends RefCounted
## How one of the body's feats is shown, heard and taught. A mod adds its own with
## [method Flair.add].

## The name that [method PlayerBody.take_feats] gives it.
var id: StringName
## What is shown when it happens. It is translated.
var cheer: String
## One of the island's sounds.
var sound: StringName
## How to do it, for a course that teaches it. Each [code]{action}[/code] becomes its key or button.
var lesson := ""
## It is a slip, and not a success.
var is_slip := false


func _init(feat: StringName, words: String, island_sound: StringName, how_to := "") -> void:
	id = feat
	cheer = words
	sound = island_sound
	lesson = how_to


static func slip(feat: StringName, words: String, island_sound := &"falter") -> Technique:
	var technique := Technique.new(feat, words, island_sound)
	technique.is_slip = true
	return technique
