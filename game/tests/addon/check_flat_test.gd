extends "checking.gd"
## The course check with what only 2D has: one-way platforms, tiles and a view from above.

const RoadProbe := preload("res://addons/gatelap/editing/road_probe.gd")


func _init() -> void:
	is_flat = true


## A map of tiles of one metre. The tile at (0, 0) of the atlas is solid, and (1, 0) is one-way.
func add_tile_map() -> TileMapLayer:
	var side := int(unit())
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(side, side)
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create(side * 2, side, false, Image.FORMAT_L8)
	)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	var square := PackedVector2Array([at(-0.5, -0.5), at(0.5, -0.5), at(0.5, 0.5), at(-0.5, 0.5)])
	for column in 2:
		atlas.create_tile(Vector2i(column, 0))
		var tile := atlas.get_tile_data(Vector2i(column, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, square)
		tile.set_collision_polygon_one_way(0, 0, column == 1)
	var map: TileMapLayer = add(TileMapLayer.new(), level, "Tiles")
	map.tile_set = tiles
	return map


## A road that runs up the screen between walls that are 6 m apart.
func lay_lane() -> void:
	add_slab(-5, -3, -20, 120)
	add_slab(3, 5, -20, 120)
	add_gates([Vector2(0, 10), Vector2(0, 50), Vector2(0, 90)])
	add_car().rotation = -PI / 2.0


func test_a_one_way_platform_is_no_obstacle() -> void:
	lay_road()
	add_runner()
	var platform := add_slab(30, 31, 0, 9)
	await expect_fault(1, Kind.BLOCKED, platform)
	platform.get_child(0).one_way_collision = true
	await expect_success()


func test_solid_tiles_stop_the_racer_and_one_way_tiles_do_not() -> void:
	lay_road()
	add_runner()
	var map := add_tile_map()
	for height in 9:
		map.set_cell(Vector2i(30, -1 - height), 0, Vector2i(1, 0))
	await expect_success()
	for height in 9:
		map.set_cell(Vector2i(31, -1 - height), 0, Vector2i(0, 0))
	await expect_fault(1, Kind.BLOCKED, map)


func test_seen_from_above_a_gap_has_to_be_as_wide_as_the_car() -> void:
	lay_lane()
	add_slab(-3, -0.5, 30, 31)
	var post := add_slab(1.1, 3, 30, 31)
	await expect_success()
	post.position.x -= 0.4 * unit()
	await ticks(2)
	equal(faults(), [[1, 0, Kind.BLOCKED]])


func test_the_edges_beside_a_racer_are_its_distances_to_the_walls() -> void:
	lay_lane()
	trial.racer.position.x = unit()
	await ticks(2)
	same_place(RoadProbe.edges_beside(trial.get_rig(), Vector2.UP), Vector2(4, 2) * unit())
