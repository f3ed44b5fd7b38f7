extends Node3D
## An arcade car that is really a ball. This node stays where it is: the ball rolls, and the model
## follows it. The model's nose points along +Z.

const TOP_SPEED := 8.0
const ENGINE_RESPONSE := 1.5
const STEERING := 2.6
## Below this speed the car turns less, so that it cannot spin on the spot.
const FULL_STEERING_SPEED := 2.0
const BALL_RADIUS := 0.3
const WHEEL_RADIUS := 0.11
const WHEEL_LOCK := 0.5
const BODY_ROLL := 0.12

## The speed that the engine asks of the ball, in metres a second.
var speed := 0.0

var _steering := 0.0

@onready var ball: RigidBody3D = $Ball
@onready var model: Node3D = $Model
@onready var _body: Node3D = $Model/Body
@onready var _front_wheels: Array[Node3D] = [$Model/FrontLeft, $Model/FrontRight]
@onready var _rear_wheels: Array[Node3D] = [$Model/RearLeft, $Model/RearRight]


func _physics_process(delta: float) -> void:
	var throttle := Input.get_axis(&"brake", &"accelerate")
	speed = lerpf(speed, throttle * TOP_SPEED, ENGINE_RESPONSE * delta)
	_steering = move_toward(_steering, Input.get_axis(&"steer_right", &"steer_left"), 8.0 * delta)

	model.rotate_y(_steering * STEERING * clampf(speed / FULL_STEERING_SPEED, -1, 1) * delta)
	model.position = ball.position + Vector3.DOWN * BALL_RADIUS
	ball.angular_velocity = model.global_basis.x * speed / BALL_RADIUS
	_animate(delta)


func _animate(delta: float) -> void:
	_body.rotation.z = _steering * BODY_ROLL * speed / TOP_SPEED
	for wheel in _front_wheels:
		wheel.rotation.y = _steering * WHEEL_LOCK
	for wheel in _front_wheels + _rear_wheels:
		wheel.rotation.x = wrapf(wheel.rotation.x + speed / WHEEL_RADIUS * delta, -PI, PI)
