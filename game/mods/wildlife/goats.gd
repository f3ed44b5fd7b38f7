extends "creatures.gd"
## Herds of goats that graze, wander, trot out of a runner's way, and like to be petted.

## The middle of each herd, as x and z.
const HERDS: Array[Vector2] = [
	Vector2(18, 20), Vector2(-172, 26), Vector2(-22, -52), Vector2(-68, -112)
]
const COATS: Array[Color] = [Color.WHITE, Color("c99a6b"), Color("f0e2c8"), Color("6f6260")]
const SIGHT := 85.0
const SIGHT_IN_A_RACE := 50.0
const PASTURE := 6.0
const WALK := 0.8
const TROT := 4.0
## A goat flees from someone who is nearer than this, and faster than that.
const SHYNESS := 6.0
const ALARMING_SPEED := 4.0
const HOP_SECONDS := 0.5

var goats: Array[Goat] = []


class Goat:
	extends Usable

	var home: Vector2
	var goal: Vector2
	var coat: Color
	var size := 1.0
	var speed := 0.0
	var yaw := 0.0
	var phase := 0.0
	var nod := 0.0
	var rest_left := 0.0
	var petted_at := -INF


func _init() -> void:
	super(_make_goat(), HERDS.size() * COATS.size())
	for herd in HERDS:
		for number in COATS.size():
			var goat := Goat.new()
			goat.home = herd
			goat.goal = herd + Vector2.from_angle(number * 1.9) * (1.5 + number)
			goat.position = Island.ground(goat.goal.x, goat.goal.y)
			goat.coat = COATS[number]
			goat.size = 0.65 if number == 2 else 1.0
			goat.yaw = number * 2.0
			goat.rest_left = number * 1.5
			goat.verb = "Pet"
			goat.reach = 2.2
			goat.used.connect(_pet.bind(goat))
			goats.append(goat)
			add_child(goat)


func _live(delta: float, eye: Vector3) -> void:
	var sight := SIGHT_IN_A_RACE if game.is_racing() else SIGHT
	var is_alarming := game.player.get_velocity().length() > ALARMING_SPEED
	for goat in goats:
		if goat.position.distance_to(eye) > sight:
			continue
		var away := goat.position - game.player.position
		if is_alarming and away.length() < SHYNESS and goat.speed < TROT:
			_send(goat, Vector2(away.x, away.z).normalized() * SHYNESS, TROT)
			game.ambience.play_at(&"bleat", goat.position, 5.0)
		_move(goat, delta)
		var hop := sin(PI * minf((time - goat.petted_at) / HOP_SECONDS, 1.0)) * 0.45
		var pose := Transform3D(Basis(Vector3.UP, goat.yaw) * goat.size, goat.position)
		var movement := Vector3(goat.phase, minf(goat.speed, 1.2), goat.nod)
		show_one(pose.translated(Vector3.UP * hop), movement, goat.coat)


func _move(goat: Goat, delta: float) -> void:
	var is_grazing := goat.speed == 0.0 and time - goat.petted_at > 3.0
	goat.nod = move_toward(goat.nod, 1.45 if is_grazing else 0.0, delta * 3.0)
	var here := Vector2(goat.position.x, goat.position.z)
	if goat.speed == 0.0:
		goat.rest_left -= delta
		if goat.rest_left < 0.0:
			var spot := goat.home + Vector2.from_angle(randf() * TAU) * randf() * PASTURE
			_send(goat, spot - here, WALK)
		return
	var there := here.move_toward(goat.goal, goat.speed * delta)
	var place := Island.ground(there.x, there.y)
	if there == goat.goal or place.y < 0.0 or not Island.can_stand(place):
		goat.speed = 0.0
		goat.rest_left = randf_range(3.0, 9.0)
		return
	goat.position = place
	goat.phase += delta * (5.0 + 3.0 * goat.speed)
	var heading := atan2(here.x - there.x, here.y - there.y)
	goat.yaw = lerp_angle(goat.yaw, heading, minf(delta * 7.0, 1.0))


func _send(goat: Goat, way: Vector2, speed: float) -> void:
	goat.goal = Vector2(goat.position.x, goat.position.z) + way
	goat.speed = speed


func _pet(goat: Goat) -> void:
	goat.petted_at = time
	goat.speed = 0.0
	goat.rest_left = 5.0
	game.ambience.play_at(&"bleat", goat.position, 8.0)
	game.effects.puffs.sparkle(goat.position + Vector3.UP, 8, Palette.PINK)


func _make_goat() -> MeshKit:
	var kit := MeshKit.new()
	var horn := Color("8a7a68")
	kit.ball(Vector3(0, 0.62, 0), Vector3(0.22, 0.22, 0.44), Color.WHITE, 8)
	kit.tube(Vector3(0, 0.72, 0.38), Vector3(0, 0.9, 0.5), Vector2(0.05, 0.0), Color.WHITE, 4)
	for leg in 4:
		var foot := Vector3(0.12 if leg % 2 else -0.12, 0, 0.26 if leg < 2 else -0.26)
		kit.joint = Part.LEG if leg in [0, 3] else Part.OTHER_LEG
		kit.tube(foot, foot + Vector3.UP * 0.55, Vector2(0.035, 0.065), Color(0.85, 0.83, 0.8), 4)
	kit.joint = Part.HEAD
	kit.tube(Vector3(0, 0.66, -0.3), Vector3(0, 0.98, -0.48), Vector2(0.12, 0.08), Color.WHITE, 5)
	kit.ball(Vector3(0, 1.0, -0.56), Vector3(0.1, 0.11, 0.18), Color.WHITE, 6)
	kit.tube(Vector3(0, 0.93, -0.64), Vector3(0, 0.79, -0.63), Vector2(0.035, 0.0), horn, 3)
	for side: float in [-1.0, 1.0]:
		var crown := Vector3(side * 0.05, 1.08, -0.5)
		kit.tube(crown, crown + Vector3(side * 0.04, 0.2, 0.13), Vector2(0.03, 0.0), horn, 4)
		kit.tube(
			crown, crown + Vector3(side * 0.2, -0.07, 0.03), Vector2(0.04, 0.015), Color.WHITE, 4
		)
		kit.ball(Vector3(side * 0.08, 1.04, -0.61), Vector3.ONE * 0.022, Palette.INK, 4)
	return kit
