extends RefCounted
## The signal connections that a game has made to a level, which each reload makes again.
##
## The level's own scripts make theirs again by themselves. So a connection is made at the stage of
## loading at which it was first seen, and only if it is not there by then.

## When a connection was first seen.
enum Stage {
	ENTRY,  ## Before the level was ready.
	READY,  ## Before the code that added the level had returned.
	LATER,
}

const Members := preload("members.gd")
const NodeIndex := preload("node_index.gd")
const Values := preload("values.gd")
const ADDON_FOLDER := "res://addons/gatelap/"
const OWN_FOLDER := ADDON_FOLDER + "restart/"
## What would tell the game that the level has gone. Other connections are left to the old level,
## whose scripts may disconnect them as it goes.
const FAREWELLS: Array[StringName] = [
	&"tree_exiting", &"tree_exited", &"child_exiting_tree", &"cancelled", &"attempt_cancelled"
]
## The class of the object that waits for a signal on behalf of an [code]await[/code].
const COROUTINE := "GDScriptFunctionState"

var _links: Array[Link] = []
## The links that the present level does not have yet.
var _waiting: Array[Link] = []


class Link:
	## The key of the signal's node. It is empty if that is the object [member source_id] outside.
	var source_key: String
	var source_id: int
	var signal_name: StringName
	var packed_callable: Variant
	## The key of the callable's node. It is empty if that is outside.
	var target_key: String
	var flags: int
	var stage: Stage
	var is_await := false
	## It is the same for the same connection of any load.
	var description: String
	## What passes the signal on until the link is made, or null.
	var relay: Relay

	func signal_in(index: NodeIndex) -> Signal:
		var source := index.node_at(source_key) if source_key else instance_from_id(source_id)
		if not source or not source.has_signal(signal_name):
			return Signal()
		return Signal(source, signal_name)

	func is_within_level() -> bool:
		return not source_key.is_empty() and not target_key.is_empty()

	func key_in_level() -> String:
		return source_key if source_key else target_key


## Stands in for a connection that the level may be about to make. Connecting twice is an error.
class Relay:
	var source: Signal
	var target: Callable
	var is_one_shot: bool
	var has_fired := false

	func begin(flags: int) -> void:
		is_one_shot = flags & CONNECT_ONE_SHOT
		source.connect(_pass_on, flags & CONNECT_DEFERRED)

	func end() -> void:
		if source.get_object():
			source.disconnect(_pass_on)

	## Godot 4.4 has no functions with any number of arguments. The relay itself marks those unused.
	func _pass_on(
		first: Variant = self,
		second: Variant = self,
		third: Variant = self,
		fourth: Variant = self,
		fifth: Variant = self,
		sixth: Variant = self,
		seventh: Variant = self,
		eighth: Variant = self
	) -> void:
		var is_spent := is_one_shot and has_fired
		if is_spent or not target.is_valid() or count_like(source, target) > 0:
			return
		has_fired = true
		var arguments := [first, second, third, fourth, fifth, sixth, seventh, eighth]
		while arguments and is_same(arguments[-1], self):
			arguments.pop_back()
		target.callv(arguments)

	## How many connections of that signal are [param callable], or a lambda that looks like it.
	static func count_like(of: Signal, callable: Callable) -> int:
		if not Values.is_lambda(callable):
			return int(of.is_connected(callable))
		var count := 0
		for connection: Dictionary in of.get_connections():
			var other: Callable = connection.callable
			if other.get_object_id() == callable.get_object_id() and str(other) == str(callable):
				count += 1
		return count


## Notes the connections that the first level has at this stage.
func note(index: NodeIndex, stage: Stage) -> void:
	var known := _stages()
	for link in _scan(index, index.nodes(), false):
		if not link.is_await and not known.has(link.description):
			link.stage = stage
			_links.append(link)


## Reads the connections between [param nodes] and the outside, for the next level. With
## [param is_reload], the game will not hear the old level go.
func take(index: NodeIndex, nodes: Array[Node], is_reload: bool) -> void:
	end_relays()
	var stages := _stages()
	var kept: Array[Link] = []
	for link in _links:
		# A node that has gone during the try, such as a pickup, comes back with its connections.
		var has_gone := not index.node_at(link.key_in_level()) and link.stage != Stage.LATER
		if link.is_within_level() or has_gone and not link.is_await or link in _waiting:
			kept.append(link)
	for link in _scan(index, nodes, true):
		link.stage = stages.get(link.description, Stage.LATER)
		if link.is_await:
			link.stage = Stage.READY
		if is_reload and link.source_key and link.signal_name in FAREWELLS:
			link.signal_in(index).disconnect(Values.unpack(link.packed_callable, index))
		# The old trial has yet to emit this signal.
		var is_served := is_reload and link.signal_name == &"reloaded"
		if not is_served or not link.flags & CONNECT_ONE_SHOT:
			kept.append(link)
	_links = kept
	_waiting = kept.duplicate()


