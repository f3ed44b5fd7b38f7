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


## Starfish, pebbles and marram grass on the sand where people walk, and low bushes by the paths.
static func strew(kit_at: Callable) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 12
	var finds: Array[MeshKit] = [_starfish(), _pebbles(), _pebbles(), _tuft(), _tuft()]
	for find in 300:
		var middle := Island.place(&"beach" if find % 3 else &"pier")
		var place := Island.ground(random.randfn(middle.x, 22.0), random.randfn(middle.z, 12.0))
		if Island.surface(place) == &"sand" and place.y > 0.2:
			var pose := _placed(place, random.randf(), random.randf_range(0.8, 1.4))
			kit_at.call(place).stamp(finds[find % finds.size()], pose, Color.WHITE)
	var bushes: Array[MeshKit] = [_bush(Palette.PINK), _bush(Palette.GOLD), _bush(Color("9fb6ff"))]
	for path: PackedVector3Array in Island.paths().slice(1):
		for corner in path.size() - 1:
			for bush in 4:
				var along := path[corner].lerp(path[corner + 1], random.randf())
				var place := Island.ground(random.randfn(along.x, 5.0), random.randfn(along.z, 5.0))
				if Island.surface(place) == &"grass" and Island.distance_to_path(place) > 3.5:
					var pose := _placed(place, random.randf(), random.randf_range(0.8, 1.3))
					kit_at.call(place).stamp(bushes[bush % bushes.size()], pose, Color.WHITE)


static func _starfish() -> MeshKit:
	var kit := MeshKit.new()
	for arm in 5:
		var tip := Vector3.RIGHT.rotated(Vector3.UP, arm * TAU / 5.0) * 0.22
		kit.tube(Vector3.UP * 0.03, tip + Vector3.UP * 0.02, Vector2(0.06, 0.0), Color("ff8466"), 3)
	return kit


static func _pebbles() -> MeshKit:
	var kit := MeshKit.new()
	kit.ball(Vector3.ZERO, Vector3(0.16, 0.09, 0.12), Palette.STONE.lightened(0.2), 4)
	kit.ball(Vector3(0.25, 0, 0.12), Vector3(0.09, 0.06, 0.08), Palette.CREAM, 4)
	return kit


## It is low enough to run through.
static func _bush(blossom: Color) -> MeshKit:
	var kit := MeshKit.new()
	var leaves := Palette.LEAF.darkened(0.12)
	kit.sway = 0.04
	kit.ball(Vector3(0, 0.1, 0), Vector3(0.62, 0.42, 0.55), leaves, 6, 0.08)
	kit.ball(Vector3(0.55, 0.05, 0.2), Vector3(0.4, 0.3, 0.4), leaves.lightened(0.08), 5)
	for bloom in 4:
		var place := Vector3(0.4, 0.4, 0).rotated(Vector3.UP, bloom * 1.7)
		kit.ball(place, Vector3(0.14, 0.1, 0.14), blossom, 4)
	return kit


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
