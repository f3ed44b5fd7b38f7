extends Node3D
## Draws the few rings that follow the next one. The addon's markers would take a draw call each.

const Trials := preload("res://addons/gatelap/parts/trials.gd")
const Turns := preload("res://addons/gatelap/parts/turns.gd")
const PALE := Color("8fd3e8")
## One for each ring that is shown, nearest first.
const COLOURS: Array[Color] = [Color(1.15, 1.15, 1.15), PALE, PALE, PALE]
const PIECES := 24
## The thickness of a ring whose radius is 1.
const THICKNESS := 0.06

## If false, it shows only in a replay.
@export var shows_in_race := true

var _replayed := -1
var _trial: TimeTrial3D
var _rings: Array[TimeTrialGateInfo] = []
var _drawn: MultiMesh


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_trial = Trials.served_by(self, null)
	_rings = _trial.get_gate_infos().filter(_is_ring)
	if not _rings:
		return
	add_to_group(&"gate_looks")
	var copies := Model.make_copies(make_ring(), _rings.size())
	add_child(copies)
	_drawn = copies.multimesh
	Turns.watch(_trial, _update)
	_update()


## In a replay it draws the next ring too.
func show_replayed(due_gate: int) -> void:
	_replayed = due_gate
	_update()


func _is_ring(gate: TimeTrialGateInfo) -> bool:
	return gate.shape == TimeTrialGateInfo.SHAPE_RING


static func make_ring() -> MeshKit:
	var kit := MeshKit.new()
	var rim := Vector3.RIGHT * (1.0 + THICKNESS)
	for piece in PIECES:
		# The pieces overlap a little, so that no gap shows between them.
		var from := rim.rotated(Vector3.BACK, (piece - 0.04) * TAU / PIECES)
		var to := rim.rotated(Vector3.BACK, (piece + 1.04) * TAU / PIECES)
		kit.tube(from, to, Vector2.ONE * THICKNESS, Color.WHITE, 5)
	return kit


func _update() -> void:
	var due := _trial.get_due_gate() if shows_in_race else -1
	var first := -1 if _replayed >= 0 else 0
	due = _replayed if _replayed >= 0 else due
	var shown := 0
	for ring in _rings:
		var place := ring.index - due - 1
		if due >= 0 and place >= first and place < COLOURS.size():
			var pose := ring.transform_3d.scaled_local(Vector3.ONE * ring.size.x / 2.0)
			_drawn.set_instance_transform(shown, pose)
			_drawn.set_instance_color(shown, COLOURS[place] if place >= 0 else Palette.GOLD * 1.2)
			shown += 1
	_drawn.visible_instance_count = shown
