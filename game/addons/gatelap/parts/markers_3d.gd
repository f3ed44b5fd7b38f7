@icon("../icons/gate_3d.svg")
class_name TimeTrialMarkers3D
extends Node3D
## Draws the gates of a [TimeTrial3D]. Add one as a child of the trial to replace the default.
##
## The next gate is thick and has arrowheads, the one after is plain, and the rest are hidden or
## thin, so they can be told apart without colour.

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
const _MOST_CHANGES_IN_A_FRAME := 16
# A fitted frame is thin, so its arrowheads are this much larger beside it.
const _FITTED_POINTERS := 1.7
# The most that a line's posts and a pin rise, in radii of the racer.
const _POST_HEIGHT := 4.0
const _PIN_HEIGHT := 1.2
const _LABEL_OVER_PIN := 1.5
# The markers look at the racer after the game has moved it.
const _LATE_PRIORITY := 1000
const _SAME_POINT := 1.0 / 4096.0
# A mesh keeps its bounds for each turn under this name, so that no marker is drawn off the screen.
const _BOUNDS := &"bounds"
const _FRAMES := preload("marker_frames.gd")
const _LABELS := preload("marker_labels.gd")
const _MOVING_GATE := preload("moving_gate.gd")
const _QUEUE := preload("marker_queue.gd")
const _RACER_GAUGE := preload("racer_gauge.gd")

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
## Draw the gates beyond the next two as well. They are always drawn without
## [member fit_to_racer], while [member is_lit] is off, and while no gate is due.
@export var show_later := false
## Gates vanish once they have been passed for the last time.
@export var hide_passed := true
## Write each gate's label over it.
@export var show_labels := true
## Throw a burst of shards at each pass.
@export var bursts := true
## The layers that the markers are drawn on, to give each half of a split screen its own.
@export_flags_3d_render var layers := 1
## Keep the frames thin and the labels to the racer's scale, and fade both out near the camera and
## in front of the racer. With this off, they are solid and grow with their gates. It is read when
## this node becomes ready.
@export var fit_to_racer := true
## While this is off, the next gate is drawn like a later one.
@export var is_lit := true:
	set(value):
		if is_lit != value:
			is_lit = value
			_update_all()

# These two have an entry for each place of the watcher.
var _gates: Array[TimeTrialGateInfo] = []
var _markers: Array[MeshInstance3D] = []
var _moving_gates: Dictionary[int, _MOVING_GATE] = {}
var _queue: _QUEUE
var _gauge := _RACER_GAUGE.new()
var _labels := _LABELS.new()
var _meshes: Dictionary[Array, Mesh] = {}
# One for each turn.
var _materials: Array[ShaderMaterial] = []
var _burst := MeshInstance3D.new()
var _burst_material: ShaderMaterial
var _burst_age := INF
var _is_a_gate_due := false


func _init() -> void:
	top_level = true
	process_priority = _LATE_PRIORITY
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_burst.hide()
	add_child(_burst)


func _ready() -> void:
	trial = Trials.served_by(self, trial)
	if not trial:
		return
	_make_materials()
	_burst.mesh = Meshes.new().shards(0.07)
	_burst.extra_cull_margin = 4.0
	_queue = _QUEUE.new(trial, _MOST_CHANGES_IN_A_FRAME)
	trial.course_changed.connect(_read_gates)
	trial.gate_passed.connect(_throw_burst)
	trial.racer_changed.connect(_fit)
	trial.started.connect(_fit)
	Turns.watch(trial, _update)
	_read_gates()


func _process(delta: float) -> void:
	if not _queue or not is_instance_valid(trial):
		return
	var course: Transform3D = trial.get_course_transform()
	if course != transform:
		transform = course
	# A moving gate that this shows is put in its place below, before it is drawn.
	if _queue.watcher.has_changed_turns():
		_update()
	for place in _moving_gates:
		if _markers[place].visible:
			_markers[place].transform = _stretch(_moving_gates[place].get_drawn_transform(), place)
	if _burst.visible:
		_burst_age += delta
		_burst.visible = _burst_age < _BURST_SECONDS
		_burst_material.set_shader_parameter(&"burst", _burst_age / _BURST_SECONDS)
	if fit_to_racer:
		_make_way()


