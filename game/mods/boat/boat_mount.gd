extends Mount
## The rowing boat, and how it is rowed.

enum Joint { HULL, LEFT_OAR, RIGHT_OAR }

## The hull from bow to stern: z, half the beam, and the height of the side.
const FRAMES: Array[Vector3] = [
	Vector3(-1.95, 0.02, 0.72),
	Vector3(-1.35, 0.5, 0.58),
	Vector3(-0.5, 0.76, 0.5),
	Vector3(0.5, 0.78, 0.48),
	Vector3(1.5, 0.56, 0.54),
]
const ROWLOCK := Vector3(0.78, 0.56, -0.3)
## Anything this high, so near to a boat that is afloat, is a deck.
const DECK_HEIGHT := 0.8

var has_pennant := false


func _init() -> void:
	super(&"boat", &"rower")
	framing = Framing.new(7.0, 2.0, -0.17)
	allows_use = false
	cycle_sound = &"oar"
	ghost_cycle_rate = 0.7


func make_model() -> Model:
	var kit := MeshKit.new()
	for side: float in [-1.0, 1.0]:
		kit.joint = Joint.HULL
		_hull(kit, side)
		kit.joint = Joint.LEFT_OAR if side < 0.0 else Joint.RIGHT_OAR
		var rowlock := ROWLOCK * Vector3(side, 1, 1)
		kit.tube(
			rowlock - Vector3(side * 0.55, 0, 0),
			rowlock + Vector3(side * 1.5, 0, 0),
			Vector2.ONE * 0.035,
			Palette.STRAW
		)
		kit.block(rowlock + Vector3(side * 1.65, 0, 0), Vector3(0.6, 0.24, 0.04), Palette.RED)
	kit.joint = Joint.HULL
	var top := Vector3(FRAMES[-1].y, FRAMES[-1].z, FRAMES[-1].x)
	var foot := Vector3(top.x * 0.6, -0.15, top.z)
	var mirror := Vector3(-1, 1, 1)
	kit.cloth([top, foot, foot * mirror, top * mirror], Palette.BLUE.darkened(0.1))
	kit.tube(top, top * mirror, Vector2.ONE * 0.045, Palette.RED, 4)
	for seat: Vector3 in [
		Vector3(1.4, 0.06, 0.15), Vector3(1.1, 0.06, 1.25), Vector3(0.95, 0.06, -1.15)
	]:
		kit.block(
			Vector3(0, 0.38, seat.z), Vector3(seat.x, seat.y, 0.36), Palette.WOOD.lightened(0.2)
		)
	if has_pennant:
		kit.tube(Vector3(0.4, 0.3, 1.4), Vector3(0.4, 2.0, 1.5), Vector2(0.03, 0.02), Palette.CREAM)
		Props.pennant(kit, Vector3(0.4, 2.0, 1.5), Vector3(0.7, 0, 0.6), Palette.GOLD)
	var model := Model.new(kit)
	model.own_material()
	model.extra_cull_margin = 1.0
	return model


func animate(rider: Rider, motion: Dictionary) -> void:
	var reach := cos(motion.cycle * TAU)
	var rock := Basis.from_euler(
		Vector3(0.02 * sin(motion.cycle * TAU), 0.0, 0.03 * sin(motion.time * 1.3))
	)
	# A boat that surfs rides high on the wave, with its bow down.
	rock = rock.rotated(Vector3.RIGHT, -0.09 * motion.glide)
	var lift: float = 0.03 * sin(motion.time * 1.7) + 0.2 * motion.glide
	rider.model.transform = Transform3D(rock, Vector3.UP * lift)
	for side: float in [-1.0, 1.0]:
		var angles := Vector3(
			0.0, side * 0.6 * reach, -side * (0.2 + 0.17 * sin(motion.cycle * TAU))
		)
		rider.model.bend(
			Joint.LEFT_OAR if side < 0.0 else Joint.RIGHT_OAR, ROWLOCK * Vector3(side, 1, 1), angles
		)
	var seat := rider.model.transform.translated_local(Vector3(0, 0.42, 0.15))
	var duck := _get_duck(rider.global_transform)
	var lean := lerpf(0.22 * reach - 0.12, 1.5, duck)
	rider.figure.transform = seat.rotated_local(Vector3.RIGHT, lean).translated_local(
		Vector3.DOWN * 0.48
	)
	var legs := lerpf(1.35 - 0.22 * reach, 0.0, duck)
	rider.figure.swing(
		Vector2.ONE * legs, Vector2.ONE * (1.0 - 0.45 * reach) * (1.0 - duck), motion.speed
	)


## How far the rower lies back, from 0 to 1, to pass under a deck.
func _get_duck(pose: Transform3D) -> float:
	for ahead: float in [0.0, 1.5, -1.5, 3.0]:
		var place := pose * Vector3(0, 0, -ahead)
		if Island.ground(place.x, place.z).y > DECK_HEIGHT:
			return 1.0 if ahead < 3.0 else 0.5
	return 0.0


func _hull(kit: MeshKit, side: float) -> void:
	var point := func(frame: Vector3, beam: float, height: float) -> Vector3:
		return Vector3(side * frame.y * beam, lerpf(-0.15, frame.z, height), frame.x)
	var outward := Vector3(side, 0, 0)
	for index in FRAMES.size() - 1:
		var strake := func(low: Vector2, high: Vector2) -> Array:
			var fore := FRAMES[index]
			var aft := FRAMES[index + 1]
			return [
				point.call(fore, low.x, low.y),
				point.call(aft, low.x, low.y),
				point.call(aft, high.x, high.y),
				point.call(fore, high.x, high.y)
			]
		kit.face(strake.call(Vector2(0.6, 0.0), Vector2(0.95, 0.7)), outward, Palette.BLUE)
		kit.face(strake.call(Vector2(0.95, 0.7), Vector2.ONE), outward, Palette.CREAM)
		kit.face(strake.call(Vector2(0.75, 0.45), Vector2.ONE), -outward, Palette.WOOD)
		var deck: Array = strake.call(Vector2(0.0, 0.45), Vector2(0.8, 0.45))
		kit.face(deck, Vector3.UP, Palette.DARK_WOOD)
		kit.tube(
			point.call(FRAMES[index], 1.0, 1.0),
			point.call(FRAMES[index + 1], 1.0, 1.0),
			Vector2.ONE * 0.045,
			Palette.RED,
			4
		)
