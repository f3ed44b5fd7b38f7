extends SceneTree
## What recording a racer's animation adds to a tick, and what copying and showing its ghost cost.

const LOOK := preload("res://addons/gatelap/parts/ghost_3d.gd")
const RACERS := 40
const ROUNDS := 7
const TICKS := 120
const METRES_A_TICK := 0.25
const BONES := 50
const PARTS: Array[StringName] = [
	&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds", &"use_keys"
]

var _library := AnimationLibrary.new()


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_library.add_animation(&"walk", _clip())
	_run.call_deferred()


func _run() -> void:
	var cases: Dictionary[String, Callable] = {
		"no mesh": Node3D.new,
		"one mesh": _block,
		"four turning wheels": _car,
		"%d bones" % BONES: _figure,
	}
	for title in cases:
		var animated := INF
		var still := INF
		for turn in ROUNDS:
			animated = minf(animated, await _microseconds_a_tick(cases[title], true))
			still = minf(still, await _microseconds_a_tick(cases[title], false))
		print("figure: Recording a racer with %s: %.2f µs a tick" % [title, animated - still])
		await _measure_ghost(cases[title])
	quit()


func _microseconds_a_tick(make_racer: Callable, is_animated: bool) -> float:
	var field := Field.new()
	root.add_child(field)
	for index in RACERS:
		_add_trial(field, make_racer).animate_ghosts = is_animated
	await _wait(20)
	var began := Time.get_ticks_usec()
	await _wait(TICKS)
	var microseconds := Time.get_ticks_usec() - began
	field.free()
	return float(microseconds) / TICKS / RACERS


func _measure_ghost(make_racer: Callable) -> void:
	var field := Field.new()
	root.add_child(field)
	var trial := _add_trial(field, make_racer)
	var result: TimeTrialResult = await trial.finished
	var info := TimeTrialGhostInfo.new()
	info.ghost = result.ghost
	var copying := INF
	var showing := INF
	for turn in ROUNDS:
		var began := Time.get_ticks_usec()
		var look := LOOK.new(trial)
		field.add_child(look)
		copying = minf(copying, Time.get_ticks_usec() - began)
		began = Time.get_ticks_usec()
		for tick in TICKS:
			info.time = tick / 60.0
			look.show_ghost_info(info)
		showing = minf(showing, float(Time.get_ticks_usec() - began) / TICKS)
	print("figure: Its ghost: %.0f µs to copy, and %.1f µs a frame to pose" % [copying, showing])
	await process_frame
	field.free()


func _wait(ticks: int) -> void:
	for tick in ticks:
		await physics_frame


func _add_trial(field: Field, make_racer: Callable) -> TimeTrial3D:
	var racer: Node3D = make_racer.call()
	racer.position.z = 1.0
	field.add_racer(racer)
	var trial := TimeTrial3D.new()
	for place: float in [0.0, -2.0 * TICKS * METRES_A_TICK]:
		var gate := TimeTrialGate3D.new()
		gate.position.z = place
		trial.add_child(gate)
	for part in PARTS:
		trial.set(part, false)
	trial.course_id = "animation"
	trial.racer = racer
	field.add_child(trial)
	return trial


func _add_mesh(parent: Node) -> MeshInstance3D:
	var mesh := MeshInstance3D.new()
	mesh.mesh = BoxMesh.new()
	parent.add_child(mesh)
	return mesh


func _block() -> Node3D:
	var racer := Node3D.new()
	_add_mesh(racer)
	return racer


func _car() -> Node3D:
	var racer := _block()
	for index in 4:
		var wheel := _add_mesh(racer)
		wheel.name = "Wheel%d" % index
		wheel.scale = Vector3.ONE / 4.0
	return racer


func _figure() -> Node3D:
	var racer := Node3D.new()
	var skeleton := Skeleton3D.new()
	skeleton.name = &"Skeleton"
	for bone in BONES:
		skeleton.add_bone("Bone%d" % bone)
	racer.add_child(skeleton)
	_add_mesh(skeleton)
	var player := AnimationPlayer.new()
	player.add_animation_library("", _library)
	player.autoplay = "walk"
	racer.add_child(player)
	return racer


func _clip() -> Animation:
	var clip := Animation.new()
	clip.loop_mode = Animation.LOOP_LINEAR
	for bone in BONES:
		var track := clip.add_track(Animation.TYPE_ROTATION_3D)
		clip.track_set_path(track, "Skeleton:Bone%d" % bone)
		for key in 8:
			var turn := Quaternion(Vector3.RIGHT, sin(TAU * key / 8.0 + bone))
			clip.rotation_track_insert_key(track, key / 8.0, turn)
	return clip


class Field:
	extends Node3D
	var _racers: Array[Node3D] = []
	var _wheels: Array[Node] = []
	var _along := 1.0

	func _physics_process(_delta: float) -> void:
		_along -= METRES_A_TICK
		for racer in _racers:
			racer.position.z = _along
		for wheel in _wheels:
			wheel.rotation = Vector3(_along, 0.5 * sin(_along / 5.0), 0.0)

	func add_racer(racer: Node3D) -> void:
		_racers.append(racer)
		_wheels += racer.find_children("Wheel*", "", false, false)
		add_child(racer)
