extends "creatures.gd"
## Gulls that wheel over the coast, and gulls that stand about until the player comes too near.

## The middle of each wheeling flock.
const FLOCKS: Array[Vector3] = [
	Vector3(-30, 15, 200),
	Vector3(105, 14, 30),
	Vector3(-186, 32, 150),
	Vector3(-50, 26, 10),
	Vector3(170, 13, -90),
	Vector3(-62, 54, -122),
]
const IN_A_FLOCK := 4
## Where each gull stands, as x and z.
const PERCHES: Array[Vector2] = [
	Vector2(-33, 190),
	Vector2(-31.5, 192),
	Vector2(-29, 189),
	Vector2(-58, 194),
	Vector2(76, 29.2),
	Vector2(84, 30.9),
	Vector2(85.5, 29.3),
	Vector2(48, 27),
	Vector2(50, 25.5),
	Vector2(-190, 144),
	Vector2(126, -146),
]
const SIGHT := 170.0
const SHYNESS := 4.5
## A startled gull flies one round of this radius in this time, and lands where it stood.
const ROUND_RADIUS := 13.0
const ROUND_SECONDS := 11.0

## When each standing gull last took off.
var took_off := PackedFloat64Array()

var _perches := PackedVector3Array()
var _next_cry := 2.0


func _init() -> void:
	super(_make_gull(), FLOCKS.size() * IN_A_FLOCK + PERCHES.size())
	for perch in PERCHES:
		_perches.append(Island.ground(perch.x, perch.y) + Vector3.UP * 0.3)
		took_off.append(-INF)


func _live(_delta: float, eye: Vector3) -> void:
	for flock in FLOCKS:
		if flock.distance_to(eye) < SIGHT:
			_wheel(flock, eye)
	for gull in _perches.size():
		if _perches[gull].distance_to(eye) < SIGHT / 2.0:
			_stand_or_flee(gull)


func _wheel(middle: Vector3, eye: Vector3) -> void:
	for gull in IN_A_FLOCK:
		var radius := 15.0 + 4.0 * gull
		var turn := Basis(Vector3.UP, time * 6.0 / radius + gull * 2.1 + middle.x)
		var place := middle + turn.x * radius + Vector3.UP * (gull + sin(time * 0.4 + gull))
		var flapping := 0.6 + 0.4 * clampf(3.0 * sin(time * 0.7 + gull * 2.0), -1.0, 1.0)
		var banked := turn * Basis(Vector3.BACK, 0.3) * 1.5
		show_one(Transform3D(banked, place), Vector3(time * 8.0 + gull, flapping, 0))
	if time > _next_cry and middle.distance_to(eye) < 70.0:
		_next_cry = time + randf_range(6.0, 13.0)
		game.ambience.play_at(&"gull", middle + Puffs.scatter(12.0), 24.0)


func _stand_or_flee(gull: int) -> void:
	var perch := _perches[gull]
	var facing := Basis(Vector3.UP, gull * 2.4)
	var share := (time - took_off[gull]) / ROUND_SECONDS
	if share >= 1.0:
		var peck := maxf(sin(time * 1.3 + gull * 5.0) - 0.8, 0.0) * -4.0
		show_one(Transform3D(facing * Basis(Vector3.RIGHT, peck), perch), Vector3.ZERO)
		if perch.distance_to(game.player.position) < SHYNESS:
			took_off[gull] = time
			game.ambience.play_at(&"gull", perch, 7.0)
		return
	var turn := facing * Basis(Vector3.UP, share * TAU)
	var place := perch + (turn.x - facing.x) * ROUND_RADIUS + Vector3.UP * 9.0 * sin(share * PI)
	show_one(Transform3D(turn, place), Vector3(time * 13.0, 1.0, 0))


func _make_gull() -> MeshKit:
	var kit := MeshKit.new()
	var grey := Color("c2ccd8")
	kit.ball(Vector3.ZERO, Vector3(0.12, 0.12, 0.28), Color.WHITE, 6)
	kit.ball(Vector3(0, 0.13, -0.22), Vector3.ONE * 0.085, Color.WHITE, 5)
	kit.tube(Vector3(0, 0.13, -0.28), Vector3(0, 0.11, -0.42), Vector2(0.03, 0.0), Palette.GOLD, 3)
	kit.cloth([Vector3(0, 0.03, 0.15), Vector3(-0.09, 0.04, 0.43), Vector3(0.09, 0.04, 0.43)], grey)
	for side: float in [-1.0, 1.0]:
		var hip := Vector3(side * 0.05, -0.08, 0.02)
		kit.joint = Part.BODY
		kit.tube(hip, hip + Vector3.DOWN * 0.22, Vector2.ONE * 0.012, Color("ff9a3c"), 3)
		kit.joint = Part.WING
		var wrist := [Vector3(side * 0.45, 0.13, -0.16), Vector3(side * 0.45, 0.13, 0.1)]
		kit.cloth([Vector3(0, 0.12, -0.13)] + wrist + [Vector3(0, 0.12, 0.16)], grey)
		kit.cloth(wrist + [Vector3(side * 0.85, 0.08, 0.22)], Color("7c8794"))
	return kit
