@tool
extends EditorExportPlugin
## Stops an export that could not run the addon, and switches on what a web export needs.

const EXTENSION := "res://addons/gatelap/gatelap.gdextension"
const EXTENSIONS_OPTION := "variant/extensions_support"
const PROCESSORS: Array[String] = [
	"x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc32", "ppc64", "loongarch64", "wasm32"
]
const SYSTEMS: Array[String] = ["linux", "windows", "macos", "web", "android", "ios", "visionos"]
const LACK := (
	"Gatelap has no library for %s, so the exported game would have no time trials. "
	+ "This copy of the addon can export for: %s. "
	+ "Install the full gatelap-addon.zip, or build one with `cargo xtask package --all`."
)


## What is wrong with exporting for [param features], or an empty string. [param libraries] has the
## tags of each library that is there.
static func find_lack(features: PackedStringArray, libraries: Array[PackedStringArray]) -> String:
	var others := Array(features).filter(func(tag: String) -> bool: return tag not in PROCESSORS)
	var processors := Array(features).filter(func(tag: String) -> bool: return tag in PROCESSORS)
	var lacking := PackedStringArray()
	for processor: String in processors if processors else [""]:
		var wanted := others + [processor]
		var fits := func(tags: PackedStringArray) -> bool: return Array(tags).all(wanted.has)
		if not libraries.any(fits):
			lacking.append(_describe(wanted))
	if not lacking:
		return ""
	var offered := PackedStringArray()
	for tags in libraries:
		if "editor" not in tags:
			offered.append(_describe(Array(tags)))
	return LACK % [" and ".join(lacking), ", ".join(offered) if offered else "no platform"]


static func _describe(tags: Array) -> String:
	var words := PackedStringArray()
	for word in SYSTEMS + PROCESSORS:
		if word in tags and word != "wasm32":
			words.append(word)
	if "web" in tags:
		words.append("with threads" if "threads" in tags else "without threads")
	return " ".join(words)


static func _libraries_here() -> Array[PackedStringArray]:
	var libraries: Array[PackedStringArray] = []
	var extension := ConfigFile.new()
	if extension.load(EXTENSION) != OK or not extension.has_section("libraries"):
		return libraries
	for key in extension.get_section_keys("libraries"):
		var path: String = extension.get_value("libraries", key)
		if path.is_relative_path():
			path = EXTENSION.get_base_dir().path_join(path)
		if FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path):
			libraries.append(key.split("."))
	return libraries


func _get_name() -> String:
	return "GatelapPlatforms"


func _supports_platform(platform: EditorExportPlatform) -> bool:
	return platform.get_os_name() == "Web"


## The option is off by default, and the page would then load no extension.
func _get_export_options_overrides(_platform: EditorExportPlatform) -> Dictionary:
	return {EXTENSIONS_OPTION: true}


func _export_file(path: String, _type: String, features: PackedStringArray) -> void:
	if path == EXTENSION:
		_stop_if_lacking(features)


func _stop_if_lacking(features: PackedStringArray) -> void:
	var lack := find_lack(features, _libraries_here())
	if not lack:
		return
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Gatelap", lack)
	# A plugin cannot cancel an export, but every platform gives up at a library that it cannot copy.
	add_shared_object("res://Gatelap has no library for this platform", PackedStringArray(), "")
