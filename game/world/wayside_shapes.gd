extends RefCounted
## The shapes of what stands by the way. Each stands on the origin, and faces +Z.

const SAND := Color("e6c98c")
const TILES := Color("d9603f")


static func lantern(kit: MeshKit) -> void:
	kit.tube(Vector3.DOWN * 0.3, Vector3.UP * 2.7, Vector2(0.08, 0.06), Palette.DARK_WOOD, 5)
	kit.block(Vector3(0, 2.6, 0.25), Vector3(0.06, 0.06, 0.6), Palette.DARK_WOOD)
	kit.tube(
		Vector3(0, 2.1, 0.5), Vector3(0, 2.42, 0.5), Vector2(0.11, 0.16), Color(1.5, 1.3, 0.6), 4
	)
	kit.tube(Vector3(0, 2.42, 0.5), Vector3(0, 2.6, 0.5), Vector2(0.22, 0.0), Palette.INK, 4)


static func sandcastle(kit: MeshKit) -> void:
	kit.block(Vector3(0, 0.12, 0), Vector3(1.0, 0.36, 1.0), SAND)
	kit.tube(Vector3.ZERO, Vector3.UP * 0.75, Vector2(0.28, 0.2), SAND, 8)
	for corner in 4:
		var foot := Vector3(0.5, -0.1, 0.5).rotated(Vector3.UP, corner * PI / 2.0)
		kit.tube(foot, foot + Vector3.UP * 0.6, Vector2(0.2, 0.14), SAND.darkened(0.06))
	kit.tube(Vector3.UP * 0.7, Vector3.UP * 1.2, Vector2.ONE * 0.015, Palette.CREAM, 4)
	Props.pennant(kit, Vector3.UP * 1.2, Vector3(0.35, 0, 0), Palette.RED)
	var top := Vector3(-2.3, 2.4, -0.9)
	kit.tube(Vector3(-2.6, -0.2, -0.9), top, Vector2.ONE * 0.035, Palette.CREAM, 5)
	for panel in 8:
		var rim := func(step: int) -> Vector3:
			return top + Vector3(1.4, -0.5, 0).rotated(Vector3.UP, step * TAU / 8.0)
		kit.cloth(
			[top, rim.call(panel), rim.call(panel + 1)], [Palette.RED, Palette.CREAM][panel % 2]
		)
	kit.block(Vector3(-2.2, 0.02, 0.2), Vector3(0.9, 0.1, 1.8), Palette.TURQUOISE)


static func bench(kit: MeshKit) -> void:
	kit.block(Vector3(0, 0.48, 0), Vector3(1.9, 0.08, 0.5), Palette.WOOD)
	kit.block(Vector3(0, 0.88, -0.25), Vector3(1.9, 0.3, 0.06), Palette.BLUE)
	for side: float in [-0.8, 0.8]:
		kit.block(Vector3(side, 0.35, -0.28), Vector3(0.1, 1.3, 0.08), Palette.DARK_WOOD)
		kit.block(Vector3(side, 0.1, 0.15), Vector3(0.1, 0.7, 0.1), Palette.DARK_WOOD)


static func stone_cross(kit: MeshKit) -> void:
	kit.block(Vector3(0, -0.05, 0), Vector3(1.5, 0.5, 1.5), Palette.STONE.darkened(0.1))
	kit.block(Vector3(0, 0.32, 0), Vector3(0.9, 0.3, 0.9), Palette.STONE)
	kit.tube(Vector3.UP * 0.4, Vector3.UP * 3.5, Vector2(0.15, 0.11), Palette.STONE, 6)
	kit.block(Vector3(0, 2.95, 0), Vector3(1.0, 0.2, 0.2), Palette.STONE)
	kit.ball(Vector3(0.3, 0.55, 0.3), Vector3(0.2, 0.12, 0.2), Palette.PINK, 5)


