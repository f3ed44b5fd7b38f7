extends Mod
## The broom: found on the beach, carried from then on, and taken out anywhere on foot.

const BroomMount := preload("broom_mount.gd")
const BroomCourses := preload("broom_courses.gd")
## The deepest water that the player may drop into.
const WADE := 1.0

var mount := BroomMount.new()

@onready var pickup: Usable = $Pickup
@onready var _streaks := Trail.new(Color.WHITE, Vector3(0.009, 0.009, 0.55), 24, 0.6)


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
	pickup.add_child(model)
	var unlit := StandardMaterial3D.new()
	unlit.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_streaks.material_override = unlit
	add_child(_streaks)


func _physics_process(_delta: float) -> void:
	var velocity := game.player.get_velocity()
	if game.player.mount == mount and velocity.length() > 11.0 and Engine.get_physics_frames() % 2:
		var around := velocity.cross(Trail.scatter(1.0)).normalized() * randf_range(2.5, 5.0)
		var place := game.player.global_position + velocity * 0.5 + around + Vector3.UP
		_streaks.drop(
			place, -velocity * 0.6, Basis(Quaternion(Vector3.BACK, velocity.normalized()))
		)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed(&"broom") or &"broom" not in get_offers():
		return
	var place := game.player.global_position
	if not game.player.mount:
		game.player.ride(mount)
	elif Island.ground(place.x, place.z).y > -WADE:
		game.player.ride(null)
	else:
		game.overlay.say("Broom", "The water is too deep to get off here.")


func get_offers() -> Dictionary[StringName, String]:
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
