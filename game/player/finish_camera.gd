class_name FinishCamera
extends Camera3D
## Swings round to the player's face after a finish, and leaves room on the left for the results.

const SWING_SECONDS := 1.3
const FOV := 42.0
## The share of the chase camera's distance that it ends at.
const CLOSENESS := 0.95
## Radians from the player's front that it tries, in order, until one has a clear view.
const ANGLES: Array[float] = [0.55, -0.55, 1.2, -1.2, 2.0, -2.0, PI]
## The player stands this share of the distance to the right of the middle.
const ASIDE := 0.13

var _game: Game
var _age := 0.0
## Radians round the player, from +Z, at the start of the swing and at its end.
var _first_angle := 0.0
var _last_angle := 0.0
var _first_pose: Transform3D
var _reach := 1.0


func _init(game: Game) -> void:
	_game = game
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	process_priority = 11
	near = game.camera.near
	far = game.camera.far


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	if not _game.is_showing_results():
		return end()
	_age += delta
	var is_still: bool = _game.settings.read("reduced_motion")
	var share := 1.0 if is_still else smoothstep(0.0, SWING_SECONDS, _age)
	var drift := 0.0 if is_still else 0.14 * sin(_age * 0.35)
	var chest := _get_chest()
	var wanted := _eye_at(lerp_angle(_first_angle, _last_angle, share) + drift)
	_reach = minf(Island.clear_share(chest, wanted), _reach + delta)
	var eye := chest.lerp(wanted, maxf(_reach, 0.35))
	var view := Basis.looking_at(chest - eye)
	var pose := Transform3D(view, eye - view.x * ASIDE * eye.distance_to(chest) * share)
	var leaving := _first_pose.translated(_game.player.rider.position)
	transform = leaving.interpolate_with(pose, minf(share * 3.0, 1.0))
	fov = lerpf(_game.camera.fov, FOV, share)


## Holds the player, who acts as that result deserves, until the results go.
func begin(result: TimeTrialResult) -> void:
	var player := _game.player
	player.is_held = true
	player.rider.reaction = _choose_reaction(result)
	if result.is_new_medal and not _game.settings.read("reduced_motion"):
		_game.effects.throw_confetti()
	_age = 0.0
	_reach = 1.0
	_first_pose = _game.camera.transform.translated(-player.rider.position)
	_first_angle = _game.camera.yaw
	_last_angle = _choose_angle()
	transform = _game.camera.transform
	make_current()
	set_process(true)


func end() -> void:
	if not is_processing():
		return
	set_process(false)
	_game.player.is_held = false
	_game.player.rider.reaction = Rider.Reaction.NONE
	if current:
		_game.camera.make_current()


func _choose_reaction(result: TimeTrialResult) -> Rider.Reaction:
	if result.is_practice:
		return Rider.Reaction.WAVE
	if result.is_record or result.medal_id >= TimeTrialMedals.MEDAL_GOLD:
		return Rider.Reaction.CHEER
	return Rider.Reaction.WAVE if result.medal_id else Rider.Reaction.DROOP


func _choose_angle() -> float:
	var front := _game.player.rotation.y + PI
	for angle in ANGLES:
		if Island.clear_share(_get_chest(), _eye_at(front + angle)) == 1.0:
			return front + angle
	return _first_angle


func _get_chest() -> Vector3:
	var chest := _game.player.rider.position + Vector3.UP * 1.15
	chest.y = maxf(chest.y, ChaseCamera.LOWEST_PIVOT)
	return chest


func _eye_at(angle: float) -> Vector3:
	var framing := _game.player.mount.framing if _game.player.mount else Framing.on_foot()
	var offset := Vector3(0, 0.12, 1).rotated(Vector3.UP, angle) * framing.distance * CLOSENESS
	return _get_chest() + offset
