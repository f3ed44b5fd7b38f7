@tool
extends RefCounted
## Finds how wide a road is. A path has no width, so it is looked for where games keep it.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Road := preload("road.gd")
const _Section := preload("road_section.gd")
const _RoadProbe := preload("road_probe.gd")
const _Scenery := preload("scenery.gd")

## The names of the metadata, or of a script's property, that give a path's width.
const WIDTH_NAMES: Array[StringName] = [&"width", &"road_width", &"track_width"]
const LIST_TYPES: Array[int] = [TYPE_ARRAY, TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_FLOAT64_ARRAY]
## A gate is raised to a thick road's surface by at most this share of its width.
const HIGHEST_SURFACE := 0.25
## A Line2D draws the road if the path is never further than this share of its width from it.
const ON_THE_LINE := 0.25


## Gives the sections their edges, if it can. Returns sentences that say where the width came from.
static func measure(road: _Road, sections: Array[_Section]) -> PackedStringArray:
	var sentences := PackedStringArray()
	for key in WIDTH_NAMES:
		var value: Variant = road.path.get_meta(key) if road.path.has_meta(key) else null
		if value == null:
			value = road.path.get(key)
		if value == null:
			continue
		if _take_stated(road, sections, value):
			sentences.append("The width is the path's %s." % key)
			return sentences
		var template := "The path's %s is ignored: it has to be a number above 0, or one for each point."
		sentences.append(template % key)

	var line := _line_along(road, sections)
	if road.extrusion:
		_take_from_extrusion(road, sections)
		sentences.append("The width is that of %s." % road.extrusion.name)
	elif line:
		_take_from_line(road, sections, line)
		sentences.append("The width is that of %s." % line.name)
	elif _RoadProbe.measure(road.trial, sections):
		sentences.append("The width was measured from the colliders.")
	elif not _Scenery.can_be_asked(road.trial):
		sentences.append("The colliders were not measured, since %s." % _Scenery.ON_ANOTHER_THREAD)
	return sentences


## Returns whether the value is a width, or a list with a width for each point of the curve.
static func _take_stated(road: _Road, sections: Array[_Section], value: Variant) -> bool:
	var widths := []
	if typeof(value) in LIST_TYPES:
		widths = Array(value).duplicate()
	else:
		widths.resize(road.path.curve.point_count)
		widths.fill(value)
	if widths.size() != road.path.curve.point_count or not widths.all(_is_width):
		return false

	var offsets := road.control_offsets()
	# A curve that is closed by its flag goes on from its last point to its first.
	offsets.append(road.length())
	widths.append(widths[0] if road.path.curve.get(&"closed") else widths[-1])
	for section in sections:
		var width := _Road.interpolate(section.offset, offsets, widths)
		section.set_width(width * _scale_across(road.to_trial, section))
	return true


static func _is_width(value: Variant) -> bool:
	return (value is float or value is int) and is_finite(value) and value > 0


## How long one unit of another space is in the trial's, across the road.
static func _scale_across(to_trial: Variant, section: _Section) -> float:
	var to_own: Variant = to_trial.affine_inverse()
	var own_place: Variant = to_own * section.position
	return 1.0 / own_place.distance_to(to_own * (section.position + section.across))


static func _take_from_extrusion(road: _Road, sections: Array[_Section]) -> void:
	var extrusion := road.extrusion
	var basis: Basis = road.trial.global_basis.inverse() * extrusion.global_basis
	if not extrusion.path_local:
		basis *= road.path.global_basis
	var bounds := _Road.bounds_of(extrusion.polygon)
	var surface := _surface_of(extrusion.polygon, bounds.get_center().x)
	for section in sections:
		var scale: float = 1.0 / (basis.inverse() * section.across).length()
		# A mirror swaps the polygon's sides.
		scale *= signf(basis.determinant())
		section.set_edges(bounds.position.x * scale, bounds.end.x * scale)
		var highest := section.width() * HIGHEST_SURFACE
		section.surface = clampf(surface * basis.y.length(), -highest, highest)


## The top of the polygon's lowest layer at [param x], which is the floor of a tunnel too.
static func _surface_of(polygon: PackedVector2Array, x: float) -> float:
	var heights := PackedFloat64Array()
	for index in polygon.size():
		var from := polygon[index - 1]
		var to := polygon[index]
		if (from.x <= x) != (to.x <= x):
			heights.append(remap(x, from.x, to.x, from.y, to.y))
	heights.sort()
	return heights[1] if heights.size() > 1 else 0.0


## The widest Line2D that draws the road, or null. Narrower ones are its markings.
static func _line_along(road: _Road, sections: Array[_Section]) -> Line2D:
	if road.path is not Path2D:
		return null
	var widest: Line2D
	for line: Line2D in _Road.nodes_around(road.path, "Line2D"):
		if _draws_road(line, road, sections) and (not widest or line.width > widest.width):
			widest = line
	return widest


static func _draws_road(line: Line2D, road: _Road, sections: Array[_Section]) -> bool:
	if line.width <= 0.0:
		return false
	# A script often copies the path's points into such a line once the game runs.
	if line.get_parent() == road.path or line == road.path.get_parent():
		return true
	if line.get_point_count() < 2:
		return false
	var curve := _curve_of(line)
	for section in sections:
		var place := line.to_local(road.trial.to_global(section.position))
		if curve.get_closest_point(place).distance_to(place) > line.width * ON_THE_LINE:
			return false
	return true


static func _take_from_line(road: _Road, sections: Array[_Section], line: Line2D) -> void:
	var to_trial: Transform2D = road.trial.global_transform.affine_inverse() * line.global_transform
	var curve := _curve_of(line)
	for section in sections:
		var share := section.offset / road.length()
		if curve.get_baked_length() > 0.0:
			var place: Vector2 = to_trial.affine_inverse() * section.position
			share = curve.get_closest_offset(place) / curve.get_baked_length()
		var width := line.width * _scale_across(to_trial, section)
		if line.width_curve:
			width *= line.width_curve.sample_baked(share)
		section.set_width(width)


static func _curve_of(line: Line2D) -> Curve2D:
	var curve := Curve2D.new()
	for point in line.points:
		curve.add_point(point)
	if line.closed and curve.point_count > 0:
		curve.add_point(line.points[0])
	return curve