static func hives(kit: MeshKit) -> void:
	for hive in 3:
		var foot := Vector3(hive * 1.1 - 1.1, 0, hive % 2 * 0.3)
		kit.block(foot, Vector3(0.5, 0.7, 0.5), Palette.DARK_WOOD)
		kit.block(foot + Vector3.UP * 0.62, Vector3(0.66, 0.56, 0.66), Palette.FESTIVE[hive + 1])
		kit.block(foot + Vector3(0, 0.44, 0.33), Vector3(0.3, 0.06, 0.03), Palette.INK)
		kit.tube(foot + Vector3.UP * 0.9, foot + Vector3.UP * 1.2, Vector2(0.55, 0.0), TILES, 8)


static func washing(kit: MeshKit) -> void:
	_add_line(kit, 2.6, 2.2)
	for sheet in 5:
		_hang(kit, Vector3(sheet * 0.95 - 1.9, 2.1, 0), Vector2(0.38, 0.8 + sheet % 2 * 0.4), sheet)


static func nets(kit: MeshKit) -> void:
	_add_line(kit, 2.0, 2.0)
	for strand in 11:
		var top := Vector3(strand * 0.34 - 1.7, 1.95, 0)
		for lean: float in [-0.45, 0.45]:
			var foot := Vector3(clampf(top.x + lean, -1.8, 1.8), 0.5, 0.1)
			kit.tube(top, foot, Vector2.ONE * 0.018, Palette.PINE, 3)
		kit.ball(Vector3(top.x, 0.5, 0.1), Vector3.ONE * 0.08, Color("ff8a3c"), 5)
	kit.tube(Vector3(2.8, -0.1, 0.5), Vector3(2.8, 0.85, 0.5), Vector2.ONE * 0.38, Palette.WOOD, 8)


static func granary(kit: MeshKit) -> void:
	for leg in 6:
		var foot := Vector3(leg % 3 * 1.5 - 1.5, -0.4, 0.55 if leg < 3 else -0.55)
		kit.tube(foot, foot + Vector3.UP * 2.1, Vector2(0.17, 0.12), Palette.STONE, 6)
		var cap := foot + Vector3.UP * 2.1
		kit.tube(cap, cap + Vector3.UP * 0.1, Vector2.ONE * 0.36, Palette.STONE, 8)
	kit.block(Vector3(0, 2.5, 0), Vector3(3.8, 1.4, 1.4), Palette.RED.darkened(0.25))
	for post in 4:
		kit.block(Vector3(post * 1.25 - 1.875, 2.5, 0), Vector3(0.2, 1.44, 1.5), Palette.STONE)
	var outer := kit.transform
	for side: float in [-1.0, 1.0]:
		var ridge := outer.translated_local(Vector3.UP * 3.75)
		kit.transform = ridge.rotated_local(Vector3.RIGHT, side * 0.6)
		kit.block(Vector3(0, 0, side * 0.58), Vector3(4.3, 0.14, 1.25), TILES)
		kit.transform = outer
		var gable := [Vector3(side * 1.9, 3.2, -0.75), Vector3(side * 1.9, 3.2, 0.75)]
		kit.face(gable + [Vector3(side * 1.9, 3.72, 0)], Vector3(side, 0, 0), Palette.STONE)


static func scarecrow(kit: MeshKit) -> void:
	kit.tube(Vector3.DOWN * 0.3, Vector3.UP * 1.8, Vector2.ONE * 0.05, Palette.DARK_WOOD, 4)
	kit.tube(Vector3(-0.85, 1.45, 0), Vector3(0.85, 1.55, 0), Vector2.ONE * 0.1, Palette.BLUE)
	kit.tube(Vector3.UP * 0.8, Vector3.UP * 1.6, Vector2(0.32, 0.2), Palette.BLUE, 7)
	kit.ball(Vector3.UP * 1.85, Vector3(0.26, 0.22, 0.26), Color("ff9a3c"))
	kit.tube(Vector3.UP * 2.0, Vector3.UP * 2.3, Vector2(0.48, 0.0), Palette.STRAW, 9)
	for side: float in [-1.0, 1.0]:
		kit.ball(Vector3(side * 0.1, 1.88, 0.23), Vector3.ONE * 0.04, Palette.INK, 4)
		kit.ball(Vector3(side * 0.92, 1.5 + side * 0.05, 0), Vector3.ONE * 0.12, Palette.STRAW, 4)


