class_name Hour
extends RefCounted
## The light at one time of day.

## From morning to sunset. A built course stores its hour as a place in this list.
const IDS: Array[StringName] = [&"morning", &"noon", &"afternoon", &"evening", &"sunset"]
const TITLES: Array[String] = ["Morning", "Noon", "Afternoon", "Evening", "Sunset"]

var id: StringName
## The unit direction to the sun.
var sun: Vector3
## What a colour is multiplied by in the sun, and in the shade.
var sunlit: Color
var shaded: Color
## The sky at the horizon, overhead, and around the sun.
var haze: Color
var zenith: Color
var glow: Color
## How thick the sea mist is, from 0 to 1.
var mist: float


## The hour with that id, or else noon.
static func named(hour_id: StringName) -> Hour:
	var hour := Hour.new()
	hour.id = hour_id if hour_id in IDS else &"noon"
	match hour.id:
		&"morning":
			hour._set_light(Vector3(0.85, 0.36, 0.38), Color(1.07, 1.02, 0.9), Color("bcc6e0"), 0.9)
			hour._set_sky(Color("e3eeee"), Color("6fb4ee"), Color("fff4d6"))
		&"noon":
			hour._set_light(Vector3(-0.2, 0.85, 0.48), Color(1.04, 1.0, 0.93), Color("a8badb"), 0.3)
			hour._set_sky(Color("cce8f0"), Color("5ca8ed"), Color("e6f5fa"))
		&"afternoon":
			hour._set_light(
				Vector3(-0.66, 0.58, 0.48), Color(1.08, 1.0, 0.86), Color("a6b5d9"), 0.4
			)
			hour._set_sky(Color("dcebe4"), Color("4f9be6"), Color("fff6dc"))
		&"evening":
			hour._set_light(
				Vector3(-0.9, 0.27, 0.34), Color(1.17, 0.99, 0.76), Color("adb0d6"), 0.5
			)
			hour._set_sky(Color("fbe3c0"), Color("5f98dc"), Color("ffe9b0"))
		&"sunset":
			hour._set_light(Vector3(-0.95, 0.1, 0.28), Color(1.2, 0.86, 0.7), Color("aa9fd2"), 0.6)
			hour._set_sky(Color("f9b8a0"), Color("5a66b8"), Color("ffc98a"))
	return hour


## The unit direction that the light comes from. It is above a low sun, so that the ground is lit.
func get_light() -> Vector3:
	return (sun + Vector3.UP * 0.55 * (1.0 - sun.y)).normalized()


func _set_light(to_sun: Vector3, in_sun: Color, in_shade: Color, thickness: float) -> void:
	sun = to_sun.normalized()
	sunlit = in_sun
	shaded = in_shade
	mist = thickness


func _set_sky(at_horizon: Color, overhead: Color, around_sun: Color) -> void:
	haze = at_horizon
	zenith = overhead
	glow = around_sun
