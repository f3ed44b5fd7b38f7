extends Camera2D
## Follows a ghost at the game's own zoom, and looks a little ahead of it.

## It looks to where the ghost will be this much later.
const _LEAD_SECONDS := 0.25
## It looks no further ahead than this share of the view's height.
const _MOST_LEAD := 0.2
const _EASING_RATE := 3.0
## In a game with no camera, the racer takes at least this share of the view's height.
const _LEAST_RACER_SHARE := 0.06

## How much it shows, as a multiple of the usual.
var distance_factor := 1.0

var _usual_zoom := Vector2.ONE
var _lead := Vector2.ZERO
## The angle between the game's camera and the racer, if that camera turns with it.
var _turn_from_racer := 0.0


func _init(rig: TimeTrialRig, games_camera: Camera2D) -> void:
	# With physics interpolation on, the engine warns of any other callback.
	process_callback = CAMERA2D_PROCESS_PHYSICS
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	var bounds: Rect2 = rig.get_bounds()
	if not games_camera:
		var length := maxf(bounds.size.x, bounds.size.y)
		var height: float = rig.root.get_viewport().get_visible_rect().size.y
		_usual_zoom *= maxf(_LEAST_RACER_SHARE * height / length, 1.0)
		return
	_usual_zoom = games_camera.zoom
	ignore_rotation = games_camera.ignore_rotation
	_turn_from_racer = games_camera.global_rotation - rig.get_pose().get_rotation()
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		set_limit(side, games_camera.get_limit(side))


## [param seconds] have passed since the last call. With INF it goes to its place at once.
func follow(pose: Transform2D, velocity: Vector2, seconds: float) -> void:
	zoom = _usual_zoom / distance_factor
	var most_lead := _MOST_LEAD * get_viewport_rect().size.y / absf(zoom.y)
	var lead := (velocity * _LEAD_SECONDS).limit_length(most_lead)
	_lead = _lead.lerp(lead, 1.0 - exp(-_EASING_RATE * seconds))
	global_position = pose.origin + _lead
	global_rotation = pose.get_rotation() + _turn_from_racer
	force_update_scroll()
