class_name Palette
## The game's colours.

const INK := Color("243447")
const CREAM := Color("fff6e3")
const GOLD := Color("ffc21f")
const RED := Color("e8553f")
const TURQUOISE := Color("2fc1b8")
const BLUE := Color("3f7fc9")
const PLUM := Color("7a5aa8")
const PINK := Color("f79ab8")
const WOOD := Color("b98552")
const DARK_WOOD := Color("7d5639")
const STRAW := Color("ecc466")
const STONE := Color("b3aca8")
const SKIN := Color("f2b98f")
const LEAF := Color("58a84e")
const PINE := Color("2f8560")
const FESTIVE: Array[Color] = [RED, GOLD, TURQUOISE, CREAM, BLUE, PINK]
const GHOST_OF_BEST := Color("a8ecff")
const GHOSTS_OF_FRIENDS: Array[Color] = [Color("ffb0dc"), Color("b9f5a0"), Color("ff9e8c")]


## For a shader that multiplies by a colour, which may be brighter than white.
static func as_vector(colour: Color) -> Vector3:
	return Vector3(colour.r, colour.g, colour.b)
