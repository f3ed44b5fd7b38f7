class_name ModLoader
## Finds the mods at run time, and adds each after those that it needs.


static func names_in(folder: String) -> PackedStringArray:
	var names := PackedStringArray()
	for entry: String in (
		DirAccess.get_directories_at(folder) if DirAccess.dir_exists_absolute(folder) else []
	):
		if ResourceLoader.exists(folder.path_join(entry).path_join("mod.tscn")):
			names.append(entry)
	return names


static func load_all(game: Game) -> void:
	var waiting := Array(names_in(game.mods_folder)).filter(
		func(id: String) -> bool: return id not in game.mods_left_out
	)
	while waiting:
		_load(game, waiting[0], waiting)


static func _load(game: Game, id: String, waiting: Array) -> void:
	waiting.erase(id)
	var folder := game.mods_folder.path_join(id)
	var scene: PackedScene = load(folder.path_join("mod.tscn"))
	var mod := scene.instantiate() as Mod if scene else null
	if not mod:
		return _switch_off(game, id, "its mod.tscn does not load as a Mod")
	mod.name = id
	mod.game = game
	var fault := mod.get_fault()
	for need in mod.needs:
		if need in waiting:
			_load(game, need, waiting)
		if need not in game.mods:
			fault = "it needs the mod %s" % need
	if fault:
		mod.free()
		return _switch_off(game, id, fault)
	if ResourceLoader.exists(folder.path_join("es.po")):
		TranslationServer.add_translation(load(folder.path_join("es.po")))
	game.mods[id] = mod
	game.add_child(mod)


static func _switch_off(game: Game, id: String, cause: String) -> void:
	var line := "The mod %s is switched off: %s." % [id, cause]
	print(line)
	game.overlay.warn(line)
