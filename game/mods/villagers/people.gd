extends RefCounted
## The villagers. Each one's colours are for the coat, the hat, the scarf, the hair and the skin.

const Person := preload("person.gd")
const END := Person.AFTER_THE_END
const BLACK := Color("2c2630")
const GREY := Color("d9d4d0")
const GINGER := Color("c8622c")
const FAIR := Color("f7cba6")
const TAN := Color("d99b6c")
const BROWN := Color("9c6644")


static func all() -> Array[Person]:
	return [_nuno(), _roi(), _sabela(), _amaro(), _carme(), _tome(), _xiana(), _brais(), _uxia()]


static func _nuno() -> Person:
	var colours: Array[Color] = [Palette.RED, Palette.CREAM, Palette.BLUE, GINGER, FAIR]
	var person := Person.new("nuno", "Nuno", Figure.Hat.CAP, colours)
	person.size = 0.75
	person.pace = 2.2
	person.round_walk = [Vector2(-46, 183), Vector2(-53, 190), Vector2(-52, 181)]
	person.lines = {
		0: "A racer! Everybody here races. {map} shows where, and one press puts you on the line.",
		3: "You have medals! I tried swimming to the mist. Hold {jump} and you swim faster.",
		14: "I am building a sandcastle of you. The hat keeps falling off.",
		END: "When I grow up I shall beat your times. All of them. Sorry.",
	}
	return person


static func _roi() -> Person:
	var colours: Array[Color] = [Palette.PINE, Palette.STRAW, Palette.GOLD, BLACK, BROWN]
	var person := Person.new("roi", "Roi", Figure.Hat.STRAW, colours)
	person.round_walk = [Vector2(-55.5, 88), Vector2(-59, 76), Vector2(-51, 99)]
	person.lines = {
		0: "Most courses have a narrow gate beside a wide one. The narrow one is the fast way.",
		6: "These toadstools are springy. Jump onto one, and do not eat it.",
		18: "I found a path through the wood that even the bees did not know. Then you took it.",
		END: "The wood is quieter now that you have nothing left to prove. Have you?",
	}
	return person


static func _sabela() -> Person:
	var colours: Array[Color] = [Palette.CREAM, Palette.PINK, Palette.RED, BLACK, TAN]
	var person := Person.new("sabela", "Sabela", Figure.Hat.KERCHIEF, colours)
	person.round_walk = [Vector2(-60, 17), Vector2(-64, 15), Vector2(-59, 22)]
	person.lines = {
		0: "Welcome to Brumacosta! A bronze is a good loaf, and a gold is a good loaf with butter.",
		5: "Those medals have earned you new clothes. Open the map with {map}, and choose Looks.",
		22: "They are hanging the bunting for the grand race. I have baked for three days.",
		END: "I have named a bun after you. It is gone before anyone sees it.",
	}
	return person


static func _amaro() -> Person:
	var colours: Array[Color] = [Color("d8c9a8"), Palette.BLUE, Palette.BLUE, GREY, FAIR]
	var person := Person.new("amaro", "Amaro", Figure.Hat.CAP, colours)
	person.outfit.has_beard = true
	person.size = 1.08
	person.pace = 0.9
	person.round_walk = [Vector2(-105, -11), Vector2(-96, -8), Vector2(-104, -16)]
	person.lines = {
		0: "Forty years I have kept this mill. Watch your ghost: it knows where you dawdle.",
		8: "After a finish, watch the replay. Flour and time are both lost a little at once.",
		14: "Some fool flies between my sails now. They keep strict time, if you count.",
		END: "So the fool was you. Well flown.",
	}
	return person


static func _carme() -> Person:
	var colours: Array[Color] = [Palette.PLUM, Palette.STRAW, Palette.CREAM, GREY, TAN]
	var person := Person.new("carme", "Carme", Figure.Hat.STRAW, colours)
	person.pace = 1.0
	person.round_walk = [Vector2(-2, 33), Vector2(10, 31), Vector2(3, 27)]
	person.lines = {
		0: "Climb the hill some day. There is a bell on top, and the best view on the island.",
		3: "Downhill, hold {ease} and slide. My goats worked that out before you did.",
		20: "The goats have stopped racing you. They say that it is their knees.",
		END: "Even the old billy bowed as you went by. Or he was eating.",
	}
	return person


