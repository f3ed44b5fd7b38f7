extends CharacterBody3D
## A small arcade car, driven with the arrow keys. It knows nothing of the time trial.

const TOP_SPEED := 24.0
const ENGINE := 12.0
const GRIP := 5.0
const STEERING := 1.7
## Below this speed the car turns less, so that it cannot spin on the spot.
const FULL_STEERING_SPEED := 6.0


func _physics_process(delta: float) -> void:
	var speed := velocity.dot(-basis.z)
	var steering := Input.get_axis(&"ui_right", &"ui_left")
	rotate_y(steering * STEERING * clampf(speed / FULL_STEERING_SPEED, -1, 1) * delta)

	var throttle := Input.get_axis(&"ui_down", &"ui_up")
	var drag := pow(speed / TOP_SPEED, 3.0)
	velocity -= basis.z * ENGINE * (throttle - drag) * delta
	velocity -= basis.x * velocity.dot(basis.x) * GRIP * delta
	velocity += get_gravity() * delta
	move_and_slide()
