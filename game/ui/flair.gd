class_name Flair
extends CanvasLayer
## Shows and sounds each technique as it succeeds or fails, and shows the gauge that cues the next.

## The body has just done this.
signal performed(technique: Technique)

const GAUGE_SHADER := preload("gauge.gdshader")
const GAUGE_SIDE := 190.0
## The gauge's middle, from the middle of the screen. That is beside the player, clear of the way.
const GAUGE_PLACE := Vector2(190, 120)
const CHEER_SECONDS := 0.9
const FLASH_SECONDS := 0.25
## A technique that is repeated within these seconds is counted, and sounds higher each time.
const CHAIN_SECONDS := 1.7
const HIGHEST_IN_CHAIN := 5
const SLIP_COLOUR := Color("ff9e8c")
const SPARK_COLOUR := Color("ffe27a")

var techniques: Dictionary[StringName, Technique] = {}
## A mod may show something that runs out: the share that is left, as an arc, and words for it.
var timer_share := 0.0
var timer_words := ""

var _game: Game
var _gauge := ColorRect.new()
var _cheer := Label.new()
var _latest: Technique
var _chain := 0
var _age := INF


func _init(game: Game) -> void:
	_game = game
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_gauge.material = ShaderMaterial.new()
	_gauge.material.shader = GAUGE_SHADER
	_gauge.size = Vector2.ONE * GAUGE_SIDE
	_gauge.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_cheer.theme = Style.THEME
	_cheer.theme_type_variation = &"Cheer"
	_cheer.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_cheer.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_cheer.add_to_group(Sightline.GROUP)
	add_child(_gauge)
	add_child(_cheer)


func _process(delta: float) -> void:
	_age += delta
	var player := _game.player
	for feat in player.take_feats():
		if feat in techniques:
			_announce(techniques[feat])
	var middle := get_viewport().get_visible_rect().size / 2.0 + GAUGE_PLACE
	_show_cheer(middle)
	_show_gauge(middle)
	if player.is_gliding() and player.follows_camera():
		_throw_sparks(1, player.global_position)


func add(technique: Technique) -> void:
	techniques[technique.id] = technique


## The words that are showing, or an empty string.
func get_cheer() -> String:
	return _cheer.text if _age < CHEER_SECONDS else ""


func _announce(technique: Technique) -> void:
	_chain = _chain + 1 if technique == _latest and _age < CHAIN_SECONDS else 1
	_latest = technique
	_age = 0.0
	_cheer.text = tr(technique.cheer)
	_cheer.self_modulate = SLIP_COLOUR if technique.is_slip else Color.WHITE
	if technique.is_slip:
		_game.ambience.play(technique.sound)
		_game.player.rider.stumble()
	else:
		_cheer.text += " ×%d" % _chain if _chain > 1 else ""
		_game.ambience.play(technique.sound, pow(2.0, (mini(_chain, HIGHEST_IN_CHAIN) - 1) / 6.0))
		_throw_sparks(12, _game.player.global_position + Vector3.UP * 0.5)
	performed.emit(technique)


func _show_cheer(middle: Vector2) -> void:
	var is_cheering := _age < CHEER_SECONDS
	_cheer.visible = (is_cheering or timer_share > 0.0) and not _game.is_showing_results()
	if not _cheer.visible:
		return
	if is_cheering:
		_cheer.self_modulate.a = minf(3.0 * (CHEER_SECONDS - _age), 1.0)
	else:
		_cheer.text = timer_words
		_cheer.self_modulate = Color.WHITE
	var rises: bool = is_cheering and not _game.settings.read("reduced_motion")
	_cheer.reset_size()
	_cheer.position = middle + Vector2(-_cheer.size.x / 2.0, 46.0 - (12.0 * _age if rises else 0.0))


func _show_gauge(middle: Vector2) -> void:
	var player := _game.player
	var charge := player.get_charge()
	var has_news := charge > 0.0 or is_finite(player.get_cue()) or _age < FLASH_SECONDS
	var is_wanted := has_news and (_game.is_racing() or (charge > 0.0 and player.mount != null))
	_gauge.visible = (is_wanted or timer_share > 0.0) and not _game.is_showing_results()
	if not _gauge.visible:
		return
	_gauge.position = middle - _gauge.size / 2.0
	var flash := Color.TRANSPARENT
	if _age < FLASH_SECONDS:
		flash = Color(SLIP_COLOUR if _latest.is_slip else Color.WHITE, 1.0 - _age / FLASH_SECONDS)
	var material: ShaderMaterial = _gauge.material
	material.set_shader_parameter(&"charge", charge)
	material.set_shader_parameter(&"cue", 9.0 if player.is_held else minf(player.get_cue(), 9.0))
	material.set_shader_parameter(&"flash", flash)
	material.set_shader_parameter(&"timer", timer_share)


func _throw_sparks(count: int, place: Vector3) -> void:
	_game.effects.puffs.sparkle(place, count, SPARK_COLOUR, _game.player.get_velocity())
