extends Mod
## The top of the hill: a bell to ring, and a sundial at which to let the hours pass.

enum Joint { FRAME, BELL }

const RECORDS := "lookout"
const PIVOT := Vector3(0, 4.3, 0)
const BRONZE := Color("e0a040")

var _model: Model
var _rung_for := INF

@onready var bell: Usable = $Bell
@onready var sundial: Usable = $Sundial


func _ready() -> void:
	for usable: Usable in [bell, sundial]:
		usable.position = Island.ground(usable.position.x, usable.position.z)
	bell.used.connect(_ring)
	sundial.used.connect(_wait)
	var kit := MeshKit.new()
	_add_belfry(kit)
	kit.joint = Joint.FRAME
	kit.transform = Transform3D(Basis(), sundial.position - bell.position)
	_add_sundial(kit)
	_model = Model.new(kit)
	_model.own_material()
	_model.visibility_range_end = 320.0
	bell.add_child(_model)
	var look := Outfit.new(
		"sea_mist", "Sea mist", 0, [Color("dfe9ee"), Color("8fa9c4"), Palette.BLUE]
	)
	look.get_lack = func() -> String: return "" if has_rung() else tr("Ring the bell on the hill")
	game.looks.append(look)


func _process(delta: float) -> void:
	_rung_for += delta
	if _rung_for < 8.0:
		var swing := 0.7 * sin(_rung_for * 4.5) * exp(-_rung_for * 0.6)
		_model.bend(Joint.BELL, PIVOT, Vector3(swing, 0, 0))


func get_map_marks() -> Array[MapMark]:
	return [MapMark.new(bell.position, BRONZE, "The mist bell")]


func has_rung() -> bool:
	return TimeTrialRecords.get_default().has_reward(RECORDS, "rung")


func _ring() -> void:
	if _rung_for < 1.5:
		return
	_rung_for = 0.0
	game.ambience.play(&"toll")
	game.effects.puffs.sparkle(bell.position + PIVOT, 30, Palette.GOLD)
	var words := tr("It calls the boats home through the mist.")
	if TimeTrialRecords.get_default().grant_reward(RECORDS, "rung"):
		words += "\n" + tr("New look: %s") % tr("Sea mist")
	game.overlay.say("The mist bell", words)


func _wait() -> void:
	var next := (Hour.IDS.find(game.world.hour.id) + 1) % Hour.IDS.size()
	game.world.set_hour(Hour.IDS[next])
	game.overlay.say("Sundial", Hour.TITLES[next])


func _add_belfry(kit: MeshKit) -> void:
	for corner in 4:
		var way := Vector3(1, 0, 1).rotated(Vector3.UP, corner * PI / 2.0)
		var foot := way * 1.5 + Vector3.DOWN * 3.0
		kit.tube(foot, way * 1.0 + Vector3.UP * 4.7, Vector2(0.17, 0.11), Palette.DARK_WOOD, 5)
		var stake := bell.position + way * 5.0
		var peg := Island.ground(stake.x, stake.z) - bell.position
		kit.tube(peg, peg + Vector3.UP * 2.6, Vector2.ONE * 0.05, Palette.CREAM, 4)
		Props.bunting(kit, peg + Vector3.UP * 2.5, way + Vector3.UP * 4.5)
	kit.block(PIVOT + Vector3.UP * 0.15, Vector3(2.3, 0.2, 0.2), Palette.WOOD)
	kit.tube(Vector3.UP * 4.6, Vector3.UP * 6.2, Vector2(2.1, 0.0), Palette.RED, 8)
	kit.tube(Vector3.UP * 6.0, Vector3.UP * 8.2, Vector2(0.06, 0.04), Palette.CREAM, 5)
	Props.pennant(kit, Vector3.UP * 8.2, Vector3(2.4, 0, 0.4), Palette.GOLD)
	kit.joint = Joint.BELL
	kit.ball(PIVOT + Vector3.DOWN * 0.4, Vector3.ONE * 0.42, BRONZE, 10)
	kit.tube(PIVOT + Vector3.DOWN * 0.4, PIVOT + Vector3.DOWN * 1.0, Vector2(0.41, 0.5), BRONZE, 10)
	kit.tube(PIVOT + Vector3.DOWN * 1.0, PIVOT + Vector3.DOWN * 1.2, Vector2(0.5, 0.68), BRONZE, 10)
	kit.tube(PIVOT, Vector3.UP * 1.3, Vector2.ONE * 0.03, Palette.CREAM, 4)


func _add_sundial(kit: MeshKit) -> void:
	kit.tube(Vector3.DOWN, Vector3.UP * 0.9, Vector2(0.42, 0.22), Palette.CREAM, 8)
	kit.tube(Vector3.UP * 0.9, Vector3.UP * 1.02, Vector2.ONE * 0.6, Palette.TURQUOISE, 12)
	kit.cloth([Vector3(0, 1, 0.4), Vector3(0, 1, -0.3), Vector3(0, 1.5, -0.3)], BRONZE)
