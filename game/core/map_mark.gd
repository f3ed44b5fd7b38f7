class_name MapMark
extends RefCounted
## A dot on the map, which a mod has put there.

var place: Vector3
var colour: Color
## It is translated, and may be empty.
var title: String
## The title is above the dot at -1, and below it at 1.
var side := -1


func _init(at: Vector3, its_colour: Color, its_title := "") -> void:
	place = at
	colour = its_colour
	title = its_title
