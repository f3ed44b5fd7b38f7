extends RefCounted
## Packs a value so that it outlives the level that it refers to, and unpacks it for the next one.

const NodeIndex := preload("node_index.gd")
## Containers that are nested deeper than this are taken to hold themselves.
const DEEPEST := 16


## Stands for a value that cannot be carried over, such as a lambda of the level's own scripts.
class Lost:
	extends RefCounted


class PackedNode:
	var key: String


class PackedMethod:
	## It is empty if the object is outside the level.
	var key: String
	var outside_id: int
	var method: StringName
	var arguments: Variant
	var unbound_count: int


class PackedContainer:
	## An empty one of the same type.
	var empty: Variant
	var keys := []
	var values := []


static func pack(value: Variant, index: NodeIndex, depth := 0) -> Variant:
	match typeof(value):
		TYPE_OBJECT:
			return _pack_object(value, index)
		TYPE_CALLABLE:
			return _pack_callable(value, index)
		TYPE_SIGNAL:
			return Lost.new() if index.holds(value.get_object()) else value
		TYPE_ARRAY, TYPE_DICTIONARY:
			return _pack_container(value, index, depth)
	return copy_of(value)


## The result is [Lost] if it refers to something that does not exist.
static func unpack(packed: Variant, index: NodeIndex) -> Variant:
	if typeof(packed) != TYPE_OBJECT:
		return copy_of(packed)
	if not is_instance_valid(packed):
		return Lost.new()
	if packed is PackedNode:
		var node := index.node_at(packed.key)
		return node if node else Lost.new()
	if packed is PackedMethod:
		return _unpack_method(packed, index)
	if packed is PackedContainer:
		return _unpack_container(packed, index)
	return packed


static func is_lost(value: Variant) -> bool:
	return is_instance_valid(value) and value is Lost


static func is_container(value: Variant) -> bool:
	return typeof(value) == TYPE_ARRAY or typeof(value) == TYPE_DICTIONARY


## Whether a value holds no object, callable or signal, at any depth.
static func is_plain(value: Variant, depth := 0) -> bool:
	if not is_container(value):
		return typeof(value) not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]
	if depth > DEEPEST:
		return false
	var items: Array = value if value is Array else value.keys() + value.values()
	return items.all(is_plain.bind(depth + 1))


static func copy_of(value: Variant) -> Variant:
	if is_container(value):
		return value.duplicate(true)
	if typeof(value) >= TYPE_PACKED_BYTE_ARRAY:
		return value.duplicate()
	return value


## It takes values that are packed, and those that are not.
static func are_equal(first: Variant, second: Variant) -> bool:
	if is_same(first, second):
		return true
	if typeof(first) != typeof(second):
		return first == null and second == null
	if not is_instance_valid(first) or not is_instance_valid(second):
		return first == second
	if first is PackedNode and second is PackedNode:
		return first.key == second.key
	if first is PackedContainer and second is PackedContainer:
		return _are_all_equal(first.keys + first.values, second.keys + second.values)
	var are_methods := first is PackedMethod and second is PackedMethod
	return are_methods and first.key == second.key and first.method == second.method


## Sets a property unless it has that value already, so that no setter runs for nothing.
static func assign(object: Object, property: StringName, value: Variant) -> void:
	if not is_lost(value) and not are_equal(object.get(property), value):
		object.set(property, value)


static func is_lambda(callable: Callable) -> bool:
	return callable.is_custom() and str(callable).ends_with("lambda)")


static func _are_all_equal(first: Array, second: Array) -> bool:
	if first.size() != second.size():
		return false
	for place in first.size():
		if not are_equal(first[place], second[place]):
			return false
	return true


static func _pack_object(object: Variant, index: NodeIndex) -> Variant:
	if not is_instance_valid(object):
		return null
	if object is Tween or object is SceneTreeTimer:
		return Lost.new()
	var key := index.key_of(object)
	if key.is_empty():
		return Lost.new() if index.holds(object) else object
	var packed := PackedNode.new()
	packed.key = key
	return packed


static func _pack_callable(callable: Callable, index: NodeIndex) -> Variant:
	var target := callable.get_object()
	if not target:
		return callable
	# A lambda that does not use `self` has its script as its object.
	if is_lambda(callable):
		var is_own: bool = index.holds(target) or target is Script and index.has_script(target)
		return Lost.new() if is_own else callable
	var packed := PackedMethod.new()
	packed.key = index.key_of(target)
	if packed.key.is_empty():
		return Lost.new() if index.holds(target) else _pack_outside_method(callable, index)
	return _with_call_of(callable, packed, index)


## A method outside the level needs packing only if it has bound arguments.
static func _pack_outside_method(callable: Callable, index: NodeIndex) -> Variant:
	if callable.get_bound_arguments_count() == 0:
		return callable
	var packed := PackedMethod.new()
	packed.outside_id = callable.get_object_id()
	return _with_call_of(callable, packed, index)


static func _with_call_of(callable: Callable, packed: PackedMethod, index: NodeIndex) -> Variant:
	packed.method = callable.get_method()
	packed.arguments = pack(callable.get_bound_arguments(), index)
	packed.unbound_count = callable.get_unbound_arguments_count()
	return packed


static func _unpack_method(packed: PackedMethod, index: NodeIndex) -> Variant:
	var target := index.node_at(packed.key) if packed.key else instance_from_id(packed.outside_id)
	var arguments: Variant = unpack(packed.arguments, index)
	if not target or is_lost(arguments):
		return Lost.new()
	var callable := Callable(target, packed.method)
	if arguments:
		callable = callable.bindv(arguments)
	if packed.unbound_count > 0:
		callable = callable.unbind(packed.unbound_count)
	return callable


static func _pack_container(container: Variant, index: NodeIndex, depth: int) -> Variant:
	if depth > DEEPEST:
		return Lost.new()
	if is_plain(container):
		return copy_of(container)
	var packed := PackedContainer.new()
	packed.empty = container.duplicate()
	packed.empty.clear()
	for item: Variant in container:
		if container is Dictionary:
			packed.keys.append(pack(item, index, depth + 1))
			item = container[item]
		packed.values.append(pack(item, index, depth + 1))
	return packed


static func _unpack_container(packed: PackedContainer, index: NodeIndex) -> Variant:
	var container: Variant = packed.empty.duplicate()
	for place in packed.values.size():
		var value: Variant = unpack(packed.values[place], index)
		var key: Variant = unpack(packed.keys[place], index) if packed.keys else null
		if is_lost(value) or is_lost(key):
			return Lost.new()
		if container is Dictionary:
			container[key] = value
		else:
			container.append(value)
	return container
