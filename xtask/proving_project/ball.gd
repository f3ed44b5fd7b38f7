extends RigidBody3D
## A ball that reads its input in every way that games do, and that can be given one flaw.

const SAVE := "user://progress.txt"

@export var flaw := ""
@export var force := 14.0

var yaw := 0.0
var wind := 0.0

var _own_random := RandomNumberGenerator.new()
var _early_luck := randf()
var _ticks := 0


func _ready() -> void:
	Pocket.loads += 1
	FileAccess.open(SAVE, FileAccess.WRITE).store_string("overwritten")
	apply_central_impulse(Vector3.RIGHT * randf_range(-0.2, 0.2))
	if flaw == "leftover":
		force += Pocket.loads
	elif flaw == "wall":
		get_node(^"../Wall").position.y = 0.0
	elif flaw == "early_random":
		force += _early_luck
	elif flaw == "pauses":
		_pause_for(0.5)


func _process(delta: float) -> void:
	# A look that draws random numbers once a frame must change no run.
	$Look.scale = Vector3.ONE * randf_range(0.9, 1.0)
	if flaw == "frames":
		wind += delta * delta * 20.0


func _physics_process(_delta: float) -> void:
	_ticks += 1
	_show_flaw()
	if flaw == "typo":
		call(&"no_such_function")
	var stick := Input.get_vector(&"left", &"right", &"forward", &"back")
	var push := Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, yaw) * force
	push.x += Input.get_axis(&"left", &"right") + randf_range(-1.0, 1.0) + wind
	apply_central_force(push if _obeys() else Vector3.ZERO)
	if Input.is_action_just_pressed(&"jump") and position.y < 0.6 and _obeys():
		apply_central_impulse(Vector3.UP * 4.0)
	if Input.is_action_just_released(&"jump") and linear_velocity.y > 1.0:
		linear_velocity.y *= 0.8


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		yaw = clampf(yaw - event.relative.x * 0.001, -0.2, 0.2)
	elif event.is_action_pressed(&"dash") and linear_velocity.length() < 3.0 and _obeys():
		apply_central_impulse(Vector3.FORWARD * 0.5)


func _obeys() -> bool:
	return flaw not in ["deaf", "typo"]


func _show_flaw() -> void:
	if flaw == "own_random":
		wind = _own_random.randf()
	elif flaw == "hang" and _ticks > 20:
		while flaw:
			OS.delay_msec(10)
	elif flaw == "crash" and _ticks > 20:
		push_error("The ball has burst.")
		OS.kill(OS.get_process_id())
	elif flaw == "reload" and position.z < -8.0:
		get_tree().reload_current_scene()
	elif flaw == "pauses" and _ticks % 40 == 0:
		_pause_for(0.1)


## As an introduction does, or a freeze at a hit.
func _pause_for(seconds: float) -> void:
	get_tree().paused = true
	var timer := get_tree().create_timer(seconds, true, true)
	timer.timeout.connect(get_tree().set_pause.bind(false))


func _on_pickup_body_entered(body: Node3D) -> void:
	if body == self:
		apply_central_impulse(Vector3.RIGHT * randf_range(-0.5, 0.5))
