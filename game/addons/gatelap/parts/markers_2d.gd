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
# A ring is drawn as if it were seen almost edge on.
const _RING_SQUASH := 0.22
const _HOOP_SIDES := 48
const _ARROW: Array[Vector2] = [Vector2(-0.62, -0.18), Vector2(-0.44, 0), Vector2(-0.62, 0.18)]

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

var _burst_gate := -1
var _burst := 1.0


func _ready() -> void:
	top_level = true
	z_index = z_index if z_index != 0 else 10
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	trial = Trials.served_by(self, trial)
	if trial:
		trial.course_changed.connect(queue_redraw)
		trial.gate_passed.connect(_begin_burst)
		Turns.watch(trial, queue_redraw)


func _process(delta: float) -> void:
	if is_instance_valid(trial):
		transform = trial.get_course_transform()
	if _burst < 1.0:
		_burst += delta / _BURST_SECONDS
		queue_redraw()


func _draw() -> void:
	if not is_instance_valid(trial):
		return
	var turns: PackedInt32Array = trial.get_gate_turns()
	var colours: Array[Color] = [next_colour, after_colour, later_colour, later_colour]
	for gate: TimeTrialGateInfo in trial.get_gate_infos():
		var turn := turns[gate.index] as TimeTrialProgress.Turn
		var radius := gate.size.x / 2.0
		draw_set_transform_matrix(gate.transform_2d)
		if gate.index == _burst_gate and _burst < 1.0:
			var faded := Color(next_colour, 1.0 - _burst)
			draw_circle(Vector2.ZERO, radius * (0.6 + _burst), faded, false, radius * 0.08, true)
		if _is_shown(turn):
			var girth := sqrt(radius) * _WEIGHTS[turn]
			var is_next := turn == TimeTrialProgress.TURN_NEXT
			_draw_gate(gate, is_next, OUTLINE, girth + 2.0)
			_draw_gate(gate, is_next, colours[turn], girth)
			_draw_label(gate)


func _is_shown(turn: TimeTrialProgress.Turn) -> bool:
	if only_next:
		return turn == TimeTrialProgress.TURN_NEXT
	return not (hide_passed and turn == TimeTrialProgress.TURN_PASSED)


func _draw_gate(gate: TimeTrialGateInfo, is_next: bool, colour: Color, girth: float) -> void:
	var radius := gate.size.x / 2.0
	var is_circle := gate.shape == TimeTrialGateInfo.SHAPE_SPHERE
	var radii := Vector2(1.0 if is_circle else _RING_SQUASH, 1.0) * radius
	var hoop := PackedVector2Array()
	for step in _HOOP_SIDES + 1:
		hoop.append(Vector2.from_angle(step * TAU / _HOOP_SIDES) * radii)
	draw_polyline(hoop, colour, girth, true)
	if is_next and not is_circle:
		var to_size := Transform2D.IDENTITY.scaled(Vector2.ONE * radius)
		draw_polyline(to_size * PackedVector2Array(_ARROW), colour, girth, true)


func _draw_label(gate: TimeTrialGateInfo) -> void:
	var font := ThemeDB.fallback_font
	var place := Vector2(-200.0, -gate.size.x / 2.0 - 10.0)
	draw_set_transform(gate.transform_2d.origin)
	draw_string_outline(
		font, place, tr(gate.label), HORIZONTAL_ALIGNMENT_CENTER, 400, 18, 5, OUTLINE
	)
	draw_string(font, place, tr(gate.label), HORIZONTAL_ALIGNMENT_CENTER, 400, 18)


func _begin_burst(index: int, _time: float) -> void:
	_burst_gate = index
	_burst = 0.0
