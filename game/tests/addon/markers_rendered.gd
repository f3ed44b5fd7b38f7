extends "track.gd"
## What the default markers hide of the screen and of the racer, in real frames.

const RACER_COLOUR := Color.RED
const VIEW_SIZE := Vector2i(320, 180)

var _view: SubViewport


func make_view() -> void:
	if _view:
		_view.free()
	_view = SubViewport.new()
	_view.size = VIEW_SIZE
	_view.own_world_3d = true
	_view.transparent_bg = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_view)


func add_markers(kind: Script, is_fitted: bool) -> Node:
	var markers: Node = kind.new()
	markers.fit_to_racer = is_fitted
	trial.add_child(markers)
	return markers


## A box 1 m across, and a camera that sees it through the top of a ring and through its label.
func lay_out_3d(radius: float, is_fitted: bool, is_orthogonal: bool) -> Node:
	make_view()
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.material_override = StandardMaterial3D.new()
	box.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	box.material_override.albedo_color = RACER_COLOUR
	racer = box
	lay_out([0, 100], {"show_hud": false, "show_markers": false}, _view)
	trial.get_child(0).radius = radius
	trial.get_child(0).label = "START"
	racer.position = Vector3(2.0, radius + 0.2, 0.0)
	var camera := Camera3D.new()
	_view.add_child(camera)
	camera.look_at_from_position(racer.position + Vector3(-8.0, 0.0, 0.0), racer.position)
	camera.fov = 40.0
	if is_orthogonal:
		camera.set_orthogonal(6.0, 0.1, 200.0)
	trial.arm()
	return add_markers(TimeTrialMarkers3D, is_fitted)


## A sprite 12 pixels across, on the line of a ring.
func lay_out_2d(zoom: float, is_fitted: bool) -> Node:
	make_view()
	var image := Image.create_empty(12, 12, false, Image.FORMAT_RGBA8)
	image.fill(RACER_COLOUR)
	racer = Sprite2D.new()
	racer.texture = ImageTexture.create_from_image(image)
	lay_out([0, 2000], {"show_hud": false, "show_markers": false}, _view)
	trial.get_child(0).radius = 200.0
	racer.position.x = 44.0
	var camera := Camera2D.new()
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	camera.zoom = Vector2.ONE * zoom
	racer.add_child(camera)
	trial.arm()
	return add_markers(TimeTrialMarkers2D, is_fitted)


## The pixels of the racer, and those of anything else.
func count_pixels() -> Vector2i:
	await ticks(3)
	await frame()
	var image := _view.get_texture().get_image()
	var counts := Vector2i.ZERO
	for y in VIEW_SIZE.y:
		for x in VIEW_SIZE.x:
			var colour := image.get_pixel(x, y)
			if colour.r > 0.75 and colour.g < 0.2 and colour.a > 0.9:
				counts.x += 1
			elif colour.a > 0.5:
				counts.y += 1
	return counts


## The share of the racer that the markers hide, and the share of the screen that they take.
func measure(markers: Node) -> Vector2:
	var with_markers := await count_pixels()
	markers.hide()
	var without := await count_pixels()
	var hidden := 1.0 - float(with_markers.x) / without.x
	return Vector2(hidden, float(with_markers.y) / (VIEW_SIZE.x * VIEW_SIZE.y))


func test_a_3d_gate_of_any_size_shows_and_leaves_the_racer_and_the_view_clear() -> void:
	for radius: float in [2.0, 50.0]:
		for is_orthogonal: bool in [false, true]:
			var shares := await measure(lay_out_3d(radius, true, is_orthogonal))
			check(shares.x == 0.0 and shares.y > 0.002 and shares.y < 0.04, str(radius, shares))
	var solid := await measure(lay_out_3d(50.0, false, false))
	check(solid.x == 1.0 and solid.y > 0.9, "with no fit it hides everything: %s" % solid)


func test_a_2d_gate_does_the_same_at_any_zoom() -> void:
	for zoom: float in [1.0, 4.0]:
		var shares := await measure(lay_out_2d(zoom, true))
		check(shares.x < 0.05 and shares.y > 0.002 and shares.y < 0.04, str(zoom, shares))
	var solid := await measure(lay_out_2d(4.0, false))
	check(solid.x > 0.9 and solid.y > 0.1, "with no fit it hides the racer: %s" % solid)
