extends SceneTree
## What whole frames cost with every default part: at a pass, at a finish and after an edit.
##
## Each race is run several times, and each of its frames counts with its fastest time, so that a
## busy moment on the machine is left out. Any word after -- picks cases by their titles, and
## --frames adds the times of single frames.

const ROUNDS := 5
const MANY_GATES := 1000
const GATE_SPACING := 12.0
const METRES_A_TICK := 2.0
const PIXELS_A_METRE := 50.0
## A finish is watched for this many frames, which covers the fade of the results.
const FRAMES_AFTER_FINISH := 60
## The frames of a pass are its own and this many more.
const FRAMES_AFTER_PASS := 2
const WARM_UP_FRAMES := 10
const ALL_PARTS: Array[StringName] = [
	&"show_markers", &"show_hud", &"show_ghosts", &"play_sounds", &"use_keys"
]

var _words := OS.get_cmdline_user_args()
var _saves := 0


func _initialize() -> void:
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	RenderingServer.render_loop_enabled = false
	_run.call_deferred()


func _run() -> void:
	await _race("12 gates in 3D", Course.new(12, false, {}))
	for is_2d: bool in [false, true]:
		var where := "1,000 gates in " + ("2D" if is_2d else "3D")
		await _race(where, Course.new(MANY_GATES, is_2d, {}))
		await _race(where + ", any order", Course.new(MANY_GATES, is_2d, {"any_order": true}))
		await _race(where + ", two laps", Course.new(MANY_GATES, is_2d, {"laps": 2}))
		var both := {"laps": 2, "any_order": true}
		await _race(where + ", two laps in any order", Course.new(MANY_GATES, is_2d, both))
		for count: int in [MANY_GATES, 10 * MANY_GATES]:
			await _edits(Course.new(count, is_2d, {}))
	var short := Course.new(12, false, {})
	await _race("100 racers, each with every part", short, 100)
	short.has_bare_opponents = true
	await _race("100 racers, one with parts", short, 100)
	quit()


func _is_wanted(title: String) -> bool:
	var wanted := Array(_words).filter(func(word: String) -> bool: return word != "--frames")
	return wanted.is_empty() or wanted.any(title.contains)


func _race(title: String, course: Course, racers := 1) -> void:
	if not _is_wanted(title):
		return
	var fastest: Array[Race] = [null, null]
	var first_finish := 0.0
	for turn in ROUNDS:
		_saves += 1
		var records := TimeTrialRecords.open("user://bench_parts_%d.json" % _saves)
		TimeTrialRecords.set_default(records)
		var level := course.build(racers)
		root.add_child(level)
		# The second race has a record and a ghost to race, and beats them.
		for attempt in 2:
			var race := await _drive(course, level, METRES_A_TICK * (1.0 + 0.01 * attempt))
			fastest[attempt] = race.keep_fastest(fastest[attempt])
			if turn == 0 and attempt == 0:
				first_finish = race.get_slowest_from_finish()
			records.flush()
		level.free()
	var passing := maxf(fastest[0].get_slowest_at_pass(), fastest[1].get_slowest_at_pass())
	var starting := maxf(fastest[0].get_slowest_at_start(), fastest[1].get_slowest_at_start())
	var finishing := maxf(
		fastest[0].get_slowest_from_finish(), fastest[1].get_slowest_from_finish()
	)
	var text := "at most %.2f ms at the start, %.2f ms at a pass and %.2f ms from the finish on"
	text %= [starting, passing, finishing]
	print("figure: %s: %s (%.2f ms in the first round)" % [title, text, first_finish])
	if "--frames" in _words:
		for race in fastest:
			print(race.describe())


func _drive(course: Course, level: Level, stride: float) -> Race:
	var race := Race.new()
	var trial := level.trials[0]
	var along := -GATE_SPACING / 2.0
	level.put_racers(course.place_at(along))
	for each in level.trials:
		each.arm()
	for frame in WARM_UP_FRAMES + (course.count >> 1):
		await physics_frame
	trial.gate_passed.connect(race.note_pass)
	trial.finished.connect(race.note_finish, CONNECT_ONE_SHOT)
	while race.finish < 0 or race.frames.size() < race.finish + FRAMES_AFTER_FINISH:
		along += stride
		level.put_racers(course.place_at(along))
		var began := Time.get_ticks_usec()
		await physics_frame
		race.frames.append((Time.get_ticks_usec() - began) / 1000.0)
	trial.gate_passed.disconnect(race.note_pass)
	return race


func _edits(course: Course) -> void:
	var title := "Edits of %d gates in %s" % [course.count, "2D" if course.is_2d else "3D"]
	if not _is_wanted(title):
		return
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	var level := course.build(1)
	level.put_racers(course.place_at(-GATE_SPACING / 2.0))
	root.add_child(level)
	var trial := level.trials[0]
	var adding := await _time_edit(func() -> void: trial.add_child(Node.new()))
	var setting := await _time_edit(func() -> void: trial.laps = trial.laps)
	var moving := await _time_edit(func() -> void: trial.get_child(5).position.y += 0.1)
	var text := "%.1f ms to add a child, %.1f ms to set a property as it is, %.1f ms to move a gate"
	print("figure: %s: %s" % [title, text % [adding, setting, moving]])
	level.free()


