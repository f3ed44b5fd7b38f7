extends Mount
## The broom, and how it is ridden.

## It raises spray or dust within this many metres of the sea or the ground.
const WASH_HEIGHT := 2.2

## What it leaves behind in flight.
var trail := Ribbon.Kind.new(Color(1, 1, 1, 0.5), 0.06, 0.4)

var _boosting := Ribbon.Kind.new(Color("8ff0ff"), 0.11, 0.45)


func _init() -> void:
	super(&"broom", &"flyer")
	title = "Broom"
	framing = Framing.new(6.2, 3.1, 0.06)
	follows_camera = true
	camera_lean = 0.05
	music = &"sky"
	home = Transform3D(Basis(), Island.place(&"beach") + Vector3.UP * 16.0)


func make_model() -> Model:
	var kit := MeshKit.new()
	kit.tube(Vector3(0, 0, 0.6), Vector3(0, 0.03, -0.8), Vector2(0.045, 0.04), Palette.DARK_WOOD)
	kit.tube(Vector3(0, 0.03, -0.8), Vector3(0, 0.16, -1.1), Vector2(0.04, 0.05), Palette.DARK_WOOD)
	kit.tube(Vector3(0, 0, 0.5), Vector3(0, 0, 0.66), Vector2(0.09, 0.11), Palette.RED, 8)
	kit.ball(Vector3(0, 0, 0.92), Vector3(0.19, 0.17, 0.36), Palette.STRAW)
	kit.sway = 0.012
	for bristle in 7:
		var aside := Vector3.RIGHT.rotated(Vector3.BACK, bristle * TAU / 7.0)
		kit.tube(
			Vector3(0, 0, 0.9) + aside * 0.1,
			Vector3(0, 0, 1.5) + aside * 0.17,
			Vector2(0.09, 0.0),
			Palette.STRAW.darkened(0.07 * (bristle % 3)),
			4
		)
	return Model.new(kit)


func animate(rider: Rider, motion: Dictionary) -> void:
	var rush := minf(motion.speed / 15.0, 1.5)
	var lean := clampf(motion.channel * 1.5, -1.0, 1.0)
	var bank := Basis(Vector3.FORWARD, lean + 0.03 * sin(motion.time * 1.7))
	var seat := Transform3D(bank, Vector3.UP * (0.62 + 0.05 * sin(motion.time * 2.6)))
	rider.model.transform = seat
	var pose := Pose.new()
	var dangle := sin(motion.time * 2.2) * 0.2 * maxf(1.0 - rush, 0.0)
	pose.tilt.x = -0.2 - 0.3 * rush
	pose.chest = Vector3(-0.15 * rush, 0.0, -0.2 * lean)
	pose.head = Vector3(0.15 + 0.4 * rush, -0.5 * lean, 0.3 * lean)
	pose.hips = Vector2.ONE * (1.1 + 0.2 * rush)
	pose.knees = Vector2(dangle, -dangle) + Vector2.ONE * (0.9 + 0.9 * rush)
	pose.straddle = 0.36
	pose.scarf = minf(motion.speed * 0.07, 1.0)
	var grip := seat * Vector3(0, 0.08, -0.42)
	rider.sit(pose, seat.translated_local(Vector3.UP * 0.12), grip, grip - seat.basis.z * 0.1)


func leave_trail(effects: Effects, player: Player) -> void:
	var speed := player.get_velocity().length()
	if speed > 4.0:
		var pose := player.rider.transform * player.rider.model.transform
		var kind := _boosting if speed > PropRules.kick_speed() and trail.colour.a < 1.0 else trail
		effects.ribbon.lay(kind, pose * Vector3(-0.11, 0, 1.3), pose * Vector3(0.11, 0, 1.3))


func throw_spray(effects: Effects, player: Player) -> void:
	var velocity := player.get_velocity()
	var below := Island.ground(player.position.x, player.position.z)
	if velocity.length() < 8.0 or player.position.y - maxf(below.y, 0.0) > WASH_HEIGHT:
		return
	for side: float in [-1.0, 1.0]:
		var thrown := velocity * 0.55 + player.basis.x * side * randf_range(1.0, 3.0)
		if below.y < 0.0:
			var place := Vector3(below.x, 0.1, below.z)
			var size := randf_range(0.05, 0.11)
			thrown.y = randf_range(1.5, 3.5)
			effects.puffs.throw(Puffs.Kind.SPRAY, place, thrown, size, Puffs.FOAM)
		elif randf() < 0.3:
			var colour: Color = Effects.DUST.get(Island.surface(below), Palette.CREAM)
			effects.puffs.throw(Puffs.Kind.DUST, below + Vector3.UP * 0.3, thrown, 0.3, colour)
