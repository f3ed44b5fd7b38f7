@icon("../icons/gate_2d.svg")
class_name TimeTrialMarkers2D
extends Node2D
## Draws the gates of a [TimeTrial2D]. Add one as a child of the trial to replace the default.
##
## The next gate is thick and has an arrow, the one after is plain, and the rest are thin, so they
## can be told apart without colour.

## Finds the trial that a part serves.
const Trials := preload("trials.gd")
## Says when the gates' turns may have changed.
const Turns := preload("turns.gd")
## The colour of the line around each gate and label.
const OUTLINE := Color("243447")
# How thick a gate is, for each TimeTrialProgress.Turn.
const _WEIGHTS: Array[float] = [0.8, 0.5, 0.3, 0.3]
const _BURST_SECONDS := 0.4
const _LABEL_WIDTH := 400.0
const _LABEL_SIZE := 18
const _MARKER := preload("marker_outline.gd")
const _MOVING_GATE := preload("moving_gate.gd")

## The trial. If empty, it is the one above this node.
@export var trial: Node
## The colour of the gate to pass next.
@export var next_colour := Color("ffc21f")
## The colour of the gate after that.
@export var after_colour := Color.WHITE
## The colour of the rest.
@export var later_colour := Color("8fd3e8")
## Draw the next gate and no other.
@export var only_next := false
## Gates vanish once they have been passed for the last time.
@export var hide_passed := true

var _markers: Array[_MARKER] = []
var _moving_gates: Dictionary[_MARKER, _MOVING_GATE] = {}
## Gates that move are drawn on this, so that the others need not be drawn again at each frame.
var _moving_layer: Node2D
var _burst_gate := -1
var _burst := 1.0


func _ready() -> void:
	top_level = true
	z_index = z_index if z_index != 0 else 10
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	trial = Trials.served_by(self, trial)
	if trial:
		trial.course_changed.connect(_build)
		trial.gate_passed.connect(_begin_burst)
		Turns.watch(trial, queue_redraw)
		_build()


func _process(delta: float) -> void:
	if is_instance_valid(trial):
		transform = trial.get_course_transform()
	if _moving_layer:
		_moving_layer.visibility_layer = visibility_layer
		_moving_layer.light_mask = light_mask
		_moving_layer.self_modulate = self_modulate
		_moving_layer.queue_redraw()
	if _burst < 1.0:
		_burst += delta / _BURST_SECONDS
		queue_redraw()


func _draw() -> void:
	if not is_instance_valid(trial):
		return
	var turns: PackedInt32Array = trial.get_gate_turns()
	for marker in _markers:
		if marker not in _moving_gates:
			_draw_marker(self, marker, turns)


func _draw_moving_gates() -> void:
	if not is_instance_valid(trial):
		return
	var turns: PackedInt32Array = trial.get_gate_turns()
	for marker in _moving_gates:
		marker.pose = _moving_gates[marker].get_drawn_transform()
		_draw_marker(_moving_layer, marker, turns)


func _build() -> void:
	_markers.clear()
	_MOVING_GATE.retire_all(_moving_gates)
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		var marker := _MARKER.new(gate)
		_markers.append(marker)
		if _MOVING_GATE.moves(gate):
			_moving_gates[marker] = _MOVING_GATE.new(trial, gate, self)
	var has_moving_gates := not _moving_gates.is_empty()
	if has_moving_gates and not _moving_layer:
		_moving_layer = Node2D.new()
		_moving_layer.use_parent_material = true
		_moving_layer.draw.connect(_draw_moving_gates)
		add_child(_moving_layer, false, INTERNAL_MODE_FRONT)
	elif _moving_layer and not has_moving_gates:
		_moving_layer.queue_free()
		_moving_layer = null
	queue_redraw()


func _is_shown(turn: TimeTrialProgress.Turn) -> bool:
	if only_next:
		return turn == TimeTrialProgress.TURN_NEXT
	return not (hide_passed and turn == TimeTrialProgress.TURN_PASSED)


func _draw_marker(canvas: Node2D, marker: _MARKER, turns: PackedInt32Array) -> void:
	if marker.index >= turns.size():
		return
	canvas.draw_set_transform_matrix(marker.pose)
	if marker.index == _burst_gate and _burst < 1.0:
		_draw_burst(canvas, marker.radius)
	var turn := turns[marker.index] as TimeTrialProgress.Turn
	if _is_shown(turn):
		var colours: Array[Color] = [next_colour, after_colour, later_colour, later_colour]
		var girth := sqrt(marker.radius) * _WEIGHTS[turn]
		_draw_lines(canvas, marker, turn, OUTLINE, girth + 2.0)
		_draw_lines(canvas, marker, turn, colours[turn], girth)
		_draw_label(canvas, marker)


func _draw_burst(canvas: Node2D, radius: float) -> void:
	var faded := Color(next_colour, 1.0 - _burst)
	canvas.draw_circle(Vector2.ZERO, radius * (0.6 + _burst), faded, false, radius * 0.08, true)


func _draw_lines(
	canvas: Node2D, marker: _MARKER, turn: TimeTrialProgress.Turn, colour: Color, girth: float
) -> void:
	canvas.draw_polyline(marker.hoop, colour, girth, true)
	if turn == TimeTrialProgress.TURN_NEXT and not marker.arrow.is_empty():
		canvas.draw_polyline(marker.arrow, colour, girth, true)


func _draw_label(canvas: Node2D, marker: _MARKER) -> void:
	var text := tr(marker.label)
	if text.is_empty():
		return
	var font := ThemeDB.fallback_font
	var place := Vector2(-_LABEL_WIDTH / 2.0, -marker.radius - 10.0)
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	canvas.draw_set_transform(marker.pose.origin)
	canvas.draw_string_outline(font, place, text, middle, _LABEL_WIDTH, _LABEL_SIZE, 5, OUTLINE)
	canvas.draw_string(font, place, text, middle, _LABEL_WIDTH, _LABEL_SIZE)


func _begin_burst(index: int, _time: float) -> void:
	_burst_gate = index
	_burst = 0.0
