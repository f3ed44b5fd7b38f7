extends CharacterBody2D
## Runs with the arrow keys and jumps with Space. After a fall it restarts the trial, or the
## level if that has no trial.

const SPEED := 380.0
const ACCELERATION := 2400.0
const JUMP_SPEED := 520.0
const GRAVITY_SCALE := 1.3
## The runner has fallen off the level once it is this far down.
const FALLEN_Y := 600.0

@onready var trial: TimeTrial2D = get_node_or_null(^"../TimeTrial2D")
@onready var _sprite: AnimatedSprite2D = $Sprite


func _physics_process(delta: float) -> void:
	var direction := Input.get_axis(&"ui_left", &"ui_right")
	velocity.x = move_toward(velocity.x, direction * SPEED, ACCELERATION * delta)
	velocity += get_gravity() * GRAVITY_SCALE * delta
	if is_on_floor() and Input.is_action_pressed(&"ui_accept"):
		velocity.y = -JUMP_SPEED
	move_and_slide()
	_animate(direction)
	if position.y > FALLEN_Y:
		_start_again()


func _animate(direction: float) -> void:
	if direction != 0.0:
		_sprite.flip_h = direction < 0.0
	if not is_on_floor():
		_sprite.play(&"jump")
	elif velocity.x != 0.0:
		_sprite.play(&"run")
	else:
		_sprite.play(&"idle")


func _start_again() -> void:
	if trial:
		trial.restart()
	else:
		get_tree().reload_current_scene()
