extends Node3D
## Turns the player's presses into changes to a course, at the place where the player is.

signal changed
## The player wants to stop.
signal done

const EditingHud := preload("editing_hud.gd")
const EditingView := preload("editing_view.gd")
const Legs := preload("res://world/legs.gd")
const HUD_SCENE := "res://mods/course_builder/editing_hud.tscn"
const NONE := -1
## A point is in reach within this many metres beyond half its width, and a leg within that many.
const REACH := 3.0
const LEG_REACH := 4.0
const REFUSALS: Dictionary[StringName, String] = {
	&"too_many_gates": "The course has as many gates as it can hold.",
	&"too_far": "That is too far from the island.",
	&"too_close": "That is too close to the place before it or after it.",
	&"width": "A gate is from 3 to 24 m wide.",
	&"bad_start": "The race cannot start here.",
}

## The course that is being edited, or null.
var course: BuiltCourse
## The point that is in reach, and the one that the player carries.
var nearest := NONE
var carried := NONE

var _game: Game
var _view: EditingView
var _hud: EditingHud
var _points := PackedVector3Array()
var _gates: Array[Dictionary] = []
## What is carried is a new gate, which goes after the point [member carried].
var _is_inserting := false
## The actions that have been acted on and not let go since.
var _held: Array[StringName] = []


func _init(game: Game) -> void:
	_game = game
	_add_action(&"gate_move", "Move a gate", KEY_G, JOY_BUTTON_DPAD_UP)
	_add_action(&"gate_remove", "Remove a gate", KEY_X, JOY_BUTTON_LEFT_STICK)
	_add_action(&"gate_narrow", "Narrower gate", KEY_C, [JOY_AXIS_TRIGGER_LEFT, 1])
	_add_action(&"gate_widen", "Wider gate", KEY_V, [JOY_AXIS_TRIGGER_RIGHT, 1])
	_add_action(&"edit_undo", "Undo", KEY_Z, JOY_BUTTON_DPAD_LEFT)
	_add_action(&"edit_redo", "Redo", KEY_Y, JOY_BUTTON_RIGHT_STICK)
	game.touch.slots[&"gate_move"] = TouchControls.Slot.THUMB_ABOVE
	game.touch.slots[&"gate_remove"] = TouchControls.Slot.THUMB_HIGH
	game.touch.slots[&"edit_undo"] = TouchControls.Slot.TOP_THIRD
	game.touch.slots[&"edit_redo"] = TouchControls.Slot.TOP_FOURTH
	game.touch.slots[&"gate_widen"] = TouchControls.Slot.TOP_FIFTH
	game.touch.slots[&"gate_narrow"] = TouchControls.Slot.TOP_SIXTH
	game.touch.slots[&"next"] = TouchControls.Slot.THUMB_FAR


func _process(_delta: float) -> void:
	if not course:
		return
	# A release goes unseen while a menu is open.
	_held = _held.filter(Input.is_action_pressed)
	var in_reach := NONE if carried != NONE else _find_nearest()
	if in_reach != nearest:
		nearest = in_reach
		_show()
	_view.carry(_game.player.rider.transform, _get_carried_width())


func _unhandled_input(event: InputEvent) -> void:
	if not course or event is InputEventMouseMotion:
		return
	_held = _held.filter(
		func(action: StringName) -> bool: return not event.is_action_released(action)
	)
	for action in get_offers():
		# A trigger sends many events in one pull.
		if event.is_action_pressed(action) and action not in _held and action != &"restart":
			_held.append(action)
			get_viewport().set_input_as_handled()
			_act(action)
			return


func begin(edited: BuiltCourse, facing: Vector3) -> void:
	course = edited
	_held.clear()
	_view = EditingView.new(course.get_mover())
	_hud = load(HUD_SCENE).instantiate()
	add_child(_view)
	add_child(_hud)
	_read_course()
	if _gates:
		facing = -_gates[-1].transform.basis.z
	_game.overlay.hush()
	_game.player.put(_points[-1], facing, Mount.moved_by(course.get_mover(), _game.mounts))


func end() -> void:
	course = null
	carried = NONE
	nearest = NONE
	_view.queue_free()
	_hud.queue_free()


func get_offers() -> Dictionary[StringName, String]:
	if not course:
		return {}
	if carried != NONE:
		return {&"use": "Put it here", &"edit_undo": "Cancel"}
	var offers: Dictionary[StringName, String] = {&"use": "Drop a gate"}
	if nearest != NONE:
		offers[&"gate_move"] = "Move"
	elif _find_leg() != NONE:
		offers[&"gate_move"] = "Insert"
	if nearest > 0:
		offers[&"gate_narrow"] = "Narrower"
		offers[&"gate_widen"] = "Wider"
		offers[&"gate_remove"] = "Remove"
	if course.can_undo():
		offers[&"edit_undo"] = "Undo"
	if course.can_redo():
		offers[&"edit_redo"] = "Redo"
	offers[&"restart"] = "Race it"
	offers[&"next"] = "Done"
	return offers


func get_advice() -> String:
	if not course or carried != NONE or is_finite(course.get_author_time()):
		return ""
	if _gates.size() < BuiltCourse.MIN_GATES:
		return "Go where the course should go, and press {use} to drop each gate."
	return "The last gate is the finish. Race it with {restart}: finish it, and you can share it."


func _add_action(id: StringName, title: String, key: Key, pad: Variant) -> void:
	_game.controls.add_action(Action.new(id, title, key, pad))


func _act(action: StringName) -> void:
	match action:
		&"use":
			_conclude(_put_down())
		&"gate_move":
			_is_inserting = nearest == NONE
			carried = _find_leg() if _is_inserting else nearest
			_game.ambience.play(&"talk")
			_show()
		&"gate_narrow", &"gate_widen":
			_conclude(course.widen(nearest, 1 if action == &"gate_widen" else -1))
		&"gate_remove":
			_conclude(course.remove(nearest))
		&"edit_undo":
			if carried == NONE:
				course.undo()
			_conclude(&"")
		&"edit_redo":
			course.redo()
			_conclude(&"")
		&"next":
			done.emit()


## Returns why it is refused, or an empty name.
func _put_down() -> StringName:
	var place := _game.player.position
	if carried == NONE:
		return course.add_after(_gates.size(), place)
	return course.add_after(carried, place) if _is_inserting else course.move_to(carried, place)


func _conclude(refusal: StringName) -> void:
	if refusal:
		_game.overlay.say("Build", REFUSALS[refusal])
		return _game.ambience.play(&"falter")
	carried = NONE
	_game.ambience.play(&"tap")
	_read_course()
	changed.emit()


func _read_course() -> void:
	_points = course.get_points()
	_gates = course.get_gates()
	nearest = _find_nearest()
	_hud.show_course(course)
	_show()


func _show() -> void:
	_view.show_course(_points, _gates, nearest, NONE if _is_inserting else carried)


func _find_nearest() -> int:
	var found := NONE
	var least := INF
	for point in _points.size():
		var distance := _points[point].distance_to(_game.player.position)
		var half: float = _gates[point - 1].width / 2.0 if point > 0 else 0.0
		if distance < minf(least, half + REACH):
			found = point
			least = distance
	return found


## The point that begins the leg that the player is on.
func _find_leg() -> int:
	return Legs.find_near(_points, _game.player.position, LEG_REACH)


## It is 0 while nothing is carried.
func _get_carried_width() -> float:
	if carried == NONE:
		return 0.0
	return _gates[carried - 1].width if carried > 0 else 4.0
