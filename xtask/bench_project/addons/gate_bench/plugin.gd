@tool
extends EditorPlugin
## Times the move of one gate of a long course, in 3D and 2D, and then quits the editor.
##
## A figure is the time from the move until two whole frames of the editor have passed. In those
## the course is read again, and the gizmos, overlay, inspector and warnings are brought up to date.

const GATE_COUNT := 1000
const GATE_SPACING := 20.0
const MOVES := 21
const PIXELS_PER_METRE := 50.0

var _has_failed := false


func _ready() -> void:
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	for dimension: String in ["3D", "2D"]:
		for has_route: bool in [false, true]:
			EditorInterface.open_scene_from_path(_save_level(dimension, has_route))
			EditorInterface.set_main_screen_editor(dimension)
			var trial := EditorInterface.get_edited_scene_root().get_node(^"Trial")
			var times := await _time_moves(trial)
			var course := "%s %s a route" % [dimension, "with" if has_route else "without"]
			var figures := "median %.1f ms, slowest %.1f ms" % [times[MOVES >> 1], times[-1]]
			print("figure: Editor, moving one gate of %d in %s: %s" % [GATE_COUNT, course, figures])
	get_tree().quit(1 if _has_failed else 0)


## The milliseconds that each move took, fastest first.
func _time_moves(trial: Node) -> PackedFloat64Array:
	var drawing := get_tree().root.find_child("TimeTrialDrawing", true, false)
	var gate := trial.get_child(GATE_COUNT >> 1)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(gate)
	drawing.redraw_what_changed()
	await _frames(30)
	var times := PackedFloat64Array()
	for move in MOVES:
		# The editor would sleep between frames, and that is no work.
		OS.low_processor_usage_mode_sleep_usec = 1
		var began := Time.get_ticks_usec()
		gate.position.x += gate.radius / 100.0
		drawing.redraw_what_changed()
		await _frames(2)
		times.append((Time.get_ticks_usec() - began) / 1000.0)
		var drawn: Object = drawing.picture_of(trial).gates[GATE_COUNT >> 1]
		if drawn.transform.origin.distance_to(gate.position) > gate.radius / 200.0:
			push_error("The gate was not drawn where it was moved to.")
			_has_failed = true
	times.sort()
	return times


## Saves a ring of gates, and returns the scene's path.
func _save_level(dimension: String, has_route: bool) -> String:
	var level: Node = ClassDB.instantiate("Node" + dimension)
	level.name = &"Level"
	var trial := _add("TimeTrial" + dimension, "Trial", level, level)
	trial.racer = _add("Node" + dimension, "Racer", level, level)
	trial.circuit = true
	if has_route:
		trial.route = _add("Path" + dimension, "Road", level, level)
		trial.route.curve = ClassDB.instantiate("Curve" + dimension)
	for index in GATE_COUNT:
		var gate := _add("TimeTrialGate" + dimension, "Gate%d" % index, trial, level)
		var place := Vector2.from_angle(index * TAU / GATE_COUNT) * GATE_SPACING * GATE_COUNT / TAU
		if dimension == "3D":
			gate.position = Vector3(place.x, 0.0, place.y)
		else:
			gate.position = place * PIXELS_PER_METRE
		if has_route:
			trial.route.curve.add_point(gate.position)
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var path := "res://level_%s_%s.tscn" % [dimension, has_route]
	ResourceSaver.save(scene, path)
	return path


func _add(kind: String, node_name: String, parent: Node, level: Node) -> Node:
	var node: Node = ClassDB.instantiate(kind)
	node.name = node_name
	parent.add_child(node)
	node.owner = level
	return node


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame
