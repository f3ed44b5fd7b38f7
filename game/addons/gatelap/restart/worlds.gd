extends RefCounted
## Gives a viewport a new world, with the settings that its world first had.
##
## A physics space remembers the bodies that it has held, and solves new ones in another order for
## that. Only a new space gives the same run again.

const PARAMETERS_3D: Array[int] = [
	PhysicsServer3D.AREA_PARAM_GRAVITY,
	PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR,
	PhysicsServer3D.AREA_PARAM_LINEAR_DAMP,
	PhysicsServer3D.AREA_PARAM_ANGULAR_DAMP,
]
const PARAMETERS_2D: Array[int] = [
	PhysicsServer2D.AREA_PARAM_GRAVITY,
	PhysicsServer2D.AREA_PARAM_GRAVITY_VECTOR,
	PhysicsServer2D.AREA_PARAM_LINEAR_DAMP,
	PhysicsServer2D.AREA_PARAM_ANGULAR_DAMP,
]
const SOLID_CLASSES: Array[String] = [
	"CollisionObject2D", "CollisionObject3D", "CSGShape3D", "GridMap", "TileMapLayer", "TileMap"
]
const NAVIGATION_CLASSES: Array[String] = [
	"NavigationRegion", "NavigationLink", "NavigationAgent", "NavigationObstacle"
]
## The world that a viewport had before. Godot logs an error if it is freed while still in use.
const OLD_WORLD := &"_time_trial_old_world"

var _is_3d: bool
## The gravity and the damping, as they were when the level first came.
var _parameters: Dictionary[int, Variant] = {}


static func is_solid(node: Node) -> bool:
	return SOLID_CLASSES.any(node.is_class)


func _init(viewport: Viewport, is_3d: bool) -> void:
	_is_3d = is_3d
	var space: RID = _world_of(viewport).space
	for parameter in PARAMETERS_3D if is_3d else PARAMETERS_2D:
		_parameters[parameter] = _physics().area_get_param(space, parameter)


## Whether nothing solid is left in the world that [param viewport] shows.
func is_empty(viewport: Viewport) -> bool:
	for node in _nodes_in(_world_of(viewport), viewport):
		# A scene that is halfway into the tree cannot be moved either.
		if is_solid(node) or not node.is_inside_tree():
			return false
	return true


## Replaces the world that [param viewport] shows. The nodes that are in it move to the new one.
func renew(viewport: Viewport) -> void:
	var old := _world_of(viewport)
	var staying := _nodes_in(old, viewport)
	var sharers: Array[Viewport] = []
	for node in staying:
		if node is Viewport:
			sharers.append(node)
	var new: Resource = _renew_3d(old, sharers) if _is_3d else _renew_2d(sharers)
	viewport.set_meta(OLD_WORLD, old)
	for parameter in _parameters:
		if _physics().area_get_param(new.space, parameter) != _parameters[parameter]:
			_physics().area_set_param(new.space, parameter, _parameters[parameter])
	for node in staying:
		_move_leftovers(node, old, new)


func _renew_3d(old: World3D, sharers: Array[Viewport]) -> World3D:
	var new := World3D.new()
	new.environment = old.environment
	new.fallback_environment = old.fallback_environment
	new.camera_attributes = old.camera_attributes
	for viewport in sharers:
		if viewport.own_world_3d:
			# It makes its own copy of the world that it is given.
			viewport.world_3d = new
			new = viewport.find_world_3d()
	for viewport in sharers:
		if viewport.world_3d == old:
			viewport.world_3d = new
		# A viewport that only inherits its world is not told of a change.
		RenderingServer.viewport_set_scenario(viewport.get_viewport_rid(), new.scenario)
	return new


func _renew_2d(sharers: Array[Viewport]) -> World2D:
	var new := World2D.new()
	for viewport in sharers:
		viewport.world_2d = new
		# The new canvas has no transform until it is set.
		viewport.canvas_transform = viewport.canvas_transform
	return new


## These nodes look at their world only when they enter the tree, or when a property changes.
func _move_leftovers(node: Node, old: Resource, new: Resource) -> void:
	if _is_3d and node.is_class("CSGShape3D") and node.use_collision:
		node.use_collision = false
		node.use_collision = true
	elif not _is_3d and node is TileMapLayer and node.enabled:
		node.enabled = false
		node.update_internals()
		node.enabled = true
		node.update_internals()
	elif node.is_class("Joint3D" if _is_3d else "Joint2D"):
		var first_body: NodePath = node.node_a
		node.node_a = NodePath()
		node.node_a = first_body
	elif _uses_navigation(node) and node.get_navigation_map() in [old.navigation_map, RID()]:
		node.set_navigation_map(new.navigation_map)


func _uses_navigation(node: Node) -> bool:
	for stem in NAVIGATION_CLASSES:
		if node.is_class(stem + ("3D" if _is_3d else "2D")):
			return true
	return false


func _nodes_in(world: Resource, any_node: Node) -> Array[Node]:
	var found: Array[Node] = []
	_collect(any_node.get_tree().root, world, false, found)
	return found


func _collect(node: Node, world: Resource, is_in_world: bool, found: Array[Node]) -> void:
	if node is Viewport and node.is_inside_tree():
		is_in_world = _world_of(node) == world
	if is_in_world:
		found.append(node)
	for child in node.get_children():
		_collect(child, world, is_in_world, found)


func _world_of(viewport: Viewport) -> Resource:
	if _is_3d:
		return viewport.find_world_3d()
	return viewport.find_world_2d()


func _physics() -> Object:
	return Engine.get_singleton(&"PhysicsServer3D" if _is_3d else &"PhysicsServer2D")