## Makes the links up to [param stage] whose nodes exist, and relays the later ones if the level
## is ready.
func restore(index: NodeIndex, stage: Stage) -> void:
	var waiting: Array[Link] = []
	var counts: Dictionary[String, int] = {}
	for link in _waiting:
		var source := link.signal_in(index)
		var target: Variant = Values.unpack(link.packed_callable, index)
		if source.is_null() or Values.is_lost(target):
			waiting.append(link)
		elif not _is_alive(target):
			_end_relay(link)
			_links.erase(link)
		elif link.stage <= stage:
			counts[link.description] = counts.get(link.description, 0) + 1
			_make(link, source, target, counts[link.description])
		else:
			waiting.append(link)
			if stage != Stage.ENTRY and not link.relay:
				_begin_relay(link, source, target)
	_waiting = waiting


func end_relays() -> void:
	for link in _waiting:
		_end_relay(link)


## Forgets the links of nodes that never came back, such as bullets.
func give_up() -> void:
	end_relays()
	_waiting.clear()


## [param number] counts the links that look alike, from 1.
func _make(link: Link, source: Signal, target: Callable, number: int) -> void:
	var is_spent := link.relay and link.relay.is_one_shot and link.relay.has_fired
	_end_relay(link)
	if link.is_await:
		_links.erase(link)
	if not is_spent and not source.is_connected(target):
		if Relay.count_like(source, target) < number:
			source.connect(target, link.flags)


func _begin_relay(link: Link, source: Signal, target: Callable) -> void:
	link.relay = Relay.new()
	link.relay.source = source
	link.relay.target = target
	link.relay.begin(link.flags)


func _end_relay(link: Link) -> void:
	if link.relay:
		link.relay.end()
		link.relay = null


## An await of the old level's own scripts has died with it.
func _is_alive(target: Callable) -> bool:
	if not target.is_valid():
		return false
	var object := target.get_object()
	return not object.is_class(COROUTINE) or object.is_valid(true)


func _stages() -> Dictionary[String, Stage]:
	var stages: Dictionary[String, Stage] = {}
	for link in _links:
		stages[link.description] = link.stage
	return stages


func _scan(index: NodeIndex, nodes: Array[Node], is_outside_only: bool) -> Array[Link]:
	var connections: Array[Dictionary] = []
	for node in nodes:
		for signal_name in Members.of(node).signals:
			if node.has_connections(signal_name):
				connections.append_array(node.get_signal_connection_list(signal_name))
		for connection in node.get_incoming_connections():
			if _is_game_object(connection.signal.get_object(), index):
				connections.append(connection)
	var links: Array[Link] = []
	for connection in connections:
		var link := _link_for(connection, index)
		if not link:
			continue
		var is_saved := link.flags & CONNECT_PERSIST
		if not link.is_within_level() or not is_outside_only and not is_saved:
			links.append(link)
	return links


## Returns null for a connection that the engine, the addon or a lambda of the level has made.
func _link_for(connection: Dictionary, index: NodeIndex) -> Link:
	var callable: Callable = connection.callable
	var target := callable.get_object()
	if not target or _belongs_to_addon(target) or not _is_made_by_script(callable):
		return null
	var link := Link.new()
	link.is_await = target.is_class(COROUTINE)
	link.packed_callable = callable if link.is_await else Values.pack(callable, index)
	if Values.is_lost(link.packed_callable):
		return null
	var source: Signal = connection.signal
	link.source_key = index.key_of(source.get_object())
	link.source_id = source.get_object_id()
	link.signal_name = source.get_name()
	link.target_key = index.key_of(target)
	link.flags = connection.flags
	var source_name := link.source_key if link.source_key else str(link.source_id)
	var target_name := link.target_key if link.target_key else str(target.get_instance_id())
	link.description = " ".join([source_name, link.signal_name, target_name, str(callable)])
	return link


func _is_game_object(source: Object, index: NodeIndex) -> bool:
	if not source or index.holds(source) or _belongs_to_addon(source):
		return false
	return source is Node or source.get_script() != null


## The lambdas of a trial's own parts have their script as their object.
func _belongs_to_addon(object: Object) -> bool:
	if object is Script:
		return object.resource_path.begins_with(ADDON_FOLDER)
	var script: Script = object.get_script()
	return script != null and script.resource_path.begins_with(OWN_FOLDER)


## The engine connects its own nodes through callables that have no method name.
func _is_made_by_script(callable: Callable) -> bool:
	var target := callable.get_object()
	if callable.is_standard() or Values.is_lambda(callable) or target.is_class(COROUTINE):
		return true
	var is_wrapped := callable.get_bound_arguments_count() + callable.get_unbound_arguments_count()
	if not is_wrapped:
		return false
	var method := str(callable).get_slice("::", str(callable).get_slice_count("::") - 1)
	return target.has_method(method)
