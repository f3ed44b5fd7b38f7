extends RefCounted
## Lists the variables, properties and signals of objects. Asking Godot is slow, so each list is
## kept for its class and script.

## Godot works these out from other properties, and setting them would undo those.
const DERIVED: Array[StringName] = [&"script", &"layout_mode", &"anchors_preset"]

static var _lists: Dictionary[String, Lists] = {}


class Lists:
	var variables: Array[StringName] = []
	var exported: Array[StringName] = []
	var properties: Array[StringName] = []
	## The variables and properties that may hold a resource.
	var holders: Array[StringName] = []
	var signals: Array[StringName] = []


static func of(object: Object) -> Lists:
	var script: Script = object.get_script()
	var kind := object.get_class()
	if script:
		kind += str(script.get_instance_id())
	if not _lists.has(kind):
		_lists[kind] = _read(object)
	return _lists[kind]


## The properties that this object has and others of its class may not.
static func extras_of(node: Node, is_built_in_code: bool) -> Array[StringName]:
	var names: Array[StringName] = []
	if is_built_in_code:
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE and "/" in property.name:
				names.append(property.name)
		return names
	for entry in node.get_meta_list():
		names.append(StringName("metadata/" + entry))
	if node is MeshInstance3D:
		for surface: int in node.get_surface_override_material_count():
			names.append(StringName("surface_material_override/%d" % surface))
	return names


## The properties that a trial adds to those of a node.
static func settings_of(trial: Node) -> Array[StringName]:
	var names: Array[StringName] = []
	for property in ClassDB.class_get_property_list(trial.get_class(), true):
		if property.type != TYPE_NIL and property.name != "paused":
			names.append(property.name)
	return names


static func _read(object: Object) -> Lists:
	var lists := Lists.new()
	var computed := _computed_variables(object.get_script())
	for property in object.get_property_list():
		var name := StringName(property.name)
		var is_stored: bool = property.usage & PROPERTY_USAGE_STORAGE
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			if name in computed and not is_stored:
				continue
			lists.variables.append(name)
			if is_stored:
				lists.exported.append(name)
		elif is_stored and name not in DERIVED and "/" not in name:
			lists.properties.append(name)
		else:
			continue
		if property.type in [TYPE_NIL, TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY]:
			lists.holders.append(name)
	for description in object.get_signal_list():
		lists.signals.append(description.name)
	return lists


## A variable with a getter may work only once its node is ready, so it is never read.
static func _computed_variables(script: Script) -> Array[StringName]:
	var names: Array[StringName] = []
	if not script:
		return names
	for method in script.get_script_method_list():
		var name: String = method.name
		if name.begins_with("@") and name.ends_with("_getter"):
			names.append(name.trim_prefix("@").trim_suffix("_getter"))
	return names
