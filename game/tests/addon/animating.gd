extends "track.gd"
## Races a racer in real ticks, notes how it looked at each, and compares its ghost with that.

const LOOK_3D := preload("res://addons/gatelap/parts/ghost_3d.gd")
const LOOK_2D := preload("res://addons/gatelap/parts/ghost_2d.gd")
const NO_PARTS := {
	"show_markers": false, "show_hud": false, "play_sounds": false, "use_keys": false
}
const RUN_SECONDS := 3.0
const METRES_A_SECOND := 5.0

var ghost: TimeTrialGhost
## What [method record] read from the racer, by the time in the run.
var seen: Dictionary[float, Variant] = {}


func add(parent: Node, node: Node, node_name: String) -> Node:
	node.name = node_name
	parent.add_child(node)
	return node


func add_box(parent: Node, node_name: String, place := Vector3.ZERO) -> MeshInstance3D:
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.position = place
	return add(parent, box, node_name)


func units() -> float:
	return 50.0 if racer is Node2D else 1.0


func lay_out_run(properties := {}) -> void:
	lay_out([0.0, RUN_SECONDS * METRES_A_SECOND * units()], properties.merged(NO_PARTS))


## Drives one run. [param move] gets the time before each tick, and [param read] gets the racer
## after it.
func record(move: Callable, read: Callable) -> void:
	if not trial:
		lay_out_run()
	seen.clear()
	await ticks(2)
	racer.position.x = -0.1 * units()
	trial.arm()
	var results := listen(trial.finished)
	while results.is_empty():
		racer.position.x += METRES_A_SECOND * units() * TICK
		move.call(trial.get_elapsed())
		await ticks(1)
		trial.step(TICK)
		if trial.get_elapsed() > 0.0:
			seen[trial.get_elapsed()] = read.call(racer)
	ghost = TimeTrialGhost.from_bytes(results[0].ghost.to_bytes())


func make_look() -> Node:
	var look: Node = LOOK_3D.new(trial) if trial is Node3D else LOOK_2D.new(trial)
	add_child(look)
	return look


func show_at(look: Node, time: float) -> void:
	var info := TimeTrialGhostInfo.new()
	info.ghost = ghost
	info.time = time
	if look is Node3D:
		ghost.place_3d(look, trial.get_course_transform(), time)
	else:
		ghost.place_2d(look, trial.get_course_transform(), time)
		info.velocity_2d = ghost.get_velocity_2d(time)
	look.show_ghost_info(info)


## Requires that the ghost reads as the racer did, at that share of the ticks. The ticks are shown
## from the last to the first, so the ghost cannot rely on being played in order.
func check_ghost(read: Callable, within: float, least_share := 0.97) -> void:
	var look := make_look()
	var times := seen.keys()
	times.reverse()
	var matches := 0
	var most_change := 0.0
	var misses := PackedStringArray()
	for time: float in times:
		show_at(look, time)
		var miss := difference(read.call(look), seen[time])
		most_change = maxf(most_change, difference(seen[times[0]], seen[time]))
		if miss <= within:
			matches += 1
		else:
			misses.append("%.2f by %.2f" % [time, miss])
	check(matches >= least_share * times.size(), "the ghost is off at " + ", ".join(misses))
	check(most_change > 3.0 * within, "the racer hardly moved")
	look.free()


## The largest difference between two readings, in radians, metres or plain numbers.
func difference(a: Variant, b: Variant) -> float:
	if a is Array:
		var most := 0.0
		for index: int in a.size():
			most = maxf(most, difference(a[index], b[index]))
		return most
	if a is Transform3D or a is Transform2D:
		return difference(columns_of(a), columns_of(b))
	if a is Vector3 or a is Vector2:
		return a.distance_to(b)
	if a is Quaternion:
		return a.angle_to(b)
	if a is float:
		return absf(a - b)
	return 0.0 if a == b else 1.0


func columns_of(place: Variant) -> Array:
	if place is Transform2D:
		return [place.x, place.y, place.origin / units()]
	return [place.basis.x, place.basis.y, place.basis.z, place.origin]


func find(under: Node, node_name: String) -> Node:
	return under.find_child(node_name, true, false)
