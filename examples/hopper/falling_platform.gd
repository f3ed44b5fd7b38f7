extends AnimatableBody3D
## Falls a moment after the player steps on it, and does not come back.

const DELAY := 0.6
const GRAVITY := 12.0
const GONE_Y := -20.0

var _since_touch := 0.0


func _ready() -> void:
	set_physics_process(false)


func _physics_process(delta: float) -> void:
	_since_touch += delta
	position.y -= GRAVITY * maxf(_since_touch - DELAY, 0.0) * delta
	if position.y < GONE_Y:
		queue_free()


func _on_sensor_body_entered(body: Node3D) -> void:
	if body is CharacterBody3D:
		set_physics_process(true)
