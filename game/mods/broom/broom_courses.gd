extends Node
## The broom's techniques, and the look of the props that courses have for it.

const STAR_SHADER := preload("star.gdshader")
const SKIM := "Fly just above the water to fill the dial. When it is full, press {jump} to boost."
const KICK := "A star grows and turns gold when you are fast. Fly through it then, for a kick."
const DIVE := "Look steeply down to dive. The speed lasts a while, and climbing spends it."
const DRIFT := "Hold {ease} while you turn, to drift round a hairpin."
const STAR_RADIUS := 1.2

var _game: Game
var _mount: Mount
var _stars := ShaderMaterial.new()
## The broom that waits for a racer on a course, if there is one.
var _waiting: Model


func _init(game: Game, mount: Mount) -> void:
	_game = game
	_mount = mount
	_stars.shader = STAR_SHADER
	game.flair.add(Technique.new(&"skim", "Charged", &"ready", SKIM))
	game.flair.add(Technique.new(&"boost", "Boost!", &"rush"))
	game.flair.add(Technique.new(&"kick", "Star!", &"sparkle", KICK))
	game.flair.add(Technique.new(&"dive", "Dive!", &"rush", DIVE))
	game.flair.add(Technique.new(&"drift", "Drift!", &"scrape", DRIFT))
	game.flair.add(Technique.slip(&"sputter", "Too soon"))
	game.props.builders[&"star"] = _build_star
	game.props.builders[&"sails"] = _take_over_sails.unbind(2)
	game.props.builders[&"broom"] = _build_waiting_broom
	game.props.cleared.connect(_let_sails_go)


func _process(delta: float) -> void:
	var player := _game.player
	if not player.is_bound:
		return
	var is_fast := player.get_velocity().length() >= PropRules.kick_speed()
	_stars.set_shader_parameter(&"is_lit", is_fast)
	if is_instance_valid(_waiting):
		_waiting.visible = player.mount != _mount
		_waiting.rotate_y(delta * 1.5)


## It has points on every side, so that it reads as a star from any line of approach.
func _build_star(pose: Transform3D, _size: Vector3) -> void:
	var kit := _game.props.get_kit(Transform3D(Basis(), pose.origin), _stars)
	kit.sway = 1.0
	for axis in 3:
		for side: float in [-1.0, 1.0]:
			var point := Vector3.ZERO
			point[axis] = side * STAR_RADIUS
			_add_point(kit, point, 0.3)
	for corner in 8:
		var point := Vector3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - Vector3.ONE
		_add_point(kit, point * STAR_RADIUS * 0.42, 0.22)


## Its colour tells the shader which way to draw it in.
func _add_point(kit: MeshKit, tip: Vector3, radius: float) -> void:
	var way := (tip.normalized() + Vector3.ONE) / 2.0
	kit.tube(Vector3.ZERO, tip, Vector2(radius, 0.0), Color(way.x, way.y, way.z), 4)


func _take_over_sails() -> void:
	_game.world.sails_clock = _get_sails_angle


func _let_sails_go() -> void:
	_game.world.sails_clock = Callable()


func _get_sails_angle() -> float:
	return PropRules.sails_angle(_game.get_prop_time())


func _build_waiting_broom(pose: Transform3D, _size: Vector3) -> void:
	_waiting = _mount.make_model()
	_waiting.transform = pose.translated(Vector3.UP * 1.6).scaled_local(Vector3.ONE * 1.5)
	_game.props.add_child(_waiting)
