extends Camera3D
## Trails behind a model whose nose points along +Z.

const OFFSET := Vector3(0, 1.5, -2.2)
const AIM := Vector3(0, 0.3, 1.0)
const STIFFNESS := 7.0

@export var target: Node3D


func _physics_process(delta: float) -> void:
	global_position = global_position.lerp(target.to_global(OFFSET), STIFFNESS * delta)
	look_at(target.to_global(AIM))
