class_name CourseMod
extends TrialMod
## A course that is only data: a course file and its ghosts, beside a scene of one node.
##
## It is entered from the course picker, and holds the player until another trial is picked or they
## leave. Its props, markers and HUD exist only for that long.

const PARTS := preload("course_parts.tscn")

var _parts: Node3D
## What the player was riding at the last gate. A course's props may change that on the way.
var _mount_at_gate: Mount


func _notification(what: int) -> void:
	if what == NOTIFICATION_SCENE_INSTANTIATED:
		_add_trial(scene_file_path.get_base_dir().path_join("course.toml"))


func _ready() -> void:
	super()
	trial.started.connect(_hold.bind(false))
	trial.gate_passed.connect(_note_mount.unbind(2))
	trial.cancelled.connect(_on_cancelled)


func enter(_driver: Driver) -> void:
	launch()


func is_in_play() -> bool:
	return _parts != null


func take_play() -> void:
	if is_in_play():
		return
	super()
	_parts = PARTS.instantiate()
	trial.add_child(_parts)
	hud = _parts.get_node(^"Hud")
	_fit_hud()
	choose_ghosts()
	game.props.show_props(game.player.use_course(FileAccess.get_file_as_string(trial.course_file)))
	game.player.is_bound = true
	_rest_others(true)


func leave() -> void:
	super()
	if not is_in_play():
		return
	trial.remove_child(_parts)
	_parts.queue_free()
	_parts = null
	hud = null
	trial.clear_ghosts()
	game.props.show_props(game.player.use_course(""))
	game.player.is_bound = false
	game.player.is_held = false
	_rest_others(false)


func choose_ghosts() -> void:
	if is_in_play():
		super()


func _add_trial(course_file: String) -> void:
	var made := TimeTrial3D.new()
	made.name = &"Trial"
	made.course_file = course_file
	for property: StringName in [
		&"use_keys",
		&"auto_arm",
		&"animate_ghosts",
		&"show_hud",
		&"show_markers",
		&"show_ghosts",
		&"play_sounds"
	]:
		made.set(property, false)
	add_child(made)


func _restart_player(pose: Transform3D) -> void:
	super(pose)
	_note_mount()
	_hold(true)


func _get_respawn_mount() -> Mount:
	return _mount_at_gate


func _note_mount() -> void:
	_mount_at_gate = game.player.mount


## The player waits out the countdown whatever keys are down, so there is no false start.
func _hold(is_held: bool) -> void:
	game.player.is_held = is_held


func _on_cancelled(reason: StringName) -> void:
	if reason != &"restarted":
		leave.call_deferred()


## Their gates would distract, and one of them might start its own clock.
func _rest_others(is_resting: bool) -> void:
	for mod in game.get_trials():
		if mod is not CourseMod:
			mod.set_resting(is_resting)
