@tool
extends RefCounted
## Measures a road's width against the scene's colliders. Distances are in the trial's units.

const Section := preload("road_section.gd")
const Colliders := preload("colliders.gd")

## An edge that is further from the path than this belongs to open ground and not to a road.
const FURTHEST_EDGE_3D := 20.0
const FURTHEST_EDGE_2D := 500.0
## The road's surface is looked for between these heights about the path.
const ABOVE_PATH := 1.0
const BELOW_PATH := 3.0
## A wall is looked for at this height, which is above a kerb.
const WALL_HEIGHT := 0.5
## The surface is felt at this spacing, and ends where it steps up or down by more than this.
const STRIDE := 0.5
## Halving the last stride this often finds an edge to the millimetre.
const HALVINGS := 9
## A surface that leans further than this from the section is no floor.
const STEEPEST_BANK := PI / 3.0


## Gives every section its edges, and returns true, if at least half of them can be measured.
## The others, such as those at a junction or over a jump, take the median width.
static func measure(trial: Node, sections: Array[Section]) -> bool:
	var widths := PackedFloat64Array()
	for section in sections:
		if trial is Node3D:
			_measure_surface(trial, section)
		else:
			_measure_between_walls(trial, section)
		if section.width() > 0.0:
			widths.append(section.width())
	widths.sort()
	var is_road := widths.size() * 2 >= sections.size()
	for section in sections:
		if not is_road:
			section.set_width(0.0)
		elif section.width() == 0.0:
			section.set_width(widths[widths.size() >> 1])
	return is_road


static func _measure_between_walls(trial: Node, section: Section) -> void:
	var reach: Vector2 = section.across * FURTHEST_EDGE_2D
	var left := _distance_to_wall(trial, section.position, -reach)
	var right := _distance_to_wall(trial, section.position, reach)
	if is_finite(left) and is_finite(right):
		section.set_edges(-left, right)


static func _measure_surface(trial: Node, section: Section) -> void:
	var top: Vector3 = section.position + section.up() * ABOVE_PATH
	var ground := _cast(trial, top, section.position - section.up() * BELOW_PATH)
	if not ground:
		return
	var normal: Vector3 = trial.global_basis.transposed() * ground.normal
	if normal.angle_to(section.up()) > STEEPEST_BANK:
		return
	var banked := Section.new(section.offset, trial.to_local(ground.position), section.forward)
	banked.lean_toward(normal)
	var left := _distance_to_edge(trial, banked, -banked.across, ground.collider)
	var right := _distance_to_edge(trial, banked, banked.across, ground.collider)
	if is_finite(left) and is_finite(right):
		section.lean_toward(normal)
		section.set_edges(-left, right)


## How far to one side the road meets a wall, drops away or gives way to another collider, or INF.
static func _distance_to_edge(trial: Node, section: Section, side: Vector3, road: Object) -> float:
	var up := section.up()
	var wall := _distance_to_wall(
		trial, section.position + up * WALL_HEIGHT, side * FURTHEST_EDGE_3D
	)
	var on_road: Vector3 = section.position
	var stride := STRIDE
	var halvings := 0
	while halvings <= HALVINGS:
		var distance: float = (on_road - section.position).dot(side)
		if distance > minf(wall, FURTHEST_EDGE_3D):
			return wall
		var next := on_road + side * stride
		var hit := _cast(trial, next + up * STRIDE, next - up * STRIDE)
		if hit and hit.collider == road:
			on_road = trial.to_local(hit.position)
		else:
			stride /= 2.0
			halvings += 1
	return minf((on_road - section.position).dot(side), wall)


static func _distance_to_wall(trial: Node, from: Variant, reach: Variant) -> float:
	var hit := _cast(trial, from, from + reach)
	return from.distance_to(trial.to_local(hit.position)) if hit else INF


static func _cast(trial: Node, from: Variant, to: Variant) -> Dictionary:
	return Colliders.cast(trial, trial.to_global(from), trial.to_global(to))
