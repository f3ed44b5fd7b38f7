extends SceneTree
## Runs the in-engine tests: the game's own, and whatever each mod's tests folder holds.
##
## --rendered and --keys run the tests that need a window. --mods-only runs just the mods'.
## --quick leaves out the addon's tests and the slow ones. Any other word picks by path.

var _passed := 0
var _failed := 0


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var words := Array(OS.get_cmdline_user_args())
	var ending := (
		"_rendered.gd" if "--rendered" in words else "_keys.gd" if "--keys" in words else "_test.gd"
	)
	# Drawing is slow, so a rendered test draws only the frames that it looks at.
	RenderingServer.render_loop_enabled = "--rendered" not in words
	var folders := [] if "--mods-only" in words else ["res://tests/game"]
	var is_quick := "--quick" in words or "--mods-only" in words
	if not is_quick:
		folders.append("res://tests/addon")
	for mod in ModLoader.names_in("res://mods"):
		folders.append("res://mods/%s/tests" % mod)
	var wanted := words.filter(func(word: String) -> bool: return not word.begins_with("--"))
	for folder: String in folders.filter(DirAccess.dir_exists_absolute):
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(ending):
				await _run_file(folder.path_join(file), is_quick, wanted)
	if TestCase.spare_world:
		TestCase.spare_world.free()
	if "--keys" in words:
		TestCase.ask_for_keys("done")
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed else 0)


func _run_file(path: String, is_quick: bool, wanted: Array) -> void:
	var script: GDScript = load(path)
	if not script.can_instantiate():
		_failed += 1
		return
	for method in _tests_in(script, is_quick, wanted):
		await _run_test(script, method)


## They are picked beforehand: in one loop with the awaits, Godot 4.6 sometimes left some out.
func _tests_in(script: GDScript, is_quick: bool, wanted: Array) -> Array[String]:
	var tests: Array[String] = []
	for method in script.get_script_method_list():
		var is_test: bool = (
			method.name.begins_with("test_")
			or method.name.begins_with("slow_test_") and not is_quick
		)
		var full_name: String = script.resource_path + method.name
		if is_test and (wanted.is_empty() or wanted.any(full_name.contains)):
			tests.append(method.name)
	return tests


func _run_test(script: GDScript, method: String) -> void:
	var test: TestCase = script.new()
	root.add_child(test)
	await physics_frame
	if await test.set_up():
		await test.call(method)
		_count(test, "%s: %s" % [script.resource_path.get_file().get_basename(), method])
	await test.tear_down()
	test.free()


func _count(test: TestCase, title: String) -> void:
	if test.checks == 0:
		test.failures.append("it checks nothing")
	if test.failures:
		_failed += 1
		print("FAILED %s\n  %s" % [title, "\n  ".join(test.failures)])
	else:
		_passed += 1
