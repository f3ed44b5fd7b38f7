extends "racers.gd"
## Pauses that begin within a physics tick.

## Moves at a steady speed, and pauses in every tick, before its move or after it.
const PAUSER := """extends %s
var speed: Variant
var pauses_first := false
var pause: Callable
func _physics_process(_delta: float) -> void:
	if pauses_first:
		pause.call()
	set("velocity", speed)
	call("move_and_slide")
	if not pauses_first:
		pause.call()
"""


func make_pauser(pause: Callable, pauses_first := false) -> Node:
	var racer := make_body("CharacterBody")
	with_script(racer, PAUSER % racer.get_class())
	racer.speed = to_scene(Vector2(23, 0))
	racer.pauses_first = pauses_first
	racer.pause = func() -> void:
		if place_of(racer).x > -1.0:
			pause.call()
	return racer


func freeze() -> void:
	get_tree().paused = true
	get_tree().create_timer(0.02).timeout.connect(get_tree().set_pause.bind(false))


func is_timed_exactly(racer: Node) -> void:
	var trial := make_sprint(racer)
	var result := await next_result(trial)
	equal(result.time if result else INF, 0.435)
	if result:
		at_place(from_scene(ghost_pose(result.ghost, 0.2).origin), Vector2(4.6, 0), 0.03)
	free_all([trial, racer])
	await until(func() -> bool: return not get_tree().paused)


func test_a_freeze_after_the_racers_move_misses_no_gate_and_saves_no_time() -> void:
	await is_timed_exactly(make_pauser(freeze))


func test_nor_does_one_just_before_a_character_slides() -> void:
	await is_timed_exactly(make_pauser(freeze, true))


func test_nor_does_one_that_ends_in_the_same_tick() -> void:
	var blink := func() -> void:
		get_tree().paused = true
		get_tree().paused = false
	await is_timed_exactly(make_pauser(blink))


func test_only_the_move_before_the_pause_passes_a_gate() -> void:
	var racer := make("Node")
	var trial := make_sprint(racer)
	await ticks(3)
	await get_tree().physics_frame
	racer.position = to_scene(Vector2(1, 0))
	trial.paused = true
	racer.position = to_scene(Vector2(6, 0))
	await ticks(2)
	trial.paused = false
	await ticks(2)
	equal(trial.get_due_gate(), 1)


func test_a_restart_in_the_pause_takes_no_step_of_the_old_attempt() -> void:
	var racer := make("Node")
	var trial := make_sprint(racer)
	await ticks(3)
	racer.position = to_scene(Vector2(-1, 0))
	await ticks(2)
	await get_tree().physics_frame
	racer.position = to_scene(Vector2(1, 0))
	trial.paused = true
	trial.restart()
	await ticks(2)
	equal(trial.get_due_gate(), 0)
