extends CharacterBody2D
## Runs with the arrow keys and jumps with Space. A fall is the only thing that it tells the trial.

const SPEED := 380.0
const JUMP_SPEED := 520.0

@onready var trial: TimeTrial2D = $"../TimeTrial2D"


func _physics_process(delta: float) -> void:
	velocity.x = move_toward(
		velocity.x, Input.get_axis(&"ui_left", &"ui_right") * SPEED, 2400.0 * delta
	)
	velocity += get_gravity() * 1.3 * delta
	if is_on_floor() and Input.is_action_pressed(&"ui_accept"):
		velocity.y = -JUMP_SPEED
	move_and_slide()
	if position.y > 600.0:
		trial.restart()
