extends Node
## Loads a level afresh for each try of Gatelap's tools. It is the main scene of a game that one of
## them has started, and the extension calls it.

## When a level enters the tree. It is in the order of the extension's own list.
enum Arrival { BEFORE_TICK, BEFORE_PHYSICS, AFTER_PHYSICS }

const Witness := preload("witness.gd")
const Worlds := preload("../restart/worlds.gd")
## The metadata of Engine that starts the host. It is left as true, which tells other scripts of it.
const HOST := &"_time_trial_host"

## The path of the scene that was last opened.
var scene_path := ""

var _scene: PackedScene
var _level: Node
## The children that the root had before any level: the autoloads, and this node.
var _residents: Array[Node] = []
## For each kind of world that has had a trial, by whether it is 3D.
var _worlds: Dictionary[bool, Worlds] = {}
var _witness: Witness


func _ready() -> void:
	var start: Variant = Engine.get_meta(HOST, false)
	if start is not Callable:
		printerr("Only the gatelap program and the editor's tools can use this scene.")
		get_tree().quit(2)
		return
	Engine.set_meta(HOST, true)
	process_mode = PROCESS_MODE_ALWAYS
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_residents = get_tree().root.get_children()
	get_tree().current_scene = null
	start.call(self)


## Removes the level, and whatever else has been added to the root. Returns whether there was any.
func clear() -> bool:
	var has_removed := false
	for child in get_tree().root.get_children():
		if is_instance_valid(child) and child not in _residents:
			child.free()
			has_removed = true
	get_tree().paused = false
	Engine.time_scale = 1.0
	return has_removed


## Returns why the scene cannot be opened, or an empty string. An empty path is the main scene.
## The seed is for what the level draws before its trial enters the tree.
func open(path: String, arrival: Arrival, early_seed: int) -> String:
	var problem := _load(path if path else _main_scene())
	if problem:
		return problem
	for is_3d: bool in _worlds:
		_worlds[is_3d].renew(get_tree().root)
	seed(early_seed)
	_level = _scene.instantiate()
	if not _level:
		return "%s cannot be instantiated" % scene_path
	_witness = null
	match arrival:
		Arrival.BEFORE_TICK:
			get_tree().physics_frame.connect(_add_level, CONNECT_ONE_SHOT)
		Arrival.BEFORE_PHYSICS:
			get_tree().create_timer(0.0, true, true, true).timeout.connect(_add_level)
		Arrival.AFTER_PHYSICS:
			_add_level()
	return ""


## Switches off what a trial only shows, and keeps it from the player's records.
func quieten(trial: Node, has_keys: bool, has_ghost: bool) -> void:
	var is_3d := trial is Node3D
	if is_3d not in _worlds:
		_worlds[is_3d] = Worlds.new(get_tree().root, is_3d)
	trial.records = TimeTrialRecords.new()
	for part: StringName in [&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds"]:
		trial.set(part, false)
	trial.use_keys = trial.use_keys and has_keys
	trial.record_ghost = has_ghost


## The node's path from the level.
func path_of(node: Node) -> String:
	if not is_instance_valid(_level) or not _level.is_inside_tree() or not node.is_inside_tree():
		return node.name
	return _level.get_path_to(node) if _level.is_ancestor_of(node) else node.get_path()


func note_nodes(tick: int, trial: Node) -> void:
	if not _witness:
		_witness = Witness.new(self, _residents)
	_witness.note(tick, trial)


func take_nodes() -> Array[Dictionary]:
	if not _witness:
		return []
	return _witness.get_histories()


func _main_scene() -> String:
	return ProjectSettings.get_setting_with_override(&"application/run/main_scene")


func _load(path: String) -> String:
	if _scene and path == scene_path:
		return ""
	if path.is_empty():
		return "the project has no main scene; give a scene with --scene"
	if not ResourceLoader.exists(path):
		return "there is no scene at %s" % path
	_scene = load(path) as PackedScene
	if not _scene:
		return "%s cannot be loaded as a scene" % path
	scene_path = _scene.resource_path
	return ""


func _add_level() -> void:
	_level.tree_entered.connect(get_tree().set_current_scene.bind(_level), CONNECT_ONE_SHOT)
	get_tree().root.add_child(_level)
