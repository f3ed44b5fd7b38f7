class_name ChaseCamera
extends Camera3D
## Follows the player from behind, and keeps out of the ground, the sea and walls.

const STICK_SPEED := Vector2(2.6, 1.6)
## Radians a second that left and right turn it, on a mount that follows it, and while that glides.
const STEER_SPEED := 1.6
const GLIDING_STEER_SPEED := 3.0
const USUAL_FOV := 58.0
## With no sense of speed, the view keeps this width on anything that follows the camera.
const STEADY_FLYING_FOV := 68.0
## The camera stays clear of what lies between it and a point at least this far above the sea.
const LOWEST_PIVOT := 0.6

var yaw := 0.0
var pitch := -0.1
## On foot it swings behind the player, for someone whose right thumb is busy with the buttons.
var trails_player := false

var _player: Player
var _settings: Settings
var _on_foot := Framing.on_foot()
## These three ease toward the framing of whatever is ridden.
var _distance := _on_foot.distance
var _look_height := _on_foot.height
var _resting_pitch := _on_foot.pitch
var _height := 0.0
var _reach := 1.0
var _settling := 0.0
var _since_look := 9.0


func _init(player: Player, settings: Settings) -> void:
	_player = player
	_settings = settings
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	process_priority = 10
	near = 0.2
	far = 3200.0
	fov = USUAL_FOV
	player.placed.connect(get_behind)
	player.mount_changed.connect(func() -> void: _settling = 0.7)


func _process(delta: float) -> void:
	_follow_input(delta)
	var ease_in := 1.0 - exp(-delta * 5.0)
	_distance = lerpf(_distance, _get_framing().distance, ease_in)
	_look_height = lerpf(_look_height, _get_framing().height, ease_in)
	_resting_pitch = lerpf(_resting_pitch, _get_framing().pitch, ease_in)
	fov = lerpf(fov, _get_wanted_fov(), ease_in * 0.5)

	var target := _player.get_global_transform_interpolated().origin
	_height = lerpf(_height, target.y, 1.0 - exp(-delta * 12.0))
	var head := Vector3(target.x, maxf(target.y + 1.3, LOWEST_PIVOT), target.z)
	var wanted := Vector3(target.x, _height + _look_height, target.z) - get_aim() * _distance
	wanted.y = maxf(wanted.y, maxf(Island.ground(wanted.x, wanted.z).y, 0.0) + 0.6)
	# It comes in at once and goes back out slowly, so that it is never inside anything.
	_reach = minf(Island.clear_share(head, wanted), _reach + delta * 1.2)
	var leans := _player.mount != null and _settings.shows_speed()
	var roll := -_player.mount.camera_lean * _player.get_turn() if leans else 0.0
	transform = Transform3D(Basis.from_euler(Vector3(pitch, yaw, roll)), head.lerp(wanted, _reach))
	_player.rider.visible = _reach > 0.14 or not current


func _unhandled_input(event: InputEvent) -> void:
	var is_real := event is InputEventMouseMotion and event.device != InputEvent.DEVICE_ID_EMULATION
	if is_real and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		turn(event.screen_relative * 0.0026)


## The unit direction in which it looks.
func get_aim() -> Vector3:
	return Basis.from_euler(Vector3(pitch, yaw, 0.0)) * Vector3.FORWARD


## Turns it right and down by these radians, times the player's sensitivity.
func turn(by: Vector2) -> void:
	by *= (
		_settings.read("sensitivity") * Vector2(1.0, -1.0 if _settings.read("invert_look") else 1.0)
	)
	yaw -= by.x
	pitch = clampf(pitch - by.y, -1.2, 0.95)
	_since_look = 0.0


## Swings part of the way toward a direction.
func swing_to(direction: Vector3, share: float) -> void:
	yaw = lerp_angle(yaw, atan2(-direction.x, -direction.z), share)
	var rise := _resting_pitch
	if _player.follows_camera():
		rise = asin(clampf(direction.y, -1.0, 1.0))
	pitch = lerpf(pitch, rise, share)


func get_behind() -> void:
	_distance = _get_framing().distance
	_look_height = _get_framing().height
	_resting_pitch = _get_framing().pitch
	_height = _player.global_position.y
	_reach = 1.0
	swing_to(-_player.global_basis.z, 1.0)


func _get_wanted_fov() -> float:
	if not _settings.shows_speed():
		return STEADY_FLYING_FOV if _player.follows_camera() else USUAL_FOV
	var speed := _player.get_velocity().length()
	return USUAL_FOV + 16.0 * smoothstep(6.0, 19.0, speed) + 8.0 * smoothstep(17.0, 28.0, speed)


func _get_framing() -> Framing:
	return _player.mount.framing if _player.mount else _on_foot


func _follow_input(delta: float) -> void:
	var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
	if stick:
		turn(stick * stick.length() * STICK_SPEED * delta)
	_since_look += delta
	_settling -= delta
	if _settling > 0.0 and _since_look > 0.2:
		pitch = lerpf(pitch, _get_framing().pitch, 1.0 - exp(-delta * 6.0))
	if _player.follows_camera():
		var speed := GLIDING_STEER_SPEED if _player.is_gliding() else STEER_SPEED
		yaw -= Input.get_axis(&"move_left", &"move_right") * speed * delta
	elif _player.mount and _since_look > 1.5:
		swing_to(-_player.global_basis.z, 1.0 - exp(-delta * 2.5))
	elif trails_player and _since_look > 0.5 and not _player.mount:
		swing_to(-_player.global_basis.z, 1.0 - exp(-delta * 1.8))
