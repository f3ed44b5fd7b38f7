extends SceneTree
## What one racing trial adds to a frame, beside a swept check that is written by hand in GDScript.
## Every racer moves and turns at each tick, and passes a gate every four seconds.

const RACERS := 200
const ROUNDS := 7
const WARM_UP_FRAMES := 20
## From its 1,024th step on, a run also fits its ghost as it goes.
const LONG_RUN_FRAMES := 1100
const GATE_SPACING := 60.0
const METRES_A_TICK := 0.25
const ALL_PARTS: Array[StringName] = [
	&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds", &"use_keys"
]


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	var cases: Array[Case] = [
		Case.new("Racers alone", func(_racer: Node3D) -> Node: return Node.new()),
		Case.new("The GDScript check", HandWrittenCheck.new),
		Case.new("A trial with nothing shown", _trial.bind([])),
		Case.new("The same, late in a long run", _trial.bind([])).after(LONG_RUN_FRAMES),
		Case.new("The same, with ghost channels", _trial.bind([]), AnimatedRacer.new),
		Case.new("With the markers", _trial.bind([&"show_markers"])),
		Case.new("With the HUD", _trial.bind([&"show_hud"])),
		Case.new("With every default part", _trial.bind(ALL_PARTS)),
	]
	# The cases take turns, so that a busy moment on the machine cannot favour one of them.
	for turn in ROUNDS:
		for case in cases:
			case.nanoseconds = minf(case.nanoseconds, await _measure(case))
	var bare := cases[0].nanoseconds
	var by_hand := cases[1].nanoseconds - bare
	for case: Case in cases.slice(1):
		var cost := case.nanoseconds - bare
		var figures := [case.title, cost, cost / by_hand]
		print("figure: %s: %.0f ns a frame, %.2f of the check" % figures)
	quit()


## Nanoseconds of a whole frame, for each racer.
func _measure(case: Case) -> float:
	var field := Field.new()
	root.add_child(field)
	for index in RACERS:
		var racer: Node3D = case.make_racer.call()
		racer.position.z = 1.0
		field.racers.append(racer)
		field.add_child(racer)
		field.add_child(case.make_timer.call(racer))
	for frame in case.warm_up_frames:
		await physics_frame
	var frames := roundi(2.0 * GATE_SPACING / METRES_A_TICK)
	var began := Time.get_ticks_usec()
	for frame in frames:
		await physics_frame
	var microseconds := Time.get_ticks_usec() - began
	field.free()
	return microseconds * 1000.0 / frames / RACERS


func _trial(racer: Node3D, parts: Array) -> TimeTrial3D:
	var trial := TimeTrial3D.new()
	for index in 12:
		var gate := TimeTrialGate3D.new()
		gate.position.z = -GATE_SPACING * index
		trial.add_child(gate)
	for part in ALL_PARTS:
		trial.set(part, part in parts)
	trial.course_id = "step"
	trial.racer = racer
	return trial


class Case:
	var title: String
	## Takes the racer, and returns the node that times it.
	var make_timer: Callable
	var make_racer: Callable
	var nanoseconds := INF
	var warm_up_frames := WARM_UP_FRAMES

	func _init(case_title: String, timer: Callable, racer := Callable()) -> void:
		title = case_title
		make_timer = timer
		make_racer = racer if racer else func() -> Node3D: return Node3D.new()

	func after(frames: int) -> Case:
		warm_up_frames = frames
		return self


class Field:
	extends Node3D
	var racers: Array[Node3D] = []
	var _along := 1.0

	func _physics_process(_delta: float) -> void:
		_along -= METRES_A_TICK
		var turn := Basis(Vector3.UP, 0.2 * cos(_along / 5.0))
		var pose := Transform3D(turn, Vector3(sin(_along / 5.0), 0.0, _along))
		for racer in racers:
			racer.transform = pose


class AnimatedRacer:
	extends Node3D

	func get_ghost_channels() -> PackedFloat64Array:
		return [position.x]


## One swept test against the next ring, which also keeps each pose for a ghost.
class HandWrittenCheck:
	extends Node
	var _racer: Node3D
	var _from := Vector3.BACK
	var _ring := Plane(Vector3.FORWARD, 0.0)
	var _trail: Array[Transform3D] = []

	func _init(racer: Node3D) -> void:
		_racer = racer

	func _physics_process(_delta: float) -> void:
		var now := _racer.global_transform
		_trail.append(now)
		if _ring.distance_to(_from) < 0.0 and _ring.distance_to(now.origin) >= 0.0:
			var crossing: Vector3 = _ring.project(now.origin)
			if crossing.distance_to(_ring.get_center()) < 5.0:
				_ring.d += GATE_SPACING
		_from = now.origin
