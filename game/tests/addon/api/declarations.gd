extends RefCounted
## Lists what the addon's classes declare: methods, signals, properties, defaults and constants.

## These classes only serve the addon itself.
const INTERNAL: Array[String] = [
	"TimeTrialTicker", "TimeTrialEditorPlugin", "TimeTrialHost", "TimeTrialInputTap"
]


static func list() -> PackedStringArray:
	var lines := PackedStringArray()
	for kind in ClassDB.get_class_list():
		if kind.begins_with("TimeTrial") and kind not in INTERNAL:
			lines += _prefixed(kind, _of_native_class(kind))
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/gatelap/"):
			lines += _prefixed(entry.class, _of_script(load(entry.path)))
	return lines


static func _prefixed(kind: String, lines: Array[String]) -> PackedStringArray:
	var prefixed := PackedStringArray()
	for line in lines:
		var whole := "%s %s" % [kind, line]
		if whole not in prefixed:
			prefixed.append(whole)
	return prefixed


static func _of_native_class(kind: String) -> Array[String]:
	var lines: Array[String] = ["extends %s" % ClassDB.get_parent_class(kind)]
	var properties := ClassDB.class_get_property_list(kind, true)
	lines += _of_methods(ClassDB.class_get_method_list(kind, true))
	lines += _of_signals(ClassDB.class_get_signal_list(kind, true))
	lines += _of_properties(properties)
	if ClassDB.can_instantiate(kind):
		lines += _of_defaults(ClassDB.instantiate(kind), properties)
	for constant in ClassDB.class_get_integer_constant_list(kind, true):
		lines.append(
			"const %s = %d" % [constant, ClassDB.class_get_integer_constant(kind, constant)]
		)
	for enumeration in ClassDB.class_get_enum_list(kind, true):
		for constant in ClassDB.class_get_enum_constants(kind, enumeration, true):
			lines.append("enum %s has %s" % [enumeration, constant])
	return lines


static func _of_script(script: GDScript) -> Array[String]:
	var lines: Array[String] = ["extends %s" % script.get_instance_base_type()]
	var properties := script.get_script_property_list()
	lines += _of_methods(script.get_script_method_list())
	lines += _of_signals(script.get_script_signal_list())
	lines += _of_properties(properties)
	if not _needs_arguments(script):
		lines += _of_defaults(script.new(), properties)
	var constants := script.get_script_constant_map()
	for constant: String in constants:
		if not constant.begins_with("_"):
			lines += _of_constant(constant, constants[constant])
	return lines


static func _needs_arguments(script: GDScript) -> bool:
	for method in script.get_script_method_list():
		if method.name == "_init" and method.args.size() > method.default_args.size():
			return true
	return false


## A second line, marked "typed", adds the types of the items of arrays and dictionaries.
static func _of_methods(methods: Array[Dictionary]) -> Array[String]:
	var lines: Array[String] = []
	for method: Dictionary in methods.filter(_is_public):
		var plain := "%s -> %s" % [_call_of(method, _type_of), _type_of(method.return)]
		var full := "%s -> %s" % [_call_of(method, _full_type_of), _full_type_of(method.return)]
		var defaults := " defaults %s" % [method.default_args] if method.default_args else ""
		lines.append("func " + plain + defaults)
		if full != plain:
			lines.append("typed " + full)
	return lines


static func _of_signals(signals: Array[Dictionary]) -> Array[String]:
	var lines: Array[String] = []
	for declared in signals:
		var plain := _call_of(declared, _type_of)
		var full := _call_of(declared, _full_type_of)
		lines.append("signal " + plain)
		if full != plain:
			lines.append("typed " + full)
	return lines


static func _of_properties(properties: Array[Dictionary]) -> Array[String]:
	var lines: Array[String] = []
	for property: Dictionary in properties.filter(_is_public_property):
		lines.append("var %s: %s" % [property.name, _type_of(property)])
		if _full_type_of(property) != _type_of(property):
			lines.append("typed %s: %s" % [property.name, _full_type_of(property)])
		if property.hint == PROPERTY_HINT_ENUM and property.type != TYPE_INT:
			for choice: String in property.hint_string.split(","):
				lines.append("choice %s = %s" % [property.name, choice])
	return lines


## A scene does not store a property that is at its default, so changing one changes old scenes.
static func _of_defaults(instance: Object, properties: Array[Dictionary]) -> Array[String]:
	var lines: Array[String] = []
	for property: Dictionary in properties.filter(_is_public_property):
		if property.type not in [TYPE_OBJECT, TYPE_CALLABLE]:
			lines.append("default %s = %s" % [property.name, _text_of(instance.get(property.name))])
	if instance is not RefCounted:
		instance.free()
	return lines


static func _of_constant(constant: String, value: Variant) -> Array[String]:
	var lines: Array[String] = []
	# A preloaded file is how a script is put together, and no promise.
	if value is Resource:
		return lines
	lines.append("const %s: %s" % [constant, type_string(typeof(value))])
	if value is Dictionary:
		# An enum is a Dictionary too. Its numbers are promised; a table's wording is not.
		for key: Variant in value:
			var number := " = %d" % value[key] if value[key] is int else ""
			lines.append("const %s has %s%s" % [constant, _text_of(key), number])
	elif value is Array:
		for item: Variant in value:
			lines.append("const %s has %s" % [constant, _text_of(item)])
	else:
		lines.append("const %s = %s" % [constant, _text_of(value)])
	return lines


static func _is_public(member: Dictionary) -> bool:
	return not member.name.begins_with("_") and not member.name.begins_with("@")


## The list of properties also holds the inspector's groups.
static func _is_public_property(property: Dictionary) -> bool:
	var is_variant: bool = property.usage & PROPERTY_USAGE_NIL_IS_VARIANT != 0
	return _is_public(property) and (property.type != TYPE_NIL or is_variant)


static func _call_of(method: Dictionary, type_of: Callable) -> String:
	var arguments := PackedStringArray()
	for argument: Dictionary in method.args:
		arguments.append("%s: %s" % [argument.name, type_of.call(argument)])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


## The class of an object, the name of an enum, or else the built-in type.
static func _type_of(slot: Dictionary) -> String:
	return slot.class_name if slot.class_name else type_string(slot.type)


static func _full_type_of(slot: Dictionary) -> String:
	if slot.type == TYPE_NIL and slot.usage & PROPERTY_USAGE_NIL_IS_VARIANT:
		return "Variant"
	if slot.type not in [TYPE_ARRAY, TYPE_DICTIONARY] or slot.hint_string.is_empty():
		return _type_of(slot)
	var item_types := PackedStringArray()
	for hint: String in slot.hint_string.split(";"):
		item_types.append(_item_type(hint))
	return "%s[%s]" % [_type_of(slot), ", ".join(item_types)]


## The hint is a type's name. An exported property has "TYPE:" or "TYPE/HINT:CLASS" instead.
static func _item_type(hint: String) -> String:
	if ":" not in hint:
		return hint
	var type := hint.get_slice(":", 0).get_slice("/", 0).to_int()
	return hint.get_slice(":", 1) if type == TYPE_OBJECT else type_string(type)


static func _text_of(value: Variant) -> String:
	return var_to_str(value) if value is String or value is StringName else str(value)
