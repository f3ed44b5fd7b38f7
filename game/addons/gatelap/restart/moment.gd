extends RefCounted
## The point in Godot's frame at which a level first entered the tree.
##
## A level that enters just before a physics step falls for one step before its scripts first run,
## and one that enters just before its first tick has had no deferred calls by then. Every reload
## enters at the same point as the first load, wherever restart() was called from.

## The moment has come.
signal reached

enum Point {
	BEFORE_TICK,  ## As the main scene does, and a level that is added on an input event.
	AFTER_TICK,  ## Between the scripts' tick and the physics step.
	BEFORE_FRAME,  ## Between the physics step and _process().
	AFTER_FRAME,  ## As a change of scene does.
}

var _point := Point.AFTER_FRAME
var _is_known := false
var _entered_in_tick := Engine.is_in_physics_frame()
var _has_had_deferred_calls := false
var _has_had_frame := false
var _tree: SceneTree
var _is_awaited := false


func _init(tree: SceneTree) -> void:
	_tree = tree
	_note_deferred_calls.call_deferred()


## Call it from the level's _process(), until its first tick.
func note_frame() -> void:
	_has_had_frame = true


## Call it from the level's _physics_process().
func note_tick() -> void:
	if _is_known:
		return
	_is_known = true
	if not _has_had_deferred_calls:
		_point = Point.BEFORE_TICK
	elif _entered_in_tick:
		_point = Point.AFTER_TICK
	elif _has_had_frame:
		_point = Point.BEFORE_FRAME


## Has [signal reached] emitted when the frame next comes to that point.
func await_next() -> void:
	_is_awaited = true
	match _point:
		Point.BEFORE_TICK:
			_call_after(false, _queue_last_for_tick)
		Point.AFTER_TICK:
			_call_after(true, _reach)
		Point.BEFORE_FRAME:
			_tree.process_frame.connect(_reach, CONNECT_ONE_SHOT | CONNECT_DEFERRED)
		Point.AFTER_FRAME:
			_call_after(false, _reach)


## The old level's scripts may be waiting for the same tick, and must have had it before they are
## freed. So this goes to the back of the queue after each frame.
func _queue_last_for_tick() -> void:
	if not _is_awaited:
		return
	if _tree.physics_frame.is_connected(_reach):
		_tree.physics_frame.disconnect(_reach)
	_tree.physics_frame.connect(_reach, CONNECT_ONE_SHOT)
	_call_after(false, _queue_last_for_tick)


## Timers run after the scripts of a tick or a frame, also while the game is paused.
func _call_after(is_tick: bool, callable: Callable) -> void:
	_tree.create_timer(0.0, true, is_tick, true).timeout.connect(callable)


func _reach() -> void:
	if _is_awaited:
		_is_awaited = false
		reached.emit()


func _note_deferred_calls() -> void:
	_has_had_deferred_calls = true
