extends "creatures.gd"
## A shoal that turns up in whatever water the player is near. Now and then one of them leaps.

const COUNT := 9
## The shoal moves to new water once it is this far away.
const SIGHT := 38.0
const LEAST_DEPTH := 0.7
const LEAP_SECONDS := 0.85
const SECONDS_BETWEEN_LEAPS := 3.2

## The middle of the shoal. It is not finite while there is no water near.
var middle := Vector3.INF

var _was_leaping := false


func _init() -> void:
	super(_make_fish(), COUNT)


func _live(_delta: float, eye: Vector3) -> void:
	if not middle.distance_to(eye) < SIGHT:
		middle = _find_water()
	if not middle.is_finite():
		return
	var leaper := floori(time / SECONDS_BETWEEN_LEAPS) % COUNT
	var leap := fmod(time, SECONDS_BETWEEN_LEAPS) / LEAP_SECONDS
	for fish in COUNT:
		var radius := 1.1 + 0.22 * fish
		var turn := Basis(Vector3.UP, time * 1.7 / radius + fish * 1.3)
		var place := middle + turn.x * radius + Vector3.DOWN * (0.2 + 0.06 * (fish % 3))
		if fish == leaper and leap < 1.0:
			place.y += 1.3 * sin(leap * PI)
			turn *= Basis(Vector3.RIGHT, 1.1 * cos(leap * PI))
		if fish == leaper and (leap < 1.0) != _was_leaping:
			_was_leaping = leap < 1.0
			game.effects.puffs.splash(place, 1.5)
			game.ambience.play_at(&"splash", place, 6.0)
		show_one(Transform3D(turn, place), Vector3(time * 11.0 + fish, 1.0, 0))


## Tries one place ahead of the camera.
func _find_water() -> Vector3:
	var view := get_viewport().get_camera_3d().global_transform
	var place := view * Vector3(randf_range(-12, 12), 0, randf_range(-30, -14))
	var is_deep := Island.ground(place.x, place.z).y < -LEAST_DEPTH
	place.y = 0.0
	return place if is_deep and place.distance_to(view.origin) < SIGHT else Vector3.INF


func _make_fish() -> MeshKit:
	var kit := MeshKit.new()
	var orange := Color("ff7a3c")
	kit.ball(Vector3.ZERO, Vector3(0.1, 0.13, 0.32), orange, 6)
	kit.cloth([Vector3(0, 0.1, -0.1), Vector3(0, 0.24, 0.1), Vector3(0, 0.1, 0.16)], Palette.RED)
	kit.joint = Part.TAIL
	kit.cloth([Vector3(0, 0, 0.25), Vector3(0, 0.17, 0.52), Vector3(0, -0.17, 0.52)], Palette.RED)
	return kit
