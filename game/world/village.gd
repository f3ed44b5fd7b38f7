extends RefCounted
## The buildings. Their places and sizes are the island's, so what is drawn is what is solid.

const WALLS: Array[Color] = [
	Palette.CREAM, Color("ffd98f"), Color("ffc4b0"), Palette.CREAM, Color("bfe3e0")
]
const ROOFS: Array[Color] = [Color("d9603f"), Color("c9503f"), Color("e07b45"), Color("5f7fa8")]
const SHUTTERS: Array[Color] = [Palette.TURQUOISE, Palette.BLUE, Palette.PINE, Palette.RED]
## The windmill faces the meadow and the beach.
const MILL_TURN := -0.45


static func build(kit_at: Callable) -> void:
	var houses := Island.houses()
	for index in houses.size():
		var kit: MeshKit = kit_at.call(houses[index].position)
		kit.transform.basis = Basis.looking_at(-houses[index].front)
		_house(kit, houses[index].size, houses[index].roof_height, index)
	_square(kit_at.call(Island.place(&"village")))
	_windmill(kit_at.call(Island.place(&"windmill")))
	_lighthouse(kit_at.call(Island.place(&"lighthouse")))
	_pier(kit_at.call(Island.place(&"pier_end")))


static func sails() -> Model:
	var kit := MeshKit.new()
	kit.ball(Vector3.ZERO, Vector3.ONE * 0.5, Palette.DARK_WOOD)
	for arm in 4:
		kit.transform = Transform3D(Basis(Vector3.BACK, arm * PI / 2.0))
		kit.block(Vector3(0, 3.6, 0), Vector3(0.22, 7.2, 0.22), Palette.DARK_WOOD)
		kit.block(Vector3(0.85, 4.3, 0), Vector3(1.5, 5.4, 0.06), Palette.CREAM)
		for rib in 4:
			kit.block(Vector3(0.8, 1.6 + rib * 1.8, 0), Vector3(1.7, 0.1, 0.14), Palette.WOOD)
	var model := Model.new(kit)
	var facing := Transform3D(Basis(Vector3.UP, MILL_TURN), Island.place(&"windmill"))
	model.transform = facing.translated_local(Vector3(0, 9.8, 3.3))
	return model


## The door is toward +Z.
static func _house(kit: MeshKit, size: Vector3, rise: float, index: int) -> void:
	var wall := WALLS[index % WALLS.size()]
	var trim := SHUTTERS[index * 3 % SHUTTERS.size()]
	kit.block(Vector3(0, size.y / 2.0, 0), size, wall)
	kit.block(Vector3(0, -0.3, 0), Vector3(size.x + 0.16, 1.6, size.z + 0.16), Palette.STONE)
	kit.block(
		Vector3(size.x * (0.3 if index % 2 else -0.3), size.y + rise * 0.8, -0.8),
		Vector3(0.7, 1.7, 0.7),
		wall.darkened(0.1)
	)
	var floor_plan := kit.transform
	for side: float in [-1.0, 1.0]:
		var x := side * size.x / 2.0
		kit.face(
			[
				Vector3(x, size.y, -size.z / 2.0),
				Vector3(x, size.y, size.z / 2.0),
				Vector3(x, size.y + rise, 0)
			],
			Vector3(side, 0, 0),
			wall
		)
		var ridge := floor_plan.translated_local(Vector3(0, size.y + rise, 0))
		kit.transform = ridge.rotated_local(Vector3.RIGHT, side * atan2(rise, size.z / 2.0))
		var slope := Vector2(rise, size.z / 2.0).length() + 0.6
		for course in 4:
			var tiles := ROOFS[index % ROOFS.size()].darkened(0.05 * (course % 2))
			kit.block(
				Vector3(0, 0.14 - course * 0.03, side * slope * (course + 0.5) / 4.0),
				Vector3(size.x + 0.8, 0.24, slope / 4.0),
				tiles
			)
		kit.transform = floor_plan
	for quarter in 4:
		var span := size.z if quarter % 2 else size.x
		var depth := size.x if quarter % 2 else size.z
		var wall_plane := floor_plan.rotated_local(Vector3.UP, quarter * PI / 2.0).translated_local(
			Vector3(0, 0, depth / 2.0)
		)
		var bays := int(span / 2.3)
		for storey in int(size.y / 2.4):
			for bay in bays:
				kit.transform = wall_plane.translated_local(
					Vector3(span * ((bay + 0.5) / bays - 0.5), storey * 2.4, 0.02)
				)
				if quarter == 0 and storey == 0 and bay == bays / 2:
					_door(kit, trim)
				else:
					_window(kit, trim, quarter == 0)


static func _door(kit: MeshKit, colour: Color) -> void:
	kit.block(Vector3(0, 1.05, 0), Vector3(1.1, 2.1, 0.2), colour)
	kit.block(Vector3(0, 2.3, 0.3), Vector3(1.7, 0.12, 0.7), Palette.DARK_WOOD)


