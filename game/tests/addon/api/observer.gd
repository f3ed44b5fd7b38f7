extends Node
## Lists what declarations cannot show: the keys of the addon's Dictionaries and its string values.
##
## It takes a trial through every state and every ending, and notes what the addon answers.

const PilotRuns := preload("pilot_runs.gd")
const Racers := preload("racers.gd")
## A StringName is always a name that scripts compare with. A String is one only under these keys.
const NAMED_KEYS: Array[String] = ["outcome", "medal", "mount"]
## The synthesiser cannot list its cues. It is offered these, and those that it makes are noted.
const CUES := "chime bell rush count go miss out finish bronze silver gold author best_lap"
const THEME := "res://addons/gatelap/parts/theme.tres"

var _lines: Dictionary[String, bool] = {}
var _is_flat := false
var _racer: Node
var _trial: Node


## A ghost's look that keeps what it is shown.
class Look:
	extends Node3D
	var shown := {}

	func show_ghost(look: Dictionary) -> void:
		shown = look


## Await it.
func list() -> PackedStringArray:
	for is_flat: bool in [false, true]:
		_is_flat = is_flat
		_observe_shapes()
		_observe_finishes()
		_observe_practice()
		_observe_calls_that_end_a_run()
		_observe_rules_that_end_a_run()
	await _observe_parts()
	_observe_cues()
	_observe_theme()
	for run in PilotRuns.run_all():
		_note("pilot/run.gd", "exit_%d" % run.exit_code, run.line)
	return PackedStringArray(_lines.keys())


func _observe_shapes() -> void:
	var gate_class := "TimeTrialGate2D" if _is_flat else "TimeTrialGate3D"
	for constant in ClassDB.class_get_integer_constant_list(gate_class, true):
		if constant.begins_with("SHAPE_"):
			_lay_out({})
			_trial.get_child(1).shape = ClassDB.class_get_integer_constant(gate_class, constant)
			_ask(_trial)


func _observe_finishes() -> void:
	_lay_out({"bronze_time": 6.0, "silver_time": 4.0, "gold_time": 2.0, "author_time": 0.5})
	for seconds: float in [7.0, 5.0, 3.0, 1.0, 0.2]:
		_start()
		_move_to(10.0, seconds / 2.0)
		_move_to(20.5, seconds / 2.0)
		var result: TimeTrialResult = _trial.get_last_result()
		_ask(result)
		_ask(result.ghost)
		_note("TimeTrialResult", "to_json()", JSON.parse_string(result.to_json()))
		_note(_trial.get_class(), "get_medal_for()", _trial.get_medal_for(seconds))
		_note("TimeTrialRecords", "get_medal()", _trial.records.get_medal("api"))


func _observe_practice() -> void:
	_lay_out({})
	_start()
	_move_to(10.0)
	_trial.respawn()
	_move_to(11.0)
	_move_to(21.0)
	_start()
	_trial.mark_practice()
	_trial.add_time(1.0)
	_move_to(10.0)
	_move_to(21.0)
	_note("TimeTrialResult", "to_json()", JSON.parse_string(_trial.get_last_result().to_json()))
	_start()
	Engine.time_scale = 0.5
	_move_to(10.0)
	_move_to(21.0)
	Engine.time_scale = 1.0


func _observe_calls_that_end_a_run() -> void:
	var deeds: Array[Callable] = [
		func() -> void: _trial.cancel(),
		func() -> void: _trial.restart(),
		func() -> void: _trial.racer = null,
		func() -> void: _trial.get_child(1).position.x += 1.0,
	]
	for deed in deeds:
		_lay_out({})
		_start()
		deed.call()
		_move_to(1.0)


func _observe_rules_that_end_a_run() -> void:
	_lay_out({"time_limit": 1.0})
	_start()
	_move_to(1.0, 2.0)

	_lay_out({"countdown": 3.0})
	_start()
	_move_to(9.0)

	_lay_out({})
	_start()
	_move_to(NAN)

	_lay_out({"airborne": true})
	_start()
	_racer.is_grounded = true
	_move_to(1.0)

	_lay_out({"mount": "none"})
	_start()
	_racer.mount = &"kart"
	_move_to(1.0)

	_lay_out({"mount": "kart"})
	_racer.mount = &"kart"
	_start()
	_racer.mount = &""
	_move_to(1.0)


