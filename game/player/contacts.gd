class_name Contacts
extends Node
## Notices what the player's body touches, for the sounds, the dust and the figure.

## A foot has come down on one of the surfaces of [method Island.surface].
signal stepped(surface: StringName)
signal jumped
## [param speed] is that of the fall.
signal landed(surface: StringName, speed: float)
## It has fallen or waded out of its depth.
signal plunged(speed: float)
## A stroke has begun, in the water or on a mount.
signal stroked
## It has run into something that it was not touching before.
signal collided

## Slower contact than this makes no sound.
const LEAST_COLLISION_SPEED := 2.5
## It has hit something if it covers less than this share of what its speed should give.
const BLOCKED_SHARE := 0.55
const SECONDS_BETWEEN_COLLISIONS := 0.6

var _player: Player
var _place := Vector3.ZERO
var _velocity := Vector3.ZERO
var _cycle := 0.0
var _was_on_floor := true
var _was_swimming := false
var _free_for := 0.0


func _init(player: Player) -> void:
	_player = player
	process_physics_priority = 1
	player.placed.connect(_remember)
	player.mount_changed.connect(_remember)


func _physics_process(delta: float) -> void:
	if _player.is_swimming() and not _was_swimming:
		plunged.emit(maxf(-_velocity.y, 0.0))
	elif _player.mount or _player.is_swimming():
		if _player.get_cycle() < _cycle:
			stroked.emit()
	else:
		_notice_feet()
	_notice_collision(delta)
	_remember()


func _notice_feet() -> void:
	var has_changed_foot := int(_player.get_cycle() * 2.0) != int(_cycle * 2.0)
	if not _player.is_on_floor():
		if _was_on_floor and _player.get_velocity().y > 0.0:
			jumped.emit()
	elif not _was_on_floor:
		landed.emit(Island.surface(_player.position), maxf(-_velocity.y, 0.0))
	elif has_changed_foot:
		stepped.emit(Island.surface(_player.position))


func _notice_collision(delta: float) -> void:
	var speed := Vector2(_velocity.x, _velocity.z).length()
	var covered := (_player.position - _place).slide(Vector3.UP).length()
	_free_for += delta
	if speed > LEAST_COLLISION_SPEED and covered < BLOCKED_SHARE * speed * delta:
		if _free_for > SECONDS_BETWEEN_COLLISIONS:
			collided.emit()
		_free_for = 0.0


func _remember() -> void:
	_place = _player.position
	_velocity = _player.get_velocity()
	_cycle = _player.get_cycle()
	_was_on_floor = _player.is_on_floor()
	_was_swimming = _player.is_swimming()
