extends "hud_track.gd"
## The parts do no more work than a change calls for, however long the course is.

const MANY := 200


func markers() -> Node:
	var kind: Script = TimeTrialMarkers2D if is_2d else TimeTrialMarkers3D
	for node in trial.find_children("*", "", true, false):
		if is_instance_of(node, kind):
			return node
	return null


## An object for each marker, which is replaced whenever that marker is made again.
func marker_objects() -> Array:
	return markers()._markers.duplicate() if is_2d else markers()._gates.duplicate()


func marker_nodes() -> Array:
	return markers()._canvases.duplicate() if is_2d else markers()._markers.duplicate()


func remade_since(before: Array) -> Array:
	var now := marker_objects()
	return range(now.size()).filter(func(place: int) -> bool: return now[place] != before[place])


func shown_count() -> int:
	return marker_nodes().filter(func(node: Node) -> bool: return node.visible).size()


func test_only_the_markers_of_gates_that_changed_are_made_again() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_straight(20)
		var objects := marker_objects()
		var nodes := marker_nodes()
		trial.add_child(Node.new())
		trial.laps = trial.laps
		trial.gold_time = 9.0
		trial.get_child(3).radius = trial.get_child(3).radius
		stand(TICK)
		equal(remade_since(objects), [])
		trial.get_child(10).position = in_scene(Vector2(400, 3))
		stand(TICK)
		# Its neighbours face along the course, so they turn.
		check(10 in remade_since(objects), "the gate's own marker follows it")
		check(remade_since(objects).size() <= 3, str(remade_since(objects)))
		equal(marker_nodes(), nodes)
		equal(nodes[10].position, in_scene(Vector2(400, 3)))


func test_a_change_of_every_turn_is_spread_over_frames_with_the_nearest_first() -> void:
	for flat: bool in [false, true]:
		is_2d = flat
		lay_out_straight(MANY, {"auto_arm": false, "show_hud": false})
		drive([Vector2(40 * (MANY - 2) + 5, 0)], 600.0)
		await ticks(70)
		equal(shown_count(), 1)
		trial.cancel()
		var nodes := marker_nodes()
		check(nodes[MANY - 2].visible and not nodes[0].visible)
		check(shown_count() < MANY / 4.0, str(shown_count()))
		await ticks(70)
		equal(shown_count(), MANY)


func test_the_watcher_lists_what_has_changed_and_finds_places() -> void:
	var add_alternative := func(its_trial: Node) -> void:
		var other := TimeTrialGate3D.new()
		other.position.x = 30.0
		its_trial.get_child(1).add_child(other)
	lay_out_straight(3, {}, add_alternative)
	var watcher: TimeTrialGateWatcher = trial.watch_gates()
	equal(Array(watcher.take_changed_gates()), [0, 1, 2, 3])
	equal(Array(watcher.take_changed_gates()), [])
	equal([watcher.find(1, 1), watcher.find(2, 0), watcher.find(2, 1)], [2, 3, -1])
	equal([watcher.get_info(2).via, watcher.get_info(4), watcher.get_info(-1)], [1, null, null])
	equal(Array(watcher.find_near(Vector3(85, 0, 0), 1.0)), [3])
	equal(Array(watcher.take_changed_turns(1)), [0])
	check(watcher.has_changed_turns())
	equal(Array(watcher.take_changed_turns(9)), [1, 2, 3])
	equal(watcher.get_turn(2), TimeTrialProgress.TURN_AFTER)
	trial.get_child(2).label = "End"
	equal(Array(watcher.take_changed_gates()), [3])
	equal([trial.get_gate_info(2).label, trial.get_gate_info(3)], ["End", null])
	trial.free()
	trial = null
	equal([Array(watcher.take_changed_gates()), watcher.get_count()], [[], 0])


func test_the_sounds_of_a_long_race_are_all_made_before_it() -> void:
	var sounds := PreparedSounds.new()
	lay_out_straight(MANY, {"gold_time": 99.0}, func(its: Node) -> void: its.add_child(sounds))
	var made := TimeTrialSounds._streams.size()
	drive([Vector2(40 * MANY, 0)], 600.0)
	equal(trial.get_last_result().medal, &"gold")
	equal(TimeTrialSounds._streams.size(), made)
	# Two octaves of semitones, and the medal.
	equal(sounds.heard.size(), 26)


class PreparedSounds:
	extends TimeTrialSounds

	var heard: Dictionary[AudioStream, bool] = {}

	func play(cue: StringName, index: int = 0) -> void:
		heard[_stream_for(cue, index)] = true

	func _can_be_heard() -> bool:
		return true
