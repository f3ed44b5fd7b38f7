class_name Rider
extends Node3D
## A figure, with what it rides. The player and the ghosts are each drawn by one.

## What it does after a finish.
enum Reaction { NONE, DROOP, WAVE, CHEER }

const STUMBLE_SECONDS := 0.65
## The share of a pose that is gained or lost in a second.
const EASING := 7.0
## Radians of lean for each metre a second squared of cornering, and the most.
const LEANING := 0.022
const MOST_LEAN := 0.42

var figure := Figure.new()
var model: Model
var reaction := Reaction.NONE

var _mount: Mount
var _look_id := Outfit.all()[0].id
## From -1 in a slide to 1 in the air.
var _stance := 0.0
var _swimming := 0.0
var _crouch := 0.0
var _stumble_left := 0.0
var _reacting := 0.0
var _lean := 0.0
var _yaw := 0.0
var _time := 0.0


func _init() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(figure)


func wear(look: Outfit) -> void:
	if look.id == _look_id:
		return
	_look_id = look.id
	figure.queue_free()
	figure = look.make_figure()
	add_child(figure)


func ride(mount: Mount) -> void:
	if model:
		model.queue_free()
	_mount = mount
	model = mount.make_model() if mount else null
	if model:
		add_child(model)


## Bends the knees, by a [param depth] from 0 to 1, and straightens them again.
func land(depth: float) -> void:
	_crouch = clampf(depth, 0.0, 1.0)


func stumble() -> void:
	_stumble_left = STUMBLE_SECONDS


## The motion holds [code]speed[/code], [code]cycle[/code], [code]channel[/code], [code]time[/code]
## and [code]glide[/code]. The channel is the body's first ghost channel. On foot it is 1 in the air
## and -1 in a slide, and on a mount its meaning is the mount's. The glide is 1 while
## [method PlayerBody.is_gliding], and always 0 for a ghost. It may also hold [code]rise[/code], the
## speed upwards, and [code]swim[/code], which is 1 for a swimmer.
func show_motion(motion: Dictionary, delta: float) -> void:
	_time = motion.time
	_stumble_left -= delta
	_reacting = move_toward(_reacting, 1.0, delta * 3.0) if reaction else 0.0
	if _mount:
		_mount.animate(self, motion)
	else:
		_go_on_foot(motion, delta)


## For a mount: poses the figure with its hips on [param seat], and its hands on these points of
## the rider's own space. A stumble or a finish is acted on top of that.
func sit(pose: Pose, seat: Transform3D, left_hand: Vector3, right_hand: Vector3) -> void:
	var jolt := _get_stumble_share()
	pose.chest += Vector3(-0.45, 0.0, 0.3 * sin(_time * 18.0)) * jolt
	_react(pose)
	figure.strike(pose, seat.translated_local(Vector3.DOWN * Figure.HIP))
	if reaction != Reaction.CHEER:
		figure.reach(-1.0, left_hand)
	if reaction < Reaction.WAVE:
		figure.reach(1.0, right_hand)


func _go_on_foot(motion: Dictionary, delta: float) -> void:
	var step := absf(delta) * EASING
	_stance = move_toward(_stance, motion.channel, step)
	_swimming = move_toward(_swimming, motion.get("swim", 0.0), step / 2.0)
	_crouch = move_toward(_crouch, 0.0, step / 2.0)
	var pose := Pose.striding(motion.cycle, motion.speed, _time)
	if _stance > 0.0:
		pose.blend(Pose.leaping(clampf(motion.get("rise", 0.0) / 5.0, -1.0, 1.0)), _stance)
	elif _stance < 0.0:
		pose.blend(Pose.sliding(), -_stance)
	if _crouch > 0.0 and _stance >= 0.0:
		pose.blend(Pose.crouching(), _crouch)
	if _stumble_left > 0.0:
		pose.blend(Pose.stumbling(_time), _get_stumble_share())
	if _swimming > 0.0:
		pose.blend(Pose.swimming(motion.cycle, motion.speed), _swimming)
	if reaction == Reaction.CHEER:
		_hop_for_joy(pose)
	_react(pose)
	figure.strike(pose, Transform3D(Basis(Vector3.BACK, _find_lean(motion.speed, delta))))


## Into the turn, by how hard it corners.
func _find_lean(speed: float, delta: float) -> float:
	var turned := angle_difference(_yaw, rotation.y)
	_yaw = rotation.y
	if delta > 0.0:
		var wanted := clampf(turned / delta * speed * LEANING, -MOST_LEAN, MOST_LEAN)
		_lean = lerpf(_lean, wanted, 1.0 - exp(-delta * EASING))
	return _lean


func _get_stumble_share() -> float:
	return sqrt(sin(PI * clampf(_stumble_left / STUMBLE_SECONDS, 0.0, 0.999)))


func _hop_for_joy(pose: Pose) -> void:
	var height := absf(sin(_time * 4.0))
	pose.blend(Pose.crouching(), 0.5 * maxf(1.0 - 3.0 * height, 0.0) * _reacting)
	pose.shift.y += 0.4 * height * _reacting
	pose.knees += Vector2(1.3, 0.7) * height * _reacting
	pose.hips += Vector2(0.5, -0.1) * height * _reacting


func _react(pose: Pose) -> void:
	match reaction:
		Reaction.DROOP:
			pose.droop(_time, _reacting)
		Reaction.WAVE:
			pose.wave(_time, _reacting)
		Reaction.CHEER:
			pose.cheer(_time, _reacting)
