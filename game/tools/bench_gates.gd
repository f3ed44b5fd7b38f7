extends SceneTree
## How often and how far Gatelap and an Area3D trigger are wrong, and what a finish costs.


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	seed(1)
	for speed: float in [15.0, 120.0, 300.0]:
		await _triggers(speed)
	for rate: int in [30, 60, 240]:
		_accuracy(rate)
	await _finish_cost(true)
	await _finish_cost(false)
	quit()


func _solid(shape: Shape3D) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	return node


func _triggers(speed: float) -> void:
	var gate := Area3D.new()
	var box := BoxShape3D.new()
	box.size = Vector3(1210, 10, 0.5)
	gate.add_child(_solid(box))
	root.add_child(gate)
	var ball := SphereShape3D.new()
	ball.radius = 0.4
	var truth: Dictionary[Node, float] = {}
	for index in 400:
		var body := CharacterBody3D.new()
		body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
		body.add_child(_solid(ball))
		truth[body] = 0.2 + randf() / 60.0
		body.position = Vector3((index - 200) * 3, 0, -speed * truth[body])
		body.velocity = Vector3(0, 0, speed)
		gate.add_child(body)
	var errors := []
	var ticks := [0]
	gate.body_entered.connect(
		func(body: Node) -> void: errors.append(absf(ticks[0] / 60.0 - truth[body]))
	)
	await physics_frame
	for tick in 30:
		for body: CharacterBody3D in truth:
			body.move_and_slide()
		ticks[0] += 1
		await physics_frame
	var figures := [speed, (400 - errors.size()) / 4.0, errors.max() * 1000.0]
	print("figure: Area3D at %d m/s and 60 Hz: %.0f %% missed, up to %.1f ms off" % figures)
	gate.free()


func _trial_of(length: float, has_parts: bool) -> TimeTrial3D:
	var trial := TimeTrial3D.new()
	for switch: StringName in [
		&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds", &"use_keys"
	]:
		trial.set(switch, has_parts)
	for place: float in [0.0, length]:
		trial.add_child(TimeTrialGate3D.new())
		trial.get_child(-1).position.z = place
	trial.racer = Node3D.new()
	root.add_child(trial.racer)
	root.add_child(trial)
	return trial


func _accuracy(rate: int) -> void:
	var trial := _trial_of(100.0, false)
	trial.max_step = 1000.0
	var missed := 0
	var worst := 0.0
	for run in 1200:
		var speed: float = (
			[15.0, 60.0, 120.0, 300.0, 1000.0, 10000.0][run % 6] * randf_range(0.9, 1.0)
		)
		var start := -speed * randf_range(0.01, 1.0) / rate
		trial.racer.position = Vector3(randf_range(-3, 3), randf_range(-3, 3), start)
		trial.arm()
		for tick in ceili(100.0 / speed * rate) + 1:
			trial.racer.position.z = start + speed * (tick + 1) / rate
			if trial.get_state() != &"finished":
				trial.step(1.0 / rate)
		missed += int(trial.get_state() != &"finished")
		worst = maxf(worst, absf(trial.get_time() - 100.0 / speed))
	print(
		(
			"figure: Gatelap at 15 to 10,000 m/s and %d Hz: %d of 1200 missed, up to %.2f ms off"
			% [rate, missed, worst * 1000.0]
		)
	)
	trial.free()


## The step that finishes a three-minute run makes the ghost, starts the save and shows the results.
func _finish_cost(has_parts: bool) -> void:
	var trial := _trial_of(1000.0, has_parts)
	trial.records = TimeTrialRecords.open("user://bench_%s.json" % has_parts)
	var longest := 0
	for run in 5:
		trial.racer.position = Vector3(0, 0, -0.01)
		trial.arm()
		var microseconds := 0
		while trial.get_state_id() != TimeTrialProgress.STATE_FINISHED:
			trial.racer.position.z += 0.09 + run * 0.001
			trial.racer.position.x = 3.0 * sin(trial.racer.position.z * 0.2)
			var began := Time.get_ticks_usec()
			trial.step(1.0 / 60.0)
			microseconds = Time.get_ticks_usec() - began
		longest = maxi(longest, microseconds)
		await process_frame
		trial.records.flush()
	var figures := ["with the default parts" if has_parts else "with no parts", longest / 1000.0]
	print("figure: The step that finishes a three-minute run, %s: at most %.1f ms" % figures)
	trial.free()
