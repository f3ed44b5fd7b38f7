extends "racing.gd"
## Several racers: their order, and the gaps between them.


func rank(host: Node) -> TimeTrialStandings:
	var standings := TimeTrialStandings.new()
	host.add_child(standings)
	return standings


func test_the_racer_further_round_a_hairpin_leads() -> void:
	for has_path: bool in [false, true]:
		var host := make_hairpin()
		if has_path:
			host.route = make_path(hairpin_road())
		else:
			race(host, hairpin_road())
		var rival := make_rival(host, Vector2(-2, 0))
		var standings := rank(host)
		race(host, [Vector2(15, 0)], 5.0)
		race(rival, [Vector2(70, 0)])
		equal(standings.get_order(), [rival, host])
		near(rival.get_progress().distance / units(), 70.0, 1.0)


func test_the_outside_lane_of_a_wide_gate_is_not_behind() -> void:
	var host := make_straight(3)
	for gate in host.get_children():
		gate.radius = 18.0 * units()
	var rival := make_rival(host, Vector2(-2, 14))
	var standings := rank(host)
	race(host, [Vector2(43, 0)])
	race(rival, [Vector2(47, 14)])
	equal(standings.get_order(), [rival, host])


func test_those_who_are_out_rank_by_how_far_they_got() -> void:
	var host := make_straight(4, {"time_limit": 4.0})
	var standings := rank(host)
	var trials: Array[Node] = [host]
	for rival in 2:
		trials.append(make_rival(host, Vector2(-2, 0)))
	for index in 3:
		race(trials[index], [Vector2([10, 60, 80][index], 0)])
	wait(trials[0], 5.0)
	wait(trials[1], 5.0)
	trials[2].cancel()
	wait(trials[2], 0.1)
	equal(standings.get_order(), [trials[2], trials[1], trials[0]])
	equal([standings.get_gap(host, trials[1]), standings.get_gap_info(host)], [NAN, null])


func test_a_winner_who_drives_on_keeps_first_place() -> void:
	for laps: int in [1, 2]:
		var host := make_circuit(-5, {"laps": laps})
		var rival := make_rival(host, on_track(-5))
		var standings := rank(host)
		race(rival, arc(-5, 360 * laps + 10), 100.0)
		race(host, arc(-5, 360 * laps - 20), 50.0)
		drive(rival, arc(10, 380), 40.0)
		equal(standings.get_order(), [rival, host])


func test_gaps_are_in_seconds_and_name_the_neighbour() -> void:
	var leader := make_straight(3, {"racer_name": "Red", "countdown": 0.5})
	var second := make_rival(leader, Vector2(-2, 0), {"racer_name": "Blue"})
	var standings := rank(leader)
	equal([leader.get_standings(), second.get_standings()], [standings, standings])
	for trial: Node in [leader, second]:
		trial.arm()
		wait(trial, 0.5)
	drive(leader, [Vector2(73, 0)])
	wait(second, 1.0)
	drive(second, [Vector2(48, 0)])
	near(standings.get_gap(second, leader), 1.0, 0.03)
	near(standings.get_gap(leader, second), -1.0, 0.03)
	var behind := standings.get_gap_info(second)
	equal([behind.against, behind.name], [TimeTrialGap.AGAINST_RACER, "Red"])
	equal(standings.get_gap_info(leader).name, "Blue")
	near(standings.get_gap_info(leader).seconds, -1.0, 0.03)

	equal([standings.get_gap(leader, self), standings.get_gap_info(null)], [NAN, null])
	second.free()
	equal([standings.get_order(), standings.get_gap_info(leader)], [[leader], null])
	standings.free()
	equal(leader.get_standings(), null)


func test_the_order_follows_trials_that_step_by_themselves() -> void:
	var host := make_straight(2, {"auto_step": true})
	var rival := make_rival(host, Vector2(-2, 0), {"auto_step": true})
	var standings := rank(host)
	race(host, [Vector2(20, 0)])
	race(rival, [Vector2(19, 0)])
	await ticks(3)
	equal(standings.get_place(rival), 2)
	host.racer.position = to_scene(Vector2(18, 0))
	await ticks(1)
	equal(standings.get_place(rival), 1)


## The manual's recipe, for either dimension.
func add_opponent(player: Node, racer: Node, racer_name: String) -> Node:
	var trial := make("TimeTrial")
	trial.course_source = player
	trial.racer = racer
	trial.racer_name = racer_name
	trial.records = TimeTrialRecords.new()
	trial.record_ghost = false
	trial.show_markers = false
	trial.show_hud = false
	trial.show_ghosts = false
	trial.play_sounds = false
	trial.use_keys = false
	add_child(trial)
	return trial


func test_an_opponent_is_only_ranked_and_starts_with_the_player() -> void:
	var properties := {"auto_step": true, "countdown": 0.1, "hold_racer": true, "records": null}
	var player := make_straight(2, properties)
	var standings := rank(player)
	var racer := make("Node")
	racer.position = to_scene(Vector2(-4, 2))
	add_child(racer)
	var opponent := add_opponent(player, racer, "Blue")
	await ticks(10)
	equal([opponent.get_state(), opponent.get_elapsed()], [&"racing", player.get_elapsed()])
	drive(opponent, [Vector2(52, 2)])
	await ticks(1)
	equal([opponent.get_state(), standings.get_place(opponent)], [&"finished", 1])
	equal([player.get_best_time(), opponent.get_child_count(true)], [INF, 0])

	for trial: Node in standings.get_order():
		trial.restart()
	await ticks(10)
	equal([opponent.get_state(), opponent.get_elapsed()], [&"racing", player.get_elapsed()])
	at_place(place_of(racer), Vector2(-4, 2))
