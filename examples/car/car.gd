extends CharacterBody3D
## A small arcade car, driven with the arrow keys. It knows nothing of the time trial.

const TOP_SPEED := 24.0
const ENGINE := 12.0
const GRIP := 5.0
const STEERING := 1.7


func _physics_process(delta: float) -> void:
	var speed := velocity.dot(-basis.z)
	rotate_y(
		Input.get_axis(&"ui_right", &"ui_left") * STEERING * clampf(speed / 6.0, -1, 1) * delta
	)
	var throttle := Input.get_axis(&"ui_down", &"ui_up")
	velocity -= basis.z * ENGINE * (throttle - pow(speed / TOP_SPEED, 3.0)) * delta
	velocity -= basis.x * velocity.dot(basis.x) * GRIP * delta
	velocity += get_gravity() * delta
	move_and_slide()
