class_name Pose
extends RefCounted
## How a [Figure] holds itself. Angles are radians, and in each pair x is the left limb.

## The whole body's turn about the hips, as Euler angles. A negative x leans it forwards.
var tilt := Vector3.ZERO
## Metres that the whole body is moved.
var shift := Vector3.ZERO
var chest := Vector3.ZERO
var head := Vector3.ZERO
## How far the thighs swing forwards, the knees bend, and the legs part.
var hips := Vector2.ZERO
var knees := Vector2.ZERO
var straddle := 0.0
## How far the arms swing forwards, the elbows bend, and the arms lift sideways.
var shoulders := Vector2.ZERO
var elbows := Vector2(0.15, 0.15)
var wings := Vector2(0.28, 0.28)
## How far the scarf streams out behind.
var scarf := 0.0


static func standing(time: float) -> Pose:
	var pose := Pose.new()
	var breath := sin(time * 2.0)
	pose.chest.x = 0.025 * breath
	pose.wings += Vector2.ONE * 0.025 * breath
	pose.head.y = 0.35 * sin(time * 0.45) * sin(time * 0.19)
	return pose


## A walk that becomes a run as the speed rises. [param cycle] is from 0 to 1 over two steps.
static func striding(cycle: float, speed: float, time: float) -> Pose:
	var pose := standing(time)
	var effort := minf(speed / 6.0, 1.3)
	var reach := minf(sqrt(effort), 1.05)
	var swing := sin(cycle * TAU)
	# The leg that is coming forward is folded.
	var fold := cos(cycle * TAU + 0.6)
	pose.hips = Vector2(swing, -swing) * 0.85 * reach + Vector2.ONE * 0.22 * effort
	pose.knees = Vector2(maxf(fold, 0.0), maxf(-fold, 0.0)) * 1.55 * reach
	pose.knees += Vector2.ONE * 0.25 * effort
	pose.shoulders = Vector2(-swing, swing) * 0.9 * reach
	pose.elbows += Vector2.ONE * 1.25 * minf(effort, 1.0)
	pose.chest.y = 0.2 * swing * reach
	pose.head = pose.head.lerp(Vector3(0.14, -pose.chest.y, 0), minf(effort, 1.0))
	pose.tilt.x = -0.2 * effort
	pose.shift.y = (absf(swing) * 0.11 - 0.05) * effort
	pose.scarf = minf(speed * 0.17, 1.3)
	return pose


## [param rise] is from 1 on the way up to -1 on the way down.
static func leaping(rise: float) -> Pose:
	var pose := Pose.new()
	var fall := (1.0 - rise) / 2.0
	pose.hips = Vector2(1.25, -0.45).lerp(Vector2(0.65, 0.25), fall)
	pose.knees = Vector2(1.6, 0.9).lerp(Vector2(0.55, 0.9), fall)
	pose.shoulders = Vector2(-0.7, 1.5).lerp(Vector2(0.3, 0.5), fall)
	pose.elbows = Vector2.ONE * 0.8
	pose.wings = Vector2.ONE * (0.45 + 1.1 * fall)
	pose.tilt.x = -0.2 * rise
	pose.scarf = 0.9 + fall
	return pose


static func sliding() -> Pose:
	var pose := Pose.new()
	pose.tilt.x = 0.8
	pose.shift.y = -0.38
	pose.chest.x = -0.3
	pose.head.x = -0.35
	pose.hips = Vector2(0.6, 1.0)
	pose.knees = Vector2(0.05, 1.5)
	pose.shoulders = Vector2(0.9, -0.9)
	pose.wings = Vector2(1.0, 0.7)
	pose.scarf = 1.3
	return pose


## The knees that take a landing.
static func crouching() -> Pose:
	var pose := Pose.new()
	pose.shift.y = -0.25
	pose.tilt.x = -0.35
	pose.hips = Vector2.ONE * 1.3
	pose.knees = Vector2.ONE * 1.85
	pose.straddle = 0.2
	pose.shoulders = Vector2.ONE * 0.6
	pose.wings = Vector2.ONE * 0.8
	return pose


