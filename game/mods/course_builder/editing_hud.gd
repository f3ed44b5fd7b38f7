extends CanvasLayer
## Says how a course stands, and writes each gate's number and each fault where it is.

const MOST_LISTED := 4
## For each of the workshop's rules.
const FAULTS: Dictionary[StringName, String] = {
	&"on_map": "Off the map",
	&"clearance": "Too near something solid",
	&"gate_clearance": "The ring touches something",
	&"forest_height": "Too low over the trees",
	&"on_land": "In the water",
	&"slope": "Too steep",
	&"depth": "Too shallow",
	&"obstacle": "Something is in the way",
	&"overlap": "Two gates overlap",
	&"backwards": "The gate faces backwards",
	&"turn": "Too sharp a turn",
	&"off_route": "The gate is off the way",
	&"unsure_facing": "The course turns straight back",
	&"grid": "The start is past the first gate",
}
const SIGN: Array[Vector2] = [Vector2(0, -20), Vector2(19, 13), Vector2(-19, 13)]
## Metres above a point at which its number is written.
const NUMBER_HEIGHT := 5.0
## Only faults within this many metres are named where they are.
const NAMING_DISTANCE := 70.0

var _course: BuiltCourse
var _points := PackedVector3Array()
var _faults: Array[Dictionary] = []

@onready var _game := Game.of(self)
@onready var _pins: Control = %Pins


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# After the camera has moved.
	process_priority = 15
	_pins.draw.connect(_draw_pins)
	_game.settings.changed.connect(_write, CONNECT_DEFERRED)


func _process(_delta: float) -> void:
	visible = not _game.menus.visible
	var margins := _game.touch.get_margins()
	%Panel.position = Vector2(margins.x, margins.y)
	# Wrapped text is tall until it knows its width, and a panel does not shrink by itself.
	%Panel.reset_size()
	_pins.queue_redraw()


func show_course(course: BuiltCourse) -> void:
	_course = course
	_points = course.get_points()
	_faults = course.get_faults()
	_write()


func _write() -> void:
	var length := 0.0
	for point in _points.size() - 1:
		length += _points[point].distance_to(_points[point + 1])
	var standing := tr("Not finished yet")
	if is_finite(_course.get_author_time()):
		standing = tr("Finished in %s") % TimeTrialResult.format_time(_course.get_author_time())
	%Title.text = _course.get_title()
	%Facts.text = tr("Gates: %d · %d m") % [_points.size() - 1, length] + "\n" + standing
	var lines := PackedStringArray()
	for fault: Dictionary in _faults.slice(0, MOST_LISTED):
		lines.append(tr("Gate %d: %s") % [fault.point, _describe(fault)])
	if _faults.size() > MOST_LISTED:
		lines.append(tr("And %d more") % (_faults.size() - MOST_LISTED))
	%Faults.text = "\n".join(lines)
	%Faults.visible = not lines.is_empty()


func _describe(fault: Dictionary) -> String:
	return tr(FAULTS.get(fault.rule, FAULTS[&"obstacle"]))


func _draw_pins() -> void:
	var camera := get_viewport().get_camera_3d()
	for point in _points.size():
		var place := _points[point] + Vector3.UP * (NUMBER_HEIGHT if point else 2.6)
		if camera.is_position_in_frustum(place):
			_write_at(camera.unproject_position(place), _name_point(point), Color.WHITE)
	for fault in _faults:
		var place: Vector3 = fault.place + Vector3.UP * 1.5
		if not camera.is_position_in_frustum(place):
			continue
		var centre := camera.unproject_position(place)
		var corners := Transform2D(0.0, centre) * PackedVector2Array(SIGN)
		_pins.draw_colored_polygon(corners, Palette.RED)
		_pins.draw_polyline(corners + corners.slice(0, 1), Color.WHITE, 2.5, true)
		_write_at(centre + Vector2(0, 8), "!", Color.WHITE)
		if camera.global_position.distance_to(place) < NAMING_DISTANCE:
			_write_at(centre + Vector2(0, 38), _describe(fault), Color("ffd0c4"))


func _name_point(point: int) -> String:
	if point == 0:
		return tr("START")
	var is_last := point == _points.size() - 1 and point >= BuiltCourse.MIN_GATES
	return tr("FINISH") if is_last else str(point)


func _write_at(foot: Vector2, text: String, colour: Color) -> void:
	var font := _pins.get_theme_font(&"font", &"Tag")
	var size := _pins.get_theme_font_size(&"font_size", &"Tag")
	var place := foot + Vector2.LEFT * 200.0
	var middle := HORIZONTAL_ALIGNMENT_CENTER
	_pins.draw_string_outline(font, place, text, middle, 400, size, 7, Palette.INK)
	_pins.draw_string(font, place, text, middle, 400, size, colour)
