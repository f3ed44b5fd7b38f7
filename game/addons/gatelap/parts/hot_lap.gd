extends Node
## Watches an attempt that began with the finish of the last, to see whether the player means it.
##
## Nobody asks for a hot lap. A player who parks after the finish has not failed at anything, and
## one who drives on needs to see the road.

## The racer has been seen to drive on, or has stopped.
signal driving_changed(is_driving: bool)

## Slower along the route than this share of the finished run's mean speed is not racing.
const LEAST_SHARE_OF_SPEED := 0.25
## The racer has stopped once it has been that slow for this long.
const SECONDS_TO_STOP := 1.0
## Whatever ends a hot lap this soon, such as a landing, is still part of the finish.
const SECONDS_OF_GRACE := 3.0
const SECONDS_BETWEEN_LOOKS := 0.04

## The latest attempt to start followed a finish, and has not been finished or replaced.
var is_hot_lap := false
var is_driving := false

var _trial: Node
var _least_speed := 0.0
## The race time and the distance at the last look. The time is NAN before the first.
var _looked_at := NAN
var _distance := 0.0
var _slow_seconds := 0.0


## Make it before connecting to the trial's signals, so that it hears each of them first.
func _init(trial: Node) -> void:
	_trial = trial
	trial.armed.connect(_forget)
	trial.started.connect(_on_started)
	trial.gate_passed.connect(_on_gate_passed.unbind(2))
	trial.finished.connect(_forget.unbind(1))
	trial.cancelled.connect(_on_cancelled.unbind(1))


func _ready() -> void:
	set_physics_process(is_hot_lap)


func _physics_process(_delta: float) -> void:
	_look()


## Whether the player is not racing this hot lap, so that its end is no failure.
func is_abandoned() -> bool:
	if not is_hot_lap:
		return false
	return not is_driving or _trial.get_elapsed() < SECONDS_OF_GRACE


func _forget() -> void:
	is_hot_lap = false
	is_driving = false
	set_physics_process(false)


func _on_started() -> void:
	if not is_instance_valid(_trial):
		return
	_forget()
	var progress: TimeTrialProgress = _trial.get_progress()
	var result: TimeTrialResult = _trial.get_last_result()
	if not progress.follows_a_finish or not result:
		return
	is_hot_lap = true
	_least_speed = LEAST_SHARE_OF_SPEED * progress.length / result.time
	_looked_at = NAN
	_slow_seconds = 0.0
	set_physics_process(true)


# A trial that is stepped by hand may pass gates and end between two physics ticks.
func _on_gate_passed() -> void:
	if not is_instance_valid(_trial):
		return
	if is_hot_lap and _trial.get_splits().size() > 1:
		_look()


func _on_cancelled() -> void:
	if is_hot_lap:
		_look()
	set_physics_process(false)


func _look() -> void:
	if not is_instance_valid(_trial):
		return
	var time: float = _trial.get_elapsed()
	var seconds := time - _looked_at
	if seconds < SECONDS_BETWEEN_LOOKS:
		return
	var distance: float = _trial.get_progress().distance
	if not is_nan(seconds):
		_judge((distance - _distance) / seconds, seconds)
	_looked_at = time
	_distance = distance


func _judge(speed: float, seconds: float) -> void:
	var was_driving := is_driving
	if speed > _least_speed:
		_slow_seconds = 0.0
		is_driving = true
	else:
		_slow_seconds += seconds
		if _slow_seconds >= SECONDS_TO_STOP:
			is_driving = false
	if is_driving != was_driving:
		driving_changed.emit(is_driving)
