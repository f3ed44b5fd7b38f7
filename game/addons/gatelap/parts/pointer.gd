extends Control
## An arrow toward the gate that is due, while that is off the screen.

const Trials := preload("trials.gd")

var _trial: Node
var _gates: Array[Dictionary] = []


func _init(trial: Node) -> void:
	_trial = trial
	trial.course_changed.connect(_read_gates)
	_read_gates()


func _draw() -> void:
	var arrow := PackedVector2Array(
		[Vector2(26, 0), Vector2(-14, 20), Vector2(-5, 0), Vector2(-14, -20)]
	)
	draw_colored_polygon(
		Transform2D.IDENTITY.scaled(Vector2.ONE * 1.3) * arrow, Color(0.1, 0.16, 0.24)
	)
	draw_colored_polygon(arrow, get_theme_color(&"gold", &"TimeTrialHud"))


func point(view: Viewport) -> void:
	var due: int = _trial.get_due_gate()
	var screen := view.get_visible_rect()
	var place := Vector2.INF
	if due >= 0 and due < _gates.size():
		place = _on_screen(view, _trial.get_course_transform() * _gates[due].transform.origin)
	visible = place.is_finite() and not screen.has_point(place)
	if visible:
		var way := (place - screen.get_center()).normalized()
		position = get_parent_area_size() * (Vector2(0.5, 0.5) + way * Vector2(0.36, 0.3))
		rotation = way.angle()


func _on_screen(view: Viewport, target: Variant) -> Vector2:
	if target is Vector2:
		return view.canvas_transform * target
	var camera := view.get_camera_3d()
	if not camera:
		return Vector2.INF
	var seen: Vector3 = camera.global_transform.affine_inverse() * target
	if seen.z < -camera.near:
		return camera.unproject_position(target)
	return Vector2(seen.x, seen.z * 0.5 + 0.01).normalized() * 1e6


func _read_gates() -> void:
	_gates = Trials.main_gates(_trial)
