extends "editing.gd"
## A level with a bare trial to record in, in 3D or in 2D. Tests give every distance in metres.

const GHOSTS := "user://recording_test"
const SPEED := 15.0

var recorder: TimeTrialCourseRecorder
var camera: Node
## The node that the camera follows, if any.
var followed: Node


func set_up() -> bool:
	super()
	trial.auto_arm = true
	camera = make("Camera")
	if is_flat:
		camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	else:
		camera.rotation.x = -PI / 2.0
		camera.position.y = 30.0
	add(camera, level, "Camera")
	camera.make_current()
	return true


func tear_down() -> void:
	if DirAccess.dir_exists_absolute(GHOSTS):
		for file in DirAccess.get_files_at(GHOSTS):
			DirAccess.remove_absolute(GHOSTS.path_join(file))
	await super()


## A node that can be seen, 1 m across. It is not in the tree yet.
func make_thing(thing_name: String, kind := "Node") -> Node:
	var thing := make(kind)
	thing.name = thing_name
	if is_flat:
		var look := Polygon2D.new()
		look.polygon = [Vector2(-25, -25), Vector2(25, -25), Vector2(25, 25), Vector2(-25, 25)]
		thing.add_child(look)
	else:
		var look := MeshInstance3D.new()
		look.mesh = BoxMesh.new()
		thing.add_child(look)
	return thing


func add_thing(thing_name: String, kind := "Node") -> Node:
	return add(make_thing(thing_name, kind), level, thing_name)


func begin() -> void:
	recorder = TimeTrialCourseRecorder.new()
	recorder.trial = trial
	add_child(recorder)


## Moves a node in a straight line, a step in each tick.
func move(thing: Node, to: Variant) -> void:
	while thing.position != to:
		await ticks(1)
		thing.position = thing.position.move_toward(to, SPEED * unit() * TICK)
		if is_instance_valid(followed):
			camera.position = followed.position + (Vector2.ZERO if is_flat else Vector3.UP * 30.0)
	await ticks(2)


## Records a stage of 60 m along X, run by that node with the camera on it.
func record_straight(racer: Node) -> TimeTrialEditResult:
	followed = racer
	begin()
	await move(racer, at(60, 0))
	return apply()


func apply() -> TimeTrialEditResult:
	recorder.finish()
	return editor.apply_recording(recorder.get_recording(), GHOSTS.path_join("author.ghost"))
