extends Node
## The sounds of the player's body: steps by surface, strokes, landings and collisions.

const STEPS: Dictionary[StringName, StringName] = {
	&"water": &"splash",
	&"wood": &"step_wood",
	&"path": &"step",
	&"rock": &"step_rock",
	&"sand": &"step_sand",
	&"grass": &"step_grass",
}
## A fall that is faster than this many metres a second ends in a thud.
const HARD_LANDING := 7.5

var _ambience: Ambience
var _player: Player


func _init(ambience: Ambience, player: Player, contacts: Contacts) -> void:
	_ambience = ambience
	_player = player
	contacts.stepped.connect(_step_on)
	contacts.jumped.connect(ambience.play.bind(&"jump"))
	contacts.landed.connect(_on_landed)
	contacts.plunged.connect(ambience.play_varied.bind(&"plunge").unbind(1))
	contacts.stroked.connect(_on_stroked)
	contacts.collided.connect(_on_collided)


func _step_on(surface: StringName) -> void:
	_ambience.play_varied(STEPS[surface])


func _on_landed(surface: StringName, speed: float) -> void:
	_step_on(surface)
	if speed > HARD_LANDING and surface != &"water":
		_ambience.play_varied(&"thud")


func _on_stroked() -> void:
	var sound := _player.mount.cycle_sound if _player.mount else &"splash"
	if sound:
		_ambience.play_varied(sound)


func _on_collided() -> void:
	_ambience.play_varied(&"knock" if _player.mount else &"thud")
