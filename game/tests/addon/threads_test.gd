extends "track.gd"
## Godot lets a game load and instantiate a level on a thread, so the addon has to as well.


func on_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func save_level(flat: bool) -> String:
	var level := Node.new()
	racer = Node2D.new() if flat else Node3D.new()
	lay_out([0, 20], {"name": "Trial", "gold_time": 3.0}, level)
	trial.add_child(TimeTrialHud.new())
	trial.add_child(TimeTrialStandings.new())
	for node in level.find_children("*", "", true, false):
		if not node.get_parent() is TimeTrialHud and not node is Control:
			node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var path := "user://level_%s.tscn" % flat
	ResourceSaver.save(scene, path)
	return path


func test_a_level_can_be_loaded_instantiated_and_asked_on_a_thread() -> void:
	for flat: bool in [false, true]:
		var path := save_level(flat)
		var build := func() -> Array:
			var made: Node = load(path).instantiate()
			return [made, made.get_node(^"Trial").get_gate_count()]
		var built: Array = on_thread(build)
		equal(built[1], 2)
		add_child(built[0])
		trial = built[0].get_node(^"Trial")
		racer = trial.racer
		equal(run_once().medal, &"gold")


func test_a_level_can_be_freed_on_the_thread_that_made_it() -> void:
	var scene: PackedScene = load(save_level(false))
	var make_and_free := func() -> int:
		var made := scene.instantiate()
		var id := made.get_instance_id()
		made.free()
		return id
	check(not is_instance_id_valid(on_thread(make_and_free)))


func test_a_ghost_can_be_loaded_on_a_thread_and_raced_on_the_main_one() -> void:
	lay_out([0, 20])
	run_once().ghost.save_file("user://threaded.ghost")
	var read := func() -> TimeTrialGhost: return TimeTrialGhost.load_file("user://threaded.ghost")
	var ghost: TimeTrialGhost = on_thread(read)
	equal([ghost.get_time(), trial.add_ghost(ghost)], [2.0, ""])
	var fail := func() -> String:
		TimeTrialGhost.load_file("user://none.ghost")
		return TimeTrialGhost.get_load_error()
	check("cannot be read" in on_thread(fail))


func test_a_thread_shares_the_default_records_and_its_changes_are_announced() -> void:
	var records := TimeTrialRecords.get_default()
	var changes := listen(records.changed)
	on_thread(func() -> bool: return TimeTrialRecords.get_default().grant_reward("test", "hat"))
	await ticks(3)
	equal([records.has_reward("test", "hat"), changes.size()], [true, 1])
