@icon("../icons/gate_2d.svg")
class_name TimeTrialMarkers2D
extends Node2D
## Draws the gates of a [TimeTrial2D]. Add one as a child of the trial to replace the default.
##
## The next gate is thick and has an arrow, the one after is plain, and the rest are thin, so they
## can be told apart without colour.

const Trials := preload("trials.gd")
const Turns := preload("turns.gd")
const OUTLINE := Color("243447")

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
		_burst += delta / 0.4
		queue_redraw()


func _draw() -> void:
	if not is_instance_valid(trial):
		return
	var turns := Turns.of(trial)
	for gate: Dictionary in trial.get_gates():
		var turn: int = turns[gate.index]
		var radius: float = gate.size.x / 2.0
		draw_set_transform_matrix(gate.transform)
		if gate.index == _burst_gate and _burst < 1.0:
			var faded := Color(next_colour, 1.0 - _burst)
			draw_circle(Vector2.ZERO, radius * (0.6 + _burst), faded, false, radius * 0.08, true)
		if turn == Turns.Turn.NEXT or not (only_next or hide_passed and turn == Turns.Turn.PASSED):
			var girth: float = sqrt(radius) * [0.8, 0.5, 0.3, 0.3][turn]
			var colour: Color = [next_colour, after_colour, later_colour, later_colour][turn]
			_draw_gate(gate, turn, OUTLINE, girth + 2.0)
			_draw_gate(gate, turn, colour, girth)
			_draw_label(gate)


func _draw_gate(gate: Dictionary, turn: int, colour: Color, girth: float) -> void:
	var radius: float = gate.size.x / 2.0
	var squash := Vector2(1.0 if gate.shape == &"sphere" else 0.22, 1.0) * radius
	var hoop := PackedVector2Array()
	for step in 49:
		hoop.append(Vector2.from_angle(step * TAU / 48.0) * squash)
	draw_polyline(hoop, colour, girth, true)
	if turn == Turns.Turn.NEXT and gate.shape != &"sphere":
		var arrow := PackedVector2Array(
			[Vector2(-0.62, -0.18), Vector2(-0.44, 0), Vector2(-0.62, 0.18)]
		)
		draw_polyline(
			Transform2D.IDENTITY.scaled(Vector2.ONE * radius) * arrow, colour, girth, true
		)


func _draw_label(gate: Dictionary) -> void:
	var font := ThemeDB.fallback_font
	var place := Vector2(-200.0, -gate.size.x / 2.0 - 10.0)
	draw_set_transform(gate.transform.origin)
	draw_string_outline(
		font, place, tr(gate.label), HORIZONTAL_ALIGNMENT_CENTER, 400, 18, 5, OUTLINE
	)
	draw_string(font, place, tr(gate.label), HORIZONTAL_ALIGNMENT_CENTER, 400, 18)


func _begin_burst(index: int, _time: float) -> void:
	_burst_gate = index
	_burst = 0.0