static func _window(kit: MeshKit, shutters: Color, has_flowers: bool) -> void:
	for pane: Array in [[0.78, 0.02, shutters], [0.4, 0.05, Color("3c5878")]]:
		var half: float = pane[0]
		kit.face(
			[
				Vector3(-half, 1.2, pane[1]),
				Vector3(half, 1.2, pane[1]),
				Vector3(half, 2.2, pane[1]),
				Vector3(-half, 2.2, pane[1])
			],
			Vector3.BACK,
			pane[2]
		)
	if has_flowers:
		kit.block(Vector3(0, 1.08, 0.13), Vector3(1.0, 0.2, 0.26), Palette.WOOD)
		kit.ball(
			Vector3(0, 1.24, 0.15),
			Vector3(0.52, 0.16, 0.16),
			Palette.PINK.lerp(Palette.RED, shutters.g),
			5
		)


static func _square(kit: MeshKit) -> void:
	kit.tube(Vector3(0, -0.3, 0), Vector3(0, 0.9, 0), Vector2(1.3, 1.25), Palette.STONE, 10)
	kit.tube(Vector3(0, 0.8, 0), Vector3(0, 0.92, 0), Vector2.ONE, Palette.BLUE, 10)
	kit.tube(Vector3(0, 2.3, 0), Vector3(0, 3.1, 0), Vector2(1.6, 0.0), ROOFS[0], 8)
	kit.tube(Vector3(0, 3.0, 0), Vector3(0, 6.4, 0), Vector2(0.07, 0.05), Palette.CREAM)
	for side: float in [-1.1, 1.1]:
		kit.block(Vector3(side, 1.5, 0), Vector3(0.14, 1.7, 0.14), Palette.DARK_WOOD)
	for pole in 6:
		var foot := Vector3.RIGHT.rotated(Vector3.UP, pole * TAU / 6.0 + 0.75) * 10.5
		kit.tube(foot, foot + Vector3.UP * 4.2, Vector2(0.08, 0.06), Palette.CREAM)
		Props.bunting(kit, foot + Vector3.UP * 4.1, Vector3(0, 6.3, 0))


static func _windmill(kit: MeshKit) -> void:
	kit.transform.basis = Basis(Vector3.UP, MILL_TURN)
	kit.tube(Vector3(0, -1, 0), Vector3(0, 1.0, 0), Vector2(3.4, 3.3), Palette.STONE, 12)
	kit.tube(Vector3.ZERO, Vector3(0, 9.6, 0), Vector2(3.25, 2.4), Palette.CREAM, 12)
	kit.tube(Vector3(0, 9.4, 0), Vector3(0, 13.0, 0), Vector2(2.9, 0.0), ROOFS[1], 12)
	kit.tube(Vector3(0, 9.8, 0), Vector3(0, 9.8, 3.3), Vector2.ONE * 0.25, Palette.DARK_WOOD)
	kit.block(Vector3(0, 1.1, 3.1), Vector3(1.3, 2.3, 0.6), Palette.BLUE)
	kit.block(Vector3(0, 5.4, 2.6), Vector3(0.8, 1.0, 0.5), Color("3c5878"))


static func _lighthouse(kit: MeshKit) -> void:
	for band in 5:
		var radii := Vector2(2.6 - band * 0.18, 2.42 - band * 0.18)
		kit.tube(
			Vector3.UP * (band * 2.8 - 1.0),
			Vector3.UP * (band * 2.8 + 1.8),
			radii,
			Palette.RED if band % 2 else Palette.CREAM,
			12
		)
	kit.tube(Vector3.UP * 13.0, Vector3.UP * 13.4, Vector2.ONE * 2.4, Palette.INK, 12)
	kit.tube(Vector3.UP * 13.4, Vector3.UP * 15.2, Vector2.ONE * 1.25, Color("fff0a0"), 8)
	kit.tube(Vector3.UP * 15.2, Vector3.UP * 17.0, Vector2(1.8, 0.0), Palette.RED, 8)


## From its seaward end, back along -X.
static func _pier(kit: MeshKit) -> void:
	var planks := roundi((Island.place(&"pier_end").x - Island.place(&"pier").x) / 0.7)
	for plank in planks:
		var x := -0.35 - plank * 0.7
		kit.block(
			Vector3(x, -0.08, 0),
			Vector3(0.66, 0.16, 3.2),
			Palette.WOOD.lightened(0.04 * (plank * 7 % 4))
		)
		if plank % 6 == 0:
			for side: float in [-1.65, 1.65]:
				kit.tube(
					Vector3(x, -4.0, side),
					Vector3(x, 0.6 if side > 0.0 else 2.6, side),
					Vector2(0.17, 0.13),
					Palette.DARK_WOOD
				)
			if plank > 0:
				Props.bunting(kit, Vector3(x, 2.5, -1.65), Vector3(x + 4.2, 2.5, -1.65))
