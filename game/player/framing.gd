class_name Framing
extends RefCounted
## Where the camera stays, behind the player.

## Metres from the camera to the point that it looks at.
var distance: float
## Metres from the player's feet up to that point.
var height: float
## The pitch that the camera settles to, in radians. Up is positive.
var pitch: float


func _init(to_distance: float, to_height: float, to_pitch: float) -> void:
	distance = to_distance
	height = to_height
	pitch = to_pitch


static func on_foot() -> Framing:
	return Framing.new(5.4, 1.7, -0.16)
