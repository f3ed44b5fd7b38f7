@icon("../icons/gate_3d.svg")
class_name TimeTrialMarkers3D
extends Node3D
## Draws the gates of a [TimeTrial3D]. Add one as a child of the trial to replace the default.
##
## The next gate is thick and has arrowheads, the one after is plain, and the rest are thin, so
## they can be told apart without colour.

## Finds the trial that a part serves.
const Trials := preload("trials.gd")
## Says when the gates' turns may have changed.
const Turns := preload("turns.gd")
## Makes the meshes of the gates.
const Meshes := preload("marker_meshes.gd")
## The shader of the gates and the shards. It is opaque, so that water cannot be drawn over it.
const SHADER := preload("marker.gdshader")
# How thick a gate's frame is, for each TimeTrialProgress.Turn.
const _WEIGHTS: Array[float] = [1.6, 1.1, 0.7, 0.7]
const _BURST_SECONDS := 0.8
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
## Write each gate's label over it.
@export var show_labels := true
## Throw a burst of shards at each pass.
@export var bursts := true
## The layers that the markers are drawn on, to give each half of a split screen its own.
@export_flags_3d_render var layers := 1
## While this is off, the next gate is drawn like a later one.
@export var is_lit := true:
	set(value):
		if is_lit != value:
			is_lit = value
			_update()

var _gates: Array[TimeTrialGateInfo] = []
var _markers: Array[MeshInstance3D] = []
# For each marker, its gate's index and the turn that it is drawn for, which is -1 at first.
var _indexes := PackedInt32Array()
var _drawn_turns := PackedInt32Array()
var _moving_gates: Dictionary[MeshInstance3D, _MOVING_GATE] = {}
var _meshes: Dictionary[Array, Mesh] = {}
var _materials: Array[ShaderMaterial] = []
var _burst := MeshInstance3D.new()
var _bursting: Tween


func _init() -> void:
	top_level = true
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_burst.hide()
	add_child(_burst)


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if not trial:
		return
	for colour: Color in [next_colour, after_colour, later_colour, later_colour]:
		_materials.append(_material(colour))
	_burst.material_override = _material(next_colour)
	_burst.mesh = Meshes.new().shards(0.07)
	_burst.material_override.set_shader_parameter(&"reach", 1.0)
	_burst.extra_cull_margin = 4.0
	trial.course_changed.connect(_build)
	trial.gate_passed.connect(_throw_burst)
	Turns.watch(trial, _update)
	_build()


func _process(_delta: float) -> void:
	if not is_instance_valid(trial):
		return
	if trial.get_course_transform() != transform:
		transform = trial.get_course_transform()
	for marker in _moving_gates:
		if marker.visible:
			marker.transform = _moving_gates[marker].get_drawn_transform()


func _material(colour: Color) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"colour", colour)
	return material


func _build() -> void:
	for marker in _markers:
		marker.queue_free()
	_markers.clear()
	_MOVING_GATE.retire_all(_moving_gates)
	_meshes.clear()
	_indexes.clear()
	_drawn_turns.clear()
	_gates = trial.get_gate_infos()
	for gate in _gates:
		var marker := MeshInstance3D.new()
		marker.transform = gate.transform_3d
		marker.layers = layers
		marker.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		if show_labels and gate.label:
			marker.add_child(_label(gate))
		add_child(marker)
		_markers.append(marker)
		_indexes.append(gate.index)
		_drawn_turns.append(-1)
		if _MOVING_GATE.moves(gate):
			_moving_gates[marker] = _MOVING_GATE.new(trial, gate, self)
	_update()


func _label(gate: TimeTrialGateInfo) -> Label3D:
	var label := Label3D.new()
	label.text = gate.label
	label.font_size = 64
	label.outline_size = 14
	label.outline_modulate = Color("243447")
	label.pixel_size = gate.size.x / 340.0
	label.position.y = minf(gate.size.y, gate.size.x) * 0.5 + gate.size.x * 0.28
	label.billboard = BaseMaterial3D.BILLBOARD_FIXED_Y
	label.alpha_cut = Label3D.ALPHA_CUT_DISCARD
	label.layers = layers
	label.visibility_range_end = gate.size.x * 13.0
	return label


func _update() -> void:
	if _markers.is_empty():
		return
	var turns: PackedInt32Array = trial.get_gate_turns()
	for place in _markers.size():
		var turn := TimeTrialProgress.TURN_PASSED
		if _indexes[place] < turns.size():
			turn = turns[_indexes[place]] as TimeTrialProgress.Turn
		if not is_lit and turn != TimeTrialProgress.TURN_PASSED:
			turn = TimeTrialProgress.TURN_LATER
		_markers[place].visible = _is_shown(turn)
		if turn != _drawn_turns[place]:
			_drawn_turns[place] = turn
			_markers[place].mesh = _mesh_for(_gates[place], turn)
			_markers[place].material_override = _materials[turn]


func _is_shown(turn: TimeTrialProgress.Turn) -> bool:
	if only_next:
		return turn == TimeTrialProgress.TURN_NEXT
	return not (hide_passed and turn == TimeTrialProgress.TURN_PASSED)


# Gates that look alike share one mesh.
func _mesh_for(gate: TimeTrialGateInfo, turn: TimeTrialProgress.Turn) -> Mesh:
	var weight := _WEIGHTS[turn]
	var look := [gate.shape, gate.size, weight]
	if not _meshes.has(look):
		var is_next := turn == TimeTrialProgress.TURN_NEXT
		_meshes[look] = Meshes.new().gate_frame(gate.shape, gate.size, weight, is_next)
	return _meshes[look]


func _way_taken(index: int) -> TimeTrialGateInfo:
	var via: int = maxi(trial.get_progress().last_via, 0)
	for place in _indexes.size():
		if _indexes[place] == index and _gates[place].via == via:
			return _gates[place]
	return null


func _throw_burst(index: int, _time: float) -> void:
	if not bursts:
		return
	var taken := _way_taken(index)
	if not taken:
		return
	var pose := taken.transform_3d
	if _MOVING_GATE.moves(taken):
		pose = trial.get_gate_transform(taken.index, taken.via)
	_burst.transform = pose.scaled_local(Vector3.ONE * taken.size.x / 2.0)
	_burst.layers = layers
	_burst.show()
	if _bursting:
		_bursting.kill()
	_bursting = create_tween()
	var fly := func(share: float) -> void:
		_burst.material_override.set_shader_parameter(&"burst", share)
	_bursting.tween_method(fly, 0.0, 1.0, _BURST_SECONDS)
	_bursting.tween_callback(_burst.hide)