static func _tome() -> Person:
	var colours: Array[Color] = [Color("31507a"), Palette.INK, Palette.GOLD, GREY, BROWN]
	var person := Person.new("tome", "Tomé", Figure.Hat.CAP, colours)
	person.outfit.has_beard = true
	person.pace = 0.9
	person.round_walk = [Vector2(-182, 143), Vector2(-177, 131), Vector2(-180, 147)]
	person.lines = {
		0: "The mist comes in each morning, and gives the island its name. I keep the light.",
		8: "They race round my tower at sunset. Hold {ease} in the turn, or meet the wall.",
		14: "I need someone quick for an errand. The oil will not carry itself.",
		END: "I saw the fireworks from the top. For once, I was not the brightest light.",
	}
	return person


static func _xiana() -> Person:
	var colours: Array[Color] = [Palette.RED, Palette.CREAM, Palette.CREAM, BLACK, BROWN]
	var person := Person.new("xiana", "Xiana", Figure.Hat.NONE, colours)
	person.pace = 3.6
	person.round_walk = [Vector2(-84, 27), Vector2(-96, 29), Vector2(-116, 31), Vector2(-98, 27)]
	person.lines = {
		0: "I carry the post, and nobody on foot has caught me yet.",
		14: "The post is early these days. I blame you.",
		END: "A letter for the champion. It is from me, and it says: again!",
	}
	person.challenges = {
		"market_hurdles": "I carry the post, and I jump the market's hurdles daily. Race me!",
		"goat_track": "Beginner's luck. Try me down the hill, where the goats go.",
		"keepers_errand": "One more, out to the lighthouse. This time I shall not hold back.",
	}
	person.surrender = "Three out of three. The post is yours whenever you want it."
	return person


static func _brais() -> Person:
	var colours: Array[Color] = [Palette.BLUE, Palette.RED, Palette.CREAM, GINGER, FAIR]
	var person := Person.new("brais", "Brais", Figure.Hat.CAP, colours)
	person.outfit.has_beard = true
	person.size = 1.1
	person.round_walk = [Vector2(58, 33), Vector2(68, 30.5), Vector2(80, 30.5), Vector2(67, 30)]
	person.lines = {
		0: "Rowing is a song. Pull on the beat, and the lagoon does the rest.",
		14: "The fish have started to talk about you.",
		END: "I shall tell my grandchildren that I nearly had you.",
	}
	person.challenges = {
		"lagoon_beat": "Rowing is a song, and I know the words. Once round the lagoon?",
		"under_the_pier": "You keep a fair beat. Now follow me under the pier, and duck.",
		"the_skerries": "The skerries, then. I was born on one of those rocks.",
	}
	person.surrender = "You row as if the sea owed you money. I give in."
	return person


static func _uxia() -> Person:
	var colours: Array[Color] = [Palette.PLUM, Palette.INK, Palette.TURQUOISE, Palette.PINK, TAN]
	var person := Person.new("uxia", "Uxía", Figure.Hat.POINTED, colours)
	person.round_walk = [Vector2(-49, 138), Vector2(-46.5, 126), Vector2(-48.5, 143)]
	person.lines = {
		0: "Fly low. The sea gives you speed, and the sky only a view.",
		14: "I felt a draught yesterday. Was that you?",
		END: "There is room for two witches on this island. Just.",
	}
	person.challenges = {
		"skipping_stones": "Nice hat. Can it keep up with mine, low over the lagoon?",
		"summit_dive": "Hm. Now from the top of the hill, straight down. No screaming.",
		"mill_race": "Last one: through the village and the mill's sails. Mind the washing.",
	}
	person.surrender = "You fly better than I do. If you tell anyone, I shall turn you into a goat."
	return person