func _make_materials() -> void:
	var colours: Array[Color] = [next_colour, after_colour, later_colour, later_colour]
	for turn in colours.size():
		_materials.append(_material(colours[turn]))
		_materials[turn].set_shader_parameter(&"weight", _WEIGHTS[turn])
		_materials[turn].set_shader_parameter(&"pointers", _pointers_for(turn))
	_burst_material = _material(next_colour)
	_burst_material.set_shader_parameter(&"reach", 1.0)
	_burst.material_override = _burst_material


func _pointers_for(turn: int) -> float:
	if turn != TimeTrialProgress.TURN_NEXT:
		return 0.0
	return _FITTED_POINTERS if fit_to_racer else 1.0


func _material(colour: Color) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"colour", colour)
	material.set_shader_parameter(&"is_fitted", fit_to_racer)
	return material


func _read_gates() -> void:
	if not is_instance_valid(trial):
		return
	_fit()
	_note_due_gate()
	var changed := _queue.watcher.take_changed_gates()
	_resize(_queue.watcher.get_count())
	# Volumes that have changed leave meshes behind.
	if _meshes.size() > _markers.size():
		_meshes.clear()
	for place in changed:
		_gates[place] = _queue.watcher.get_info(place)
		_markers[place].mesh = _mesh_for(_gates[place])
		_lay(place)
		_MOVING_GATE.retire(_moving_gates, place)
		if _MOVING_GATE.moves(_gates[place]):
			_moving_gates[place] = _MOVING_GATE.new(trial, _gates[place], self)
	_show_turns(_queue.take_all() if changed else _queue.take())


func _resize(count: int) -> void:
	for place in range(count, _markers.size()):
		_labels.erase(place)
		_MOVING_GATE.retire(_moving_gates, place)
		_markers[place].queue_free()
	for place in range(_markers.size(), count):
		var marker := MeshInstance3D.new()
		marker.layers = layers
		marker.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		add_child(marker)
		_markers.append(marker)
	_markers.resize(count)
	_gates.resize(count)


func _fit() -> void:
	if fit_to_racer and is_instance_valid(trial) and _gauge.measure(trial):
		for place in _gates.size():
			_lay(place)


func _lay(place: int) -> void:
	var gate := _gates[place]
	var marker := _markers[place]
	marker.layers = layers
	marker.transform = _stretch(gate.transform_3d, place)
	if not show_labels or not gate.label:
		_labels.erase(place)
		return
	var top := minf(marker.scale.y, gate.size.x / 2.0)
	if fit_to_racer:
		var is_line := gate.shape == TimeTrialGateInfo.SHAPE_LINE
		top = marker.scale.y * (_FRAMES.POST_TOP if is_line else 1.0)
	if gate.is_scripted:
		top *= _LABEL_OVER_PIN
	elif gate.shape == TimeTrialGateInfo.SHAPE_VOLUME:
		top = gate.size_3d.y / 2.0
	_labels.write(place, gate, marker, top, _get_racer_radius(), _get_pointer_height(gate))


# How far the next gate's top arrowhead rises over its frame. A line and a pin have none there.
func _get_pointer_height(gate: TimeTrialGateInfo) -> float:
	if gate.is_scripted or gate.shape == TimeTrialGateInfo.SHAPE_LINE:
		return 0.0
	var girth := _FRAMES.GIRTH_OF_GATE * gate.size.x / 2.0
	if _get_racer_radius() > 0.0:
		girth = minf(girth, _FRAMES.GIRTH_OF_RACER * _get_racer_radius())
	return girth * _WEIGHTS[0] * _pointers_for(0) * _FRAMES.POINTER_FOOT


# The racer's radius within the course's space. It is 0 if the markers are not fitted to one.
func _get_racer_radius() -> float:
	if _gauge.radius == 0.0:
		return 0.0
	var course: Transform3D = trial.get_course_transform()
	return _gauge.radius / course.basis.x.length()


# Scales a gate's pose to the gate's size, since every mesh reaches from -1 to 1.
func _stretch(pose: Transform3D, place: int) -> Transform3D:
	var gate := _gates[place]
	var half := gate.size / 2.0
	if gate.is_scripted:
		half = Vector2.ONE * _at_most(half.x, _PIN_HEIGHT)
		pose.basis = Basis.IDENTITY
	elif gate.shape == TimeTrialGateInfo.SHAPE_VOLUME:
		pose.basis *= gate.transform_3d.basis.inverse()
	elif gate.shape == TimeTrialGateInfo.SHAPE_LINE:
		half.y = _at_most(half.x, _POST_HEIGHT)
	return pose.scaled_local(Vector3(half.x, half.y, minf(half.x, half.y)))


