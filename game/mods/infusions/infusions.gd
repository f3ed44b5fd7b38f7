extends Mod
## Lía, her stall, and the infusions that make the player run faster for a while.

const LESSON := "Run through a green flask for four seconds of speed. They lie off the easy line."
const BREW := Color("5fe8a0")
const SECONDS := 12.0
## What she says as she hands one over, by the medals from which she says it.
const GREETINGS: Dictionary[int, String] = {
	0:
	"Mint and sea fennel! Drink it with {drink} and you will run like the wind for twelve seconds.",
	8:
	"Back for more? Save it for the meadow, dear, and drink it with {drink} on the long straight.",
	22: "I tell everyone that your medals are my mint. Drink up, with {drink}.",
}

var _ribbon := Ribbon.Kind.new(BREW, 0.07, 0.45)
var _had_flask := false
var _time := 0.0

@onready var lia: Usable = $Lia
@onready var _figure := Figure.new(Palette.PINE, Palette.STRAW, Color("d9d4d0"))


func _ready() -> void:
	game.controls.add_action(Action.new(&"drink", "Drink", KEY_F, JOY_BUTTON_RIGHT_SHOULDER))
	game.touch.slots[&"drink"] = TouchControls.Slot.THUMB_HIGH
	game.player.item_action = &"drink"
	game.flair.add(Technique.new(&"flask", "Infusion!", &"sip", LESSON))
	game.props.builders[&"flask"] = _build_flask
	lia.position = Island.ground(lia.position.x, lia.position.z)
	lia.used.connect(_talk)
	_figure.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	for model: Model in [_figure, _stall()]:
		model.visibility_range_end = 130.0 if model != _figure else 70.0
		lia.add_child(model)


func _process(delta: float) -> void:
	var to_player := game.player.global_position - lia.position
	if to_player.length() < 25.0:
		_time += delta
		var pose := Pose.standing(_time)
		pose.wave(_time, smoothstep(16.0, 12.0, to_player.length()))
		var facing := atan2(-to_player.x, -to_player.z)
		var yaw := lerp_angle(_figure.rotation.y, facing, minf(delta * 4.0, 1.0))
		_figure.strike(pose, Transform3D(Basis(Vector3.UP, yaw)))


func _physics_process(_delta: float) -> void:
	var player := game.player
	var left := 0.0 if player.mount or player.is_swimming() else player.get_boost()
	game.effects.ribbon_on_foot = _ribbon if left > 0.0 else null
	game.flair.timer_share = left
	if left > 0.0:
		game.flair.timer_words = tr("%d s left") % ceili(left * SECONDS)
		if _had_flask:
			game.ambience.play(&"sip")
	_had_flask = player.has_flask()


func get_offers() -> Dictionary[StringName, String]:
	if game.player.has_flask() and not game.player.mount:
		return {&"drink": "Drink"}
	return {}


func get_map_marks() -> Array[MapMark]:
	return [MapMark.new(lia.position, BREW, "Lía")]


func _talk() -> void:
	if game.player.has_flask():
		return game.overlay.say("Lía", "One at a time, dear. Drink the one you have with {drink}.")
	game.player.give_flask()
	game.ambience.play(&"gift")
	var greeting := ""
	for needed in GREETINGS:
		if needed <= game.ladder.count_medals():
			greeting = GREETINGS[needed]
	game.overlay.say("Lía", greeting)


func _build_flask(pose: Transform3D, size: Vector3) -> void:
	var kit := game.props.get_kit(pose)
	kit.ball(Vector3.UP * 1.0, Vector3.ONE * 0.45, BREW * 1.15, 10)
	kit.tube(Vector3.UP * 1.3, Vector3.UP * 1.75, Vector2(0.17, 0.14), Palette.CREAM)
	kit.tube(Vector3.UP * 1.75, Vector3.UP * 1.92, Vector2(0.12, 0.15), Palette.WOOD)
	for leaf in 10:
		var place := pose * (Vector3.RIGHT.rotated(Vector3.UP, leaf * TAU / 10.0) * size.x / 2.0)
		var foot := Island.ground(place.x, place.z) * pose
		kit.ball(foot, Vector3.ONE * 0.14, BREW, 5)


func _stall() -> Model:
	var kit := MeshKit.new()
	kit.transform = Transform3D(Basis(Vector3.UP, 0.6), Vector3(-1.2, 0, -1.7))
	kit.block(Vector3(0, 0.45, 0), Vector3(2.6, 0.9, 0.9), Palette.WOOD)
	for side: float in [-1.3, 1.3]:
		kit.block(Vector3(side, 1.2, 0), Vector3(0.1, 2.4, 0.1), Palette.DARK_WOOD)
	for index in 6:
		var x := (index - 2.5) * 0.48
		kit.block(
			Vector3(x, 2.42, 0.2),
			Vector3(0.48, 0.12, 1.8),
			Palette.CREAM if index % 2 else Palette.TURQUOISE
		)
		kit.ball(Vector3(x * 0.85, 1.04, 0.1), Vector3.ONE * 0.14, Palette.FESTIVE[index])
		kit.tube(
			Vector3(x * 0.85, 1.1, 0.1),
			Vector3(x * 0.85, 1.3, 0.1),
			Vector2.ONE * 0.045,
			Palette.CREAM
		)
	return Model.new(kit)
