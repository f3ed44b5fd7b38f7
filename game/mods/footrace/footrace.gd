extends TrialMod
## The footrace round the western meadow.

const RULES := "Run through the six gates, on foot."
const GOLD_HINT := "Gold takes one of Lía's infusions, or a run of well-timed hops."

## The infusion that the player came to the line with is handed back for each new try.
var _came_with_infusion := false


func _ready() -> void:
	super()
	$Sign.used.connect(_read_sign)
	trial.restart_requested.connect(_refill.unbind(1))
	var kit := MeshKit.new()
	for gate in trial.get_gate_infos():
		_build_gate(kit, gate)
	var start := trial.get_start_transform()
	kit.transform = Transform3D(start.basis, Island.ground(start.origin.x, start.origin.z))
	for square in 16:
		var colour := Palette.CREAM if (square + square / 8) % 2 else Palette.INK
		kit.block(
			Vector3((square % 8 - 3.5) * 0.42, 0.0, -0.8 - square / 8 * 0.42),
			Vector3(0.42, 0.12, 0.42),
			colour
		)
	var gates := Model.new(kit)
	gates.visibility_range_end = 260.0
	add_child(gates)


func enter(driver: Driver) -> void:
	await driver.walk_to($Sign.global_position, 1.6)
	await driver.press(&"use")


func _read_sign() -> void:
	trial.restart()
	var lines := [tr(RULES), get_standing()]
	if not game.player.has_flask() and get_medal() < TimeTrialMedals.MEDAL_GOLD:
		lines.append(tr(GOLD_HINT))
	game.overlay.say(title, "\n".join(lines))


func _refill() -> void:
	_came_with_infusion = (
		_came_with_infusion or game.player.has_flask() or game.player.get_boost() > 0.0
	)
	if _came_with_infusion:
		game.player.give_flask()


func _build_gate(kit: MeshKit, gate: TimeTrialGateInfo) -> void:
	var pose := gate.transform_3d
	var level := Basis.looking_at(-pose.basis.z * Vector3(1, 0, 1))
	kit.transform = Transform3D(level, Island.ground(pose.origin.x, pose.origin.z))
	var half := gate.size.x / 2.0 + 0.6
	for side: float in [-half, half]:
		kit.tube(Vector3(side, -0.6, 0), Vector3(side, 6.3, 0), Vector2(0.17, 0.1), Palette.WOOD)
		Props.pennant(kit, Vector3(side, 6.3, 0), Vector3(1.1, 0, 0.2), Palette.TURQUOISE)
	if not gate.label:
		kit.block(Vector3(0, 5.1, 0), Vector3(2.0 * half + 0.7, 0.2, 0.2), Palette.DARK_WOOD)
		return Props.bunting(kit, Vector3(-half, 5.0, 0.15), Vector3(half, 5.0, 0.15))
	var arch := func(step: int) -> Vector3:
		return Vector3(cos(step * PI / 10.0) * half, 4.2 + sin(step * PI / 10.0) * 1.7, 0)
	for step in 10:
		kit.tube(
			arch.call(step),
			arch.call(step + 1),
			Vector2.ONE * 0.24,
			Palette.CREAM if step % 2 else Palette.RED
		)
	kit.block(Vector3(0, 5.9, 0), Vector3(3.6, 1.25, 0.56), Palette.RED)
	var label := Props.lettering(gate.label, 0.95, Color.WHITE)
	label.transform = kit.transform.translated_local(Vector3(0, 5.9, 0.3))
	add_child(label)
