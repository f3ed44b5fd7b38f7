extends Area3D
## Spins until the player takes it.

const SPIN := 3.0


func _process(delta: float) -> void:
	$Disc.rotate_y(SPIN * delta)


func _on_body_entered(body: Node3D) -> void:
	if body.has_method(&"collect_coin"):
		body.collect_coin()
		queue_free()
