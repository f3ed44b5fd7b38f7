extends TestCase
## The game's core knows no mod, and gives every mod the same hooks.

const CORE_FOLDERS: Array[String] = [
	"core", "locale", "look", "player", "sound", "tools", "ui", "world"
]
const TEXT_EXTENSIONS: Array[String] = ["gd", "gdshader", "gdshaderinc", "godot", "po", "tscn"]
## The tests' stand-in mount has to hover, so this one line picks a vehicle by its name.
const STAND_IN := 'return Mount.new(&"cloud"'


func texts_in(folder: String) -> Dictionary[String, String]:
	var texts: Dictionary[String, String] = {}
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in TEXT_EXTENSIONS:
			var path := folder.path_join(file)
			texts[path] = FileAccess.get_file_as_string(path)
	return texts


func texts_under(folder: String) -> Dictionary[String, String]:
	var texts := texts_in(folder)
	for inner in DirAccess.get_directories_at(folder):
		texts.merge(texts_under(folder.path_join(inner)))
	return texts


func core_texts() -> Dictionary[String, String]:
	var texts := texts_in("res://")
	for folder in CORE_FOLDERS:
		texts.merge(texts_under("res://" + folder))
	texts.merge(texts_in("res://tests"))
	texts.merge(texts_in("res://tests/game"))
	return texts


## Lower case, with a space around each word, so that a name is found inside an identifier too.
func as_words(text: String) -> String:
	var humps := RegEx.create_from_string("(\\p{Ll})(\\p{Lu})")
	var gaps := RegEx.create_from_string("\\P{L}+")
	var parted := humps.sub(text, "$1 $2", true)
	return gaps.sub(" %s " % parted, " ", true).to_lower()


## The names of everything that the mods bring, and the words in each one's own_words.txt.
func words_of_mods() -> PackedStringArray:
	var words := PackedStringArray()
	for id in ModLoader.names_in("res://mods"):
		words.append(id)
		var list := "res://mods/%s/tests/own_words.txt" % id
		if FileAccess.file_exists(list):
			words.append_array(FileAccess.get_file_as_string(list).split("\n", false))
	for mount: Mount in game.mounts.values():
		words.append_array([mount.id, mount.mover])
	for mod in game.get_trials():
		words.append(mod.title)
	for action in game.controls._mod_actions:
		words.append(action.id)
	return words


func find_words(texts: Dictionary[String, String], words: PackedStringArray) -> Array[String]:
	var found: Array[String] = []
	for path in texts:
		var lines := Array(texts[path].split("\n"))
		var kept := lines.filter(func(line: String) -> bool: return STAND_IN not in line)
		var text := as_words("\n".join(kept))
		for word in words:
			if as_words(word) in text:
				found.append("%s names %s" % [path, word])
	return found


func scripts_and_scenes(texts: Dictionary[String, String]) -> String:
	var joined := ""
	for path in texts:
		if not path.ends_with(".po") and "/tests/" not in path:
			joined += texts[path]
	return joined


func start_without_mods() -> void:
	await start_game(func(made: Game) -> void: made.mods_folder = "res://no_mods")


func add_kite_action() -> void:
	game.controls.add_action(Action.new(&"kite", "Kite", KEY_K, JOY_BUTTON_LEFT_STICK))


func bind_key(action: StringName, key: Key) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = true
	game.controls.rebind(action, event)


func slow_test_no_file_of_the_core_names_a_mod() -> void:
	await start_game()
	var texts := core_texts()
	check("res://core/game.gd" in texts and "res://project.godot" in texts, "the core is read")
	var found := find_words(texts, words_of_mods())
	check(found.is_empty(), "\n".join(found))


func test_a_name_is_found_in_any_spelling_but_not_inside_another_word() -> void:
	var texts: Dictionary[String, String] = {
		"snake": "has_box_kite()", "camel": "MyBoxKite", "prose": "A box kite.", "no": "box kites"
	}
	var found := find_words(texts, ["box_kite"])
	equal(found, ["snake names box_kite", "camel names box_kite", "prose names box_kite"])


func test_the_core_translates_no_text_that_only_mods_show() -> void:
	var in_core := scripts_and_scenes(core_texts().merged(texts_under("res://addons/gatelap")))
	var in_mods := scripts_and_scenes(texts_under("res://mods"))
	var spanish: Translation = load("res://locale/es.po")
	for message in spanish.get_message_list():
		var quoted := '"%s"' % message
		check(quoted in in_core or quoted not in in_mods, quoted + " belongs in a mod's es.po")


func test_a_mods_action_is_bound_listed_and_given_a_touch_button() -> void:
	await start_without_mods()
	var mod := KiteMod.new()
	game.mods["kite"] = mod
	game.add_child(mod)
	add_kite_action()
	equal(game.controls.fill_in("{kite}"), "[K]")
	check(&"kite" not in game.touch.get_buttons(), "an action with no slot has no button")
	game.touch.slots[&"kite"] = TouchControls.Slot.THUMB_ABOVE
	equal(game.touch.get_buttons()[&"kite"], "Launch")
	game.menus.open(game.menus.pages.controls)
	check("Use|Kite|Restart" in text_under(game.menus), text_under(game.menus))


func test_the_bindings_of_an_absent_mod_outlast_rebinding_and_a_reset() -> void:
	write_file(Settings.PATH, '{"version": 1, "bindings": {"kite.key": 74, "kite.pad": [4, 1]}}')
	await start_without_mods()
	bind_key(&"use", KEY_U)
	game.controls.reset()
	await start_without_mods()
	add_kite_action()
	equal(game.controls.fill_in("{use} {kite}"), "[E] [J]")
	equal(game.controls.name_of(&"kite", Controls.Device.GAMEPAD), "LT")


func test_a_mod_that_comes_back_shares_no_key_with_another_action() -> void:
	await start_without_mods()
	bind_key(&"use", KEY_K)
	bind_key(&"map", KEY_E)
	add_kite_action()
	equal(game.controls.fill_in("{use} {map} {kite}"), "[K] [E] [M]")

	bind_key(&"kite", KEY_J)
	await start_without_mods()
	bind_key(&"jump", KEY_J)
	add_kite_action()
	equal(game.controls.fill_in("{jump} {kite}"), "[J] [Space]")

	await start_without_mods()
	game.controls.reset()
	add_kite_action()
	equal(game.controls.fill_in("{jump} {kite}"), "[Space] [K]")


func test_a_mount_sets_the_camera_and_whether_signs_can_be_used() -> void:
	await start_without_mods()
	var stilts := Mount.new(&"stilts", &"runner")
	stilts.framing = Framing.new(9.0, 3.0, -0.3)
	var bell := Usable.new()
	add_child(bell)
	bell.position = Island.place(&"beach")
	game.player.put(bell.position, Vector3.FORWARD, stilts)
	await ticks(2)
	var looked_at := game.player.position + Vector3.UP * 3.0
	near(game.camera.position.distance_to(looked_at), 9.0, 0.01)
	near(game.camera.pitch, -0.3, 0.001)
	equal(game.get_usable(), bell)
	stilts.allows_use = false
	equal(game.get_usable(), null)


func test_the_welcome_counts_the_trials_that_are_there() -> void:
	await start_without_mods()
	game.menus.open_title()
	game.menus.close()
	check("No trials await: [M]" in game.overlay.get_speech(), game.overlay.get_speech())


class KiteMod:
	extends Mod

	func get_offers() -> Dictionary[StringName, String]:
		return {&"kite": "Launch"}
