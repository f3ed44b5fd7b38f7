extends "animating.gd"
## Ghosts of racers that are drawn with sprites and polygons.


func picture() -> Texture2D:
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2(64, 64)
	return texture


func add_sprite(parent: Node, node_name := "Sprite") -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = picture()
	return add(parent, sprite, node_name)


func frames() -> SpriteFrames:
	var made := SpriteFrames.new()
	for animation: String in ["run", "jump"]:
		made.add_animation(animation)
		made.set_animation_speed(animation, 3.0)
		for frame in 4 if animation == "run" else 2:
			made.add_frame(animation, picture())
	return made


func sprite_properties(names: Array[String]) -> Callable:
	return func(under: Node) -> Array: return names.map(find(under, "Sprite").get)


func place_of_sprite(under: Node) -> Transform2D:
	return find(under, "Sprite").global_transform


func test_an_animated_sprite_shows_the_same_frames_and_flips_in_both_dimensions() -> void:
	for is_flat: bool in [true, false]:
		trial = null
		racer = Node2D.new() if is_flat else Node3D.new()
		var sprite := add(
			racer, AnimatedSprite2D.new() if is_flat else AnimatedSprite3D.new(), "Sprite"
		)
		sprite.sprite_frames = frames()
		var move := func(time: float) -> void:
			sprite.play(&"jump" if time > 2.0 else &"run")
			sprite.flip_h = time > 1.0
		var read := sprite_properties(["animation", "frame", "flip_h"])
		await record(move, read)
		check_ghost(read, 0.0, 0.9)


func test_a_player_sets_a_sprites_sheet_and_frame_and_turns_it() -> void:
	racer = Node2D.new()
	add_sprite(add_sprite(racer, "Body"))
	var clip := Animation.new()
	clip.loop_mode = Animation.LOOP_LINEAR
	var keys := {
		"texture": [picture(), picture()],
		"hframes": [4, 6],
		"frame": [3, 1],
		"rotation": [0.0, 1.0]
	}
	for property: String in keys:
		var track := clip.add_track(Animation.TYPE_VALUE)
		clip.track_set_path(track, "Body/Sprite:" + property)
		if property != "rotation":
			clip.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
		clip.track_insert_key(track, 0.0, keys[property][0])
		clip.track_insert_key(track, 0.5, keys[property][1])
	var player := add(racer, AnimationPlayer.new(), "Player")
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation(&"run", clip)
	var read := sprite_properties(["texture", "hframes", "frame", "rotation"])
	await record(player.play.bind(&"run").unbind(1), read)
	check_ghost(read, 0.08, 0.93)


func test_a_sprite_is_mirrored_by_its_scale() -> void:
	racer = Node2D.new()
	var sprite := add_sprite(racer)
	sprite.position = Vector2(0, -20)
	await record(func(time: float) -> void: sprite.scale.x = -2 if time > 1 else 2, place_of_sprite)
	check_ghost(place_of_sprite, 0.1)


func test_a_racer_that_is_mirrored_whole_is_never_upside_down() -> void:
	racer = CharacterBody2D.new()
	add_sprite(racer).position = Vector2(10, -20)
	var move := func(time: float) -> void:
		racer.transform.x.x = -1.0 if fmod(time, 0.7) > 0.35 else 1.0
	await record(move, place_of_sprite)
	check_ghost(place_of_sprite, 0.1, 0.9)
	var look := make_look()
	var lowest := 1.0
	for step in 1000:
		show_at(look, step * RUN_SECONDS / 1000.0)
		lowest = minf(lowest, place_of_sprite(look).y.y)
	near(lowest, 1.0, 0.05)


func test_a_run_with_no_animation_faces_the_way_that_it_moves_in_a_side_view() -> void:
	racer = CharacterBody2D.new()
	add_sprite(racer)
	lay_out([0, 500], NO_PARTS.merged({"animate_ghosts": false}))
	trial.arm()
	for place: float in [200.0, 100.0, 501.0]:
		go(place, 200.0)
	ghost = trial.get_best_ghost()
	var look := make_look()
	var facings := []
	for time: float in [0.5, 1.25, 2.0]:
		show_at(look, time)
		facings.append(signf(place_of_sprite(look).x.x))
	equal(facings, [1.0, -1.0, 1.0])


func test_a_polygon_follows_the_copy_of_its_bones() -> void:
	racer = Node2D.new()
	var bone := Bone2D.new()
	bone.set_autocalculate_length_and_angle(false)
	bone.rest = Transform2D.IDENTITY
	add(add(racer, Skeleton2D.new(), "Skeleton"), bone, "Leg")
	var polygon: Polygon2D = add(racer, Polygon2D.new(), "Skin")
	polygon.polygon = [Vector2(0, 0), Vector2(40, 0), Vector2(0, 40)]
	polygon.skeleton = ^"../Skeleton"
	polygon.add_bone(^"Leg", [1.0, 1.0, 1.0])
	var read := func(under: Node) -> float: return find(under, "Leg").rotation
	await record(func(time: float) -> void: bone.rotation = sin(2.0 * time), read)
	check_ghost(read, 0.1)
	var skin: Polygon2D = find(make_look(), "Skin")
	equal(
		skin.get_node(skin.skeleton).get_node(skin.get_bone_path(0)).get_parent().get_parent(),
		skin.get_parent()
	)
