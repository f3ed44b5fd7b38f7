extends "racers.gd"
## A fair start: where a restart puts the racer, which way it faces, and the speed that it keeps.

const CRAFT := """extends %s
var forward: Variant
var speed := 0.0
var gain := 30.0
func _physics_process(delta: float) -> void:
	speed = minf(speed + gain * delta, 30.0)
	%s
"""
const MOVES := {
	"CharacterBody": "velocity = forward * speed; move_and_slide()",
	"RigidBody": "linear_velocity = forward * speed",
	"Node": "position += forward * speed * delta",
}
const FILE := """id = "nose"
[start]
position = [-5, 0, 0]
[[gates]]
position = [0, 0, 0]
[[gates]]
position = [50, 0, 0]
"""


func make_craft(kind: String) -> Node:
	var craft := make_weightless_body() if kind == "RigidBody" else make(kind)
	with_script(craft, CRAFT % [craft.get_class(), MOVES[kind]])
	craft.forward = to_scene(Vector2.RIGHT)
	if kind == "CharacterBody":
		craft.motion_mode = craft.MOTION_MODE_FLOATING
	return craft


## Where a direction in the racer's own axes points.
func way_of(racer: Node, own: Variant) -> Vector2:
	var way: Variant = racer.global_transform.basis_xform(own) if is_flat else racer.basis * own
	return from_scene(way).normalized()


func test_a_restart_before_the_first_tick_leaves_the_racer_where_it_stands() -> void:
	var trial := make_straight(2)
	check(trial.restart())
	at_place(place_of(trial.racer), GRID)
	trial = make_trial([Vector2.ZERO, Vector2(50, 0)], Vector2(20, 0))
	trial.restart()
	at_place(place_of(trial.racer), Vector2(-15, 0))


func test_a_fast_racer_starts_even_if_its_first_move_after_a_restart_passes_the_gate() -> void:
	var trial := make_straight(2)
	equal(race(trial, [Vector2(70, 0)], 500.0).time, 0.1)


func test_a_nose_that_is_set_faces_the_way_from_a_line_a_file_and_a_run_up() -> void:
	var noses := [Vector2.UP, Vector2.LEFT] if is_flat else [Vector3.BACK, Vector3.RIGHT * 2.0]
	var file := write_file("user://nose_start.toml", FILE)
	for nose: Variant in noses:
		var line := add_line(Vector2(-5, 0), Vector2.RIGHT)
		var trials := [
			make_straight(2, {"start_line": line, "racer": make_weightless_body()}),
			make_trial([], GRID, {"course_file": file, "racer": make_weightless_body()}),
			make_straight(2, {"reverse": true, "racer": make_weightless_body()}),
		]
		for trial: Node in trials:
			trial.racer_nose = nose
			trial.restart()
			at_place(way_of(trial.racer, nose), Vector2.LEFT if trial.reverse else Vector2.RIGHT)
			check(trial.get_rig().get_nose().is_equal_approx(nose.normalized()))
			check(is_flat or trial.racer.basis.y.is_equal_approx(Vector3.UP))


func test_a_racer_that_kept_its_speed_sets_no_record_until_its_script_clears_it() -> void:
	for kind: String in MOVES:
		var craft := make_craft(kind)
		var trial := make_sprint(craft)
		var first := await next_result(trial)
		trial.restart()
		var second := await next_result(trial)
		check(second.time < first.time and not second.is_record, kind)
		equal(second.practice_reason, &"kept_speed")
		trial.restart()
		craft.speed = 0.0
		equal((await next_result(trial)).practice_reason, &"")
		free_all([trial, craft])


func test_a_speed_that_outlasts_the_hold_is_caught_too() -> void:
	var craft := make_craft("CharacterBody")
	var trial := make_sprint(craft, craft, {"countdown": 0.1, "hold_racer": true})
	check((await next_result(trial)).is_record)
	trial.restart()
	equal((await next_result(trial)).practice_reason, &"kept_speed")


func test_a_racer_that_starts_at_full_speed_or_is_moved_by_hand_is_never_flagged() -> void:
	var craft := make_craft("CharacterBody")
	craft.gain = 9000.0
	var trial := make_sprint(craft)
	await next_result(trial)
	trial.restart()
	equal((await next_result(trial)).practice_reason, &"")

	trial = make_straight(2, {"racer": make("CharacterBody")})
	for speed in 50:
		drive(trial, [place_of(trial.racer) + Vector2(1, 0)], 0.5 * (speed + 1))
	check(race(trial, [Vector2(52, 0)]).is_record)