static func picnic(kit: MeshKit) -> void:
	for square in 16:
		var middle := Vector3(square % 4 - 1.5, 0.0, floori(square / 4.0) - 1.5) * 0.55
		var is_red := (square + floori(square / 4.0)) % 2 == 0
		kit.block(middle, Vector3(0.55, 0.16, 0.55), Palette.RED if is_red else Palette.CREAM)
	kit.tube(Vector3(0.4, 0, 0.2), Vector3(0.4, 0.42, 0.2), Vector2(0.22, 0.3), Palette.STRAW, 8)
	kit.ball(Vector3(-0.4, 0.18, -0.2), Vector3(0.3, 0.12, 0.14), Palette.WOOD)
	kit.tube(Vector3(-0.3, 0, 0.5), Vector3(-0.3, 0.5, 0.5), Vector2(0.09, 0.04), Palette.PINE)


static func cart(kit: MeshKit) -> void:
	kit.block(Vector3(0, 0.8, 0), Vector3(2.0, 0.4, 1.2), Palette.TURQUOISE)
	for side: float in [-1.0, 1.0]:
		var hub := Vector3(-0.2, 0.5, side * 0.66)
		kit.tube(hub, hub + Vector3.BACK * side * 0.1, Vector2.ONE * 0.55, Palette.DARK_WOOD, 10)
		var shaft := Vector3(0.9, 0.7, side * 0.45)
		kit.tube(shaft, shaft + Vector3(1.3, -0.7, 0), Vector2.ONE * 0.05, Palette.WOOD, 4)
	for pumpkin in 5:
		var middle := Vector3(pumpkin * 0.36 - 0.72, 1.12, pumpkin % 2 * 0.44 - 0.22)
		kit.ball(middle, Vector3(0.3, 0.24, 0.3), Color("ff9a3c").darkened(pumpkin % 3 * 0.06))


static func hay(kit: MeshKit) -> void:
	for foot: Vector3 in [Vector3(-1.1, 0, 0), Vector3(1.3, 0, -0.8)]:
		kit.ball(foot + Vector3.UP * 0.4, Vector3(1.05, 1.5, 1.05), Palette.STRAW, 9, 0.04)
		kit.tube(foot, foot + Vector3.UP * 2.4, Vector2.ONE * 0.05, Palette.DARK_WOOD, 4)


static func woodpile(kit: MeshKit) -> void:
	for row in 3:
		for place in 4 - row:
			var middle := Vector3((place - (3 - row) / 2.0) * 0.44, 0.15 + row * 0.37, 0)
			var half := Vector3.BACK * 0.8
			kit.tube(middle - half, middle + half, Vector2.ONE * 0.22, Palette.DARK_WOOD)
			kit.tube(middle - half * 1.02, middle + half * 1.02, Vector2.ONE * 0.17, Palette.STRAW)


static func dolmen(kit: MeshKit) -> void:
	for side: float in [-1.0, 1.0]:
		kit.ball(Vector3(side * 1.3, 0.9, 0), Vector3(0.5, 1.7, 0.85), Palette.STONE, 6, 0.08)
	kit.ball(Vector3(0, 2.55, 0), Vector3(2.3, 0.45, 1.3), Palette.STONE.lightened(0.1), 7, 0.08)


static func _add_line(kit: MeshKit, half: float, height: float) -> void:
	for side: float in [-half, half]:
		kit.tube(Vector3(side, -0.4, 0), Vector3(side, height, 0), Vector2.ONE * 0.06, Palette.WOOD)
	var top := Vector3.UP * (height - 0.08)
	var end := Vector3.RIGHT * half
	kit.tube(top - end, top + end, Vector2.ONE * 0.02, Palette.CREAM, 3)


## [param size] is half its width, and its length.
static func _hang(kit: MeshKit, top: Vector3, size: Vector2, number: int) -> void:
	var outer := kit.transform
	kit.transform = outer.translated_local(top)
	kit.sway = 0.14
	var half := Vector3.RIGHT * size.x
	var drop := Vector3.DOWN * size.y
	kit.cloth([-half, half, half + drop, drop - half], Palette.FESTIVE[(number + 1) % 6])
	kit.sway = 0.0
	kit.transform = outer
