extends RefCounted
## Reads a level's course id from its saved scene. No node of the scene is made, and no script runs.

const _TRIAL_CLASSES: Array[StringName] = [&"TimeTrial3D", &"TimeTrial2D"]
## A trial has no id until it has a course.
const _ANY_COURSE: Array[Vector3] = [Vector3.ZERO, Vector3(100, 0, 0)]

static var _course_ids: Dictionary[String, String] = {}


static func has_read(path: String) -> bool:
	return _course_ids.has(path)


## The id of the first trial that has a course of its own, or an empty string.
static func course_id_in(path: String) -> String:
	if not _course_ids.has(path):
		_course_ids[path] = _read_course_id(path)
	return _course_ids[path]


static func _read_course_id(path: String) -> String:
	var scene := load(path) as PackedScene
	if scene:
		for trial: _SavedTrial in _trials_in(scene, {}).values():
			if not trial.properties.get(&"course_source"):
				return trial.get_course_id()
	push_warning('"%s" holds no saved time trial. Set the course_id of its TimeTrialLevel.' % path)
	return ""


## The trials by their paths. A level may hold thousands of instances of one scene, so
## [param known] keeps the answer for each.
static func _trials_in(scene: PackedScene, known: Dictionary) -> Dictionary:
	if known.has(scene):
		return known[scene]
	var trials := {}
	var state := scene.get_state()
	for node in state.get_node_count():
		var path := String(state.get_node_path(node)).simplify_path()
		if state.get_node_type(node) in _TRIAL_CLASSES:
			trials[path] = _SavedTrial.new()
			trials[path].move_into(scene, state.get_node_name(node))
		elif state.get_node_instance(node):
			var inner := _trials_in(state.get_node_instance(node), known)
			_add_instance(trials, inner, scene, node)
		if trials.has(path):
			for index in state.get_node_property_count(node):
				var property := state.get_node_property_name(node, index)
				trials[path].properties[property] = state.get_node_property_value(node, index)
	known[scene] = trials
	return trials


## An instance at node 0 is the scene that this one inherits, whose nodes become this one's own.
static func _add_instance(
	trials: Dictionary, inner: Dictionary, scene: PackedScene, node: int
) -> void:
	var state := scene.get_state()
	for inner_path: String in inner:
		var trial: _SavedTrial = inner[inner_path].copy()
		var path := String(state.get_node_path(node)).path_join(inner_path).simplify_path()
		if inner_path in ["", "."]:
			trial.move_into(scene, state.get_node_name(node))
			path = String(state.get_node_path(node)).simplify_path()
		elif node == 0 and trial.owner_path == state.get_node_instance(node).resource_path:
			trial.move_into(scene, trial.name)
		trials[path] = trial


class _SavedTrial:
	var name: StringName
	## The file of the scene whose root owns the trial.
	var owner_path: String
	var properties := {}

	func move_into(scene: PackedScene, node_name: StringName) -> void:
		owner_path = scene.resource_path
		name = node_name

	func copy() -> _SavedTrial:
		var other := _SavedTrial.new()
		other.name = name
		other.owner_path = owner_path
		other.properties = properties.duplicate()
		return other

	## A bare trial is asked, since the rule for a missing id is the trial's own.
	func get_course_id() -> String:
		var trial := TimeTrial3D.new()
		trial.name = name
		trial.scene_file_path = owner_path
		trial.course_id = properties.get(&"course_id", "")
		trial.course_file = properties.get(&"course_file", "")
		if trial.course_file.is_empty():
			for place: Vector3 in _ANY_COURSE:
				var gate := TimeTrialGate3D.new()
				gate.position = place
				trial.add_child(gate)
		var rules := trial.get_rules_info()
		var id := rules.course_id if rules else trial.course_id
		trial.free()
		return id
