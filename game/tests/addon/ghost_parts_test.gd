extends "animating.gd"
## Ghosts of racers whose parts a script or the physics moves.


func places_of(names: Array[String]) -> Callable:
	return func(under: Node) -> Array:
		return names.map(func(part: String) -> Variant: return find(under, part).global_transform)


func test_wheels_steer_and_spin_and_the_body_leans() -> void:
	racer = Node3D.new()
	var body := add_box(racer, "Body")
	body.scale = Vector3(2.0, 1.0, 3.0)
	var wheel := add_box(racer, "Wheel", Vector3(1, 0, 1))
	var move := func(time: float) -> void:
		wheel.rotation = Vector3(4.0 * time, 0.6 * sin(2.0 * time), 0.0)
		body.rotation.z = 0.2 * sin(time)
	var read := places_of(["Body", "Wheel"])
	await record(move, read)
	check_ghost(read, 0.15)


func test_a_trailer_swings_behind_a_truck_whose_root_stands_still() -> void:
	var root := add(self, Node3D.new(), "Truck")
	racer = add(root, CharacterBody3D.new(), "Cab")
	add_box(racer, "CabMesh")
	var trailer := add(root, RigidBody3D.new(), "Trailer")
	trailer.freeze = true
	add_box(trailer, "TrailerMesh")
	var joint := PinJoint3D.new()
	joint.node_a = ^"../Cab"
	joint.node_b = ^"../Trailer"
	root.add_child(joint)
	trial = TimeTrial3D.new()
	for place: float in [0.0, 15.0]:
		add(trial, TimeTrialGate3D.new(), "Gate%d" % place).position.x = place
	trial.auto_step = false
	trial.show_hud = false
	trial.play_sounds = false
	trial.racer = racer
	add_child(trial)
	var move := func(time: float) -> void:
		trailer.rotation.y = 0.7 * sin(2.0 * time)
		trailer.position = racer.position - trailer.basis.x * 2.0
	var read := func(under: Node) -> Transform3D:
		return find(root if under == racer else under, "TrailerMesh").global_transform
	await record(move, read)
	check_ghost(read, 0.15)


func test_parts_are_shown_and_hidden_and_one_that_is_freed_goes() -> void:
	racer = Node3D.new()
	add_box(racer, "Body")
	var flame := add_box(racer, "Flame")
	flame.visible = false
	add_box(racer, "Hat")
	lay_out_run()
	var look := make_look()
	var move := func(time: float) -> void:
		flame.visible = time > 1.0 and time < 1.5
		if time > 2.0 and find(racer, "Hat"):
			find(racer, "Hat").free()
	await record(move, places_of(["Body"]))
	var shown := []
	for time: float in [0.5, 1.25, 2.5]:
		show_at(look, time)
		shown.append([find(look, "Flame").visible, find(look, "Hat").visible])
	equal(shown, [[false, true], [true, true], [false, false]])


func test_a_mirrored_and_squashed_model_is_copied() -> void:
	racer = Node3D.new()
	var model := add(racer, Node3D.new(), "Model")
	add_box(model, "Body")
	add_box(model, "Arm", Vector3(1, 0, 0))
	var move := func(time: float) -> void:
		model.scale = Vector3(-1.0 if time > 1.5 else 1.0, 1.0 + 0.3 * sin(3.0 * time), 1.0)
	var read := places_of(["Arm"])
	await record(move, read)
	check_ghost(read, 0.1)


func test_a_racer_that_only_carries_meshes_adds_nothing_to_its_ghost() -> void:
	racer = Node3D.new()
	add_box(add_box(racer, "Body"), "Roof", Vector3.UP)
	var move := func(time: float) -> void: racer.rotation.y = sin(time)
	await record(move, places_of(["Body"]))
	var look := make_look()
	show_at(look, 1.0)
	check(not look.player.has_tracks())


func test_animation_can_be_switched_off() -> void:
	racer = Node3D.new()
	add_box(racer, "Body")
	var wheel := add_box(racer, "Wheel")
	lay_out_run({"animate_ghosts": false})
	await record(func(time: float) -> void: wheel.rotation.x = time, places_of(["Wheel"]))
	var look := make_look()
	show_at(look, 1.0)
	check(not look.player.has_tracks())


func test_a_ghost_of_another_vehicle_leaves_the_copy_at_rest() -> void:
	racer = Node3D.new()
	add_box(racer, "Body")
	var wheel := add_box(racer, "Wheel")
	await record(func(time: float) -> void: wheel.rotation.x = time, places_of(["Wheel"]))
	var plane := add(self, Node3D.new(), "Plane")
	add_box(plane, "Fuselage")
	add_box(plane, "Wing", Vector3.UP)
	trial.racer = plane
	var look := make_look()
	show_at(look, 1.0)
	equal(find(look, "Wing").transform, Transform3D(Basis.IDENTITY, Vector3.UP))


