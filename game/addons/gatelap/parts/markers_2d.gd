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
const _BURST_SECONDS := 0.4
const _MOST_CHANGES_IN_A_FRAME := 3
# The markers look at the racer after the game has moved it.
const _LATE_PRIORITY := 1000
const _MARKER := preload("marker_outline.gd")
const _MOVING_GATE := preload("moving_gate.gd")
const _PEN := preload("marker_pen.gd")
const _QUEUE := preload("marker_queue.gd")
const _RACER_GAUGE := preload("racer_gauge.gd")
const _SHADER := preload("marker_2d.gdshader")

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
## Fit the lines and labels to the racer, the zoom and the viewport, and fade them out over the
## racer. With this off, they grow with their gates. It is read when this node becomes ready.
@export var fit_to_racer := true

# These three have an entry for each place of the watcher. Each marker has a canvas of its own, so
# that the others need not be drawn again when it changes.
var _markers: Array[_MARKER] = []
var _canvases: Array[Node2D] = []
var _is_scripted: Array[bool] = []
var _moving_gates: Dictionary[int, _MOVING_GATE] = {}
var _queue: _QUEUE
var _gauge := _RACER_GAUGE.new()
var _pen := _PEN.new(OUTLINE)
# It holds the canvases, lends them its material, and draws the burst.
var _layer: Node2D
var _burst_place := -1
var _burst := 1.0


func _init() -> void:
	process_priority = _LATE_PRIORITY


func _ready() -> void:
	top_level = true
	z_index = z_index if z_index != 0 else 10
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	trial = Trials.served_by(self, trial)
	if not trial:
		return
	_make_layer()
	_queue = _QUEUE.new(trial, _MOST_CHANGES_IN_A_FRAME)
	trial.course_changed.connect(_read_gates)
	trial.gate_passed.connect(_begin_burst)
	trial.racer_changed.connect(_measure_racer)
	trial.started.connect(_measure_racer)
	Turns.watch(trial, _update)
	_read_gates()


func _process(delta: float) -> void:
	if not _queue or not is_instance_valid(trial):
		return
	var course: Transform2D = trial.get_course_transform()
	if course != transform:
		transform = course
	for place in _moving_gates:
		_move(place, _moving_gates[place].get_drawn_transform())
	_pass_on_look()
	if fit_to_racer:
		_fit()
	if _queue.watcher.has_changed_turns():
		_update()
	if _burst < 1.0:
		_burst += delta / _BURST_SECONDS
		_layer.queue_redraw()


func _make_layer() -> void:
	_layer = Node2D.new()
	_layer.material = ShaderMaterial.new()
	_layer.material.shader = _SHADER
	_layer.draw.connect(_draw_burst)
	add_child(_layer, false, INTERNAL_MODE_FRONT)


# Children do not inherit these from this node by themselves.
func _pass_on_look() -> void:
	var has_own_material := material != null or use_parent_material
	if _layer.use_parent_material != has_own_material:
		_layer.use_parent_material = has_own_material
	var has_same_masks := (
		_layer.visibility_layer == visibility_layer and _layer.light_mask == light_mask
	)
	if has_same_masks and _layer.modulate == self_modulate:
		return
	_layer.modulate = self_modulate
	for canvas: Node2D in _canvases + [_layer]:
		canvas.visibility_layer = visibility_layer
		canvas.light_mask = light_mask


func _measure_racer() -> void:
	if fit_to_racer and is_instance_valid(trial):
		_gauge.measure(trial)


func _fit() -> void:
	if _pen.fit(self, _gauge.radius):
		_queue.watcher.forget_turns()
		_update()
	var box: Variant = _gauge.get_box()
	_layer.material.set_shader_parameter(&"has_racer", box != null)
	if box == null:
		return
	var flat: Transform2D = box.affine_inverse()
	var to_racer := Transform3D.IDENTITY
	to_racer.basis.x = Vector3(flat.x.x, flat.x.y, 0.0)
	to_racer.basis.y = Vector3(flat.y.x, flat.y.y, 0.0)
	to_racer.origin = Vector3(flat.origin.x, flat.origin.y, 0.0)
	_layer.material.set_shader_parameter(&"to_racer", to_racer)


func _read_gates() -> void:
	if not is_instance_valid(trial):
		return
	_measure_racer()
	if fit_to_racer and is_inside_tree() and _pen.fit(self, _gauge.radius):
		_queue.watcher.forget_turns()
	var changed := _queue.watcher.take_changed_gates()
	_resize(_queue.watcher.get_count())
	for place in changed:
		var gate := _queue.watcher.get_info(place)
		_markers[place] = _MARKER.new(gate)
		_is_scripted[place] = gate.is_scripted
		_canvases[place].transform = gate.transform_2d
		_MOVING_GATE.retire(_moving_gates, place)
		if _MOVING_GATE.moves(gate):
			_moving_gates[place] = _MOVING_GATE.new(trial, gate, self)
	_show_turns(_queue.take_all() if changed else _queue.take())


func _resize(count: int) -> void:
	for place in range(count, _canvases.size()):
		_MOVING_GATE.retire(_moving_gates, place)
		_canvases[place].hide()
		_canvases[place].queue_free()
	for place in range(_canvases.size(), count):
		var canvas := Node2D.new()
		canvas.use_parent_material = true
		canvas.visibility_layer = _layer.visibility_layer
		canvas.light_mask = _layer.light_mask
		canvas.draw.connect(_draw_marker.bind(place))
		_layer.add_child(canvas)
		_canvases.append(canvas)
	_canvases.resize(count)
	_markers.resize(count)
	_is_scripted.resize(count)


func _move(place: int, pose: Transform2D) -> void:
	var marker := _markers[place]
	var has_upright_parts := _is_scripted[place] or not marker.label.is_empty()
	if has_upright_parts and pose.x != marker.pose.x:
		_canvases[place].queue_redraw()
	marker.pose = pose
	_canvases[place].transform = pose


func _update() -> void:
	_show_turns(_queue.take())


func _show_turns(places: PackedInt32Array) -> void:
	for place in places:
		_canvases[place].visible = _is_shown(_queue.watcher.get_turn(place))
		_canvases[place].queue_redraw()


func _is_shown(turn: TimeTrialProgress.Turn) -> bool:
	if only_next:
		return turn == TimeTrialProgress.TURN_NEXT
	return not (hide_passed and turn == TimeTrialProgress.TURN_PASSED)


func _draw_marker(place: int) -> void:
	var turn := _queue.watcher.get_turn(place)
	var colours: Array[Color] = [next_colour, after_colour, later_colour, later_colour]
	var canvas := _canvases[place]
	var marker := _markers[place]
	if _is_scripted[place]:
		_pen.draw_pin(canvas, marker, turn, colours[turn])
	else:
		_pen.draw_gate(canvas, marker, turn, colours[turn])
	if marker.label:
		_pen.draw_label(canvas, marker, tr(marker.label), _is_scripted[place])


func _draw_burst() -> void:
	if _burst < 1.0 and _burst_place < _markers.size():
		_pen.draw_burst(_layer, _markers[_burst_place], _burst, next_colour)


func _begin_burst(index: int, _time: float) -> void:
	if not is_instance_valid(trial):
		return
	_burst_place = _queue.watcher.find(index, maxi(trial.get_progress().last_via, 0))
	_burst = 0.0 if _burst_place >= 0 else 1.0
