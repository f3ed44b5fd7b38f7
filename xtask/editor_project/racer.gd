extends Node
## Moves along X by itself at 15 metres a second, so that the pilot always finishes.


func _physics_process(delta: float) -> void:
	var body := get_parent()
	body.position.x += 15.0 * delta * (50.0 if body is Node2D else 1.0)
