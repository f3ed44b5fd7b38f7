extends RefCounted
## How far from a 3D camera ghosts fade, so that they never hide the road.

## A ghost is whole a little nearer than the racer is, so one beside the racer is always seen.
const _SHARE_OF_RACERS_DISTANCE := 0.85
## It begins to fade no nearer than this many of the racer's lengths from the camera.
const _LEAST_LENGTHS := 0.6
## A ghost that is this many lengths away is in nobody's way.
const _MOST_LENGTHS := 2.5


## The distances at which a ghost is gone and whole. [param usual] are those for a person or a car
## with a camera well behind it.
static func suited(usual: Vector2, racer_length: float, racer_distance: float) -> Vector2:
	var most := maxf(usual.y, _MOST_LENGTHS * racer_length)
	var least := _LEAST_LENGTHS * racer_length
	var whole := clampf(_SHARE_OF_RACERS_DISTANCE * racer_distance, least, most)
	var is_first_person := racer_distance < least
	if is_first_person:
		whole = _MOST_LENGTHS * racer_length
	return usual * (whole / usual.y)
