@tool
extends RefCounted
## A [Path3D] or a [Path2D] as a road in a trial's own space, which can be cut into sections.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Section := preload("road_section.gd")

## A path is closed if its ends are nearer to each other than this share of its length.
const CLOSED_GAP := 0.01
## A path that is tipped further than this was drawn in another plane, and its top means nothing.
const STEEPEST_TIP := PI / 3.0
## The most points that the core takes. A road of 20 km is baked into more.
const MOST_POINTS := 100_000

var trial: Node
var path: Node
## From the path's own space to the trial's.
var to_trial: Variant
## The [CSGPolygon3D] that makes the road's surface along the path, or null.
var extrusion: Node


## The nodes of one class in the scene that holds [param node], or in the whole tree in a game.
static func nodes_around(node: Node, kind: String) -> Array[Node]:
	var top: Node = node.get_tree().edited_scene_root
	if not top or not (top == node or top.is_ancestor_of(node)):
		top = node.get_viewport()
	var nodes := top.find_children("*", kind, true, false)
	if top.is_class(kind):
		nodes.append(top)
	return nodes


static func has_curve(path_node: Node) -> bool:
	return path_node.curve != null and path_node.curve.get_baked_length() > 0.0


static func bounds_of(polygon: PackedVector2Array) -> Rect2:
	var bounds := Rect2(polygon[0], Vector2.ZERO)
	for corner in polygon:
		bounds = bounds.expand(corner)
	return bounds


## The value at [param key], between those of its neighbours in the rising [param keys].
static func interpolate(key: float, keys: PackedFloat64Array, values: PackedFloat64Array) -> float:
	var after := clampi(keys.bsearch(key), 1, keys.size() - 1)
	var span := keys[after] - keys[after - 1]
	var share := clampf((key - keys[after - 1]) / span, 0.0, 1.0) if span > 0.0 else 0.0
	return lerpf(values[after - 1], values[after], share)


## How far along a line of points each of them is.
static func distances_along(line: Variant) -> PackedFloat64Array:
	var distances := PackedFloat64Array([0.0])
	for index in range(1, line.size()):
		distances.append(distances[-1] + line[index].distance_to(line[index - 1]))
	return distances


func _init(of_trial: Node, path_node: Node) -> void:
	trial = of_trial
	path = path_node
	to_trial = trial.global_transform.affine_inverse() * path.global_transform
	if path is Path3D:
		extrusion = _find_extrusion()


## In the curve's own units.
func length() -> float:
	return path.curve.get_baked_length()


func is_closed() -> bool:
	if extrusion and extrusion.path_joined:
		return true
	var gap: float = path.curve.sample_baked(0.0).distance_to(path.curve.sample_baked(length()))
	return gap < length() * CLOSED_GAP


func points() -> Variant:
	return to_trial * _thinned(path.curve.get_baked_points())


## The sections at which the core lays [param count] gates. There are none if it cannot.
func even_sections(count: int) -> Array[_Section]:
	var line: Variant = points()
	# The two differ if the path is scaled.
	var distances := distances_along(line)
	var offsets: PackedFloat64Array = _thinned(distances_along(path.curve.get_baked_points()))
	var sections: Array[_Section] = []
	for place: TimeTrialRoutePlace in TimeTrialRoutes.lay_gates(line, count, is_closed()):
		var offset := interpolate(place.distance, distances, offsets)
		sections.append(section_facing(offset, place.position, place.direction))
	return sections


## The section at an offset along the curve.
func section_at(offset: float) -> _Section:
	var reach: float = path.curve.bake_interval
	var behind: Variant = to_trial * path.curve.sample_baked(maxf(offset - reach, 0.0))
	var ahead: Variant = to_trial * path.curve.sample_baked(minf(offset + reach, length()))
	return section_facing(offset, to_trial * path.curve.sample_baked(offset), ahead - behind)


## A section that is banked as the road is at that offset.
func section_facing(offset: float, place: Variant, direction: Variant) -> _Section:
	var section := _Section.new(offset, place, direction)
	if path is Path3D:
		_bank(section)
	return section


## The offset along the curve that is nearest to a place in the trial's space.
func offset_near(place: Variant) -> float:
	return path.curve.get_closest_offset(to_trial.affine_inverse() * place)


## The offset along the curve of each of its control points.
func control_offsets() -> PackedFloat64Array:
	var baked: Variant = path.curve.get_baked_points()
	var distances := distances_along(baked)
	var offsets := PackedFloat64Array()
	var index := 0
	for control: int in path.curve.point_count:
		# Each control point is one of the baked points.
		index = maxi(baked.find(path.curve.get_point_position(control), index), index)
		offsets.append(distances[index])
	return offsets


## Drops items of a packed array evenly until there are few enough. Both ends stay.
func _thinned(items: Variant) -> Variant:
	if items.size() <= MOST_POINTS:
		return items
	var kept: Variant = items.slice(0, 0)
	var stride: float = (items.size() - 1.0) / (MOST_POINTS - 1.0)
	for index in MOST_POINTS:
		kept.append(items[roundi(index * stride)])
	return kept


func _bank(section: _Section) -> void:
	var curve: Curve3D = path.curve
	var top: Vector3 = to_trial.basis * Vector3.UP
	if extrusion:
		var follows_tilt: bool = extrusion.path_rotation == extrusion.PATH_ROTATION_PATH_FOLLOW
		if follows_tilt and curve.up_vector_enabled:
			top = to_trial.basis * curve.sample_baked_up_vector(section.offset, true)
		section.lean_toward(top)
		return
	if top.angle_to(Vector3.UP) < STEEPEST_TIP:
		section.lean_toward(top)
	if not curve.up_vector_enabled:
		return
	# The curve's own top twists on a climbing bend, so only the tilt that was set is taken from it.
	var plain: Vector3 = to_trial.basis * curve.sample_baked_up_vector(section.offset, false)
	var tilted: Vector3 = to_trial.basis * curve.sample_baked_up_vector(section.offset, true)
	var tilt := plain.signed_angle_to(tilted, section.forward)
	section.lean_toward(section.up().rotated(section.forward, tilt))


## Kerbs and barriers follow the path too, so this is the widest polygon that lies across it.
## The class is named in a string, since Godot can be built without it.
func _find_extrusion() -> Node:
	var widest: Node
	var widest_width := 0.0
	for node in nodes_around(path, "CSGPolygon3D"):
		if node.mode != node.MODE_PATH or node.get_node_or_null(node.path_node) != path:
			continue
		if node.polygon.is_empty() or node.operation != node.OPERATION_UNION:
			continue
		var bounds := bounds_of(node.polygon)
		var lies_across := bounds.position.x <= 0.0 and bounds.end.x >= 0.0
		if lies_across and bounds.size.x > widest_width:
			widest = node
			widest_width = bounds.size.x
	return widest
