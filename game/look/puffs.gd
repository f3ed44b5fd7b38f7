class_name Puffs
extends MultiMeshInstance3D
## Dust, spray, sparks and confetti, all in one draw call. The shader moves them, so a puff costs
## nothing once it has been thrown.

enum Kind { DUST, SPRAY, SPARK, STREAK, CONFETTI, RIPPLE, FIREWORK }

const SeeThrough := preload("see_through.gd")
const SHADER := preload("puffs.gdshader")
const MOST := 384
## The seconds that each kind lasts.
const LIVES: Array[float] = [0.65, 0.7, 0.55, 0.4, 3.2, 1.3, 2.2]
const FOAM := Color(0.95, 1.0, 1.0)

var _next := 0
var _now := 0.0
var _last_death := 0.0


func _init() -> void:
	var square := QuadMesh.new()
	square.size = Vector2(2, 2)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = square
	multimesh.instance_count = MOST
	multimesh.custom_aabb = AABB(Vector3.ONE * -500.0, Vector3.ONE * 1000.0)
	SeeThrough.set_up(self, SHADER)


func _process(delta: float) -> void:
	visible = _now < _last_death
	if visible:
		_now += delta
		material_override.set_shader_parameter(&"now", _now)


## A random vector, each of whose parts is at most that large.
static func scatter(most: float) -> Vector3:
	return Vector3(randf_range(-1, 1), randf_range(-1, 1), randf_range(-1, 1)) * most


## [param size] is its radius.
func throw(kind: Kind, place: Vector3, velocity: Vector3, size: float, colour: Color) -> void:
	var timing := Vector3(size, LIVES[kind], _now)
	var figures := Basis(velocity, timing, Vector3(kind, randf() * TAU, 1.0))
	multimesh.set_instance_transform(_next, Transform3D(figures, place))
	multimesh.set_instance_color(_next, colour)
	_next = (_next + 1) % MOST
	_last_death = maxf(_last_death, _now + LIVES[kind])


## Sparks in every direction, which the velocity [param carried] takes along.
func sparkle(place: Vector3, count: int, colour: Color, carried := Vector3.ZERO) -> void:
	for spark in count:
		var velocity := carried + Vector3.UP * 1.5 + Puffs.scatter(4.0)
		throw(Kind.SPARK, place + Puffs.scatter(0.3), velocity, randf_range(0.14, 0.26), colour)


## Drops and a ripple, on the sea under a place. [param strength] is 1 for a footstep.
func splash(place: Vector3, strength: float, carried := Vector3.ZERO) -> void:
	place.y = 0.1
	throw(Kind.RIPPLE, place, Vector3.ZERO, 0.55 * sqrt(strength), FOAM)
	for drop in roundi(4.0 * strength):
		var velocity := carried + Vector3.UP * (1.8 + 0.3 * strength) + Puffs.scatter(1.1)
		throw(Kind.SPRAY, place + Puffs.scatter(0.12), velocity, randf_range(0.03, 0.075), FOAM)
