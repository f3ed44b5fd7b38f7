extends TestCase
## Which exports the addon stops, what it says, and what it does to its scripts.

const ExportCheck := preload("res://addons/gatelap/editor/export_check.gd")
const ExportScripts := preload("res://addons/gatelap/editor/export_scripts.gd")
const HELD: Array[String] = [
	"linux.editor.x86_64",
	"windows.template.x86_64",
	"macos.template",
	"web.template.nothreads.wasm32",
	"android.template.arm64"
]


func lack(features: String) -> String:
	var libraries: Array[PackedStringArray] = []
	for key in HELD:
		libraries.append(key.split("."))
	return ExportCheck.find_lack(("template release " + features).split(" "), libraries)


func test_a_platform_that_has_its_library_is_let_through() -> void:
	for features: String in [
		"pc windows x86_64", "macos universal x86_64 arm64", "web nothreads wasm32", "android arm64"
	]:
		equal(lack(features), "")


func test_what_is_lacking_is_named_with_what_there_is() -> void:
	var named := {
		"linux x86_64": "linux x86_64",
		"windows x86_32": "windows x86_32",
		"web threads wasm32": "web with threads",
		"android arm64 arm32 x86_64": "android arm32 and android x86_64",
		"ios": "ios",
	}
	for features: String in named:
		check(lack(features).begins_with("Gatelap has no library for %s," % named[features]))
	check("for: windows x86_64, macos, web without threads, android arm64." in lack("ios"))


func test_a_script_for_the_web_loses_only_its_comments() -> void:
	var source := '## Help.\nfunc f():\n\t# Why.\n\treturn "#fff"\n'
	equal(ExportScripts.without_comments(source), '\nfunc f():\n\n\treturn "#fff"\n')
	var shader := 'const CODE := """\n#define SIZE 2\n"""\n'
	equal(ExportScripts.without_comments(shader), shader)
