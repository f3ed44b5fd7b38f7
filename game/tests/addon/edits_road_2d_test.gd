extends "editing.gd"
## The width that laid gates take from a 2D road.


func _init() -> void:
	is_flat = true


func add_line(points: Array, width: float, parent: Node = level) -> Line2D:
	var line: Line2D = add(Line2D.new(), parent, "Line%d" % parent.get_child_count())
	line.points = PackedVector2Array(points)
	line.width = width * unit()
	return line


func test_gates_take_the_width_of_the_line_that_draws_the_road() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	add_line([at(0, 100), at(90, 100)], 0.2)
	add_line([at(0, 130), at(90, 130)], 20)
	var road := add_line([at(0, 100), at(90, 100)], 6)
	check(String(road.name) in undone_and_redone(editor.lay_along_path.bind(path, 2)).message)
	equal(widths(), [6.0, 6.0])


func test_the_lines_width_curve_is_followed_from_its_own_beginning() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	var road := add_line([at(90, 100), at(0, 100)], 8)
	road.width_curve = Curve.new()
	road.width_curve.add_point(Vector2(0, 1))
	road.width_curve.add_point(Vector2(1, 0.5))
	editor.lay_along_path(path, 3)
	equal(widths(), [4.0, 6.0, 8.0])


func test_a_line_under_the_path_counts_before_a_script_has_given_it_points() -> void:
	var path := add_path([at(0, 0), at(90, 0)])
	path.scale = Vector2(2, 2)
	add_line([], 3, path)
	editor.lay_along_path(path, 2)
	equal(widths(), [6.0, 6.0])


func test_gates_reach_from_wall_to_wall() -> void:
	var path := add_path([at(0, 0), at(20, 0)])
	add_block(trial.to_local(at(10, 78)), 40)
	add_block(trial.to_local(at(10, 124)), 40)
	await ticks(2)
	same_place(editor.lay_along_path(path, 2).gates[1].global_position, at(20, 101))
	equal(widths(), [6.0, 6.0])
