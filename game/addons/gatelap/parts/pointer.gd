@tool
@icon("../icons/part.svg")
class_name TimeTrialPointer
extends Control
## An arrow toward the gate that is due, for a [TimeTrialHudLayout].
##
## It shows while that gate is off the screen. Once the racer has gone by a gate that may be missed
## at a penalty, it points on to the next. It moves around the middle of the screen, wherever it was
## placed in the scene.

const _MOVING_GATE := preload("moving_gate.gd")
const _TURNS := preload("turns.gd")
const _ARROW: Array[Vector2] = [Vector2(26, 0), Vector2(-14, 20), Vector2(-5, 0), Vector2(-14, -20)]
const _OUTLINE := Color(0.1, 0.16, 0.24)
const _OUTLINE_SCALE := 1.3
const _FAR_OFF_SCREEN := 1e6

## A picture that points to the right. If empty, an arrow is drawn in the theme's gold.
@export var texture: Texture2D:
	set(value):
		texture = value
		queue_redraw()
## How far from the middle it moves, as shares of the screen's width and height.
@export var reach := Vector2(0.36, 0.3)

var _trial: Node
var _area: Control
var _watcher: TimeTrialGateWatcher
## By the index of the gate.
var _moving_gates: Dictionary[int, _MOVING_GATE] = {}
## The gate to go on to after a miss, or -1.
var _onward_gate := -1


func _init(trial: Node = null) -> void:
	if trial:
		follow(trial)


func _draw() -> void:
	if texture:
		draw_texture(texture, -texture.get_size() / 2.0)
		return
	var arrow := PackedVector2Array(_ARROW)
	var enlarged := Transform2D.IDENTITY.scaled(Vector2.ONE * _OUTLINE_SCALE)
	draw_colored_polygon(enlarged * arrow, _OUTLINE)
	draw_colored_polygon(arrow, get_theme_color(&"gold", &"TimeTrialHud"))


## Sets the trial whose gates it points to, and the control that it moves over. If that is null, it
## moves over its parent. Call it once.
func follow(trial: Node, area: Control = null) -> void:
	_trial = trial
	_area = area
	# A container would otherwise make room for it and put it back.
	top_level = area != null and get_parent() is Container
	_watcher = trial.watch_gates()
	trial.course_changed.connect(_read_gates)
	_TURNS.watch(trial, _read_turns)
	_read_gates()


## Turns it toward the gate that is due, and returns whether that gate is out of [param view].
func aim(view: Viewport) -> bool:
	var due: int = _trial.get_due_gate()
	if due < 0 or _watcher.find(due, 0) < 0:
		return false
	var screen := view.get_visible_rect()
	var place := _on_screen(view, _centre_of(due))
	# A racer who has turned back, and sees the missed gate, is not pointed away from it.
	if _onward_gate >= 0 and not screen.has_point(place):
		place = _on_screen(view, _centre_of(_onward_gate))
	if not place.is_finite() or screen.has_point(place):
		return false
	var way := (place - screen.get_center()).normalized()
	var share := Vector2(0.5, 0.5) + way * reach
	rotation = way.angle()
	if _area:
		global_position = _area.global_position + _area.size * share
	else:
		position = get_parent_area_size() * share
	return true


## Aims it, and shows it only if the gate is out of [param view].
func point(view: Viewport) -> void:
	visible = aim(view)


func _centre_of(index: int) -> Variant:
	if index in _moving_gates:
		return _trial.get_course_transform() * _moving_gates[index].get_drawn_transform().origin
	return _trial.get_course_transform() * _trial.get_gate_transform(index).origin


func _on_screen(view: Viewport, target: Variant) -> Vector2:
	if target is Vector2:
		return view.canvas_transform * target
	var camera := view.get_camera_3d()
	if not camera:
		return Vector2.INF
	var seen: Vector3 = camera.global_transform.affine_inverse() * target
	if seen.z < -camera.near:
		return camera.unproject_position(target)
	# The gate is behind the camera, so the arrow points down and to that side.
	return Vector2(seen.x, seen.z * 0.5 + 0.01).normalized() * _FAR_OFF_SCREEN


func _read_gates() -> void:
	if not is_instance_valid(_trial):
		return
	var old_count := _watcher.get_count()
	if _watcher.take_changed_gates().is_empty() and _watcher.get_count() == old_count:
		return
	_MOVING_GATE.retire_all(_moving_gates)
	_onward_gate = -1
	for place in _watcher.find_moving():
		var gate := _watcher.get_info(place)
		if gate.via == 0:
			_moving_gates[gate.index] = _MOVING_GATE.new(_trial, gate, self)


func _read_turns() -> void:
	if is_instance_valid(_trial):
		_onward_gate = _TURNS.gate_to_go_on_to(_trial)
