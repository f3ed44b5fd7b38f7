extends CharacterBody3D
## Stands in for the car example's car where there is no physics engine.

const ACCELERATION := 12.0
const DRAG := 0.6
const STEERING := 1.7

var _speed := 0.0


func _physics_process(delta: float) -> void:
	var throttle := Input.get_axis(&"ui_down", &"ui_up")
	_speed += (ACCELERATION * throttle - DRAG * _speed) * delta
	rotate_y(Input.get_axis(&"ui_right", &"ui_left") * STEERING * delta)
	position -= basis.z * _speed * delta
