extends TestCase
## English and Spanish are each complete, and neither has words of the other.

## What is the same in both, or is never shown: names, the engine's words, and a layout's samples.
const NEUTRAL := (
	"Brumacosta|Caleta Salobre|Español|Normal|Master|Ambience|Button|Windows|Wayland|Guide|Start"
	+ "|Select|Copyright |Licence: |Parts of Godot|Godot Engine\n\n|Brumacosta\n\n"
	+ "|%s, for parts of Godot\n\n%s|Trial|%d bytes at %d"
	+ "|-0.960 on your best|vs your best|Penalties: 2 s"
)
## These write for developers, or hold only the patterns of other messages.
const UNSHOWN: Array[String] = ["command_line.gd", "mod_loader.gd", "settings.gd", "web_page.gd"]


func tear_down() -> void:
	TranslationServer.set_locale("en")
	await super()


func sources_under(folder: String) -> Array:
	var paths := Array(DirAccess.get_files_at(folder)).map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		if inner not in ["addons", "tests", "tools", ".godot"]:
			paths += sources_under(folder.path_join(inner))
	return paths.filter(func(path: String) -> bool: return path.get_extension() in ["gd", "tscn"])


## The strings of a script or a scene that read like words for the player.
func prose_in(source: String, is_scene: bool) -> Array:
	var pattern := '(?m)^(?:text|title|verb|reward_text|placeholder_text) = "((?:[^"\\\\]|\\\\.)*)"'
	if not is_scene:
		source = RegEx.create_from_string('(?s)""".*?"""|(?m)^\\s*#[^\\n]*').sub(source, "", true)
		source = RegEx.create_from_string('"\\s*\\+ "').sub(source, "", true)
		pattern = '[&^]"[^"]*"|"((?:[^"\\\\\\n]|\\\\.)*)"'
	var is_prose := RegEx.create_from_string(
		"^(\\p{Lu}\\p{Ll}+\\b|.*\\p{Ll}{2} +\\p{Ll}{2}|(A|%s) .*\\p{Ll}{3})"
	)
	var found := RegEx.create_from_string(pattern).search_all(source)
	var texts := found.map(func(it: RegExMatch) -> String: return it.get_string(1).c_unescape())
	return texts.filter(func(text: String) -> bool: return is_prose.search(text) != null)


func test_prose_is_told_from_code() -> void:
	var source := 'say("Hello")\n# "A note"\nx = &"An id" + ("one long " + "line") + "res://a_b.gd"'
	equal(prose_in(source, false), ["Hello", "one long line"])
	equal(prose_in('[node name="Quit"]\ntext = "Leave now"', true), ["Leave now"])


func slow_test_all_the_prose_of_the_game_and_its_mods_has_spanish() -> void:
	await start_game()
	var known := {}
	for path: String in ["res://locale/es.po"] + game.mods.keys().map(spanish_of):
		if ResourceLoader.exists(path):
			for message in (load(path) as Translation).get_message_list():
				known[message] = true
	var count := 0
	for path: String in sources_under("res://"):
		var is_off: bool = "/mods/" in path and path.get_slice("/", 3) not in game.mods
		if is_off or path.get_file() in UNSHOWN:
			continue
		for text: String in prose_in(FileAccess.get_file_as_string(path), path.ends_with("tscn")):
			count += 1
			var is_sample := path.get_file() in ["layout.tscn", "results.tscn"] and text[-1] <= "9"
			var is_exempt := text in NEUTRAL.split("|") or text in Overlay.Problems.MEANINGS
			check(text in known or is_sample or is_exempt, "%s: %s" % [path, text.c_escape()])
	check(count > 200, "the sources are read")


func spanish_of(mod: String) -> String:
	return "res://mods/%s/es.po" % mod


func slow_test_a_translation_keeps_the_placeholders_of_its_english() -> void:
	var placeholder := RegEx.create_from_string("%[sd]|\\{[\\w%]+\\}")
	var list := func(text: String) -> Array:
		return placeholder.search_all(text).map(
			func(it: RegExMatch) -> String: return it.get_string()
		)
	for path: String in (
		["res://locale/es.po"] + Array(ModLoader.names_in("res://mods")).map(spanish_of)
	):
		var spanish: Translation = load(path) if ResourceLoader.exists(path) else Translation.new()
		for message in spanish.get_message_list():
			equal([message, list.call(spanish.get_message(message))], [message, list.call(message)])


func slow_test_gates_ghosts_and_the_addons_messages_are_in_one_language() -> void:
	await start_game()
	var labels := ["START", "SALIDA", "FINISH", "META"]
	equal(labels.map(tr), ["START", "START", "FINISH", "FINISH"])
	game.settings.write("language", "es")
	equal(labels.map(tr), ["SALIDA", "SALIDA", "META", "META"])
	equal(["Gold", "Play"].map(GhostCast.Names.translated), ["Oro", "Play"])
	game.sharing.files.received.emit("cut.ghost", "GATELAPG".to_ascii_buffer())
	await ticks(2)
	var shown := text_under(game.overlay)
	check("cut.ghost: El archivo del fantasma está incompleto." in shown, shown)
