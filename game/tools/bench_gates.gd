extends SceneTree
## Gatelap beside what a Godot user has otherwise: an Area3D trigger, and a swept check in GDScript.

const TRIALS := 1000
const ROUNDS := 7


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	seed(1)
	for speed: float in [15.0, 120.0, 300.0]:
		await _triggers(speed)
	for rate: int in [30, 60, 240]:
		_accuracy(rate)
	await _step_cost()
	await _finish_cost()
	print(JSON.stringify({"script_step_ns": _least(_swept_checks) / 1e6}))
	quit()


## The least time that some work takes, in nanoseconds.
func _least(work: Callable) -> float:
	var least := INF
	for attempt in ROUNDS:
		var began := Time.get_ticks_usec()
		work.call()
		least = minf(least, (Time.get_ticks_usec() - began) * 1000.0)
	return least


func _through(plane: Plane, from: Vector3, to: Vector3) -> bool:
	if plane.distance_to(from) >= 0.0 or plane.distance_to(to) < 0.0:
		return false
	return plane.intersects_segment(from, to).length() < 5.0


func _swept_checks() -> void:
	var from := Vector3(0, 0, -1e5)
	var passes := 0
	for step in 1_000_000:
		var to := from + Vector3(0, 0, 0.25)
		if _through(Plane(Vector3.BACK, 0), from, to):
			passes += 1
		from = to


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


func _bare_trial(length: float) -> TimeTrial3D:
	var trial := TimeTrial3D.new()
	for switch: StringName in [
		&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds", &"use_keys", &"record_ghost"
	]:
		trial.set(switch, false)
	for place: float in [0.0, length]:
		trial.add_child(TimeTrialGate3D.new())
		trial.get_child(-1).position.z = place
	trial.racer = Node3D.new()
	root.add_child(trial.racer)
	root.add_child(trial)
	return trial


func _accuracy(rate: int) -> void:
	var trial := _bare_trial(100.0)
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


func _step_cost() -> void:
	var racers: Array[Node3D] = []
	var previous: Array[Vector3] = []
	for index in TRIALS:
		var trial := _bare_trial(100.0)
		trial.arm()
		trial.racer.position.z = 1.0
		racers.append(trial.racer)
		previous.append(Vector3.ZERO)
	for tick in 3:
		await physics_frame
	var ticker := root.get_node(^"TimeTrialTicker")
	var ours := func() -> void:
		for step in 200:
			ticker.notification(Node.NOTIFICATION_PHYSICS_PROCESS)
	var theirs := func() -> void:
		for step in 200:
			for index in TRIALS:
				var now := racers[index].global_position
				_through(Plane(Vector3.BACK, 5), previous[index], now)
				previous[index] = now
	var costs := [_least(ours) / 200 / TRIALS, _least(theirs) / 200 / TRIALS]
	print(
		(
			(
				"figure: A step in the engine: %.0f ns; the GDScript "
				+ "check that reads the racer: %.0f ns; ratio %.2f"
			)
			% (costs + [costs[0] / costs[1]])
		)
	)
	for node in root.get_children():
		node.free()


## The step that finishes a three-minute run makes the ghost and hands the records to the saver.
func _finish_cost() -> void:
	var trial := _bare_trial(1000.0)
	trial.record_ghost = true
	trial.records = TimeTrialRecords.open("user://bench.json")
	var longest := 0
	for run in 5:
		trial.racer.position = Vector3(0, 0, -0.01)
		trial.arm()
		while trial.get_state() != &"finished":
			trial.racer.position.z += 0.09 + run * 0.001
			trial.racer.position.x = 3.0 * sin(trial.racer.position.z * 0.2)
			var began := Time.get_ticks_usec()
			trial.step(1.0 / 60.0)
			longest = maxi(
				longest, (Time.get_ticks_usec() - began) * int(trial.get_state() == &"finished")
			)
		await process_frame
		trial.records.flush()
	print(
		(
			"figure: The step that finishes and saves a three-minute run: at most %.1f ms"
			% (longest / 1000.0)
		)
	)
