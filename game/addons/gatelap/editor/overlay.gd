@tool
extends RefCounted
## Draws 2D gates, the route, motions and faults over the editor's canvas, and drags a gate's
## radius.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _CoursePicture := preload("course_picture.gd")

const GATE := Color("ffc21f")
const ROUTE := Color("5fd0ff")
const SWEEP := Color("d58aff")
const FAULT := Color("ff3020")
const HANDLE := Color("ff7040")
## A click this many pixels from the handle still takes hold of it.
const HANDLE_REACH := 10.0
## Smooth lines are dear, so a longer list of points is drawn with plain ones.
const MOST_SMOOTH_POINTS := 2000
## If more gates are in view, their numbers would cover each other and are left out.
const MOST_NUMBERS := 200
const NUMBER_OFFSET := Vector2(6, -8)

var pictures: Dictionary[Node, _CoursePicture] = {}

## The radius before the drag that is going on, or 0.
var _radius_before := 0.0


func draw(canvas: Control) -> void:
	for trial in pictures:
		if trial is TimeTrial2D and trial.is_visible_in_tree():
			_draw_trial(canvas, _view() * trial.get_course_transform(), pictures[trial])
	if _selected():
		canvas.draw_circle(_handle_of(_selected()), 6.0, Color.WHITE)
		canvas.draw_circle(_handle_of(_selected()), 4.0, HANDLE)


## Returns whether the event belonged to the handle.
func take(event: InputEvent) -> bool:
	var gate := _selected()
	if not gate or event is not InputEventMouse:
		return false
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if _radius_before == 0.0:
		var is_on_handle: bool = event.position.distance_to(_handle_of(gate)) < HANDLE_REACH
		if is_click and event.is_pressed() and is_on_handle:
			_radius_before = gate.radius
		return _radius_before > 0.0
	var pointer := gate.to_local(_view().affine_inverse() * event.position)
	gate.radius = maxf(roundf(pointer.length()), 1.0)
	if is_click:
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Resize gate")
		history.add_do_property(gate, &"radius", gate.radius)
		history.add_undo_property(gate, &"radius", _radius_before)
		history.commit_action()
		_radius_before = 0.0
	return true


func _draw_trial(canvas: Control, view: Transform2D, picture: _CoursePicture) -> void:
	_draw_lines(canvas, view * (picture.route + picture.legs), ROUTE, 1.5)
	_draw_lines(canvas, view * picture.joined(picture.sweeps), SWEEP, 1.0)
	var screen := view.affine_inverse() * Rect2(Vector2.ZERO, canvas.size)
	var lines := PackedVector2Array()
	var in_view: Array[int] = []
	for place in picture.boxes.size():
		if screen.intersects(picture.boxes[place]):
			in_view.append(place)
			lines.append_array(picture.outlines[place])
	_draw_lines(canvas, view * lines, GATE, 2.0)
	if in_view.size() <= MOST_NUMBERS:
		for place in in_view:
			var corner := view * picture.boxes[place].get_center() + NUMBER_OFFSET
			canvas.draw_string(ThemeDB.fallback_font, corner, str(picture.gates[place].index))
	for fault: RefCounted in picture.faults:
		canvas.draw_circle(_view() * fault.position, 14.0, FAULT, false, 4.0, true)


func _draw_lines(canvas: Control, lines: PackedVector2Array, colour: Color, width: float) -> void:
	if lines.size() > MOST_SMOOTH_POINTS:
		canvas.draw_multiline(lines, colour)
	elif lines:
		canvas.draw_multiline(lines, colour, width, true)


func _view() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform


func _selected() -> TimeTrialGate2D:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	var gate := nodes[0] as TimeTrialGate2D if nodes.size() == 1 else null
	# An area gives its gate a size.
	return gate if gate and not gate.area else null


func _handle_of(gate: TimeTrialGate2D) -> Vector2:
	var across := gate.global_transform.y
	var trial := gate.get_parent()
	var place := pictures[trial].place_of(gate) if trial in pictures else -1
	if place >= 0:
		var pose: Transform2D = (
			trial.get_course_transform() * pictures[trial].gates[place].transform_2d
		)
		across = pose.y.normalized() * across.length()
	return _view() * (gate.global_position - across * gate.radius)
