@tool
extends EditorExportPlugin
## Makes the addon's scripts smaller in an export.

const ADDON := "res://addons/gatelap/"
const EDITOR_FOLDER := ADDON + "editor/"
## Only a game on a desktop can be driven by the gatelap program.
const HOSTING_FOLDER := ADDON + "hosting/"


## Empties each line that is only a comment, so that errors keep their line numbers.
static func without_comments(source: String) -> String:
	if source.contains('"""') or source.contains("'''"):
		return source
	return RegEx.create_from_string(r"(?m)^\t*#.*$").sub(source, "", true)


## Plugins run in the order of their names, and Godot's own, "GDScript", would take each script.
func _get_name() -> String:
	return "AddonScriptsOfGatelap"


func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	var is_desktop := "web" not in features and "mobile" not in features
	if path.begins_with(EDITOR_FOLDER) or path.begins_with(HOSTING_FOLDER) and not is_desktop:
		skip()
	elif path.begins_with(ADDON) and path.ends_with(".gd") and _is_text_smaller(features):
		var source := without_comments(FileAccess.get_file_as_string(path))
		add_file(path, source.to_utf8_buffer(), false)
		skip()


## Godot compresses each script alone. A web server compresses their text together, to a quarter.
func _is_text_smaller(features: PackedStringArray) -> bool:
	var default_mode := EditorExportPreset.MODE_SCRIPT_BINARY_TOKENS_COMPRESSED
	return "web" in features and get_export_preset().get_script_export_mode() == default_mode
