extends RefCounted
## What stands beside the ways across the island, to be looked at. None of it is solid, since a
## released island's solid things never change.

const Shapes := preload("wayside_shapes.gd")
const LANTERN_SPACING := 27.0
const LANTERN_ASIDE := 2.7


class Sight:
	## The function of wayside_shapes.gd that builds it.
	var build: Callable
	var place: Vector3
	var turn: float
	var title: String
	var words: String

	func _init(shape: Callable, spot: Vector3, its_title: String, its_words: String) -> void:
		build = shape
		place = Island.ground(spot.x, spot.z)
		turn = spot.y
		title = its_title
		words = its_words


## Each spot is x, the radians that it is turned, and z.
static func get_sights() -> Array[Sight]:
	var list := [
		[
			Shapes.sandcastle,
			Vector3(-47, 0.4, 187),
			"Sandcastle",
			"It has a start line and a moat."
		],
		[Shapes.bench, Vector3(-51.5, 1.5, 148), "Bench", "Carved on it: one more try."],
		[Shapes.stone_cross, Vector3(-47.5, 0.3, 113), "Stone cross", "It marks half the way."],
		[Shapes.hives, Vector3(-50.5, 1.2, 82), "Beehives", "The bees know every shortcut."],
		[Shapes.washing, Vector3(-69.5, 1.4, 60), "Washing", "In this mist it never quite dries."],
		[Shapes.granary, Vector3(-104, 0.1, 36), "Granary", "Its stone legs keep the mice out."],
		[Shapes.scarecrow, Vector3(-138, 1.2, 31), "Scarecrow", "It has never won a race."],
		[Shapes.picnic, Vector3(-163, 0.5, 38), "Picnic", "Its owners went to watch the runners."],
		[Shapes.cart, Vector3(-17, 0.5, 20), "Cart", "Pumpkins, on their way to the market."],
		[Shapes.hay, Vector3(33, 0.0, 18), "Haystacks", "The goats think that they are theirs."],
		[Shapes.nets, Vector3(56, 0.2, 37), "Nets", "They smell of salt and of supper."],
		[Shapes.woodpile, Vector3(-8, 0.7, 146), "Woodpile", "Enough for a winter of mist."],
		[Shapes.dolmen, Vector3(19, 2.6, 102), "Dolmen", "The island's first gate, some say."],
		[Shapes.bench, Vector3(1, 1.9, 127), "Bench", "From here you can watch the tide come in."],
		[
			Shapes.cart,
			Vector3(-38, 0.1, 16),
			"Cart",
			"It has a squeak that the whole village knows."
		],
		[Shapes.bench, Vector3(-80, 3.0, 30.5), "Bench", "The best seat for the races."],
		[Shapes.hives, Vector3(43, 0.3, 64), "Beehives", "This honey tastes of sea fennel."],
		[Shapes.dolmen, Vector3(-76, 0.8, 147), "Dolmen", "The wind hums a tune through it."],
		[Shapes.woodpile, Vector3(-103, 2.0, 118), "Woodpile", "Something small lives in it."],
		[Shapes.hay, Vector3(-128, 1.0, 72), "Haystacks", "They are still warm from the sun."],
	]
	var sights: Array[Sight] = []
	for row: Array in list:
		sights.append(Sight.new(row[0], row[1], row[2], row[3]))
	return sights


## It is given the kit to use for a place.
static func build(kit_at: Callable) -> void:
	for sight in get_sights():
		var kit: MeshKit = kit_at.call(sight.place)
		kit.transform.basis = Basis(Vector3.UP, sight.turn)
		sight.build.call(kit)
	# The first path is the trail that is raced on.
	for path: PackedVector3Array in Island.paths().slice(1):
		_light_path(path, kit_at)


static func add_sights(game: Game) -> void:
	for sight in get_sights():
		var usable := Usable.new()
		usable.verb = "Look"
		usable.reach = 3.6
		usable.position = sight.place
		usable.used.connect(game.overlay.say.bind(sight.title, sight.words))
		game.add_child(usable)


static func _light_path(path: PackedVector3Array, kit_at: Callable) -> void:
	var until_next := LANTERN_SPACING * 0.8
	for corner in path.size() - 1:
		var leg := path[corner + 1] - path[corner]
		var aside := leg.cross(Vector3.UP).normalized()
		while until_next < leg.length():
			var place := path[corner] + leg.normalized() * until_next + aside * LANTERN_ASIDE
			until_next += LANTERN_SPACING
			if Island.can_stand(place) and place.distance_to(Island.place(&"village")) > 38.0:
				var kit: MeshKit = kit_at.call(Island.ground(place.x, place.z))
				kit.transform.basis = Basis.looking_at(aside)
				Shapes.lantern(kit)
		until_next -= leg.length()