func _observe_parts() -> void:
	_is_flat = false
	_lay_out({"use_keys": true})
	var look := Look.new()
	var ghosts := TimeTrialGhosts.new()
	ghosts.look = PackedScene.new()
	ghosts.look.pack(look)
	look.free()
	_trial.add_child(ghosts)
	_start()
	_move_to(10.0)
	_move_to(21.0)
	_start()
	for frame in 2:
		await get_tree().process_frame
	_note("TimeTrialGhosts", "show_ghost(look)", ghosts.get_child(-1).shown)
	for action in InputMap.get_actions():
		if action.begins_with("time_trial"):
			_note("InputMap", "action", action)


func _observe_cues() -> void:
	for cue in CUES.split(" "):
		if TimeTrialSynth.make(cue):
			_note("TimeTrialSynth", "make(cue)", StringName(cue))


## A game's own theme overrides these by name, and notify() takes the colours' names.
func _observe_theme() -> void:
	var theme: Theme = load(THEME)
	for type in theme.get_type_list():
		_note("TimeTrialHud", "theme type", StringName(type))
	for colour in theme.get_color_list("TimeTrialHud"):
		_note("TimeTrialHud", "theme colour", StringName(colour))


## A new trial with gates at 0, 10 and 20 m along X, and none of the default parts.
func _lay_out(properties: Dictionary) -> void:
	if _trial:
		_trial.free()
		_racer.free()
	_racer = Racers.Flat.new() if _is_flat else Racers.Solid.new()
	_trial = TimeTrial2D.new() if _is_flat else TimeTrial3D.new()
	for metres: float in [0.0, 10.0, 20.0]:
		var gate: Node = TimeTrialGate2D.new() if _is_flat else TimeTrialGate3D.new()
		gate.position.x = metres * _units()
		_trial.add_child(gate)
	for switch: String in ["show_markers", "show_hud", "show_ghosts", "play_sounds", "use_keys"]:
		_trial.set(switch, false)
	_trial.auto_step = false
	_trial.auto_arm = false
	_trial.course_id = "api"
	_trial.records = TimeTrialRecords.new()
	_trial.racer = _racer
	for property: String in properties:
		_trial.set(property, properties[property])
	add_child(_racer)
	add_child(_trial)
	var kind := _trial.get_class()
	_trial.cancelled.connect(
		func(reason: StringName) -> void: _note(kind, "cancelled(reason)", reason)
	)
	_ask(_trial)


func _units() -> float:
	return 50.0 if _is_flat else 1.0


## Arms the trial just before the first gate, and moves through that gate.
func _start() -> void:
	_racer.position.x = -0.5 * _units()
	_trial.arm()
	_ask(_trial)
	_move_to(0.5, 0.1)


func _move_to(metres: float, seconds := 0.5) -> void:
	_racer.position.x = metres * _units()
	_trial.step(seconds)
	_ask(_trial)


## Calls every getter that could answer with a Dictionary or a name, so a new one lists itself.
func _ask(object: Object) -> void:
	for method in ClassDB.class_get_method_list(object.get_class(), true):
		var is_getter: bool = method.name.begins_with("get_") and method.args.is_empty()
		if is_getter and method.return.type in [TYPE_DICTIONARY, TYPE_ARRAY, TYPE_STRING_NAME]:
			_note(object.get_class(), method.name + "()", object.call(method.name))


func _note(kind: String, source: String, value: Variant) -> void:
	var is_name: bool = value is String and source.get_extension() in NAMED_KEYS
	if value is StringName or is_name:
		_lines["%s value %s = %s" % [kind, source, var_to_str(value)]] = true
	elif value is Array:
		for item: Variant in value:
			_note(kind, source + "[]", item)
	elif value is Dictionary:
		for key: String in value:
			var path := "%s.%s" % [source, key]
			_lines["%s key %s: %s" % [kind, path, type_string(typeof(value[key]))]] = true
			_note(kind, path, value[key])
