extends TrialMod
## The sky rings, flown on the broom.

const RULES := (
	"Take out your broom with {broom}, and fly through " + "START and every gold ring. Do not land."
)

var _has_trail := false

@onready var trail := Trail.new(Color(1.35, 0.9, 0.25), Vector3.ONE * 0.06, 60, 1.0)
@onready var markers: TimeTrialMarkers3D = $Trial/Markers


func _ready() -> void:
	super()
	$Sign.used.connect(_read_sign)
	add_child(trail)
	get_records().changed.connect(_note_reward)
	_note_reward()


func _physics_process(_delta: float) -> void:
	var player := game.player
	var is_flying := player.get_mount() == &"broom" and not player.is_on_floor()
	markers.is_lit = is_flying
	# In another race they would only distract, at a draw call each.
	markers.visible = game.trial_in_play == self or not game.is_racing()
	if _has_trail and is_flying and player.get_velocity().length() > 2.0:
		trail.drop(
			player.global_transform * Vector3(0, 0.6, 1.1) + Trail.scatter(0.12), Trail.scatter(0.7)
		)


func enter(driver: Driver) -> void:
	if not game.mounts[&"broom"].is_owned:
		await driver.use(game.mods["broom"].pickup)
	await driver.use($Sign)
	await driver.press(&"broom")


func _read_sign() -> void:
	if not game.mounts[&"broom"].is_owned:
		return game.overlay.say(title, "You need a broom for this. There is one on the beach.")
	take_play()
	trial.arm()
	game.overlay.say(title, tr(RULES) + "\n" + get_standing())


func _note_reward() -> void:
	_has_trail = has_reward()
