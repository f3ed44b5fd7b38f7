class_name Outfit
extends RefCounted
## Someone's clothes and face. Medals open the player's.

## What the settings call it.
var id: String
var title: String
var medals_needed: int
var coat: Color
var hat: Color
var scarf: Color
var hair := Figure.BROWN_HAIR
var skin := Palette.SKIN
var hat_kind := Figure.Hat.POINTED
var has_beard := false
## For a look that a mod hands out: returns what it takes, translated, or nothing once that is done.
var get_lack := Callable()


func _init(look_id: String, look_title: String, needed: int, colours: Array[Color]) -> void:
	id = look_id
	title = look_title
	medals_needed = needed
	coat = colours[0]
	hat = colours[1]
	scarf = colours[2]


static func all() -> Array[Outfit]:
	var night := Palette.INK.lightened(0.12)
	return [
		Outfit.new("classic", "Classic", 0, [Palette.GOLD, Palette.PLUM, Palette.RED]),
		Outfit.new("sea_glass", "Sea glass", 5, [Palette.TURQUOISE, Palette.CREAM, Palette.BLUE]),
		Outfit.new("ember", "Ember", 12, [Palette.RED, night, Palette.GOLD]),
		Outfit.new("pinewood", "Pinewood", 20, [Palette.PINE, Palette.STRAW, Palette.PINK]),
		Outfit.new("midnight", "Midnight", 32, [night, Palette.BLUE, Palette.CREAM]),
		Outfit.new("champion", "Champion", 48, [Palette.CREAM, Palette.GOLD, Palette.GOLD]),
		Outfit.new(
			"violet", "Author's violet", 64, [Color("9a63f0"), Color("d1a8ff"), Palette.GOLD]
		),
	]


func make_figure() -> Figure:
	return Figure.new(coat, hat, hair, scarf, hat_kind, skin, has_beard)
