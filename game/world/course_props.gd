class_name CourseProps
extends Node3D
## Draws the props of the course in play. All that stand still are one mesh.

## The props are about to be drawn afresh, or to go.
signal cleared

## For each kind of prop, what draws one. It is given the prop's transform, whose -Z is the way that
## the prop faces, and its size. A mod adds its own kinds here.
var builders: Dictionary[StringName, Callable] = {&"block": _build_block, &"post": _build_rock}

var _kits: Dictionary[Material, MeshKit] = {}


func _init() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


## Draws what [method PlayerBody.use_course] has returned, in place of what was there.
func show_props(props: Array[Dictionary]) -> void:
	cleared.emit()
	for child in get_children():
		child.free()
	for prop in props:
		if prop.kind in builders:
			builders[prop.kind].call(prop.transform, prop.size)
	for material in _kits:
		var model := Model.new(_kits[material])
		model.material_override = material
		add_child(model)
	_kits.clear()


## For a builder: the kit of everything with that material, set to draw at [param pose].
func get_kit(pose: Transform3D, material: Material = Model.shared_material()) -> MeshKit:
	if material not in _kits:
		_kits[material] = MeshKit.new()
	_kits[material].transform = pose
	return _kits[material]


func _build_block(pose: Transform3D, size: Vector3) -> void:
	var buried := Vector3.UP * 0.6
	get_kit(pose).block((Vector3.UP * size.y - buried) / 2.0, size + buried, Palette.WOOD)


func _build_rock(pose: Transform3D, size: Vector3) -> void:
	var radius := size.x / 2.0
	var kit := get_kit(pose)
	kit.ball(Vector3.ZERO, Vector3(radius, size.y, radius), Palette.STONE.darkened(0.2), 8, 0.12)
	if pose.origin.y <= 0.0:
		kit.ball(Vector3.ZERO, Vector3(radius + 0.35, 0.14, radius + 0.35), Color.WHITE, 10, 0.08)
