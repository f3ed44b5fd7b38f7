extends "racing_respawn_test.gd"
## The same in 2D, where a character in a side view also has to stay upright.


func _init() -> void:
	is_flat = true


func test_a_character_in_a_side_view_stays_upright() -> void:
	var locked := RigidBody2D.new()
	locked.lock_rotation = true
	var flipped := Node2D.new()
	flipped.scale.x = -1.0
	for racer: Node2D in [CharacterBody2D.new(), locked, flipped]:
		var size := racer.scale
		var trial := make_straight(3, {"racer": racer, "reverse": true})
		race(trial, [Vector2(45, 0)])
		equal([trial.respawn(), racer.rotation, racer.scale], [true, 0.0, size])
		trial.reverse = false
		add_start_line(trial, Vector2.LEFT)
		trial.restart()
		equal([racer.rotation, racer.scale], [0.0, size])
		at_place(place_of(racer), Vector2(-9, 1))


func test_a_sprite_that_turns_round_by_flipping_faces_as_it_faced_at_the_gate() -> void:
	for flip_at_gate: float in [-1.0, 1.0]:
		var racer := CharacterBody2D.new()
		var trial := make_straight(3, {"racer": racer})
		race(trial, [Vector2(20, 0)])
		racer.scale.x = flip_at_gate
		drive(trial, [Vector2(60, 0)])
		racer.scale.x = -flip_at_gate
		trial.respawn()
		equal([racer.rotation, racer.scale], [0.0, Vector2(flip_at_gate, 1)])


func test_a_flip_in_the_very_step_of_the_pass_leaves_the_sprite_upright() -> void:
	for before: float in [49.1, 49.9]:
		var trial := make_straight(3)
		race(trial, [Vector2(48, 0)])
		for metres: float in [before, before + 1.0]:
			trial.racer.position.x = metres * PIXELS_PER_METRE
			trial.racer.scale.x = 1.0 if metres < 50.0 else -1.0
			trial.step(TICK)
		trial.respawn()
		equal([trial.racer.rotation, trial.racer.scale.y], [0.0, 1.0])
