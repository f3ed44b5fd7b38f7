extends TrialMod
## The sky rings, flown on the broom.

const RULES := (
	"Take out your broom with {broom}, and fly through " + "START and every gold ring. Do not land."
)

## A flyer who comes this near to START from its front may race, without reading the sign.
const INVITING_DISTANCE := 50.0

## What the broom leaves behind it after the first gold.
var golden_trail := Ribbon.Kind.new(Palette.GOLD, 0.11, 0.55)

## It was armed by the player's coming near, and goes back to rest if they leave.
var _is_inviting := false

@onready var markers: TimeTrialMarkers3D = $Trial/Markers


func _ready() -> void:
	super()
	$Sign.used.connect(_read_sign)
	get_records().changed.connect(_note_reward)
	_note_reward()


func _physics_process(_delta: float) -> void:
	var player := game.player
	var is_flying := player.get_mount() == &"broom" and not player.is_on_floor()
	markers.is_lit = is_flying
	# In another race they would only distract, at a draw call each.
	markers.visible = game.trial_in_play == self or not game.is_racing()
	if not game.is_racing() and not game.is_showing_results():
		_invite(is_flying)


func enter(driver: Driver) -> void:
	if not game.mounts[&"broom"].is_owned:
		await driver.use(game.mods["broom"].pickup)
	await driver.use($Sign)
	await driver.press(&"broom")


func _read_sign() -> void:
	if not game.mounts[&"broom"].is_owned:
		return game.overlay.say(title, "You need a broom for this. There is one on the beach.")
	_is_inviting = false
	take_play()
	trial.arm()
	game.overlay.say(title, tr(RULES) + "\n" + get_standing())


func _invite(is_flying: bool) -> void:
	var offset := game.player.position * trial.get_gate_transform(0)
	var is_near := is_flying and offset.length() < INVITING_DISTANCE
	if trial.get_due_gate() < 0:
		_is_inviting = is_near and offset.z > 0.0 and trial.arm()
	elif _is_inviting and not is_near:
		trial.cancel(&"restarted")


func _restart_player(pose: Transform3D) -> void:
	_is_inviting = false
	super(pose)


func _note_reward() -> void:
	if has_reward():
		game.mounts[&"broom"].trail = golden_trail
