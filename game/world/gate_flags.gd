extends Node3D
## Marks the gates that lie across the ground or the water, with two flags.
##
## The next gate is gold, and alone has a line of pennants. The one after it is white, and the third
## pale. No other is shown. A label such as "START" or "FINISH" is translated.

const Trials := preload("res://addons/gatelap/parts/trials.gd")
const Turns := preload("res://addons/gatelap/parts/turns.gd")
const COLOURS: Array[Color] = [Color(1.3, 0.88, 0.14), Color(1.1, 1.1, 1.1), Color("8fd3e8")]
const SIZES: Array[float] = [1.0, 0.85, 0.7]
const POLE := 4.2
## The line of pennants is modelled for this width, and stretched to each gate's.
const MODELLED_WIDTH := 8.0

## The addon's markers, which show while the next gate is a ring.
@export var rings: Node3D

var _trial: TimeTrial3D
var _gates: Array[TimeTrialGateInfo] = []
var _replayed := -1
var _flags: MultiMesh
var _lines: MultiMesh
var _labels: Dictionary[TimeTrialGateInfo, Label3D] = {}


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_trial = Trials.served_by(self, null)
	_gates = _trial.get_gate_infos().filter(_is_line)
	if not _gates:
		return
	add_to_group(&"gate_looks")
	_flags = _add(make_flag(), 2 * _gates.size())
	_lines = _add(make_line(), _gates.size())
	for gate in _gates:
		if gate.label:
			var label := Props.lettering(gate.label, 1.1, Color.WHITE)
			label.outline_size = 12
			label.outline_modulate = Palette.INK
			label.transform = gate.transform_3d.translated(Vector3.UP * (POLE + 0.7))
			_labels[gate] = label
			add_child(label)
	Turns.watch(_trial, _update)
	_update()


func show_replayed(due_gate: int) -> void:
	_replayed = due_gate
	_update()


func _is_line(gate: TimeTrialGateInfo) -> bool:
	return gate.shape == TimeTrialGateInfo.SHAPE_LINE


static func make_flag() -> MeshKit:
	var kit := MeshKit.new()
	kit.tube(Vector3.DOWN, Vector3.UP * POLE, Vector2(0.13, 0.07), Color.WHITE)
	kit.ball(Vector3.UP * 0.1, Vector3(0.42, 0.36, 0.42), Color.WHITE)
	Props.pennant(kit, Vector3.UP * POLE, Vector3(1.5, 0, 0.2), Color.WHITE)
	return kit


static func make_line() -> MeshKit:
	var kit := MeshKit.new()
	for pennant in 11:
		var x := (pennant - 5.0) / 11.0 * MODELLED_WIDTH
		var top := Vector3(x, POLE - 0.55 + 0.028 * x * x, 0)
		var half := Vector3(0.5 / 11.0 * MODELLED_WIDTH, 0.02 * x, 0)
		kit.cloth([top - half, top + half, top + Vector3.DOWN * 0.6], Color.WHITE)
	return kit


func _add(kit: MeshKit, count: int) -> MultiMesh:
	var copies := Model.make_copies(kit, count)
	add_child(copies)
	return copies.multimesh


func _update() -> void:
	var due := _trial.get_due_gate()
	if rings:
		rings.visible = due >= 0 and not _is_line(_trial.get_gate_info(due))
	due = maxi(due, _replayed)
	var shown := 0
	_lines.visible_instance_count = 0
	for gate in _gates:
		var turn := gate.index - due
		var is_shown := due >= 0 and turn >= 0 and turn < COLOURS.size()
		if gate in _labels:
			_labels[gate].visible = is_shown
		if is_shown:
			_raise(gate, shown, turn)
			shown += 1
	_flags.visible_instance_count = 2 * shown


## On a slope each pole stands on the ground, and the line runs between their tops.
func _raise(gate: TimeTrialGateInfo, place: int, turn: int) -> void:
	var pose := gate.transform_3d
	var feet: Array[Vector3] = []
	for side in 2:
		var foot := pose * (Vector3.RIGHT * gate.size.x * (side - 0.5))
		foot.y = maxf(Island.ground(foot.x, foot.z).y, 0.0)
		feet.append(foot)
		var outward := pose.basis.rotated(Vector3.UP, 0.0 if side else PI)
		_flags.set_instance_transform(2 * place + side, Transform3D(outward * SIZES[turn], foot))
		_flags.set_instance_color(2 * place + side, COLOURS[turn])
	if turn > 0:
		return
	_lines.visible_instance_count = place + 1
	var across := (feet[1] - feet[0]) / MODELLED_WIDTH
	var span := Basis(across, Vector3.UP * SIZES[turn], pose.basis.z)
	_lines.set_instance_transform(place, Transform3D(span, feet[0].lerp(feet[1], 0.5)))
	_lines.set_instance_color(place, COLOURS[turn])
