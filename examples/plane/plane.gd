extends Node3D
## A fast plane that is moved once a frame, without physics. A crash starts the level again.

const CRUISING_SPEED := 100.0
const BOOSTED_SPEED := 160.0
const ACCELERATION := 40.0
const TURNING := 0.8
const STEEPEST_PITCH := 0.5
const STEEPEST_BANK := 1.0
const RESPONSE := 4.0
const PROPELLER_TURN_PER_METRE := 0.25

var speed := CRUISING_SPEED

var _bank := 0.0

@onready var _model: Node3D = $Model
@onready var _propeller: Node3D = $Model/Propeller


func _process(delta: float) -> void:
	var wanted_speed := BOOSTED_SPEED if Input.is_action_pressed(&"boost") else CRUISING_SPEED
	speed = move_toward(speed, wanted_speed, ACCELERATION * delta)
	var response := 1.0 - exp(-RESPONSE * delta)
	_bank = lerpf(_bank, Input.get_axis(&"bank_right", &"bank_left"), response)

	rotation.x = lerpf(rotation.x, Input.get_axis(&"dive", &"climb") * STEEPEST_PITCH, response)
	rotation.y += _bank * TURNING * delta
	position -= basis.z * speed * delta
	_model.rotation.z = _bank * STEEPEST_BANK
	_propeller.rotate_z(speed * PROPELLER_TURN_PER_METRE * delta)


func _on_hitbox_body_entered(_body: Node3D) -> void:
	get_tree().reload_current_scene.call_deferred()
