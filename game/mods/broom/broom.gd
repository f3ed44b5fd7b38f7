extends Mod
## The broom: found on the beach, carried from then on, and taken out anywhere on foot.

const BroomMount := preload("broom_mount.gd")
const BroomCourses := preload("broom_courses.gd")

var mount := BroomMount.new()

@onready var pickup: Usable = $Pickup


func _ready() -> void:
	_add_controls()
	game.mounts[mount.id] = mount
	game.player.mount_changed.connect(_note_mount)
	add_child(BroomCourses.new(game, mount))
	mount.is_owned = TimeTrialRecords.get_default().has_reward("broom", "found")
	pickup.position = Island.ground(pickup.position.x, pickup.position.z)
	pickup.visible = not mount.is_owned
	pickup.used.connect(_pick_up)
	var model := mount.make_model()
	model.transform = Transform3D(Basis.from_euler(Vector3(-1.9, 0.8, 0.0)), Vector3.UP * 0.9)
	model.own_material().set_shader_parameter(&"bob", 0.05)
	model.visibility_range_end = 90.0
	pickup.add_child(model)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed(&"broom") or &"broom" not in get_offers():
		return
	if game.coach.allows_giving_up(&"broom"):
		game.player.ride(null if game.player.mount else mount)


func get_offers() -> Dictionary[StringName, String]:
	if game.player.is_held:
		return {}
	if game.player.mount == mount and not game.player.is_on_floor():
		return _get_offers_in_flight()
	if game.player.is_bound:
		return {}
	if not mount.is_owned or game.player.mount and game.player.mount != mount:
		return {}
	if not game.player.mount:
		return {&"broom": "Broom"}
	return {&"jump": "Take off", &"broom": "Get off"}


func _get_offers_in_flight() -> Dictionary[StringName, String]:
	var offers: Dictionary[StringName, String] = {
		&"jump": "Boost" if game.player.get_charge() >= 1.0 else "Climb",
		&"ease": "Drift" if game.is_racing() else "Drift, land",
	}
	if not game.player.is_bound:
		offers[&"broom"] = "Get off"
	return offers


func _add_controls() -> void:
	game.controls.add_action(Action.new(&"broom", "Broom", KEY_Q, JOY_BUTTON_Y))
	game.touch.slots[&"broom"] = TouchControls.Slot.THUMB_ABOVE
	game.controls.get_action(&"jump").title = "Jump, boost"
	game.controls.get_action(&"ease").title = "Slide, drift"


## Whoever is put on it by a course keeps it, or they could not get off afterwards.
func _note_mount() -> void:
	if game.player.mount == mount and not mount.is_owned:
		_keep()


func _keep() -> void:
	mount.is_owned = true
	pickup.hide()
	TimeTrialRecords.get_default().grant_reward("broom", "found")


func _pick_up() -> void:
	_keep()
	game.ambience.play(&"gift")
	game.overlay.say(
		"Broom", "It is yours. {broom} takes it out, and it flies forward where you look."
	)
