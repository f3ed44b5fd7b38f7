extends Node
## Loads a tour's next level after a stage, and starts the tour again at a key.
##
## A trial that is a stage of a tour adds one to itself.

const _ACTIONS := preload("../menus/actions.gd")
const _STAGE_ACTION := &"time_trial_restart"

@onready var _trial := get_parent()


## The level may have been reloaded since the finish, and this node freed with it.
static func _go_on(tour: TimeTrialTour, from_scene: String, to_scene: String) -> void:
	var level := tour.get_level()
	if level and level.scene_file_path == from_scene and tour.get_next_scene() == to_scene:
		tour.go_to_next_stage()


func _ready() -> void:
	_trial.finished.connect(_on_finished.unbind(1))
	_ACTIONS.add_restart_tour_action()


func _unhandled_input(event: InputEvent) -> void:
	var tour := _trial.tour as TimeTrialTour
	if tour and tour.changes_scenes and _trial.use_keys and _asks_for_new_run(event):
		get_viewport().set_input_as_handled()
		tour.start()


## Once the run is over, the ordinary restart key begins another too.
func _asks_for_new_run(event: InputEvent) -> bool:
	if event.is_action_pressed(_ACTIONS.RESTART_TOUR):
		return true
	if not InputMap.has_action(_STAGE_ACTION) or not event.is_action_pressed(_STAGE_ACTION):
		return false
	var progress: TimeTrialTourProgress = _trial.get_tour_progress()
	return progress != null and progress.result != null


func _on_finished() -> void:
	var tour := _trial.tour as TimeTrialTour
	if not is_inside_tree() or not tour or not tour.changes_scenes:
		return
	var level := tour.get_level()
	var next_scene := tour.get_next_scene()
	if level and next_scene:
		var timer := get_tree().create_timer(tour.seconds_between_stages, false)
		timer.timeout.connect(_go_on.bind(tour, level.scene_file_path, next_scene))
