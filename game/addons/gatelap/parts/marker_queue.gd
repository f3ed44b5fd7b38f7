extends RefCounted
## Hands out the markers whose turns have changed, a few at each frame and the nearest first.
##
## One pass can change the turn of every gate, as a finish does, or a lap in any order.

var watcher: TimeTrialGateWatcher

var _most_in_a_frame: int
var _left := 0
var _frame := -1


func _init(trial: Node, most_in_a_frame: int) -> void:
	watcher = trial.watch_gates()
	_most_in_a_frame = most_in_a_frame


## As many changed places as this frame still has room for.
func take() -> PackedInt32Array:
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		_left = _most_in_a_frame
	var places := watcher.take_changed_turns(_left)
	_left -= places.size()
	return places


## Every changed place, for markers that have no look yet.
func take_all() -> PackedInt32Array:
	return watcher.take_changed_turns(watcher.get_count())
