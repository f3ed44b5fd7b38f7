extends Node3D
## A pair of buoys at each gate. The current flags are gold and tallest, the next white, the rest
## red and small.

const Turns := preload("res://addons/gatelap/parts/turns.gd")
## The colour and the size of a flag, for each [enum TimeTrialProgress.Turn].
const COLOURS: Array[Color] = [Palette.GOLD, Color.WHITE, Palette.RED, Palette.RED]
const SIZES: Array[float] = [1.7, 1.25, 0.9, 0.9]

var _trial: TimeTrial3D
var _floats: MultiMesh
var _flags: MultiMesh
var _labels := Node3D.new()


func _init(trial: TimeTrial3D) -> void:
	_trial = trial
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _ready() -> void:
	var body := MeshKit.new()
	body.ball(Vector3(0, 0.1, 0), Vector3(0.62, 0.5, 0.62), Color("ff8a3c"), 10)
	body.tube(Vector3(0, 0.3, 0), Vector3(0, 1.1, 0), Vector2(0.42, 0.12), Palette.CREAM, 8)
	var flag := MeshKit.new()
	flag.tube(Vector3.ZERO, Vector3(0, 3.0, 0), Vector2(0.05, 0.035), Color.WHITE)
	Props.pennant(flag, Vector3(0, 3.0, 0), Vector3(1.6, 0, 0.3), Color.WHITE)
	_floats = _add(body)
	_flags = _add(flag)
	for gate in _trial.get_gate_infos():
		if gate.label:
			var label := Props.lettering(gate.label, 1.3, Color.WHITE)
			label.outline_size = 12
			label.outline_modulate = Palette.INK
			label.billboard = BaseMaterial3D.BILLBOARD_FIXED_Y
			label.position = gate.transform_3d.origin + Vector3.UP * 5.5
			label.visibility_range_end = 120.0
			_labels.add_child(label)
	add_child(_labels)
	Turns.watch(_trial, _update)
	_trial.gate_passed.connect(_burst)
	_update()


## The colour of a gate's flags.
func get_colour(index: int) -> Color:
	return COLOURS[_trial.get_gate_turns()[index]]


func _add(kit: MeshKit) -> MultiMesh:
	var copies := Model.make_copies(kit, 2 * _trial.get_gate_count())
	copies.material_override = copies.material_override.duplicate()
	copies.material_override.set_shader_parameter(&"bob", 0.1)
	add_child(copies)
	return copies.multimesh


func _pose(gate: TimeTrialGateInfo, side: int) -> Transform3D:
	var pose := gate.transform_3d.translated_local(Vector3.RIGHT * gate.size.x * (side - 0.5))
	return pose.rotated_local(Vector3.UP, 0.0 if side else PI)


func _update() -> void:
	# The finish camera would cut one in half.
	_labels.visible = _trial.get_state_id() != TimeTrialProgress.STATE_FINISHED
	var turns := _trial.get_gate_turns()
	for gate in _trial.get_gate_infos():
		for side in 2:
			var place := 2 * gate.index + side
			_floats.set_instance_transform(place, _pose(gate, side))
			_floats.set_instance_color(place, Color.WHITE)
			_flags.set_instance_transform(
				place, _pose(gate, side).scaled_local(Vector3.ONE * SIZES[turns[gate.index]])
			)
			_flags.set_instance_color(place, COLOURS[turns[gate.index]])


func _burst(index: int, _time: float) -> void:
	var gate := _trial.get_gate_infos()[index]
	for side in 2:
		var top := _pose(gate, side).origin + Vector3.UP * 2.0
		Game.of(self).effects.puffs.sparkle(top, 20, Palette.GOLD, Vector3.UP * 4.0)
