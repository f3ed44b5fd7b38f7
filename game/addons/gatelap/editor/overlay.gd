@tool
extends RefCounted
## Draws 2D gates, the route, motions and faults over the editor's canvas, and drags a gate's
## radius.

const Sweep := preload("../editing/sweep.gd")
const RouteLines := preload("route_lines.gd")

const GATE := Color("ffc21f")
const ROUTE := Color("5fd0ff")
const SWEEP := Color("d58aff")
const FAULT := Color("ff3020")
const HANDLE := Color("ff7040")
## A click this many pixels from the handle still takes hold of it.
const HANDLE_REACH := 10.0
## A node and a gate of the course that are this many pixels apart are the same gate.
const SAME_PLACE := 0.5

## The radius before the drag that is going on, or 0.
var _radius_before := 0.0


func draw_trial(canvas: Control, trial: TimeTrial2D, faults: Array) -> void:
	var view := _view() * trial.get_course_transform()
	var route := PackedVector2Array(RouteLines.of_trial(trial))
	if route:
		canvas.draw_multiline(view * route, ROUTE, 1.5, true)
	for gate in trial.get_gate_infos():
		if Sweep.has_stated_motion(gate):
			_draw_sweep(canvas, view, trial, gate)
		_draw_gate(canvas, view, gate)
	for fault: RefCounted in faults:
		canvas.draw_circle(_view() * fault.position, 14.0, FAULT, false, 4.0, true)


func draw_handle(canvas: Control) -> void:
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


func _draw_gate(canvas: Control, view: Transform2D, gate: TimeTrialGateInfo) -> void:
	# In this space the gate's radius is 1.
	var pose := (view * gate.transform_2d).scaled_local(Vector2.ONE * gate.size.x / 2.0)
	if gate.shape == TimeTrialGateInfo.SHAPE_SPHERE:
		canvas.draw_circle(pose.origin, pose.x.length(), GATE, false, 2.0, true)
	else:
		var tip := Vector2(0.6, 0.0)
		var lines := PackedVector2Array([Vector2.UP, Vector2.DOWN, Vector2.ZERO, tip])
		lines.append_array([tip, Vector2(0.4, 0.15), tip, Vector2(0.4, -0.15)])
		canvas.draw_multiline(pose * lines, GATE, 2.0, true)
	canvas.draw_string(ThemeDB.fallback_font, pose.origin + Vector2(6, -8), str(gate.index))


func _draw_sweep(
	canvas: Control, view: Transform2D, trial: TimeTrial2D, gate: TimeTrialGateInfo
) -> void:
	canvas.draw_polyline(view * PackedVector2Array(Sweep.track(trial, gate)), SWEEP, 1.0, true)
	for moved: Transform2D in Sweep.poses(trial, gate):
		var pose := (view * moved).scaled_local(Vector2.ONE * gate.size.x / 2.0)
		if gate.shape == TimeTrialGateInfo.SHAPE_SPHERE:
			canvas.draw_circle(pose.origin, pose.x.length(), SWEEP, false, 1.0, true)
		else:
			canvas.draw_line(pose * Vector2.UP, pose * Vector2.DOWN, SWEEP, 1.0, true)


func _view() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform


func _selected() -> TimeTrialGate2D:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	return nodes[0] as TimeTrialGate2D if nodes.size() == 1 else null


func _handle_of(gate: TimeTrialGate2D) -> Vector2:
	var across := gate.global_transform.y
	var trial := gate.get_parent() as TimeTrial2D
	if trial:
		for info in trial.get_gate_infos():
			var pose := trial.get_course_transform() * info.transform_2d
			if pose.origin.distance_to(gate.global_position) < SAME_PLACE:
				across = pose.y.normalized() * across.length()
	return _view() * (gate.global_position - across * gate.radius)
