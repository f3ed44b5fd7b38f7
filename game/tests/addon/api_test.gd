extends TestCase
## Scripts are written against this listing, so a line may be added to it and never changed or
## removed.

const LISTING := "res://tests/addon/api.txt"


func type_of(slot: Dictionary) -> String:
	return slot.class_name if slot.class_name else type_string(slot.type)


func signature(method: Dictionary) -> String:
	var arguments: Array = method.args.map(
		func(it: Dictionary) -> String: return "%s: %s" % [it.name, type_of(it)]
	)
	var defaults := " defaults %s" % [method.default_args] if method.default_args else ""
	return "%s(%s) -> %s%s" % [method.name, ", ".join(arguments), type_of(method.return), defaults]


func lines_of(
	kind: String, methods: Array, signals: Array, properties: Array, constants: Array
) -> Array:
	var is_public := func(it: Dictionary) -> bool:
		return not it.name.begins_with("_") and not it.name.begins_with("@")
	var lines := methods.filter(is_public).map(
		func(it: Dictionary) -> String: return "func " + signature(it)
	)
	lines += signals.map(
		func(it: Dictionary) -> String: return "signal " + signature(it).get_slice(" ->", 0)
	)
	for property: Dictionary in properties.filter(is_public):
		if property.type != TYPE_NIL:
			lines.append("var %s: %s" % [property.name, type_of(property)])
	return (lines + constants).map(func(line: String) -> String: return "%s %s" % [kind, line])


func test_the_listing_is_the_api() -> void:
	var lines := []
	for kind in ClassDB.get_class_list():
		if (
			kind.begins_with("TimeTrial")
			and kind not in ["TimeTrialTicker", "TimeTrialEditorPlugin"]
		):
			var constant := func(it: String) -> String:
				return "const %s = %d" % [it, ClassDB.class_get_integer_constant(kind, it)]
			var constants := Array(ClassDB.class_get_integer_constant_list(kind, true)).map(
				constant
			)
			var methods := ClassDB.class_get_method_list(kind, true)
			lines += lines_of(
				kind,
				methods,
				ClassDB.class_get_signal_list(kind, true),
				ClassDB.class_get_property_list(kind, true),
				constants
			)
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/gatelap/"):
			var script: Script = load(entry.path)
			lines += lines_of(
				entry.class,
				script.get_script_method_list(),
				script.get_script_signal_list(),
				script.get_script_property_list(),
				[]
			)
	lines.sort()
	if OS.has_environment("GATELAP_WRITE_API"):
		write_file(LISTING, "\n".join(lines) + "\n")
	var listed := Array(FileAccess.get_file_as_string(LISTING).split("\n", false))
	equal(listed.filter(func(line: String) -> bool: return line not in lines), [])
	equal(lines.filter(func(line: String) -> bool: return line not in listed), [])