static func stumbling(time: float) -> Pose:
	var pose := Pose.new()
	var flail := sin(time * 22.0)
	pose.tilt = Vector3(-0.75, 0.0, 0.14 * sin(time * 11.0))
	pose.shift.y = -0.1
	pose.head.x = 0.5
	pose.hips = Vector2(0.8 + 0.7 * flail, 0.8 - 0.7 * flail)
	pose.knees = Vector2.ONE * 0.9
	pose.shoulders = Vector2(1.2 - 1.2 * flail, 1.2 + 1.2 * flail)
	pose.wings = Vector2.ONE * 1.1
	return pose


## A breaststroke, or treading water at no speed.
static func swimming(cycle: float, speed: float) -> Pose:
	var pose := Pose.new()
	var effort := minf(speed / 3.0, 1.0)
	var pull := sin(cycle * TAU)
	var gather := maxf(-cos(cycle * TAU), 0.0)
	pose.tilt.x = -0.25 - 0.85 * effort
	pose.shift.y = -0.1 + 0.2 * effort + 0.04 * pull
	pose.head.x = 0.2 + 0.7 * effort
	pose.shoulders = Vector2.ONE * (1.2 + effort * (0.7 + 0.7 * cos(cycle * TAU)))
	pose.wings = Vector2.ONE * (0.6 + 0.6 * pull)
	pose.elbows = Vector2.ONE * (0.2 + 1.2 * gather)
	pose.hips = Vector2.ONE * 0.7 * gather
	pose.knees = Vector2.ONE * (0.2 + 1.3 * gather)
	pose.straddle = 0.25 - 0.2 * pull
	return pose


static func sitting() -> Pose:
	var pose := Pose.new()
	pose.hips = Vector2.ONE * 1.45
	pose.knees = Vector2.ONE * 1.3
	pose.straddle = 0.12
	pose.shoulders = Vector2.ONE * 0.5
	pose.elbows = Vector2.ONE * 0.7
	return pose


## Lifts the right arm and waves it, by that share.
func wave(time: float, share := 1.0) -> void:
	wings.y = lerpf(wings.y, 2.35 + 0.3 * sin(time * 9.0), share)
	shoulders.y = lerpf(shoulders.y, -0.25, share)
	elbows.y = lerpf(elbows.y, 0.3, share)
	chest.z = lerpf(chest.z, 0.08, share)


## Throws both arms up, by that share.
func cheer(time: float, share := 1.0) -> void:
	var pump := sin(time * 8.0)
	wings = wings.lerp(Vector2.ONE * (2.2 + 0.28 * pump), share)
	shoulders = shoulders.lerp(Vector2.ONE * -0.3, share)
	elbows = elbows.lerp(Vector2.ONE * 0.25, share)
	chest = chest.lerp(Vector3(0.14, 0, 0.1 * sin(time * 4.0)), share)
	head = head.lerp(Vector3(0.2, 0, 0), share)


## Hangs the head, by that share.
func droop(time: float, share := 1.0) -> void:
	chest = chest.lerp(Vector3(-0.35 + 0.05 * sin(time * 5.0), 0, 0), share)
	head = head.lerp(Vector3(-0.25, 0.3 * sin(time * 2.5), 0), share)


## Moves that share of the way toward another pose.
func blend(other: Pose, share: float) -> void:
	tilt = tilt.lerp(other.tilt, share)
	shift = shift.lerp(other.shift, share)
	chest = chest.lerp(other.chest, share)
	head = head.lerp(other.head, share)
	hips = hips.lerp(other.hips, share)
	knees = knees.lerp(other.knees, share)
	straddle = lerpf(straddle, other.straddle, share)
	shoulders = shoulders.lerp(other.shoulders, share)
	elbows = elbows.lerp(other.elbows, share)
	wings = wings.lerp(other.wings, share)
	scarf = lerpf(scarf, other.scarf, share)
