extends RefCounted
## Who one villager is, where they walk, and what they have to say.

## Stands for the medals of a line that waits for the ending.
const AFTER_THE_END := 999

var id: String
var title: String
var outfit: Outfit
var size := 1.0
## Metres a second.
var pace := 1.2
## The places, as x and z, that they walk round.
var round_walk: Array[Vector2] = []
## What they say, by the medals from which they say it.
var lines: Dictionary[int, String] = {}
## For a rival: what they say before racing each course, by its mod, in order.
var challenges: Dictionary[String, String] = {}
## For a rival who has been beaten on all of them.
var surrender := ""


func _init(its_id: String, its_title: String, hat: Figure.Hat, colours: Array[Color]) -> void:
	id = its_id
	title = its_title
	outfit = Outfit.new(id, title, 0, colours)
	outfit.hat_kind = hat
	outfit.hair = colours[3]
	outfit.skin = colours[4]


func get_line(medals: int, has_ended: bool) -> String:
	var line := ""
	for needed in lines:
		if needed <= (AFTER_THE_END if has_ended else medals):
			line = lines[needed]
	return line
