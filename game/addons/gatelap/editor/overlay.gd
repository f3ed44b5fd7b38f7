@tool
extends RefCounted
## Draws 2D gates, the route and faults over the editor's canvas, and drags a gate's radius.

const Trials := preload("../parts/trials.gd")
const GATE := Color("ffc21f")

## The radius before the drag that is going on, or 0.
var _radius_before := 0.0


func draw_trial(canvas: Control, trial: TimeTrial2D, faults: Array) -> void:
	var view := _view() * trial.get_course_transform()
	var gates := Trials.main_gates(trial)
	for index in range(0 if trial.get_rules().get("circuit") else 1, gates.size()):
		var from: Vector2 = view * gates[index - 1].transform.origin
		canvas.draw_line(from, view * gates[index].transform.origin, Color("5fd0ff"), 1.5, true)
	for gate: Dictionary in trial.get_gates():
		var pose: Transform2D = (view * gate.transform).scaled_local(
			Vector2.ONE * gate.size.x / 2.0
		)
		if gate.shape == &"sphere":
			canvas.draw_circle(pose.origin, pose.x.length(), GATE, false, 2.0, true)
		else:
			var tip := Vector2(0.6, 0.0)
			var lines := PackedVector2Array([Vector2.UP, Vector2.DOWN, Vector2.ZERO, tip])
			lines.append_array([tip, Vector2(0.4, 0.15), tip, Vector2(0.4, -0.15)])
			canvas.draw_multiline(pose * lines, GATE, 2.0, true)
		canvas.draw_string(ThemeDB.fallback_font, pose.origin + Vector2(6, -8), str(gate.index))
	for fault: Dictionary in faults:
		canvas.draw_circle(_view() * fault.place, 14.0, Color("ff3020"), false, 4.0, true)


func draw_handle(canvas: Control) -> void:
	if _selected():
		canvas.draw_circle(_handle_of(_selected()), 6.0, Color.WHITE)
		canvas.draw_circle(_handle_of(_selected()), 4.0, Color("ff7040"))


## Returns whether the event belonged to the handle.
func take(event: InputEvent) -> bool:
	var gate := _selected()
	if not gate or event is not InputEventMouse:
		return false
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if _radius_before == 0.0:
		if is_click and event.is_pressed() and event.position.distance_to(_handle_of(gate)) < 10.0:
			_radius_before = gate.radius
		return _radius_before > 0.0
	gate.radius = maxf(
		roundf(gate.to_local(_view().affine_inverse() * event.position).length()), 1.0
	)
	if is_click:
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Resize gate")
		history.add_do_property(gate, &"radius", gate.radius)
		history.add_undo_property(gate, &"radius", _radius_before)
		history.commit_action()
		_radius_before = 0.0
	return true


func _view() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform


func _selected() -> TimeTrialGate2D:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	return nodes[0] as TimeTrialGate2D if nodes.size() == 1 else null


func _handle_of(gate: TimeTrialGate2D) -> Vector2:
	var across := gate.global_transform.y
	if gate.get_parent() is TimeTrial2D:
		for entry: Dictionary in gate.get_parent().get_gates():
			var pose: Transform2D = gate.get_parent().get_course_transform() * entry.transform
			if pose.origin.distance_to(gate.global_position) < 0.5:
				across = pose.y.normalized() * across.length()
	return _view() * (gate.global_position - across * gate.radius)
