extends Mod
## The rowing boat. Getting off never strands the player or the boat.

const BoatMount := preload("boat_mount.gd")
const BoatCourses := preload("boat_courses.gd")
## Left further behind than this, the boat is brought back to the pier.
const LEFT_BEHIND := 30.0
const SEEN_WITHIN := 150.0

var mount := BoatMount.new()

var _moored: Model

@onready var boat: Usable = $Mooring
@onready var _home := Transform3D(Basis.looking_at(Vector3.RIGHT), boat.position)


func _ready() -> void:
	game.mounts[mount.id] = mount
	boat.transform = _home
	boat.used.connect(func() -> void: game.player.put(boat.position, -boat.basis.z, mount))
	game.player.mount_changed.connect(func() -> void: boat.visible = game.player.mount != mount)
	add_child(BoatCourses.new(game, mount))
	fly_pennant(false)


func _physics_process(_delta: float) -> void:
	var player := game.player
	if player.mount != mount and boat.position.distance_to(player.global_position) > LEFT_BEHIND:
		_moor(_home)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"use") and &"use" in get_offers():
		get_viewport().set_input_as_handled()
		if game.coach.allows_giving_up(&"use"):
			_get_off()


func get_offers() -> Dictionary[StringName, String]:
	if game.player.mount != mount or game.is_showing_results():
		return {}
	if game.player.is_bound:
		return {&"jump": "Pull"}
	return {&"jump": "Pull", &"use": "Get off"}


func fly_pennant(is_flown: bool) -> void:
	mount.has_pennant = is_flown
	if _moored:
		_moored.queue_free()
	_moored = mount.make_model()
	_moored.own_material().set_shader_parameter(&"bob", 0.05)
	_moored.visibility_range_end = SEEN_WITHIN
	boat.add_child(_moored)
	if game.player.mount == mount:
		game.player.rider.ride(mount)


func _moor(at: Transform3D) -> void:
	boat.transform = at
	boat.reset_physics_interpolation()


func _get_off() -> void:
	var afloat := game.player.global_transform
	var pier := Island.place(&"pier_end") + Vector3.LEFT * 3.0
	var shore := _nearest_footing(afloat.origin)
	if shore.is_finite() and Island.can_walk(shore, pier):
		_moor(afloat)
		game.player.put(shore, shore - afloat.origin)
	else:
		_moor(_home)
		game.player.put(pier, Vector3.LEFT)
		game.overlay.say("Caleta Salobre", "A fisher tows you back to the pier.")


func _nearest_footing(from: Vector3) -> Vector3:
	for distance in range(2, 9):
		for step in 16:
			var place := from + Vector3.RIGHT.rotated(Vector3.UP, step * TAU / 16.0) * distance
			place = Island.ground(place.x, place.z)
			if place.y > -0.6 and Island.can_stand(place):
				return place
	return Vector3.INF
