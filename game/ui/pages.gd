extends RefCounted
## Makes each page of the menus from its scene, which is loaded when it is first wanted.

var _scenes: Dictionary[String, PackedScene] = {}


func title() -> Page:
	return _make("title")


func paused() -> Page:
	return _make("paused")


func map() -> Page:
	return _make("courses")


func looks() -> Page:
	return _make("looks")


func ending() -> Page:
	return _make("ending")


func ghosts() -> Page:
	return _make("ghosts")


func own_ghosts() -> Page:
	return _make("own_ghosts")


func share(parcel: Parcel) -> Page:
	var page := _make("share")
	page.set(&"parcel", parcel)
	return page


func credits() -> Page:
	return _make("credits")


func settings() -> Page:
	return _make("settings")


func controls() -> Page:
	return _make("controls")


func _make(scene: String) -> Page:
	if scene not in _scenes:
		_scenes[scene] = load("res://ui/pages/%s.tscn" % scene)
	return _scenes[scene].instantiate()
