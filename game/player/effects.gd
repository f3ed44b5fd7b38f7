class_name Effects
extends Node3D
## What the player leaves behind: dust, spray, a ribbon, and the streaks of speed.

const DUST: Dictionary[StringName, Color] = {
	&"sand": Color("fff3d0"),
	&"path": Color("f0d7ae"),
	&"rock": Color("d8d2cc"),
	&"grass": Color("cfe8a0"),
	&"wood": Color("e8d2b0"),
}
## Streaks begin at this many times the vehicle's usual speed, and are thickest at the second.
const RUSH := Vector2(0.92, 1.5)
## No streak is seen below this many metres a second.
const LEAST_STREAK_SPEED := 7.4
const CONFETTI := 110

var puffs := Puffs.new()
var ribbon := Ribbon.new()
## What a mod wants the player to trail on foot, or null for the usual.
var ribbon_on_foot: Ribbon.Kind

var _game: Game
var _player: Player
var _wind := Ribbon.Kind.new(Color(1, 1, 1, 0.55), 0.035, 0.3)
var _wake := Ribbon.Kind.new(Color(1, 1, 1, 0.6), 0.16, 1.4, 0.7)


func _init(game: Game) -> void:
	_game = game
	_player = game.player
	# After the rider has been posed.
	process_priority = 5
	add_child(puffs)
	add_child(ribbon)
	_player.placed.connect(ribbon.clear)
	game.contacts.stepped.connect(_kick_up.bind(1))
	game.contacts.landed.connect(_on_landed)
	game.contacts.plunged.connect(_on_plunged)
	game.contacts.stroked.connect(_on_stroked)
	game.contacts.collided.connect(_on_collided)


func _process(_delta: float) -> void:
	var pose := _player.rider.transform
	var speed := _player.get_velocity().length()
	if _player.mount:
		_player.mount.leave_trail(self, _player)
	elif _player.is_swimming():
		if speed > 1.0:
			ribbon.lay(_wake, pose * Vector3(-0.2, 0.95, -0.5), pose * Vector3(0.2, 0.95, -0.5))
	elif ribbon_on_foot or _get_rush() > 0.5:
		var figure := _player.rider.figure
		var kind := ribbon_on_foot if ribbon_on_foot else _wind
		ribbon.lay(kind, pose * figure.get_hand(-1.0), pose * figure.get_hand(1.0))


func _physics_process(_delta: float) -> void:
	if _player.mount:
		_player.mount.throw_spray(self, _player)
	elif _player.is_gliding():
		_kick_up(Island.surface(_player.position), 1)
	if randf() < _get_rush():
		_throw_streak()


func throw_confetti() -> void:
	for piece in CONFETTI:
		var velocity := _player.get_velocity() + Vector3.UP * 8.0 + Puffs.scatter(5.5)
		var colour := Palette.FESTIVE[piece % Palette.FESTIVE.size()]
		puffs.throw(Puffs.Kind.CONFETTI, _player.position + Vector3.UP, velocity, 0.06, colour)


## How strong the sense of speed is, from 0 to 1.
func _get_rush() -> float:
	var speed := _player.get_velocity().length()
	if speed < LEAST_STREAK_SPEED or not _game.settings.shows_speed():
		return 0.0
	return smoothstep(RUSH.x, RUSH.y, speed / _player.get_cruise())


func _throw_streak() -> void:
	var velocity := _player.get_velocity()
	var around := velocity.cross(Puffs.scatter(1.0)).normalized() * randf_range(2.4, 4.5)
	var place := _player.position + Vector3.UP * 1.5 + velocity * 0.25 + around
	puffs.throw(Puffs.Kind.STREAK, place, -velocity * 0.7, 0.022, Color.WHITE)


func _kick_up(surface: StringName, count: int) -> void:
	var carried := _player.get_velocity() * 0.25
	if surface == &"water":
		puffs.splash(_player.position, count, carried)
	elif carried.length() > 0.8 or count > 1:
		for puff in count + 1:
			var velocity := (
				carried + Puffs.scatter(0.4 * count).slide(Vector3.UP) + Vector3.UP * 0.7
			)
			var place := _player.position + Vector3.UP * 0.12 + Puffs.scatter(0.1)
			puffs.throw(Puffs.Kind.DUST, place, velocity, randf_range(0.1, 0.19), DUST[surface])


func _on_landed(surface: StringName, speed: float) -> void:
	_player.rider.land(speed / 9.0)
	_kick_up(surface, clampi(roundi(speed * 0.7), 1, 9))


func _on_plunged(speed: float) -> void:
	puffs.splash(_player.position, minf(2.0 + speed, 10.0))


func _on_stroked() -> void:
	if _player.is_swimming():
		puffs.splash(_player.position - _player.basis.z * 0.6, 1.5)


func _on_collided() -> void:
	_player.rider.stumble()
	var place := _player.position + Vector3.UP - _player.basis.z * 0.5
	for puff in 5:
		puffs.throw(Puffs.Kind.DUST, place, Puffs.scatter(2.0), 0.22, Palette.CREAM)
