extends MultiMeshInstance3D
## Every animal of one kind that is near, in one draw call. Each kind extends this.

enum Part { BODY, WING, LEG, OTHER_LEG, HEAD, TAIL }

const SHADER := preload("creature.gdshader")

var game: Game
var time := 0.0

var _shown := 0


func _init(kit: MeshKit, most: int) -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = kit.mesh()
	multimesh.instance_count = most
	material_override = ShaderMaterial.new()
	material_override.shader = SHADER


func _enter_tree() -> void:
	game = Game.of(self)


func _process(delta: float) -> void:
	time += delta
	_shown = 0
	_live(delta, get_viewport().get_camera_3d().global_position)
	multimesh.visible_instance_count = _shown


## Moves the animals on, and calls [method show_one] for each that can be seen from [param _eye].
func _live(_delta: float, _eye: Vector3) -> void:
	pass


## [param movement] holds the phase in radians, the liveliness, and how far the head is down.
func show_one(pose: Transform3D, movement: Vector3, tint := Color.WHITE) -> void:
	multimesh.set_instance_transform(_shown, pose)
	multimesh.set_instance_color(_shown, tint)
	multimesh.set_instance_custom_data(_shown, Color(fmod(movement.x, TAU), movement.y, movement.z))
	_shown += 1
