extends "hud_track.gd"
## The keys and buttons of the replay and of the name field never reach the game.

const BACK := &"game_back"
const JUMP := &"game_jump"

var listener: Listener


func set_up() -> bool:
	super()
	bind(BACK, [key(KEY_ESCAPE), button(JOY_BUTTON_B)])
	bind(JUMP, [key(KEY_SPACE), key(KEY_ENTER), button(JOY_BUTTON_A)])
	listener = Listener.new()
	add_child(listener)
	return true


func tear_down() -> void:
	InputMap.erase_action(BACK)
	InputMap.erase_action(JUMP)
	await super()


func bind(action: StringName, events: Array[InputEvent]) -> void:
	InputMap.add_action(action)
	for event in events:
		InputMap.action_add_event(action, event)


func key(code: Key) -> InputEvent:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	return event


func button(index: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = index
	return event


## Presses it for [param held] ticks, as a device does, so that [Input] knows.
func tap(event: InputEvent, held := 0) -> void:
	await get_tree().process_frame
	send(event, true)
	await ticks(held)
	if held > 0 and event is InputEventKey:
		var repeat: InputEventKey = event.duplicate()
		repeat.echo = true
		send(repeat, true)
		await ticks(held)
	send(event, false)
	await ticks(3)


func send(event: InputEvent, is_pressed: bool) -> void:
	var copy := event.duplicate()
	copy.pressed = is_pressed
	Input.parse_input_event(copy)


func finish() -> TimeTrialTopTen:
	lay_out_straight(3, {}, func(_trial: Node) -> void: hud.make_room = false)
	drive([Vector2(81, 0)])
	await next_reading()
	# The test before this one ended by releasing every action.
	listener.heard.clear()
	return results_node("TopTen").get_child(0)


func test_the_replay_keeps_its_keys_from_the_game() -> void:
	await finish()
	for mode: ProcessMode in [PROCESS_MODE_PAUSABLE, PROCESS_MODE_ALWAYS]:
		listener.process_mode = mode
		for close: InputEvent in [key(KEY_ESCAPE), button(JOY_BUTTON_B)]:
			for held: int in [0, 2]:
				await tap(key(KEY_V))
				check(get_tree().paused, "it has opened")
				await tap(key(KEY_SPACE))
				await tap(close, held)
				equal([get_tree().paused, listener.heard], [false, []])


func test_the_name_field_keeps_its_keys_from_the_game() -> void:
	var top_ten := await finish()
	var ends := [key(KEY_ESCAPE), key(KEY_ENTER), button(JOY_BUTTON_A), button(JOY_BUTTON_B)]
	for mode: ProcessMode in [PROCESS_MODE_PAUSABLE, PROCESS_MODE_ALWAYS]:
		listener.process_mode = mode
		for end: InputEvent in ends:
			for held: int in [0, 2]:
				top_ten.begin_naming()
				check(top_ten.is_naming())
				await tap(key(KEY_SPACE))
				await tap(end, held)
				equal([top_ten.is_naming(), get_tree().paused, listener.heard], [false, false, []])


func test_the_enter_that_opens_the_name_field_is_not_the_games_even_if_it_is_held() -> void:
	var top_ten := await finish()
	await tap(key(KEY_ENTER), 2)
	check(top_ten.is_naming())
	await tap(key(KEY_ESCAPE))
	equal([listener.heard, Input.is_action_pressed(JUMP)], [[], false])


func test_the_game_has_its_keys_back_however_they_end() -> void:
	var bindings := func() -> Array: return InputMap.get_actions().map(InputMap.action_get_events)
	var top_ten := await finish()
	TimeTrialReplay.open(trial).close()
	var before: Array = bindings.call()
	top_ten.begin_naming()
	TimeTrialReplay.open(trial)
	await tap(key(KEY_SPACE))
	trial.free()
	get_tree().paused = false
	equal([bindings.call(), listener.heard], [before, []])
	await tap(key(KEY_ESCAPE))
	for way: String in ["event", "frame", "tick"]:
		check("%s %s" % [BACK, way] in listener.heard, str(listener.heard))


## Reads its actions in every way that a game does.
class Listener:
	extends Node

	const ACTIONS: Array[StringName] = [BACK, JUMP, &"ui_cancel", &"ui_accept"]

	var heard: Array[String] = []

	func _input(event: InputEvent) -> void:
		for action in ACTIONS:
			if event.is_action(action):
				heard.append("%s event" % action)

	func _process(_delta: float) -> void:
		_poll("frame")

	func _physics_process(_delta: float) -> void:
		_poll("tick")

	func _poll(way: String) -> void:
		for action in ACTIONS:
			var is_new := Input.is_action_just_pressed(action)
			if is_new or Input.is_action_pressed(action) or Input.is_action_just_released(action):
				heard.append("%s %s" % [action, way])
