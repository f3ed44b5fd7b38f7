extends Camera3D
## Follows the player without turning.

const OFFSET := Vector3(0, 3.6, 5.5)
const STIFFNESS := 5.0

@export var target: Node3D


func _physics_process(delta: float) -> void:
	global_position = global_position.lerp(target.global_position + OFFSET, STIFFNESS * delta)
