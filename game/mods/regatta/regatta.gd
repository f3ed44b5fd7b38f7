extends TrialMod
## The regatta. It needs no entry: crossing the start line on board starts the clock.

const Buoys := preload("buoys.gd")
const RULES := (
	"Take the boat at the end of the pier. The clock starts at START: row "
	+ "between each pair of gold flags to FINISH, and stay aboard."
)

var buoys: Buoys


func _ready() -> void:
	super()
	buoys = Buoys.new(trial)
	add_child(buoys)
	$Sign.used.connect(func() -> void: game.overlay.say(title, tr(RULES) + "\n" + get_standing()))
	game.player.mount_changed.connect(_on_mount_changed)
	get_records().changed.connect(_note_reward)
	_note_reward()


func enter(driver: Driver) -> void:
	await driver.walk_to(Island.place(&"pier"), 1.0)
	await driver.walk_to(Island.place(&"pier_end") + Vector3.LEFT * 3.0, 1.0)
	await driver.press(&"use")


func _on_mount_changed() -> void:
	hud.show_when_armed = game.player.get_mount() == &"boat" and not game.player.is_bound
	if hud.show_when_armed:
		take_play()


func _note_reward() -> void:
	if has_reward() != game.mounts[&"boat"].has_pennant:
		game.mods["boat"].fly_pennant(has_reward())
