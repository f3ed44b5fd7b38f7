extends RefCounted
## Writes the labels of the 3D markers, and hides any that comes between the camera and the racer.

const FONT_SIZE := 64
const OUTLINE_SIZE := 14
const OUTLINE := Color("243447")
## These three are in widths of the gate.
const HEIGHT := FONT_SIZE / 340.0
const LIFT := 0.28
const RANGE := 13.0
## From an arrowhead up to the middle of a label, in its own heights.
const CLEARANCE := 0.6
## A fitted label is at most this high, in radii of the racer.
const FITTED_HEIGHT := 0.45
## A fitted label goes when the camera is nearer than this, in its own heights.
const NEAREST := 10.0

## By the place of the gate.
var _labels: Dictionary[int, Label3D] = {}
var _hidden: Array[Label3D] = []


## Writes a gate's label over its marker, at [param top] above the gate's centre. With a
## [param racer_radius] above 0, the label is fitted to the racer. It keeps above an arrowhead that
## rises by [param pointer].
func write(
	place: int,
	gate: TimeTrialGateInfo,
	marker: MeshInstance3D,
	top: float,
	racer_radius: float,
	pointer := 0.0
) -> void:
	if place not in _labels:
		_labels[place] = _make_label()
		marker.add_child(_labels[place])
	var label := _labels[place]
	var height := HEIGHT * gate.size.x
	var lift := LIFT * gate.size.x
	label.billboard = BaseMaterial3D.BILLBOARD_FIXED_Y
	label.visibility_range_begin = 0.0
	label.visibility_range_end = RANGE * gate.size.x
	if racer_radius > 0.0:
		height = minf(height, FITTED_HEIGHT * racer_radius)
		lift = height * LIFT / HEIGHT
		# A camera that looks down would see an upright label edge on.
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.visibility_range_begin = NEAREST * height
		label.visibility_range_end = 0.0
	lift = maxf(lift, pointer + height * CLEARANCE)
	label.text = gate.label
	label.pixel_size = height / FONT_SIZE
	label.layers = marker.layers
	# The marker is stretched to the gate's size, and the label must not be.
	label.scale = marker.scale.inverse()
	label.position.y = (top + lift) / marker.scale.y


func erase(place: int) -> void:
	if place in _labels:
		_hidden.erase(_labels[place])
		_labels[place].queue_free()
		_labels.erase(place)


func is_empty() -> bool:
	return _labels.is_empty()


## Of the labels at [param places], hides those over a ball that the camera is to see.
func clear_view(places: PackedInt32Array, camera: Camera3D, centre: Vector3, radius: float) -> void:
	var eye := camera.global_position
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		eye = centre + camera.global_basis.z * eye.distance_to(centre)
	var in_the_way: Array[Label3D] = []
	for place in places:
		if place not in _labels:
			continue
		var label := _labels[place]
		var middle := label.global_position
		var nearest := Geometry3D.get_closest_point_to_segment(middle, eye, centre)
		var height := FONT_SIZE * label.pixel_size * label.global_basis.y.length()
		# A letter is about half as wide as it is high.
		var half_width := maxf(label.text.length() / 4.0, 0.5) * height
		if nearest.distance_to(middle) < radius + half_width:
			in_the_way.append(label)
			label.hide()
	for label in _hidden:
		label.visible = label not in in_the_way
	_hidden = in_the_way


func _make_label() -> Label3D:
	var label := Label3D.new()
	label.font_size = FONT_SIZE
	label.outline_size = OUTLINE_SIZE
	label.outline_modulate = OUTLINE
	label.alpha_cut = Label3D.ALPHA_CUT_DISCARD
	return label