## Milliseconds for an edit and the rest of its frame.
func _time_edit(edit: Callable) -> float:
	var fastest := INF
	for turn in ROUNDS:
		for frame in WARM_UP_FRAMES:
			await physics_frame
		var began := Time.get_ticks_usec()
		edit.call()
		await physics_frame
		fastest = minf(fastest, (Time.get_ticks_usec() - began) / 1000.0)
	return fastest


## Gates of many sizes on a circle, with a label on every tenth.
class Course:
	var count: int
	var is_2d: bool
	var has_bare_opponents := false
	var _properties: Dictionary

	func _init(gate_count: int, flat: bool, properties: Dictionary) -> void:
		count = gate_count
		is_2d = flat
		_properties = properties

	func place_at(along: float) -> Variant:
		var radius := count * GATE_SPACING / TAU
		var place := Vector2.from_angle(along / radius) * radius
		if is_2d:
			return place * PIXELS_A_METRE
		return Vector3(place.x, 0.0, place.y)

	func build(racers: int) -> Level:
		var level := Level.new()
		for index in racers:
			var trial: Node = TimeTrial2D.new() if is_2d else TimeTrial3D.new()
			trial.racer = _make_racer()
			if index == 0:
				trial.racer.add_child(_make_camera())
				_lay_out(trial)
			else:
				trial.course_source = level.trials[0]
			if index > 0 and has_bare_opponents:
				trial.records = TimeTrialRecords.new()
				for part in ALL_PARTS:
					trial.set(part, false)
			level.add_child(trial.racer)
			level.add_child(trial)
			level.trials.append(trial)
		if racers > 1:
			level.trials[0].add_child(TimeTrialStandings.new())
		return level

	func _make_camera() -> Node:
		if not is_2d:
			return Camera3D.new()
		var camera := Camera2D.new()
		camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
		return camera

	func _make_racer() -> Node:
		if is_2d:
			var sprite := Sprite2D.new()
			sprite.texture = PlaceholderTexture2D.new()
			sprite.texture.size = Vector2(32, 32)
			return sprite
		var box := MeshInstance3D.new()
		box.mesh = BoxMesh.new()
		return box

	func _lay_out(trial: Node) -> void:
		trial.course_id = "parts"
		trial.gold_time = 1000.0
		for property: String in _properties:
			trial.set(property, _properties[property])
		for index in count:
			var gate: Node = TimeTrialGate2D.new() if is_2d else TimeTrialGate3D.new()
			gate.position = place_at(index * GATE_SPACING)
			gate.radius = (4.0 + float(index) / count) * (PIXELS_A_METRE if is_2d else 1.0)
			gate.label = "Gate %d" % index if index % 10 == 0 else ""
			trial.add_child(gate)


class Level:
	extends Node
	var trials: Array[Node] = []

	func put_racers(place: Variant) -> void:
		for trial in trials:
			trial.racer.position = place


## The milliseconds that each frame of one race took.
class Race:
	var frames := PackedFloat64Array()
	var passes := PackedInt32Array()
	var finish := -1

	func note_pass(_index: int, _time: float) -> void:
		passes.append(frames.size())

	func note_finish(_result: TimeTrialResult) -> void:
		finish = frames.size()

	func keep_fastest(other: Race) -> Race:
		if not other:
			return self
		for index in frames.size():
			other.frames[index] = minf(other.frames[index], frames[index])
		return other

	func get_slowest_at_start() -> float:
		return _slowest(passes[0], passes[0] + FRAMES_AFTER_PASS + 1)

	func get_slowest_at_pass() -> float:
		var slowest := 0.0
		for frame in passes.slice(1):
			slowest = maxf(slowest, _slowest(frame, mini(frame + FRAMES_AFTER_PASS + 1, finish)))
		return slowest

	func get_slowest_from_finish() -> float:
		return _slowest(finish, frames.size())

	func describe() -> String:
		var slowest := Array(frames).find(_slowest(passes[1], finish))
		var sorted := frames.duplicate()
		sorted.sort()
		var middle := passes[passes.size() >> 2]
		return (
			"  median %s; start %s; a pass %s; slowest in the race: frame %d of %d; finish %s"
			% [
				sorted[sorted.size() >> 1],
				frames.slice(passes[0], passes[0] + 3),
				frames.slice(middle, middle + 3),
				slowest,
				finish,
				frames.slice(finish, finish + 8)
			]
		)

	func _slowest(from: int, to: int) -> float:
		var slowest := 0.0
		for index in range(from, to):
			slowest = maxf(slowest, frames[index])
		return slowest
