extends Mount
## The broom, and how it is ridden.


func _init() -> void:
	super(&"broom", &"flyer")
	framing = Framing.new(5.8, 2.75, 0.06)
	follows_camera = true
	camera_lean = 0.05


func make_model() -> Model:
	var kit := MeshKit.new()
	kit.tube(Vector3(0, 0, 0.6), Vector3(0, 0.03, -0.8), Vector2(0.045, 0.04), Palette.DARK_WOOD)
	kit.tube(Vector3(0, 0.03, -0.8), Vector3(0, 0.16, -1.1), Vector2(0.04, 0.05), Palette.DARK_WOOD)
	kit.tube(Vector3(0, 0, 0.5), Vector3(0, 0, 0.66), Vector2(0.09, 0.11), Palette.RED, 8)
	kit.ball(Vector3(0, 0, 0.92), Vector3(0.19, 0.17, 0.36), Palette.STRAW)
	kit.sway = 0.012
	for bristle in 7:
		var aside := Vector3.RIGHT.rotated(Vector3.BACK, bristle * TAU / 7.0)
		kit.tube(
			Vector3(0, 0, 0.9) + aside * 0.1,
			Vector3(0, 0, 1.5) + aside * 0.17,
			Vector2(0.09, 0.0),
			Palette.STRAW.darkened(0.07 * (bristle % 3)),
			4
		)
	return Model.new(kit)


func animate(rider: Rider, motion: Dictionary) -> void:
	var rush := minf(motion.speed / 15.0, 1.2)
	var bank := Basis(
		Vector3.FORWARD, clampf(motion.channel * 1.5, -1.0, 1.0) + 0.03 * sin(motion.time * 1.7)
	)
	var seat := Transform3D(bank, Vector3.UP * (0.62 + 0.05 * sin(motion.time * 2.6)))
	rider.model.transform = seat
	rider.figure.transform = seat.rotated_local(Vector3.RIGHT, -0.15 - 0.4 * rush).translated_local(
		Vector3.DOWN * 0.46
	)
	rider.figure.swing(
		Vector2.ONE * (0.7 - 0.6 * rush), Vector2.ONE * (0.8 + 0.3 * rush), motion.speed * 0.4, 0.35
	)
