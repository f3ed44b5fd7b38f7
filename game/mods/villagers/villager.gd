extends Usable
## One villager, who walks their round, and stops for the player.

const Person := preload("person.gd")
## They stop and turn within the first of these distances, and cheer a race within the second.
const NOTICING := Vector2(5.5, 30.0)
const RESTING_SECONDS := 2.5
const WAVING_SECONDS := 1.8
## Metres that one cycle of the legs covers at a walk.
const STRIDE := 1.7

var person: Person

var _figure: Figure
var _next_stop := 1
var _rest_left := 0.0
var _speed := 0.0
var _cycle := 0.0
var _time := 0.0
var _noticed_for := 0.0
var _yaw := 0.0


func _init(who: Person) -> void:
	person = who
	name = who.id
	verb = "Talk"
	position = Island.ground(who.round_walk[0].x, who.round_walk[0].y)
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


## Call it at each frame in which they are seen.
func act(delta: float, player: Vector3, is_race: bool) -> void:
	if not _figure:
		_figure = person.outfit.make_figure()
		add_child(_figure)
	_time += delta
	var to_player := player - position
	var has_noticed := to_player.length() < NOTICING[int(is_race)]
	_noticed_for = _noticed_for + delta if has_noticed else 0.0
	if has_noticed:
		_speed = move_toward(_speed, 0.0, delta * 8.0)
		_turn_to(to_player, delta)
	else:
		_walk(delta)
	var pose := Pose.striding(_cycle, _speed, _time)
	if has_noticed and is_race:
		pose.cheer(_time, minf(_noticed_for * 4.0, 1.0))
	elif has_noticed:
		pose.wave(_time, sqrt(sin(PI * minf(_noticed_for / WAVING_SECONDS, 0.999))))
	_figure.strike(pose, Transform3D(Basis(Vector3.UP, _yaw) * person.size))


func _walk(delta: float) -> void:
	_rest_left -= delta
	_speed = move_toward(_speed, person.pace if _rest_left < 0.0 else 0.0, delta * 4.0)
	if _rest_left >= 0.0:
		return
	var here := Vector2(position.x, position.z)
	var stop := person.round_walk[_next_stop]
	var there := here.move_toward(stop, _speed * delta)
	_turn_to(Vector3(stop.x - here.x, 0, stop.y - here.y), delta)
	position = Island.ground(there.x, there.y)
	_cycle = fposmod(_cycle + _speed * delta / (STRIDE * sqrt(person.pace)), 1.0)
	if there == stop:
		_next_stop = (_next_stop + 1) % person.round_walk.size()
		_rest_left = RESTING_SECONDS / person.pace


func _turn_to(way: Vector3, delta: float) -> void:
	_yaw = lerp_angle(_yaw, atan2(-way.x, -way.z), minf(delta * 6.0, 1.0))
