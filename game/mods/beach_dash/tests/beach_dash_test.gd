extends ModTestCase


func play_as_a_newcomer() -> void:
	await restart_game(func(made: Game) -> void: made.is_attended = true)
	game.menus.close()
	await ticks(20)


func slow_test_it_waits_for_a_newcomer_and_for_nobody_who_has_finished_a_course() -> void:
	await play_as_a_newcomer()
	check("marked START" in text_under(game.overlay))
	race()
	check(trial.get_last_result().medal_id > TimeTrialMedals.MEDAL_NONE)
	await play_as_a_newcomer()
	equal(trial.get_state(), &"idle")


func slow_test_someone_who_wanders_off_is_let_go_without_a_word() -> void:
	await play_as_a_newcomer()
	race(5.0)
	check(game.is_racing())
	player.put(Island.place(&"meadow"), Vector3.FORWARD)
	await ticks(20)
	check(not game.is_racing() and "again" not in text_under(game.overlay))
