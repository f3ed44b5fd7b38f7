extends TestCase
## A trial with its default parts, on a straight or a round track, in 3D or 2D, stepped by hand.
##
## Places are in metres, seen from above.

const PIXELS_A_METRE := 50.0
const RADIUS := 50.0
## Degrees round the track in a second. A lap then takes 4 s.
const USUAL_RATE := 90.0

var is_2d := false
var trial: Node
var racer: Node
var hud: TimeTrialHud
## How far round the round track the racer is.
var degrees := -6.0


## Makes the trial. [param prepare] is given it before it enters the tree.
func lay_out(places: Array, start: Vector2, properties := {}, prepare := Callable()) -> void:
	if trial:
		trial.free()
		racer.free()
		TimeTrialRecords.set_default(TimeTrialRecords.new())
	racer = Node2D.new() if is_2d else Node3D.new()
	racer.position = in_scene(start)
	trial = TimeTrial2D.new() if is_2d else TimeTrial3D.new()
	for place: Vector2 in places:
		var gate: Node = TimeTrialGate2D.new() if is_2d else TimeTrialGate3D.new()
		gate.position = in_scene(place)
		gate.radius = 5.0 * (PIXELS_A_METRE if is_2d else 1.0)
		trial.add_child(gate)
	var all := properties.merged({"racer": racer, "auto_step": false, "course_id": "test"})
	for property: String in all:
		trial.set(property, all[property])
	hud = TimeTrialHud.new()
	trial.add_child(hud)
	if prepare:
		prepare.call(trial)
	add_child(racer)
	add_child(trial)
	trial.arm()


## Gates 40 m apart along X, from 0.
func lay_out_straight(gates: int, properties := {}, prepare := Callable()) -> void:
	var places := range(gates).map(func(index: int) -> Vector2: return Vector2(40 * index, 0))
	lay_out(places, Vector2(-1, 0), properties, prepare)


## Eight gates on a circle.
func lay_out_round(properties := {}, prepare := Callable()) -> void:
	degrees = -6.0
	var places := range(8).map(func(index: int) -> Vector2: return on_circle(45.0 * index))
	lay_out(places, on_circle(degrees), properties.merged({"circuit": true}), prepare)


func in_scene(place: Vector2) -> Variant:
	if is_2d:
		return place * PIXELS_A_METRE
	return Vector3(place.x, 0.0, place.y)


func on_circle(angle: float, radius := RADIUS) -> Vector2:
	return Vector2.from_angle(deg_to_rad(angle)) * radius


## Drives straight to each place in turn, at that many metres a second.
func drive(places: Array, speed := 40.0) -> void:
	var stride := speed * TICK * (PIXELS_A_METRE if is_2d else 1.0)
	for place: Vector2 in places:
		var from: Variant = racer.position
		var to: Variant = in_scene(place)
		for tick in ceili(from.distance_to(to) / stride - 0.001):
			racer.position = from.move_toward(to, stride * (tick + 1))
			trial.step(TICK)


func drive_round(to: float, rate := USUAL_RATE, radius := RADIUS) -> void:
	while degrees < to - 0.001:
		degrees = minf(degrees + rate * TICK, to)
		racer.position = in_scene(on_circle(degrees, radius))
		trial.step(TICK)


## As [method drive_round], with a frame for each step. A rate of 0 stands still.
func play_round(seconds: float, rate := USUAL_RATE) -> void:
	for tick in roundi(seconds / TICK):
		degrees += rate * TICK
		racer.position = in_scene(on_circle(degrees))
		trial.step(TICK)
		await ticks(1)


func stand(seconds: float) -> void:
	for tick in roundi(seconds / TICK):
		trial.step(TICK)


## Waits until the HUD has read its figures again.
func next_reading() -> void:
	await ticks(8)


func hud_node(node_name: String) -> Control:
	return hud.find_child("HudLayout", true, false).find_child(node_name, true, false)


func results_node(node_name: String) -> Control:
	return hud.find_child("ResultsLayout", true, false).find_child(node_name, true, false)


## The text of one of the HUD's labels. It is empty if the label is hidden.
func hud_text(node_name: String) -> String:
	var label: Label = hud_node(node_name)
	return label.text if label.is_visible_in_tree() else ""


func results_text(node_name: String) -> String:
	var label: Label = results_node(node_name)
	return label.text if label.is_visible_in_tree() else ""


## A column of the results' table, from its heading down.
func column(column_name: String) -> String:
	return text_under(results_node(column_name + "Column"))


## Gives the trial sounds that only note their names. Use it to prepare a trial.
func add_silent_sounds(to: Node) -> void:
	var sounds := SilentSounds.new()
	sounds.name = &"Sounds"
	to.add_child(sounds)


## The sounds since the last call.
func take_sounds() -> String:
	var sounds: SilentSounds = trial.get_node(^"Sounds")
	var heard := " ".join(sounds.heard)
	sounds.heard.clear()
	return heard


class SilentSounds:
	extends TimeTrialSounds

	var heard := PackedStringArray()

	func play(cue: StringName, _index: int = 0) -> void:
		heard.append(cue)