func test_a_model_that_is_made_again_during_the_run_goes_on_being_recorded() -> void:
	racer = Node3D.new()
	var make_model := func() -> void: add_box(add_box(racer, "Body"), "Wheel")
	make_model.call()
	var move := func(time: float) -> void:
		if time > 1.0 and time <= 1.0 + TICK:
			find(racer, "Body").free()
			make_model.call()
		find(racer, "Wheel").rotation.y = sin(3.0 * time)
	var read := places_of(["Wheel"])
	await record(move, read)
	check_ghost(read, 0.15, 0.9)


func test_another_vehicle_with_parts_of_the_same_names_keeps_its_own_shape() -> void:
	racer = Node3D.new()
	add_box(add_box(racer, "Body"), "Wheel")
	lay_out_run()
	trial.arm()
	var truck := add(self, Node3D.new(), "Truck")
	add_box(add_box(truck, "Body"), "Wheel", Vector3.RIGHT)
	trial.racer = truck
	equal(find(make_look(), "Wheel").position, Vector3.RIGHT)


func test_a_copy_only_draws() -> void:
	racer = CharacterBody3D.new()
	var body := add_box(racer, "Body")
	for kind: String in [
		"OmniLight3D", "Camera3D", "AudioStreamPlayer3D", "GPUParticles3D", "Area3D", "RayCast3D"
	]:
		add_box(add(body, ClassDB.instantiate(kind), kind), "On" + kind)
	add(racer, AnimationPlayer.new(), "Player")
	body.set_script(Scripted)
	lay_out_run()
	var look := make_look()
	var kinds := {}
	for copy in look.find_children("*", "", true, false):
		kinds[copy.get_class()] = true
		check(copy.get_script() == null)
	equal(kinds.keys(), ["MeshInstance3D", "Node3D"])
	equal([body.material_override, body.mesh.material], [null, null])


func test_the_same_copy_serves_each_attempt_until_the_racer_changes() -> void:
	racer = Node3D.new()
	add_box(racer, "Body")
	lay_out([0, 20], NO_PARTS.duplicate())
	run_once()
	var part: Node = trial.find_children("*", "TimeTrialGhosts", true, false)[0]
	run_once(5.0, 5.0)
	var first := part.get_child(0)
	run_once(5.0, 5.0)
	equal(part.get_children(), [first])
	add_box(racer, "Spoiler")
	run_once(5.0, 5.0)
	check(find(part, "Spoiler") != null)


func test_a_small_racers_ghost_is_whole_beside_it_and_its_name_is_just_above() -> void:
	racer = Node3D.new()
	add_box(racer, "Kart").scale = Vector3(0.6, 0.4, 1.0)
	lay_out([0, 20], NO_PARTS.merged({"racer_name": "Kart"}))
	var camera := add(racer, Camera3D.new(), "Camera")
	camera.position = Vector3(-2.0, 0.0, 0.0)
	run_once()
	run_once(10.0, 10.0)
	await ticks(2)
	var look: Node3D = trial.find_children("*", "TimeTrialGhosts", true, false)[0].get_child(0)
	var tag: Label3D = look.get_node(^"RacerName")
	check(look.visible and tag.visible)
	near(tag.position.y, 0.24, 0.01)
	go(11.6, 1000.0)
	await ticks(2)
	check(not look.visible, "it is at the camera")
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	await ticks(2)
	check(look.visible)


func test_a_sampler_without_a_trial_goes_on_with_a_racer_that_is_made_again() -> void:
	var sizes := []
	var sampler: TimeTrialAnimationSampler
	for life in 2:
		var car := add(self, Node3D.new(), "Car")
		add_box(car, "Body")
		var wheel := add_box(car, "Wheel")
		if sampler:
			sampler.set_rig(TimeTrialRig.of(car))
		else:
			sampler = TimeTrialAnimationSampler.of(TimeTrialRig.of(car))
			equal(sampler.to_bytes().size(), 0)
		for tick in 120:
			wheel.rotation.y = sin(tick / 10.0)
			sampler.sample((120 * life + tick) * TICK)
		sizes.append(sampler.to_bytes().size())
		car.free()
	check(sizes[0] > 20 and sizes[1] > sizes[0] + 15, str(sizes))


class Scripted:
	extends MeshInstance3D
