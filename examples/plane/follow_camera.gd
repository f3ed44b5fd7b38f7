extends Camera3D
## Flies behind the plane, and swings round a little after it.

const OFFSET := Vector3(0, 4, 15)
const STIFFNESS := 5.0

@export var target: Node3D


func _process(delta: float) -> void:
	quaternion = quaternion.slerp(target.quaternion, 1.0 - exp(-STIFFNESS * delta))
	position = target.position + quaternion * OFFSET