func _at_most(length: float, racer_radii: float) -> float:
	var radius := _get_racer_radius()
	return minf(length, racer_radii * radius) if radius > 0.0 else length


# Gates of one shape share one mesh.
func _mesh_for(gate: TimeTrialGateInfo) -> Mesh:
	# A volume is drawn in the course's axes, so that equal volumes are alike whichever way they face.
	var lines := Transform3D(gate.transform_3d.basis) * gate.lines_3d
	for index in lines.size():
		lines[index] = (lines[index] / (gate.size.x / 2.0)).snappedf(_SAME_POINT)
	var look := [gate.shape, gate.is_scripted, lines]
	if look not in _meshes:
		var frames := _FRAMES.new()
		if gate.is_scripted:
			frames.add_pin()
		elif lines:
			frames.add_lines(lines)
		else:
			frames.add_frame(gate.shape, fit_to_racer)
		var bounds: Array[AABB] = []
		for turn in _WEIGHTS.size():
			bounds.append(frames.get_bounds(_WEIGHTS[turn], _pointers_for(turn)))
		_meshes[look] = frames.commit()
		_meshes[look].set_meta(_BOUNDS, bounds)
	return _meshes[look]


# The later gates come and go with the next one, although their own turns stay the same.
func _note_due_gate() -> void:
	if not fit_to_racer or not is_instance_valid(trial):
		return
	var is_due: bool = trial.get_due_gate() >= 0
	if is_due != _is_a_gate_due:
		_is_a_gate_due = is_due
		_queue.watcher.forget_turns()


func _update() -> void:
	_note_due_gate()
	_show_turns(_queue.take())


func _update_all() -> void:
	if _queue:
		_queue.watcher.forget_turns()
		_show_turns(_queue.take_all())


func _show_turns(places: PackedInt32Array) -> void:
	for place in places:
		var turn := _queue.watcher.get_turn(place)
		if not is_lit and turn != TimeTrialProgress.TURN_PASSED:
			turn = TimeTrialProgress.TURN_LATER
		_markers[place].visible = _is_shown(turn)
		_markers[place].material_override = _materials[turn]
		_markers[place].custom_aabb = _markers[place].mesh.get_meta(_BOUNDS)[turn]


func _is_shown(turn: TimeTrialProgress.Turn) -> bool:
	if only_next:
		return turn == TimeTrialProgress.TURN_NEXT
	# Where a level folds back on itself, distant frames cross the view as stray lines.
	if turn == TimeTrialProgress.TURN_LATER and fit_to_racer and is_lit and _is_a_gate_due:
		return show_later
	return not (hide_passed and turn == TimeTrialProgress.TURN_PASSED)


func _make_way() -> void:
	var found: Variant = _gauge.get_box()
	if found == null:
		return
	var box: Transform3D = found
	var centre := box.origin
	var to_racer := box.affine_inverse()
	var ball := Vector4(centre.x, centre.y, centre.z, _gauge.radius)
	for material: ShaderMaterial in _materials + [_burst_material]:
		material.set_shader_parameter(&"racer", ball)
		material.set_shader_parameter(&"to_racer", to_racer)
	var camera: Camera3D = null if _labels.is_empty() else get_viewport().get_camera_3d()
	if camera:
		var within := to_local(centre)
		var reach := within.distance_to(to_local(camera.global_position))
		_labels.clear_view(_queue.watcher.find_near(within, reach), camera, centre, _gauge.radius)


func _throw_burst(index: int, _time: float) -> void:
	if not bursts or not is_instance_valid(trial):
		return
	var place := _queue.watcher.find(index, maxi(trial.get_progress().last_via, 0))
	if place < 0:
		return
	var taken := _gates[place]
	var pose := taken.transform_3d
	if _MOVING_GATE.moves(taken):
		pose = trial.get_gate_transform(taken.index, taken.via)
	_burst.transform = pose.scaled_local(Vector3.ONE * _markers[place].scale.x)
	_burst.layers = layers
	_burst.show()
	_burst_age = 0.0
	_burst_material.set_shader_parameter(&"burst", 0.0)
