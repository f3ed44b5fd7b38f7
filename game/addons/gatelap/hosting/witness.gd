extends RefCounted
## Notes the transform and the plain variables of each body and each scripted node after every tick,
## so that two replays can be compared.

const Signs := preload("signs.gd")
const ADDON_FOLDER := "res://addons/gatelap/"
## Nodes that have come since are found once in this many ticks.
const TICKS_BETWEEN_SEARCHES := 15
## Types from here on are objects and containers, which do not hash by their value alone.
const FIRST_UNHASHED_TYPE := TYPE_RID

var _stage: Node
var _autoloads: Array[Node]
var _known: Dictionary[int, bool] = {}
var _watches: Array[Watch] = []


## One property of one node.
class Watch:
	var node: Node
	var property: StringName
	var last := -1
	var history := {}
	var changes := PackedInt64Array()


func _init(stage: Node, autoloads: Array[Node]) -> void:
	_stage = stage
	_autoloads = autoloads


func note(tick: int, trial: Node) -> void:
	if tick % TICKS_BETWEEN_SEARCHES == 0:
		var rig: TimeTrialRig = trial.get_rig()
		_search(_stage.get_tree().root, "", rig.root if rig else null)
	for watch in _watches:
		var now := 0
		if is_instance_valid(watch.node) and watch.node.is_inside_tree():
			var value: Variant = watch.node.get(watch.property)
			now = hash(value) if typeof(value) < FIRST_UNHASHED_TYPE else 0
		if now != watch.last:
			watch.last = now
			watch.changes.append_array([tick, now])


func get_histories() -> Array[Dictionary]:
	var histories: Array[Dictionary] = []
	for watch in _watches:
		histories.append(watch.history.merged({"changes": watch.changes}))
	return histories


## Godot numbers the names that it makes up, so such a node goes by its class and its place.
func _search(parent: Node, path: String, racer: Node) -> void:
	for child in parent.get_children():
		var script: Script = child.get_script()
		if script and script.resource_path.begins_with(ADDON_FOLDER):
			continue
		var label := String(child.name)
		if label.begins_with("@"):
			label = "%s (child %d)" % [child.get_class(), child.get_index()]
		if child.get_instance_id() not in _known:
			_known[child.get_instance_id()] = true
			_watch(child, path + label, racer)
		_search(child, path + label + "/", racer)


func _watch(node: Node, path: String, racer: Node) -> void:
	var is_physical := node.is_class("CollisionObject3D") or node.is_class("CollisionObject2D")
	var script: Script = node.get_script()
	if not script and not is_physical and node != racer:
		return
	var history := {
		"node": path,
		"class": node.get_class(),
		"is_racer": racer != null and (node == racer or racer.is_ancestor_of(node)),
		"is_physical": is_physical,
		"signs": Signs.of(node, node in _autoloads),
	}
	if node is Node3D or node is Node2D:
		_add(node, &"global_transform", history.merged({"variable": ""}))
	for property: Dictionary in script.get_script_property_list() if script else []:
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			_add(node, property.name, history.merged({"variable": property.name}))


func _add(node: Node, property: StringName, history: Dictionary) -> void:
	var watch := Watch.new()
	watch.node = node
	watch.property = property
	watch.history = history
	_watches.append(watch)
