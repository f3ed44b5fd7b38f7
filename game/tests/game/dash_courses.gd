extends TestCase
## For tests that race short courses which are made here.

## Each course is the same dash, which the plain autopilot runs in about 3.3 s.
const DASH := """
[rules]
countdown = 0.5
false_start_distance = 0.5
time_limit = 20
[start]
position = [-72, 4.6, 26]
facing = [1, 0, 0]
[world]
mover = "runner"
mover_version = 2
items = []
props = [{ kind = "block", position = [-62, 4.6, 29] }]
[gate_defaults]
shape = "line"
width = 6
[[gates]]
position = [-65, 4.6, 26]
[[gates]]
position = [-59, 4.6, 26]
[[gates]]
position = [-52, 4.6, 26]
"""
const SILVER := "author = 1\ngold = 2\nsilver = 5\nbronze = 9"
const AUTHOR := "author = 6\ngold = 7\nsilver = 8\nbronze = 9"
const FOLDER := "user://ladder"

var first: CourseMod
var second: CourseMod
var last: CourseMod


func set_up() -> bool:
	super()
	write_mod("first", SILVER, 'order = 0\nteaches = Dictionary[StringName, int]({&"hop": 1})')
	write_mod("second", AUTHOR, "order = 1\nmedals_needed = 2")
	write_mod("last", SILVER, "order = 2\nmedals_needed = 4\nis_finale = true")
	await restart_game()
	return true


func write_mod(id: String, medals: String, properties: String) -> void:
	var folder := FOLDER.path_join(id)
	write_file(folder + "/course.toml", "id = '%s'\n%s[medals]\n%s" % [id, DASH, medals])
	var scene := '[gd_scene format=3]\n[ext_resource type="Script" path="%s" id="1"]\n'
	scene += '[node name="Mod" type="Node3D"]\nscript = ExtResource("1")\ntitle = "%s"\n%s\n'
	write_file(folder + "/mod.tscn", scene % ["res://core/course_mod.gd", id, properties])


func restart_game(left_out := []) -> void:
	var prepare := func(made: Game) -> void:
		made.mods_folder = FOLDER
		made.mods_left_out = left_out
	await start_game(prepare)
	first = game.mods.get("first")
	second = game.mods.get("second")
	last = game.mods.get("last")


func finish(mod: TrialMod) -> void:
	game.race(mod)
	driver.skip_ahead(mod.trial)
	game.player.pilot = Callable()
	await ticks(1)


func button(text: String, under: Node) -> Button:
	var has_text := func(it: Button) -> bool: return text in it.text and it.is_visible_in_tree()
	return under.find_children("*", "Button", true, false).filter(has_text).pop_back()


func click(text: String, under: Node) -> void:
	button(text, under).pressed.emit()
	await ticks(2)


func advice() -> String:
	await ticks(5)
	return text_under(game.overlay)
