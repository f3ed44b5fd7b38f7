extends "reloading.gd"
## A restart that reloads the level gives the same try again.

const Worlds := preload("res://addons/gatelap/restart/worlds.gd")


func world() -> Resource:
	if is_3d:
		return level.get_viewport().find_world_3d()
	return level.get_viewport().find_world_2d()


## The first load too needs a world that other tests have not used.
func renew_world() -> void:
	Worlds.new(get_viewport(), is_3d).renew(get_viewport())


## Where every body is at the finish, which shows far smaller differences than the time does.
func outcome() -> Array:
	var result: TimeTrialResult = await trial.finished
	var seen := [result.time]
	for body in level.find_children("*", "RigidBody3D" if is_3d else "RigidBody2D", false):
		seen.append(body.position)
	return seen


func wait_for(point: String) -> void:
	match point:
		"before the tick":
			await get_tree().physics_frame
		"after the tick":
			await get_tree().create_timer(0.0, true, true).timeout
		"before the frame":
			await get_tree().process_frame
		"after the frame":
			await get_tree().create_timer(0.0).timeout


func make_csg_ground() -> Node:
	var ground := CSGBox3D.new()
	ground.size = Vector3(200, 1, 200)
	ground.position.y = -0.5
	ground.use_collision = true
	return ground


## One wide tile, whose top is at the height of the floor.
func make_tiled_ground() -> Node:
	var ground := TileMapLayer.new()
	ground.tile_set = TileSet.new()
	ground.tile_set.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	ground.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	var corners := [Vector2(-999, -8), Vector2(999, -8), Vector2(999, 50), Vector2(-999, 50)]
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, corners)
	ground.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	return ground


## A body that only a joint keeps from falling.
func hang_weight() -> Node:
	var hook := make_body("StaticBody", "Hook", at(-9.0, 7.0), Vector2.ONE)
	var weight := make_body("RigidBody", "Weight", at(-9.0, 5.0), Vector2.ONE)
	var joint := make("PinJoint")
	joint.position = hook.position
	joint.node_a = ^"../Hook"
	joint.node_b = ^"../Weight"
	for node: Node in [hook, weight, joint]:
		add_child(node)
	return weight


func check_same_runs(first_point: String, restart_points: Array[String]) -> void:
	renew_world()
	prepare()
	await wait_for(first_point)
	add_child(level)
	var first := await outcome()
	for point in restart_points:
		await wait_for(point)
		trial.restart()
		equal(await outcome(), first)


func test_a_restart_from_any_point_of_the_frame_repeats_the_first_run() -> void:
	await check_same_runs(
		"after the frame",
		["on finishing", "before the tick", "after the tick", "before the frame", "after the frame"]
	)


func test_a_restart_repeats_a_first_load_from_any_point_of_the_frame() -> void:
	for point: String in ["before the tick", "after the tick", "before the frame"]:
		await check_same_runs(point, ["after the frame"])
		await ticks(1)
		level.free()


func test_pickups_and_resources_are_as_they_were_and_records_carry_on() -> void:
	prepare()
	trial.show_hud = true
	add_child(level)
	var time := await finish()
	var shape: Resource = level.get_node(^"Racer/Shape").shape
	var size: Variant = shape.size
	shape.size *= 0.5
	level.get_node(^"Crate0").free()
	var result: TimeTrialResult = trial.get_last_result()
	await reload()
	check(level.has_node(^"Crate0"))
	equal(shape.size, size)
	check(level.get_node(^"Racer").push < 4.0)
	equal([trial.get_best_time(), trial.get_ghosts().size()], [time, 1])
	equal(trial.get_last_result(), result)
	equal(trial.find_children("*", "TimeTrialHud", true, false).size(), 1)


func test_an_attempt_that_is_cut_short_is_listed_as_restarted() -> void:
	open()
	var reasons := listen(trial.cancelled)
	await trial.started
	await reload()
	equal(reasons, [&"restarted"])
	equal(trial.get_recent_attempts()[0].outcome, &"restarted")


func test_the_world_is_new_and_keeps_its_first_settings() -> void:
	renew_world()
	var physics := Engine.get_singleton(&"PhysicsServer3D" if is_3d else &"PhysicsServer2D")
	var space: RID = get_viewport().world_3d.space if is_3d else get_viewport().world_2d.space
	var gravity: int = PhysicsServer3D.AREA_PARAM_GRAVITY
	var usual: float = physics.area_get_param(space, gravity)
	physics.area_set_param(space, gravity, 3.0)
	get_viewport().world_3d.fallback_environment = Environment.new()
	open()
	await ticks(9)
	physics.area_set_param(space, gravity, 5.0)
	await reload()
	check(world().space != space)
	equal(physics.area_get_param(world().space, gravity), 3.0)
	check(get_viewport().world_3d.fallback_environment != null)
	get_viewport().world_3d.fallback_environment = null
	level.free()
	physics.area_set_param(
		get_viewport().world_3d.space if is_3d else get_viewport().world_2d.space, gravity, usual
	)


func test_a_level_in_a_viewport_of_its_own_leaves_the_main_world_alone() -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	prepare()
	viewport.add_child(level)
	var main_worlds := [get_viewport().world_3d, get_viewport().world_2d]
	var first := await outcome()
	var old := world()
	trial.restart()
	equal(await outcome(), first)
	check(world() != old)
	equal([get_viewport().world_3d, get_viewport().world_2d], main_worlds)


func test_ground_joints_and_navigation_that_stay_still_work() -> void:
	var made := make_level()
	var ground := made.get_node(^"Floor")
	made.remove_child(ground)
	ground.free()
	add_child(make_csg_ground() if is_3d else make_tiled_ground())
	var region := make("NavigationRegion")
	add_child(region)
	var weight := hang_weight()
	open(made)
	var time := await finish()
	await reload()
	near(await finish(), time, 0.05)
	check(absf(level.get_node(^"Racer").position.y) < absf(at(0.0, 2.0).y))
	equal(region.get_navigation_map(), world().navigation_map)
	check(weight.position.distance_to(at(-9.0, 5.0)) < at(0.2, 0.0).x, "the joint has broken")


func test_the_games_own_reload_is_fair_and_keeps_what_a_menu_gave_the_trial() -> void:
	renew_world()
	prepare()
	var path := level.scene_file_path
	discard(level)
	get_tree().change_scene_to_file(path)
	await ticks(2)
	level = get_tree().current_scene
	trial = level.get_node(^"Trial")
	trial.category = "kart"
	trial.started.connect(hear)
	var first := await outcome()
	trial.add_ghost(trial.get_best_ghost())
	trial.records = TimeTrialRecords.new()
	get_tree().reload_current_scene()
	await ticks(2)
	level = get_tree().current_scene
	equal(await outcome(), first)
	equal([trial.category, heard], ["kart", 2])
	check(trial.records != null)
	equal(trial.get_recent_attempts().size(), 1)
	equal(trial.get_ghosts().size(), 1)
