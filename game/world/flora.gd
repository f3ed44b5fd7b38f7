extends RefCounted
## Trees, boulders, flowers and grass. Each function is given the kit to use for a place.

const TINTS: Array[Color] = [
	Color.WHITE, Color(1.15, 1.08, 0.85), Color(0.85, 0.95, 0.95), Color(1.3, 1.12, 0.8)
]
const PETALS: Array[Color] = [
	Palette.CREAM, Palette.GOLD, Palette.PINK, Palette.RED, Color("a58cf0")
]


static func plant(kit_at: Callable) -> void:
	var kinds: Array[MeshKit] = [
		_pine(), _oak(Palette.LEAF), _palm(), _oak(Color("f0a845")), _oak(Palette.PINK)
	]
	for tree in Island.trees():
		var kind: int = tree.kind
		var tint := TINTS[int(tree.variety * 53.0) % TINTS.size()]
		if kind == 1 and tree.variety > 0.84:
			kind = 3 if tree.variety < 0.94 else 4
			tint = Color.WHITE
		kit_at.call(tree.position).stamp(
			kinds[kind], _placed(tree.position, tree.variety, tree.height), tint
		)
	var boulder := MeshKit.new()
	boulder.ball(Vector3(0, 0.1, 0), Vector3(1.0, 0.8, 0.9), Palette.STONE, 6, 0.16)
	for rock in Island.rocks():
		kit_at.call(rock.position).stamp(
			boulder,
			_placed(rock.position, rock.variety, rock.radius),
			Color.WHITE.darkened(rock.variety * 0.15)
		)


## Flowers in drifts on the meadow, and tufts beside the paths.
static func sow(kit_at: Callable) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var plants: Array[MeshKit] = [_tuft()]
	for colour in PETALS:
		plants.append(_flower(colour))
	for drift in 620:
		var centre := Island.place(&"meadow" if drift < 260 else &"village")
		centre += (
			Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU)
			* sqrt(random.randf())
			* (68.0 if drift < 260 else 170.0)
		)
		if drift >= 260 and Island.distance_to_path(centre) > 16.0:
			continue
		var plant := plants[maxi(random.randi_range(-2, PETALS.size()), 0)]
		for stem in 9:
			var place := Island.ground(
				centre.x + random.randfn(0.0, 1.5), centre.z + random.randfn(0.0, 1.5)
			)
			if (
				place.y > 1.9
				and Island.distance_to_path(place) > 2.0
				and place.distance_to(Island.place(&"village")) > 11.0
			):
				kit_at.call(place).stamp(
					plant, _placed(place, random.randf(), random.randf_range(0.8, 1.3)), Color.WHITE
				)


static func _placed(place: Vector3, turn: float, size: float) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, turn * 40.0).scaled(Vector3.ONE * size), place)


static func _pine() -> MeshKit:
	var kit := MeshKit.new()
	kit.tube(Vector3(0, -0.05, 0), Vector3(0, 0.3, 0), Vector2(0.035, 0.028), Palette.DARK_WOOD, 4)
	kit.sway = 0.1
	for tier in 3:
		var foot := 0.27 + tier * 0.2
		kit.tube(
			Vector3.UP * foot,
			Vector3.UP * (foot + 0.33),
			Vector2(0.25 - tier * 0.055, 0.0),
			Palette.PINE.lightened(tier * 0.06),
			7
		)
	return kit


static func _oak(colour: Color) -> MeshKit:
	var kit := MeshKit.new()
	kit.tube(Vector3(0, -0.05, 0), Vector3(0, 0.5, 0), Vector2(0.045, 0.03), Palette.DARK_WOOD, 4)
	kit.sway = 0.12
	kit.ball(Vector3(0, 0.72, 0), Vector3(0.27, 0.27, 0.27), colour.lightened(0.06), 8, 0.06)
	kit.ball(Vector3(0.15, 0.53, 0.06), Vector3(0.19, 0.16, 0.19), colour, 6, 0.06)
	kit.ball(Vector3(-0.14, 0.55, -0.07), Vector3(0.2, 0.17, 0.2), colour.darkened(0.05), 6, 0.06)
	return kit


static func _palm() -> MeshKit:
	var kit := MeshKit.new()
	var top := Vector3(0.09, 0.88, 0)
	kit.tube(Vector3(0, -0.05, 0), Vector3(0.02, 0.45, 0), Vector2(0.034, 0.026), Palette.WOOD, 5)
	kit.tube(Vector3(0.02, 0.45, 0), top, Vector2(0.026, 0.02), Palette.WOOD, 5)
	kit.sway = 0.5
	for frond in 8:
		kit.transform = Transform3D(
			Basis(Vector3.UP, frond * TAU / 8.0).rotated(Vector3.RIGHT, 0.1), top
		)
		var lift := 0.1 if frond % 2 else 0.04
		var sides := [Vector3(0.18, lift, 0.06), Vector3(0.18, lift, -0.06)]
		kit.cloth([Vector3.ZERO] + sides, Palette.LEAF.darkened(0.1 * (frond % 3)))
		kit.cloth(
			[Vector3(0.38, lift - 0.17, 0)] + sides, Palette.LEAF.darkened(0.06 * (frond % 3))
		)
	return kit


static func _tuft() -> MeshKit:
	var kit := MeshKit.new()
	kit.sway = 0.12
	for blade in 3:
		var way := Vector3.RIGHT.rotated(Vector3.UP, blade * 2.1)
		kit.cloth(
			[
				way.cross(Vector3.UP) * 0.06,
				way.cross(Vector3.DOWN) * 0.06,
				way * 0.2 + Vector3.UP * 0.42
			],
			Palette.LEAF
		)
	return kit


static func _flower(colour: Color) -> MeshKit:
	var kit := MeshKit.new()
	kit.sway = 0.12
	kit.cloth([Vector3(-0.03, 0, 0), Vector3(0.03, 0, 0), Vector3(0, 0.4, 0)], Palette.LEAF)
	kit.ball(Vector3(0, 0.4, 0), Vector3(0.12, 0.07, 0.12), colour, 4)
	return kit
