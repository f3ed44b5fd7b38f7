extends RefCounted
## One run that is being drawn, with the node that is its look.

const _NAMES := preload("../parts/names.gd")
const _TAG_NAME := &"RacerName"
## How high a name is over a look whose size is not known, in metres.
const _USUAL_TAG_HEIGHT := 2.4
## The size of a name's pixels under Godot's default field of view.
const _TAG_PIXEL_SIZE := 0.0011
const _USUAL_FIELD_OF_VIEW := 75.0
## The gap between a ghost and its name, as a share of the ghost's height on the screen.
const _TAG_MARGIN := 0.1

var ghost: TimeTrialGhost
var node: Node
## It is a copy of the racer, and not a scene of the game's.
var is_default_look := false
## The racer's bounds, if the look is a copy of it.
var bounds: AABB
var colour := Color.WHITE
var is_best_lap := false
## The race time at which its own time is 0.
var began_at := 0.0

var _tag: Label3D


func _init(look: Node) -> void:
	node = look
	node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	node.visible = false


## Writes a name over a 3D ghost. An empty one writes nothing.
func set_title(title: String) -> void:
	title = _NAMES.plain(_NAMES.translated(title))
	if not _tag and title and node is Node3D:
		_tag = _make_tag()
		node.add_child(_tag)
	if _tag:
		_tag.text = title


func place(course_transform: Variant, time: float) -> void:
	if node is Node3D:
		ghost.place_3d(node, course_transform, time)
	else:
		ghost.place_2d(node, course_transform, time)


## Tells the look how to appear. Call it after [method place].
func show(time: float, solidity: float, shows_title: bool) -> void:
	if node.has_method(&"show_ghost_info"):
		node.show_ghost_info(_info_for(time, solidity))
	elif node.has_method(&"show_ghost"):
		node.show_ghost(_as_dictionary(_info_for(time, solidity)))
	if not _tag:
		return
	_tag.visible = shows_title and not _tag.text.is_empty()
	if _tag.visible and is_default_look:
		_fit_tag(node.get_viewport().get_camera_3d())


func _info_for(time: float, solidity: float) -> TimeTrialGhostInfo:
	var info := TimeTrialGhostInfo.new()
	info.ghost = ghost
	info.time = time
	info.is_best_lap = is_best_lap
	info.colour = colour
	info.solidity = solidity
	info.channels = ghost.get_channels(time)
	if node is Node3D:
		info.velocity_3d = ghost.get_velocity_3d(time)
	else:
		info.velocity_2d = ghost.get_velocity_2d(time)
	return info


func _as_dictionary(info: TimeTrialGhostInfo) -> Dictionary:
	var state := {
		"colour": info.colour,
		"solidity": info.solidity,
		"channels": info.channels,
		"velocity": info.velocity_2d,
		"time": info.time,
	}
	if node is Node3D:
		state.velocity = info.velocity_3d
	return state


func _make_tag() -> Label3D:
	var tag := Label3D.new()
	tag.name = _TAG_NAME
	tag.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	tag.position.y = _USUAL_TAG_HEIGHT
	tag.fixed_size = true
	tag.pixel_size = _TAG_PIXEL_SIZE
	tag.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	tag.alpha_cut = Label3D.ALPHA_CUT_DISCARD
	if is_default_look:
		tag.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	return tag


## Puts the name just above the ghost as that camera sees it, and at one size on the screen.
func _fit_tag(camera: Camera3D) -> void:
	var up := Vector3.UP
	var pixel_size := _TAG_PIXEL_SIZE
	if camera:
		up = (camera.global_basis.y * node.global_basis).normalized()
		var spread := tan(deg_to_rad(camera.fov) / 2.0)
		if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
			spread = 1.0
		pixel_size *= spread / tan(deg_to_rad(_USUAL_FIELD_OF_VIEW) / 2.0)
	var height := bounds.size.dot(up.abs())
	_tag.position = bounds.get_center() + up * height * (0.5 + _TAG_MARGIN)
	# A new pixel size builds the label's mesh again, and a scale does not.
	_tag.scale = Vector3.ONE * pixel_size / _TAG_PIXEL_SIZE
