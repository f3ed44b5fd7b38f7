extends Node
## Drives a rigid ball of either dimension along X, with a speed that it keeps for itself.

var push := 0.0
var strength := 1.0
var gauge: Node


func _physics_process(delta: float) -> void:
	push = minf(push + 60.0 * delta, 40.0)
	var along: Variant = Vector2.RIGHT * 50.0 if is_class("Node2D") else Vector3.RIGHT
	call(&"apply_central_force", along * push * strength)
