extends "racers.gd"
## Racers that are made at run time, or freed and made again.


func save_scene(node: Node, title: String) -> PackedScene:
	for child in node.get_children():
		child.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	var path := "user://%s_%s.tscn" % [title, "2d" if is_flat else "3d"]
	ResourceSaver.save(scene, path)
	return load(path)


func put(node: Node, place := GRID, parent: Node = self) -> Node:
	node.position = to_scene(place)
	parent.add_child(node)
	return node


## A trial with no racer.
func make_waiting(properties: Dictionary) -> Node:
	var trial := make_straight(3, LIVE.merged(properties))
	trial.racer.free()
	trial.racer = null
	return trial


func test_a_successor_is_known_by_its_path_its_group_its_scene_or_its_script() -> void:
	var scene := save_scene(make("Node"), "runner")
	var makers: Array[Callable] = [make.bind("Node"), make.bind("Node"), scene.instantiate]
	makers.append(make_mover.bind(0.0))
	for index in makers.size():
		var racers := [makers[index].call(), makers[index].call()]
		for racer: Node in racers:
			racer.name = "Player" if index == 0 or racer == racers[0] else "Other"
			if index == 1:
				racer.add_to_group(&"player")
		var trial := make_sprint(racers[0])
		var endings := listen(trial.cancelled)
		var changes := listen(trial.racer_changed)
		await ticks(2)
		racers[0].position = to_scene(Vector2(1, 0))
		await ticks(2)
		racers[0].free()
		put(racers[1])
		await ticks(4)
		equal([trial.racer, trial.get_state()], [racers[1], &"armed"])
		equal([endings, changes.size()], [[&"racer_lost"], 1])
		free_all([trial, racers[1]])


func test_a_successor_may_come_early_or_late_but_an_opponent_is_never_taken() -> void:
	expect_warning("its racer has been freed")
	var scene := save_scene(make("Node"), "runner")
	var first := scene.instantiate()
	var trial := make_sprint(first)
	put(scene.instantiate())
	await ticks(2)
	var early := put(scene.instantiate())
	first.queue_free()
	await ticks(4)
	equal(trial.racer, early)
	early.free()
	await ticks(4)
	equal([trial.racer, "freed" in trial.get_start_problem()], [null, true])
	var late := put(scene.instantiate(), GRID, put(make("Node"), Vector2.ZERO))
	await ticks(2)
	equal([trial.racer, trial.get_start_problem()], [late, ""])


func test_the_same_part_of_a_new_vehicle_is_taken() -> void:
	var template := make("Node")
	add_named(template, make("CharacterBody"), "Body")
	var scene := save_scene(template, "vehicle")
	var first := scene.instantiate()
	var trial := make_sprint(first, first.get_node("Body"))
	await ticks(2)
	var second := put(scene.instantiate())
	first.free()
	await ticks(3)
	equal(trial.racer, second.get_node("Body"))


func test_a_successor_on_the_grid_gets_a_countdown_and_one_further_on_restarts_there() -> void:
	var racer := make_mover(0.0)
	var trial := make_sprint(racer, racer, {"countdown": 1.0})
	await ticks(2)
	for place: Vector2 in [Vector2(-3, 0), Vector2(7, 0)]:
		racer.free()
		racer = put(make_mover(0.0), place)
		await ticks(4)
		equal([trial.racer, trial.get_state()], [racer, &"countdown" if place.x < 0 else &"ended"])
	trial.restart()
	at_place(place_of(racer), Vector2(-3, 0))


func test_a_racer_that_was_cleared_is_not_looked_for() -> void:
	var racer := make_mover(0.0)
	var trial := make_sprint(racer, racer, {"auto_arm": false})
	await ticks(2)
	racer.free()
	trial.racer = null
	put(make_mover(0.0))
	await ticks(3)
	equal(trial.racer, null)


func test_a_racer_is_awaited_at_its_path() -> void:
	var trial := make_waiting({"racer_path": ^"../Spawn/Player"})
	await ticks(2)
	equal(trial.get_start_problem(), "it has found no racer at the path ../Spawn/Player")
	var racer := add_named(add_named(self, make("Node"), "Spawn"), make("Node"), "Player")
	await ticks(2)
	equal([trial.racer, trial.get_state()], [racer, &"armed"])


func test_each_trial_on_a_course_takes_its_own_instance_of_the_scene() -> void:
	var scene := save_scene(make("Node"), "runner")
	var first := put(scene.instantiate())
	var host := make_waiting({"racer_scene": scene.resource_path})
	var rival := make_rival(host, GRID, LIVE.merged({"racer_scene": scene.resource_path}))
	rival.racer = null
	await ticks(2)
	equal([host.racer, rival.racer], [first, null])
	var second := put(scene.instantiate())
	await ticks(2)
	equal(rival.racer, second)


func test_a_node_of_the_other_dimension_and_a_missing_scene_are_named() -> void:
	var other := add_named(self, Node3D.new() if is_flat else Node2D.new(), "Player")
	other.add_to_group(&"player")
	for way: Dictionary in [{"racer_group": &"player"}, {"racer_path": ^"../Player"}]:
		var problem: String = make_waiting(way).get_start_problem()
		check("Player cannot be its racer, since it is a " + other.get_class() in problem, problem)
	var trial := make_waiting({"racer_scene": "res://nothing.tscn"})
	equal(trial.get_start_problem(), "its racer_scene, res://nothing.tscn, does not exist")
