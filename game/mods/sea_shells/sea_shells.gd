extends Mod
## A shell in the narrow gate of each shortcut, so that finding them all teaches them all.
##
## The shells are placed from the courses that are there. The records keep each as a reward.

const RECORDS := "sea_shells"
const PEARL := Color("ffd9e4")
## A shell is picked up within the first of these distances, or from the air within the second.
const REACH := Vector2(2.0, 3.2)
const SIGHT := 120.0
## The sparks that show a shortcut run for this long, this many times.
const TRACE_SECONDS := 1.6
const TRACES := 3

var shells: Array[Shell] = []

var _copies: MultiMeshInstance3D
## Those that can be seen from where the player is.
var _near: Array[Shell] = []
var _time := 0.0
var _traced: Shell
var _traced_at := -INF


class Shell:
	extends Node3D

	var id: String
	var course: TrialMod
	## The gate that it stands in for, counted from 1.
	var gate: int
	## The middles of the gates before it and after it.
	var way_in: Vector3
	var way_out: Vector3
	var is_in_the_air: bool
	var is_found: bool


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	var look := Outfit.new("pearl", "Mother of pearl", 0, [PEARL, Color("bfeee6"), Palette.PINK])
	look.get_lack = _get_lack
	game.looks.append(look)
	# The courses' mods may be added after this one.
	game.ready.connect(_place_shells)


func _process(delta: float) -> void:
	_time += delta
	if Engine.get_process_frames() % 8 == 0:
		_look_around()
	for index in _near.size():
		var shell := _near[index]
		var size := 1.7 if shell.is_in_the_air else 1.0
		var turn := Basis(Vector3.UP, _time * 2.0 + index) * size
		var place := shell.position + Vector3.UP * 0.12 * sin(_time * 2.5)
		_copies.multimesh.set_instance_transform(index, Transform3D(turn, place))
	if _time - _traced_at < TRACE_SECONDS * TRACES:
		_trace(fposmod((_time - _traced_at) / TRACE_SECONDS, 1.0))


func _physics_process(_delta: float) -> void:
	var chest := game.player.position + Vector3.UP * 0.9
	for shell in _near:
		if (
			not shell.is_found
			and shell.position.distance_to(chest) < REACH[int(shell.is_in_the_air)]
		):
			_pick_up(shell)


func get_tallies() -> Dictionary[String, Vector2i]:
	return {"Shells": Vector2i(count_found(), shells.size())}


func get_map_marks() -> Array[MapMark]:
	var marks: Array[MapMark] = []
	for shell in shells:
		if shell.is_found:
			marks.append(MapMark.new(shell.position, Palette.PINK))
	return marks


func count_found() -> int:
	return shells.filter(func(shell: Shell) -> bool: return shell.is_found).size()


func _get_lack() -> String:
	return tr("Find all %d shells") % shells.size() if count_found() < shells.size() else ""


func _place_shells() -> void:
	for course in game.ladder.get_rungs():
		var route := course.get_route()
		for gate in course.trial.get_gate_infos():
			if gate.via > 0:
				_add_shell(course, gate, route)
	_copies = Model.make_copies(_make_shell(), shells.size())
	_copies.multimesh.visible_instance_count = 0
	for index in shells.size():
		_copies.multimesh.set_instance_color(index, Color(1.15, 1.15, 1.15))
	add_child(_copies)
	game.player.rider.wear(game.get_look())


func _add_shell(course: TrialMod, gate: TimeTrialGateInfo, route: PackedVector3Array) -> void:
	var shell := Shell.new()
	shell.id = "%s-%d-%d" % [course.name, gate.index, gate.via]
	shell.course = course
	shell.gate = gate.index + 1
	shell.is_in_the_air = gate.shape == TimeTrialGateInfo.SHAPE_RING
	var lift := Vector3.ZERO if shell.is_in_the_air else Vector3.UP
	shell.position = gate.transform_3d.origin + lift
	shell.way_in = route[gate.index] + lift
	shell.way_out = route[mini(gate.index + 2, route.size() - 1)] + lift
	shell.is_found = TimeTrialRecords.get_default().has_reward(RECORDS, shell.id)
	shell.add_to_group(Usable.SIGHTS)
	shells.append(shell)
	add_child(shell)


## A course shows only its own shells.
func _look_around() -> void:
	var is_on_course := game.player.is_bound or game.is_racing()
	_near.clear()
	for shell in shells:
		if shell.is_found or (is_on_course and shell.course != game.trial_in_play):
			continue
		if shell.position.distance_to(game.player.position) < SIGHT:
			_near.append(shell)
			var place := shell.position + Puffs.scatter(0.5)
			game.effects.puffs.throw(Puffs.Kind.SPARK, place, Vector3.UP * 5.0, 0.3, Color.WHITE)
	_copies.multimesh.visible_instance_count = _near.size()


func _pick_up(shell: Shell) -> void:
	shell.is_found = true
	TimeTrialRecords.get_default().grant_reward(RECORDS, shell.id)
	game.ambience.play(&"gift")
	game.effects.puffs.sparkle(shell.position, 24, PEARL, game.player.get_velocity())
	var words := tr("You have found this shortcut.")
	if not game.is_racing():
		words = tr("%s has a shortcut here, at gate %d. The sparks show the way.")
		words %= [shell.course.get_title(), shell.gate]
		_traced = shell
		_traced_at = _time
	if count_found() == shells.size():
		words += "\n" + tr("New look: %s") % tr("Mother of pearl")
	game.overlay.say_plain(tr("Shell %d of %d") % [count_found(), shells.size()], words)


func _trace(share: float) -> void:
	var place := _traced.way_in.lerp(_traced.position, share * 2.0)
	if share > 0.5:
		place = _traced.position.lerp(_traced.way_out, share * 2.0 - 1.0)
	game.effects.puffs.throw(Puffs.Kind.SPARK, place, Vector3.ZERO, 0.55, Palette.GOLD)


## A scallop.
func _make_shell() -> MeshKit:
	var kit := MeshKit.new()
	var hinge := Vector3.DOWN * 0.36
	for rib in 7:
		var tip := hinge + Vector3.UP.rotated(Vector3.BACK, (rib - 3) * 0.3) * 0.66
		var colour := Palette.PINK if rib % 2 else PEARL
		kit.tube(hinge, tip, Vector2(0.03, 0.115), colour, 5)
		kit.ball(tip, Vector3.ONE * 0.115, colour, 5)
	kit.block(hinge + Vector3.UP * 0.04, Vector3(0.34, 0.13, 0.08), Palette.PINK)
	return kit
