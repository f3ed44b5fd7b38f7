extends RefCounted
## The techniques of running, and the look of the props that go with them.

const VAULT := "Press {jump} just before a hurdle. A vault gains speed."
const HOP := "Press {jump} again just as you land, when the ring closes. A hop keeps your speed."
const SLIDE := "Hold {ease} to slide downhill. Jump with {jump} where it levels out."
const BOUNCE := "Jump onto a toadstool with {jump}, and it throws you forward."


static func add_to(game: Game) -> void:
	game.flair.add(Technique.new(&"vault", "Vault!", &"rush", VAULT))
	game.flair.add(Technique.new(&"hop", "Hop!", &"tap", HOP))
	game.flair.add(Technique.new(&"slide", "Slide!", &"scrape", SLIDE))
	game.flair.add(Technique.new(&"bounce", "Bounce!", &"spring", BOUNCE))
	game.flair.add(Technique.slip(&"stumble", "Stumble"))
	game.flair.add(Technique.slip(&"bump", "Bump", &"bump"))
	game.props.builders[&"hurdle"] = _build_hurdle.bind(game.props)
	game.props.builders[&"spring"] = _build_toadstool.bind(game.props)


static func _build_hurdle(pose: Transform3D, size: Vector3, props: CourseProps) -> void:
	var kit := props.get_kit(Transform3D.IDENTITY)
	var tops: Array[Vector3] = []
	for side: float in [-0.5, 0.5]:
		var place := pose * Vector3(side * size.x, 0, 0)
		var foot := Island.ground(place.x, place.z)
		tops.append(foot + Vector3.UP * size.y)
		kit.tube(foot + Vector3.DOWN * 0.3, tops[-1], Vector2.ONE * 0.09, Palette.DARK_WOOD)
	for stripe in 7:
		var from := tops[0].lerp(tops[1], stripe / 7.0)
		var to := tops[0].lerp(tops[1], (stripe + 1) / 7.0)
		kit.tube(from, to, Vector2.ONE * 0.13, Palette.CREAM if stripe % 2 else Palette.RED)
	var sag := Vector3.DOWN * size.y * 0.55
	kit.tube(tops[0] + sag, tops[1] + sag, Vector2.ONE * 0.06, Palette.WOOD)


static func _build_toadstool(pose: Transform3D, size: Vector3, props: CourseProps) -> void:
	var kit := props.get_kit(pose)
	var cap := Vector3(size.x / 2.0, size.y * 0.8, size.x / 2.0)
	var middle := Vector3.UP * size.y * 0.45
	kit.tube(Vector3.DOWN * 0.4, middle, Vector2.ONE * cap.x * 0.55, Palette.CREAM, 8)
	kit.ball(middle, cap, Palette.RED, 14)
	for spot in 9:
		var out := 0.78 if spot % 3 else 0.36
		var way := Vector3(out, sqrt(1.0 - out * out), 0).rotated(Vector3.UP, spot * TAU / 9.0)
		kit.ball(middle + way * cap, Vector3(0.2, 0.07, 0.2), Palette.CREAM, 6)
