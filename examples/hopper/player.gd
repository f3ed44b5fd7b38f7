extends CharacterBody3D
## Runs and jumps. The body never turns: the model does, and its face points along +Z.

signal coin_collected(total: int)

const SPEED := 5.0
const ACCELERATION := 30.0
const JUMP_SPEED := 7.5
const GRAVITY := 20.0
const TURNING := 14.0
## The player has fallen off the level once it is this far down.
const FALLEN_Y := -8.0

var coins := 0

var _run := Vector2.ZERO

@onready var _model: Node3D = $Model
@onready var _animation: AnimationTree = $AnimationTree


func _physics_process(delta: float) -> void:
	var wish := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	_run = _run.move_toward(wish * SPEED, ACCELERATION * delta)
	velocity = Vector3(_run.x, velocity.y - GRAVITY * delta, _run.y)
	if is_on_floor() and Input.is_action_pressed(&"jump"):
		velocity.y = JUMP_SPEED
	move_and_slide()
	_animate(delta)
	if position.y < FALLEN_Y:
		get_tree().reload_current_scene()


func collect_coin() -> void:
	coins += 1
	coin_collected.emit(coins)


func _animate(delta: float) -> void:
	if _run != Vector2.ZERO:
		_model.rotation.y = lerp_angle(_model.rotation.y, atan2(_run.x, _run.y), TURNING * delta)
	_animation.set(&"parameters/ground/blend_position", _run.length() / SPEED)
	var states: AnimationNodeStateMachinePlayback = _animation.get(&"parameters/playback")
	states.travel(&"ground" if is_on_floor() else &"air")
