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
## Metres along an oar from its rowlock to its handle, and to its blade.
const HANDLE := -0.55
const BLADE := 1.65
## Anything this high, so near to a boat that is afloat, is a deck.
const DECK_HEIGHT := 0.8

var has_pennant := false

var _wake := Ribbon.Kind.new(Color(1, 1, 1, 0.8), 0.26, 2.2, 1.5)
var _was_pulling := false


func _init() -> void:
	super(&"boat", &"rower")
	framing = Framing.new(7.0, 2.0, -0.17)
	allows_use = false
	cycle_sound = &"oar"
	ghost_cycle_rate = 0.8
	title = "Boat"
	music = &"water"
	home = Transform3D(Basis.looking_at(Vector3.RIGHT), Vector3(104, 0, 36))


func make_model() -> Model:
	var kit := MeshKit.new()
	for side: float in [-1.0, 1.0]:
		kit.joint = Joint.HULL
		_hull(kit, side)
		kit.joint = Joint.LEFT_OAR if side < 0.0 else Joint.RIGHT_OAR
		var rowlock := ROWLOCK * Vector3(side, 1, 1)
		kit.tube(
			rowlock + Vector3(side * HANDLE, 0, 0),
			rowlock + Vector3(side * 1.5, 0, 0),
			Vector2.ONE * 0.035,
			Palette.STRAW
		)
		kit.block(rowlock + Vector3(side * BLADE, 0, 0), Vector3(0.6, 0.24, 0.04), Palette.RED)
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
	var hands: Array[Vector3] = []
	for side: float in [-1.0, 1.0]:
		var oar := Joint.LEFT_OAR if side < 0.0 else Joint.RIGHT_OAR
		rider.model.bend(oar, ROWLOCK * Vector3(side, 1, 1), _get_oar_angles(side, motion.cycle))
		hands.append(rider.model.transform * _along_oar(side, motion.cycle, HANDLE))
	var duck := _get_duck(rider.global_transform)
	# The rower faces the bow and pushes, so the body goes forward as the blades go back.
	var pose := Pose.sitting()
	pose.tilt.x = lerpf(0.3 * reach - 0.2, 1.5, duck)
	pose.head.x = -0.7 * pose.tilt.x * (1.0 - duck)
	pose.hips = Vector2.ONE * (1.6 - pose.tilt.x)
	pose.knees = Vector2.ONE * (0.85 - 0.25 * reach)
	pose.scarf = minf(motion.speed * 0.14, 1.0)
	var seat := rider.model.transform.translated_local(Vector3(0, 0.5, 0.06))
	rider.sit(pose, seat, hands[0], hands[1])


func leave_trail(effects: Effects, player: Player) -> void:
	if player.get_velocity().length() > 1.0:
		var pose := player.rider.transform
		effects.ribbon.lay(_wake, pose * Vector3(-0.4, 0.1, -1.3), pose * Vector3(0.4, 0.1, -1.3))


func throw_spray(effects: Effects, player: Player) -> void:
	var velocity := player.get_velocity()
	var is_pulling := player.get_cycle() < 0.5
	for side: float in [-1.0, 1.0]:
		if is_pulling != _was_pulling:
			var blade := player.transform * _along_oar(side, player.get_cycle(), BLADE)
			effects.puffs.splash(blade, 2.0 if is_pulling else 1.0, velocity * 0.3)
		if velocity.length() > 5.2 and randf() < 0.5:
			var bow := player.transform * Vector3(side * 0.35, 0.15, -1.6)
			var thrown := velocity * 0.7 + player.basis.x * side * randf_range(1.0, 2.5)
			thrown.y = randf_range(1.5, 3.0)
			effects.puffs.throw(Puffs.Kind.SPRAY, bow, thrown, randf_range(0.04, 0.09), Puffs.FOAM)
	_was_pulling = is_pulling


func _get_oar_angles(side: float, cycle: float) -> Vector3:
	return Vector3(0.0, side * 0.6 * cos(cycle * TAU), -side * (0.26 + 0.14 * sin(cycle * TAU)))


## The point that far along an oar from its rowlock, in the boat's space.
func _along_oar(side: float, cycle: float, metres: float) -> Vector3:
	var turn := Basis.from_euler(_get_oar_angles(side, cycle))
	return ROWLOCK * Vector3(side, 1, 1) + turn * Vector3(side * metres, 0, 0)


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
