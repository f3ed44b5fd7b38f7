extends Node
## A level that does what each test asks of it as it loads.

signal loaded

## Tests set these before the level enters the tree.
@export var on_entering := &""
@export var on_ready := &""

var mood := 0
var entries := 0
var helper: Node
var notes := []
var listener: Node
var has_seen_itself_current := false
var heard := 0
var spare := Timer.new()
var random := RandomNumberGenerator.new()
var place_of_racer: Variant:
	get:
		return racer.position

@onready var racer := get_node_or_null(^"Racer")


func _enter_tree() -> void:
	if on_entering:
		call(on_entering)


func _ready() -> void:
	add_child(spare)
	has_seen_itself_current = get_tree().current_scene == self
	loaded.emit()
	if on_ready:
		call(on_ready)


func hear() -> void:
	heard += 1


func add_helper() -> void:
	entries += 1
	helper = Marker3D.new()
	add_child(helper)
	loaded.connect(hear)


func connect_listener() -> void:
	$Trial.started.connect(listener.hear)
	$Trial.started.connect(func() -> void: hear())
	listener.greet($Trial)
	listener.members.append($Racer)


func connect_listener_later() -> void:
	await get_tree().physics_frame
	await get_tree().physics_frame
	$Trial.started.connect(listener.hear)


func listen_until_exit() -> void:
	listener.poked.connect(hear)
	tree_exiting.connect(func() -> void: listener.poked.disconnect(hear))


func restart_when_cancelled() -> void:
	$Trial.cancelled.connect(func(_reason: StringName) -> void: $Trial.restart())


func restart() -> void:
	$Trial.restart()


func restart_deferred() -> void:
	$Trial.restart.call_deferred()


func restart_after_introduction() -> void:
	$Trial.auto_arm = false
	await get_tree().create_timer(0.2).timeout
	$Trial.restart()


func wait_for_ever() -> void:
	while true:
		await get_tree().physics_frame


func spawn_racer() -> void:
	await get_tree().physics_frame
	add_child(listener.make_racer())


func add_trial() -> void:
	add_child(listener.make_trial($Racer))


func add_trial_later() -> void:
	await get_tree().create_timer(0.05).timeout
	add_trial()
