extends CharacterBody2D
## Runs with the arrow keys and jumps with Space. After a fall it restarts the trial.

const SPEED := 380.0
const ACCELERATION := 2400.0
const JUMP_SPEED := 520.0
const GRAVITY_SCALE := 1.3
## The runner has fallen off the level once it is this far down.
const FALLEN_Y := 600.0

@onready var trial: TimeTrial2D = $"../TimeTrial2D"


func _physics_process(delta: float) -> void:
	var direction := Input.get_axis(&"ui_left", &"ui_right")
	velocity.x = move_toward(velocity.x, direction * SPEED, ACCELERATION * delta)
	velocity += get_gravity() * GRAVITY_SCALE * delta
	if is_on_floor() and Input.is_action_pressed(&"ui_accept"):
		velocity.y = -JUMP_SPEED
	move_and_slide()
	if position.y > FALLEN_Y:
		trial.restart()
