extends ModTestCase
## Two traps of the Compatibility renderer. Each test also puts its fault back, to show that it
## would see it.


func pixel_at(image: Image, place: Vector3) -> Color:
	var point := (
		get_viewport().get_final_transform()
		* get_viewport().get_camera_3d().unproject_position(place)
	)
	return image.get_pixelv(point.clamp(Vector2.ZERO, image.get_size() - Vector2i.ONE))


func look(from: Vector3, at: Vector3) -> void:
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(from, at)
	camera.make_current()
	camera.reset_physics_interpolation()
	mod.hud.hide()


func hidden_points(hoop: Transform3D) -> int:
	var image := await frame()
	var is_hidden := func(step: int) -> bool:
		var colour := pixel_at(
			image, hoop * (Vector3.RIGHT.rotated(Vector3.BACK, step * TAU / 60.0) * 5.0)
		)
		return colour.r - colour.b < 0.5
	return range(60).filter(is_hidden).size()


func test_all_of_the_lowest_hoop_shows_over_the_sea() -> void:
	var gates := trial.get_gates()
	var lowest: Dictionary = gates.reduce(
		func(a: Dictionary, b: Dictionary) -> Dictionary:
			return a if a.transform.origin.y < b.transform.origin.y else b
	)
	var hoop: Transform3D = lowest.transform
	near((hoop * Vector3(0, -5, 0)).y, 3.0, 0.02)
	check(Island.ground(hoop.origin.x, hoop.origin.z).y < -1.0, "it is over the sea")
	trial.restart()
	while trial.get_due_gate() != lowest.index:
		race(1.0)
	look(hoop * Vector3(0, 2, 16), hoop.origin)
	await ticks(3)
	equal(await hidden_points(hoop), 0)

	var glassy := StandardMaterial3D.new()
	glassy.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glassy.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glassy.albedo_color = Color(Palette.GOLD, 0.95)
	mod.markers._markers[lowest.index].material_override = glassy
	check(await hidden_points(hoop) > 15, "the sea hides a transparent hoop")


func pixels_behind_the_broom(is_wanted: Callable) -> int:
	var image := await frame()
	var count := 0
	for step in 2000:
		var place := Vector3(0.0, 0.3 + step % 20 * 0.03, 1.7 + step / 20 * 0.05)
		count += int(is_wanted.call(pixel_at(image, player.rider.transform * place)))
	return count


func test_nothing_dark_follows_the_broom() -> void:
	var is_dark := func(colour: Color) -> bool: return colour.get_luminance() < 0.3
	mod.get_records().grant_reward("sky_rings", mod.reward)
	player.put(Vector3(0, 40, 330), Vector3.RIGHT, game.mounts[&"broom"])
	for tick in 120:
		player.drive(Vector2(0, 1), Vector3.RIGHT, false, false, false)
	player.pilot = player.drive.bind(Vector2(0, 1), Vector3.RIGHT, false, false, false)
	look(player.position + Vector3(1, 0, 7), player.position + Vector3(1, 0.6, 0))
	await ticks(20)
	equal(await pixels_behind_the_broom(is_dark), 0)
	check(
		(
			await pixels_behind_the_broom(
				func(colour: Color) -> bool: return colour.r - colour.b > 0.4
			)
			> 20
		),
		"the trail shows"
	)

	var particles := CPUParticles3D.new()
	var facing := StandardMaterial3D.new()
	facing.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	facing.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	facing.vertex_color_use_as_albedo = true
	particles.mesh = QuadMesh.new()
	particles.material_override = facing
	particles.color = Palette.GOLD
	particles.amount = 10
	particles.lifetime = 5.0
	particles.position = Vector3(0, 0.6, 2.0)
	player.add_child(particles)
	await ticks(8)
	check(
		await pixels_behind_the_broom(is_dark) > 0,
		"camera-facing particles that have yet to spawn are black"
	)
