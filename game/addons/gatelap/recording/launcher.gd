extends RefCounted
## Starts the recorder in a game that the editor ran for that. The extension calls it.

const Request := preload("request.gd")


static func launch(tree: SceneTree) -> void:
	if not EngineDebugger.is_active():
		return
	var request := Request.claim()
	if not request:
		return
	var recorder := TimeTrialCourseRecorder.new()
	recorder.name = &"TimeTrialCourseRecorder"
	recorder.layout = request.layout
	recorder.save_path = Request.RECORDING
	recorder.wait_for_trial(request.scene, request.trial)
	recorder.finished.connect(_quit.bind(tree).unbind(1))
	# A trial that is armed in _ready() calls this while the root cannot take children.
	if Engine.is_in_physics_frame() and tree.current_scene and tree.current_scene.is_node_ready():
		tree.root.add_child(recorder, false, Node.INTERNAL_MODE_BACK)
	else:
		tree.root.add_child.call_deferred(recorder, false, Node.INTERNAL_MODE_BACK)


## The pause keeps a trial with no course from warning of that in the game's last tick.
static func _quit(tree: SceneTree) -> void:
	tree.paused = true
	tree.quit()
