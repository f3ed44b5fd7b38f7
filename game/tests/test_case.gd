class_name TestCase
extends Node
## One test. Each method named test_ gets a node of its own, with empty records and settings.

const TICK := 1.0 / 60.0

## Building the island is most of a start, so each game hands it on to the next.
static var spare_world: IslandWorld
static var _key_requests := 0

var checks := 0
var failures := PackedStringArray()
var game: Game
var driver: Driver


## Has real keys pressed, by an xdotool command.
static func ask_for_keys(command: String) -> void:
	print("keys %d: %s" % [_key_requests, command])
	_key_requests += 1


## Whether two values have the same type and the same contents. NAN equals NAN.
static func is_equal(a: Variant, b: Variant) -> bool:
	if typeof(a) != typeof(b):
		# A null that is typed as an object is still null.
		return a == null and b == null
	if a is Array:
		return _are_equal_arrays(a, b)
	if a is Dictionary:
		return _are_equal_dictionaries(a, b)
	if a is float and is_nan(a):
		return is_nan(b)
	return a == b


static func _are_equal_arrays(a: Array, b: Array) -> bool:
	if a.size() != b.size():
		return false
	for index in a.size():
		if not is_equal(a[index], b[index]):
			return false
	return true


## A Dictionary takes a String and a StringName for the same key, and so does this.
static func _are_equal_dictionaries(a: Dictionary, b: Dictionary) -> bool:
	if a.size() != b.size():
		return false
	for key: Variant in a:
		if not b.has(key) or not is_equal(a[key], b[key]):
			return false
	return true


## A value as it would be written in a script, so that its type shows.
static func _describe(value: Variant) -> String:
	if typeof(value) == TYPE_OBJECT:
		return str(value)
	if value is Array:
		return "[%s]" % ", ".join(Array(value).map(_describe))
	if value is Dictionary:
		var entries := PackedStringArray()
		for key: Variant in value:
			entries.append("%s: %s" % [_describe(key), _describe(value[key])])
		return "{%s}" % ", ".join(entries)
	return var_to_str(value)


## Returns whether the test applies.
func set_up() -> bool:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	return true


func tear_down() -> void:
	await _end_game()
	for action in InputMap.get_actions():
		Input.action_release(action)
	get_tree().paused = false
	Engine.time_scale = 1.0
	DirAccess.remove_absolute(Settings.PATH)
	TimeTrialRecords.set_default(null)


func check(holds: bool, what := "") -> void:
	checks += 1
	if not holds:
		var frames := get_stack().filter(
			func(frame: Dictionary) -> bool: return "test_" in frame.function
		)
		failures.append("line %s: %s" % [frames[0].line if frames else "?", what])


## Types have to match too, at every depth: 1, 1.0 and "1" all differ. Floats are compared exactly.
func equal(actual: Variant, expected: Variant) -> void:
	check(is_equal(actual, expected), "%s is not %s" % [_describe(actual), _describe(expected)])


func near(actual: float, expected: float, within: float) -> void:
	check(
		absf(actual - expected) <= within, "%s is not within %s of %s" % [actual, within, expected]
	)


## The log has to hold a warning with this text, and may not hold any other.
func expect_warning(text: String) -> void:
	print("expect warning: ", text)


## A list that grows by the arguments of each emission.
func listen(to: Signal) -> Array:
	var heard := []
	to.connect(
		func(first: Variant = null, second: Variant = null) -> void:
			heard.append(first if second == null else [first, second])
	)
	return heard


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


func write_file(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## All the text that can be seen under a node.
func text_under(node: Node) -> String:
	var labels := node.find_children("*", "Label", true, false).filter(
		func(label: Label) -> bool: return label.is_visible_in_tree()
	)
	return "|".join(labels.map(func(label: Label) -> String: return label.text))


func start_game(prepare := Callable()) -> void:
	await _end_game()
	game = Game.new()
	game.world = spare_world
	spare_world = null
	game.is_attended = false
	if prepare:
		prepare.call(game)
	add_child(game)
	driver = Driver.new(game)
	await ticks(2)


func frame() -> Image:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return get_viewport().get_texture().get_image()


func _end_game() -> void:
	if is_instance_valid(game):
		await game.silence()
		spare_world = game.world
		game.remove_child(spare_world)
		game.free()
