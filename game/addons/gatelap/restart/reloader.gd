extends RefCounted
## Reloads one level, however many trials it has, and lasts from each load to the next.

## The new level is ready, or the reload has been given up.
signal reloaded

const Blueprint := preload("blueprint.gd")
const Moment := preload("moment.gd")
const NodeIndex := preload("node_index.gd")
const Outsiders := preload("outsiders.gd")
const RacerState := preload("racer_state.gd")
const Requests := preload("requests.gd")
const Resources := preload("resources.gd")
const Succession := preload("succession.gd")
const Wiring := preload("wiring.gd")
const Worlds := preload("worlds.gd")

## A level's scripts get this many ticks to make their own connections again.
const TICKS_TO_CONNECT := 4
## A racer or a trial that is added within this many seconds of the level belongs to its loading.
const LOADING_SECONDS := 2.0
## Godot adds the next scene at the end of the frame, or of the one after.
const FRAMES_TO_CHANGE_SCENE := 1

var level: Node
var moment: Moment
## How many ticks the present level has had.
var age := 0
## Whether a clock has started in the present level.
var has_started := false
## The first state of each racer that lives outside the level, by the key of its trial.
var staying_racers: Dictionary[String, RacerState] = {}

var _tree: SceneTree
var _viewport: Viewport
var _index: NodeIndex
var _blueprint: Blueprint
var _resources: Resources
var _worlds: Worlds
var _succession := Succession.new()
var _requests := Requests.new()
var _is_first_load := true
var _is_requested := false
var _is_entering := false
var _is_watching := false
## The frame in which the game removed the level as its current scene, or -1.
var _left_in_frame := -1


## [param inherited] is the bequest of the scene that the game has reloaded, or null.
func _init(first: Node, is_3d: bool, inherited: Succession) -> void:
	level = first
	_tree = first.get_tree()
	_viewport = first.get_parent().get_viewport()
	_index = NodeIndex.new(first)
	_worlds = Worlds.new(_viewport, is_3d)
	_resources = Resources.new(_index)
	_blueprint = Blueprint.new(first, _index, Outsiders.new(_tree, _index))
	moment = Moment.new(_tree)
	moment.reached.connect(_reload)
	if inherited:
		_succession = inherited
		_succession.give_settings(_index)
	if not _blueprint.is_late:
		_watch_first_load(inherited != null)
	_follow(first)
	_tree.physics_frame.connect(_on_physics_frame)


## What the level's trials have left, if the game has just reloaded it as [param scene], or null.
func take_bequest(scene: Node) -> Succession:
	var frames := Engine.get_process_frames() - _left_in_frame
	var has_just_left := _left_in_frame >= 0 and frames <= FRAMES_TO_CHANGE_SCENE
	if not has_just_left or scene.scene_file_path != _blueprint.root.scene_path:
		return null
	_left_in_frame = -1
	var bequest := _succession
	_succession = Succession.new()
	return bequest


## Why the level cannot be reloaded, or an empty string.
func get_problem() -> String:
	return _blueprint.get_problem()


## The trial's key, which is empty for one outside the level.
func key_of(trial: Node) -> String:
	return _index.key_of(trial)


## A trial that reloads this level has entered the tree.
func welcome(trial: Node) -> void:
	if _is_entering:
		# The first load was noted at this very point.
		_is_entering = false
		_index.update()
		_blueprint.before_entry.correct_variables(_index)
		_succession.wiring.restore(_index, Wiring.Stage.ENTRY)
	elif not _is_first_load:
		_give.call_deferred()
	elif _blueprint.is_late:
		_note_late_trial(trial)


## A trial has found its racer.
func note_racer(root: Node) -> void:
	if age <= _loading_ticks():
		_blueprint.note_latecomer(root, age)
	_give()


## Call it before anything else in the level has its tick.
func note_tick() -> void:
	_stop_watching()
	moment.note_tick()
	if age == 0:
		age = 1


## Returns whether the level will be reloaded.
func request(trial: Node) -> bool:
	if not _is_requested:
		# The age of a level that was running before it was first seen is unknown.
		var has_run: bool = trial.get_state_id() != TimeTrialProgress.STATE_IDLE
		var is_old := _blueprint.is_late and _is_first_load and has_run
		if not is_old and not _requests.needs_reload(age, has_started, _index.script_paths()):
			return false
		_is_requested = true
		moment.await_next()
	_index.update()
	if key_of(trial):
		_succession.handover_at(key_of(trial)).wants_arming = true
	for other: Variant in Succession.trials_in(_index) + [trial]:
		# A handler of the one before may have freed it.
		if is_instance_valid(other):
			other._end_for_reload()
	return true


func _watch_first_load(has_inherited: bool) -> void:
	_is_watching = true
	if not has_inherited:
		_succession.wiring.note(_index, Wiring.Stage.ENTRY)
	level.ready.connect(_on_first_ready, CONNECT_ONE_SHOT)
	_stop_watching.call_deferred()
	_tree.process_frame.connect(_stop_watching, CONNECT_ONE_SHOT)


func _on_first_ready() -> void:
	_index.update()
	_succession.note_ready(_index)
	_give()


