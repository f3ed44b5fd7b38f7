extends "animated_figure.gd"
## The author ghost of a recorded course is drawn with the animation that the racer had.

const GHOST := "user://recording_animation_test.ghost"
const METRES := 20.0
## The ghost's bones may differ from the racer's by this many radians, which is about three ticks.
const WITHIN := 0.2

## The racer's bones at each tick of the recording, by its place along X.
var bones_by_place: Dictionary[float, Array] = {}


func tear_down() -> void:
	DirAccess.remove_absolute(GHOST)
	await super()


## The racer walks for the first half of the way, and then runs.
func record_course(player: AnimationPlayer) -> Array:
	var recorder := TimeTrialCourseRecorder.new()
	recorder.trial = trial
	add_child(recorder)
	player.play(&"walk")
	while racer.position.x < METRES:
		racer.position.x += METRES_A_SECOND * TICK
		if racer.position.x > METRES / 2.0:
			player.play(&"run")
		await ticks(1)
		bones_by_place[racer.position.x] = bones_of(racer)
	recorder.finish()
	var result := TimeTrialCourseEditor.new(trial).apply_recording(recorder.get_recording(), GHOST)
	check(result.ok, result.message)
	recorder.free()
	return result.gates


func bones_at(place: float) -> Array:
	var places := bones_by_place.keys()
	var nearest := places.bsearch(place - METRES_A_SECOND * TICK / 2.0)
	return bones_by_place[places[mini(nearest, places.size() - 1)]]


## Races the course, and compares the ghost that is drawn with the racer at the same place.
func check_drawn_ghost(ghosts: TimeTrialGhosts) -> void:
	racer.position.x = 0.0
	await ticks(3)
	trial.arm()
	var shown := []
	var matches := 0
	while racer.position.x < METRES * 0.9:
		racer.position.x += METRES_A_SECOND * TICK
		await ticks(1)
		var drawn := find(ghosts, "Skeleton")
		if drawn and drawn.is_visible_in_tree():
			shown.append(bones_of(ghosts))
			matches += int(difference(shown[-1], bones_at(drawn.global_position.x)) <= WITHIN)
	trial.cancel()
	check(shown.size() > 100, "the ghost was drawn in %d ticks" % shown.size())
	check(matches >= 0.9 * shown.size(), "%d of %d ticks match" % [matches, shown.size()])
	if shown:
		check(difference(shown[0], shown[-1]) > 2.0 * WITHIN, "the ghost hardly moved")


func test_the_author_ghost_is_animated_also_after_a_gate_has_moved() -> void:
	var player := add_player()
	add_child(racer)
	trial = TimeTrial3D.new()
	for part: String in NO_PARTS:
		trial.set(part, false)
	trial.racer = racer
	var ghosts := TimeTrialGhosts.new()
	trial.add_child(ghosts)
	add_child(trial)
	var gates := await record_course(player)
	# The ghost has to move by itself, and the racer has to stay to run again.
	player.stop()
	trial.restart_mode = 0
	await check_drawn_ghost(ghosts)

	# The ghost now starts later in its clips.
	gates[0].position.x += 2.0
	await ticks(3)
	near(trial.get_author_run().get_time(), trial.author_time - 2.0 / METRES_A_SECOND, 0.01)
	await check_drawn_ghost(ghosts)
