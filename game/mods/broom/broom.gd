extends Mod
## The broom: found on the beach, carried from then on, and taken out anywhere on foot.

const BroomMount := preload("broom_mount.gd")
## The deepest water that the player may drop into.
const WADE := 1.0

var mount := BroomMount.new()

@onready var pickup: Usable = $Pickup
@onready var _streaks := Trail.new(Color.WHITE, Vector3(0.009, 0.009, 0.55), 24, 0.6)


func _ready() -> void:
	_add_controls()
	game.mounts[mount.id] = mount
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
	if not mount.is_owned or game.player.mount and game.player.mount != mount:
		return {}
	if not game.player.mount:
		return {&"broom": "Broom"}
	if game.player.is_on_floor():
		return {&"jump": "Take off", &"broom": "Get off"}
	return {&"jump": "Climb", &"ease": "Land", &"broom": "Get off"}


func _add_controls() -> void:
	game.controls.add_action(Action.new(&"broom", "Broom", KEY_Q, JOY_BUTTON_Y))
	game.touch.slots[&"broom"] = TouchControls.Slot.THUMB_ABOVE
	game.controls.get_action(&"jump").title = "Jump, climb"
	game.controls.get_action(&"ease").title = "Walk, land"


func _pick_up() -> void:
	mount.is_owned = true
	pickup.hide()
	TimeTrialRecords.get_default().grant_reward("broom", "found")
	game.ambience.play(&"gift")
	game.overlay.say(
		"Broom", "It is yours. {broom} takes it out, and it flies forward where you look."
	)