func _stop_watching() -> void:
	if not _is_watching or not is_instance_valid(level):
		return
	_is_watching = false
	_blueprint.stop_watching(_tree)
	_succession.wiring.note(_index, Wiring.Stage.READY)


func _note_late_trial(trial: Node) -> void:
	var nodes: Array[Node] = [trial.racer, trial.route, trial.start_line, trial]
	nodes.append_array(trial.get_children())
	for node in nodes:
		if node:
			_blueprint.note_latecomer(node, 0)
	if key_of(trial):
		_succession.handover_at(key_of(trial)).note_late(trial, _index)


func _follow(node: Node) -> void:
	node.tree_exiting.connect(_on_level_exiting)
	node.tree_exited.connect(_on_level_exited)


func _on_physics_frame() -> void:
	_stop_watching()
	if not is_instance_valid(level) or not level.is_inside_tree() or not level.can_process():
		return
	# The first tick may have begun before the level entered, so the trial counts that one.
	if age == 0 and _is_first_load:
		return
	age += 1
	if age > _loading_ticks() + 1 or _is_requested:
		return
	if not _is_first_load:
		var has_added := _blueprint.add_latecomers(_index, age)
		if _blueprint.drop_doubles(_index) or has_added:
			_give()
		_succession.arm_heirs(_index)
	if age == TICKS_TO_CONNECT or age == _loading_ticks():
		_give()
	if age > _loading_ticks():
		_succession.wiring.give_up()


func _loading_ticks() -> int:
	return ceili(LOADING_SECONDS * Engine.physics_ticks_per_second)


func _give() -> void:
	if not _succession.outsiders or not is_instance_valid(level) or not level.is_inside_tree():
		return
	_index.update()
	var has_settled := age >= TICKS_TO_CONNECT
	_succession.give(_index, Wiring.Stage.LATER if has_settled else Wiring.Stage.READY)


func _reload() -> void:
	# The game may have left the level since it asked.
	if not is_instance_valid(level) or not level.is_inside_tree() or level.is_queued_for_deletion():
		_is_requested = false
		reloaded.emit()
		return
	var parent := level.get_parent()
	var place := level.get_index()
	var owner := level.owner
	var name := level.name
	var is_current := _tree.current_scene == level
	_remove_level()
	# The old level may ask once more as it goes, which this reload has served too.
	_is_requested = false
	_build_level()
	if not name.begins_with("@"):
		level.name = name
	level.tree_entered.connect(_on_level_entered.bind(owner, is_current), CONNECT_ONE_SHOT)
	_is_entering = true
	parent.add_child(level)
	_is_entering = false
	if is_instance_valid(level) and level.get_parent() == parent:
		parent.move_child(level, mini(place, parent.get_child_count() - 1))
		_complete_level()


func _remove_level() -> void:
	_stop_watching()
	_blueprint.close()
	_is_first_load = false
	level.tree_exiting.disconnect(_on_level_exiting)
	level.tree_exited.disconnect(_on_level_exited)
	_viewport = level.get_parent().get_viewport()
	_succession.take(_tree, _index)
	level.get_parent().remove_child(level)
	_succession.free_level(level, _index)
	_resources.restore(_succession.outsiders)
	_worlds.renew(_viewport)


func _build_level() -> void:
	age = 0
	has_started = false
	level = _blueprint.root.build()
	_index = NodeIndex.new(level)
	_blueprint.before_entry.apply(_index)
	for parent in _blueprint.before_entry.parents_of_copies(_index):
		parent.child_order_changed.connect(_drop_doubles)
	_succession.give_settings(_index)
	_succession.outsiders.repoint_early(_index, _blueprint.keys_made_by_game())
	for state: RacerState in staying_racers.values():
		state.restore_variables()
		state.restore_motion()
	_follow(level)


## An _enter_tree() of the level has added a node, which the blueprint may hold too.
func _drop_doubles() -> void:
	if _is_entering or is_instance_valid(level) and not level.is_node_ready():
		_blueprint.before_entry.drop_doubles(_index, false)


func _on_level_entered(owner: Node, is_current: bool) -> void:
	if is_current:
		_tree.current_scene = level
	if owner:
		level.owner = owner
	_blueprint.before_entry.set_owners(_index)


func _complete_level() -> void:
	_index.update()
	_succession.note_ready(_index)
	_blueprint.apply_after_entry(_index)
	_blueprint.add_latecomers(_index, 0)
	_give()
	reloaded.emit()


func _on_level_exiting() -> void:
	_stop_watching()
	if _tree.current_scene == level and _tree.root.is_inside_tree():
		_succession.take_trials_only(_tree, _index)
		_left_in_frame = Engine.get_process_frames()


## Whatever level comes next gets a fresh world too.
func _on_level_exited() -> void:
	if not is_instance_valid(_viewport) or not _viewport.is_inside_tree():
		return
	if _worlds.is_empty(_viewport):
		_worlds.renew(_viewport)
	elif _left_in_frame == Engine.get_process_frames():
		_renew_between_scenes.call_deferred()


## Bodies that stay cannot move to another world while physics is calling a script.
func _renew_between_scenes() -> void:
	if _tree.current_scene == null:
		_worlds.renew(_viewport)
