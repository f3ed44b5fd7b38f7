@tool
extends RefCounted
## Finds a road's edges among the scene's colliders, in the space of [code]scenery.gd[/code].

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Scenery := preload("scenery.gd")
const _Section := preload("road_section.gd")

## An edge that is further from the path than this belongs to open ground and not to a road. These
## are in metres, and grow for a racer that is larger than a car.
const FURTHEST_EDGE_3D := 20.0
const FURTHEST_EDGE_2D := 10.0
const LENGTH_OF_CAR := 5.0
## The road's surface is looked for between these heights about the path.
const ABOVE_PATH := 1.0
const BELOW_PATH := 3.0
## A wall is looked for at this height, which is above a kerb. The surface is felt at the same
## spacing, and ends where it steps up or down by more. It is less for a small racer.
const STRIDE := 0.5
const STRIDE_IN_SIZES := 0.35
## Halving the last stride this often finds an edge to the millimetre.
const HALVINGS := 9
## A surface that leans further than this from the section is no floor.
const STEEPEST_BANK := PI / 3.0

var _scenery: _Scenery
var _stride: float
var _furthest: float


## Gives every section its edges, and returns true, if at least half of them can be measured.
## The others, such as those at a junction or over a jump, take the median width.
static func measure(trial: Node, sections: Array[_Section]) -> bool:
	if not _Scenery.can_be_asked(trial):
		return false
	var probe := new(trial, trial.get_rig())
	var widths := PackedFloat64Array()
	for section in sections:
		probe._measure_section(trial, section)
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


## The global distances from a racer that travels along [param direction] to the road's left and
## right edge. Each is INF if there is none. Call it during a physics tick.
static func edges_beside(rig: TimeTrialRig, direction: Variant) -> Vector2:
	if not _Scenery.can_be_asked(rig.body) or direction.is_zero_approx():
		return Vector2.INF
	var probe := new(rig.body, rig)
	var place: Variant = rig.get_pose().origin
	if place is Vector2:
		return probe._walls_beside(_Scenery.lift(place), _Scenery.lift(direction))
	var ground := probe._ground_at(place, Vector3.UP, probe._stride)
	if ground:
		return probe._edges_of(ground, direction)
	return probe._walls_beside(place, direction)


## [param rig] may be null.
func _init(node: Node, rig: TimeTrialRig) -> void:
	_scenery = _Scenery.new(node, _Scenery.bodies_of_rig(rig))
	_stride = STRIDE
	_furthest = (FURTHEST_EDGE_2D if node is Node2D else FURTHEST_EDGE_3D) * _scenery.metre
	if rig:
		var size := _Scenery.lift(rig.get_size()).abs()
		var length := size[size.max_axis_index()] / _scenery.metre
		_stride = clampf(length * STRIDE_IN_SIZES, STRIDE / 10.0, STRIDE)
		_furthest *= maxf(length / LENGTH_OF_CAR, 1.0)


func _measure_section(trial: Node, section: _Section) -> void:
	var place := _Scenery.lift(trial.to_global(section.position))
	var forward := _Scenery.lift(trial.to_global(section.position + section.forward)) - place
	var across := _Scenery.lift(trial.to_global(section.position + section.across)) - place
	var edges := Vector2.INF
	if trial is Node2D:
		edges = _walls_beside(place, forward)
	else:
		var ground := _ground_at(
			place, across.cross(forward).normalized(), ABOVE_PATH * _stride / STRIDE
		)
		if not ground:
			return
		edges = _edges_of(ground, forward)
		if edges.is_finite():
			section.lean_toward(trial.global_basis.transposed() * ground.normal)
		# A path that runs just under the surface would bury the gate.
		section.surface = maxf(
			(trial.to_local(ground.position) - section.position).dot(section.up()), 0
		)
	if edges.is_finite():
		section.set_edges(-edges.x / across.length(), edges.y / across.length())


## The surface under a place, or at most [param headroom] above it.
func _ground_at(place: Vector3, up: Vector3, headroom: float) -> Dictionary:
	var ground := _scenery.surface_between(place + up * headroom, place - up * BELOW_PATH)
	return ground if ground and ground.normal.angle_to(up) <= STEEPEST_BANK else {}


func _walls_beside(place: Vector3, forward: Vector3) -> Vector2:
	var right := forward.cross(Vector3.BACK if _scenery.is_flat else Vector3.UP).normalized()
	return Vector2(_distance_to_wall(place, -right), _distance_to_wall(place, right))


func _edges_of(ground: Dictionary, forward: Vector3) -> Vector2:
	var right := forward.cross(ground.normal).normalized()
	if not right:
		return Vector2.INF
	return Vector2(_distance_to_edge(ground, -right), _distance_to_edge(ground, right))


## How far to one side the road meets a wall, drops away or gives way to another collider, or INF.
func _distance_to_edge(ground: Dictionary, side: Vector3) -> float:
	var up: Vector3 = ground.normal
	var wall := _distance_to_wall(ground.position + up * _stride, side)
	var on_road: Vector3 = ground.position
	var stride := _stride
	var halvings := 0
	while halvings <= HALVINGS:
		var distance: float = (on_road - ground.position).dot(side)
		if distance > minf(wall, _furthest):
			return wall
		var next := on_road + side * stride
		var hit := _scenery.surface_between(next + up * _stride, next - up * _stride)
		if hit and _is_same_surface(hit, ground):
			on_road = hit.position
		else:
			stride /= 2.0
			halvings += 1
	return minf((on_road - ground.position).dot(side), wall)


## One body often has a mesh for the road and another for the grass. Boxes and the cells of a grid
## map are only pieces of one surface.
func _is_same_surface(hit: Dictionary, ground: Dictionary) -> bool:
	var body: Object = ground.collider
	if hit.collider != body:
		return false
	if hit.shape == ground.shape or body is not CollisionObject3D:
		return true
	return (
		body.shape_owner_get_shape(body.shape_find_owner(ground.shape), 0)
		is not ConcavePolygonShape3D
	)


func _distance_to_wall(from: Vector3, side: Vector3) -> float:
	var hit := _scenery.obstacle_along([from, from + side * _furthest])
	return from.distance_to(hit.position) if hit else INF
