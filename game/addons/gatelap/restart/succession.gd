extends RefCounted
## Carries over to the next level what has grown up around the last: the trials' settings and
## ghosts, the game's connections, and the variables that point into it.

const Handover := preload("handover.gd")
const NodeIndex := preload("node_index.gd")
const Outsiders := preload("outsiders.gd")
const Trials := preload("../parts/trials.gd")
const Wiring := preload("wiring.gd")

var wiring := Wiring.new()
## It is null until a level has been taken from.
var outsiders: Outsiders
## The game has reloaded the scene itself, so what the new level sets for itself stands.
var is_by_game := false

## By the key of the trial.
var _handovers: Dictionary[String, Handover] = {}


static func trials_in(index: NodeIndex) -> Array[Node]:
	var trials: Array[Node] = []
	trials.assign(index.nodes().filter(Trials.is_trial))
	return trials


func handover_at(key: String) -> Handover:
	if not _handovers.has(key):
		_handovers[key] = Handover.new()
	return _handovers[key]


func note_ready(index: NodeIndex) -> void:
	for trial in trials_in(index):
		handover_at(index.key_of(trial)).note_ready(trial, index)


## Takes from a level that is about to be reloaded.
func take(tree: SceneTree, index: NodeIndex) -> void:
	is_by_game = false
	_take_from_trials(tree, index)
	wiring.take(index, index.nodes(), true)


## Takes only what concerns the trials, from a level that the game is removing itself.
func take_trials_only(tree: SceneTree, index: NodeIndex) -> void:
	is_by_game = true
	_take_from_trials(tree, index)
	var trials := trials_in(index)
	wiring.end_relays()
	wiring = Wiring.new()
	wiring.take(index, trials, false)
	outsiders.keep_only(PackedStringArray(trials.map(index.key_of)))
	outsiders.let_go()


## Frees a level that has left the tree.
func free_level(level: Node, index: NodeIndex) -> void:
	outsiders.let_go()
	var trials := trials_in(index)
	# Inner trials first, since keeping a trial frees what is under it.
	trials.reverse()
	for trial in trials:
		handover_at(index.key_of(trial)).keep_alive(trial)
	if level not in trials:
		level.free()


## Call it before the level's scripts are ready, so that they see the settings.
func give_settings(index: NodeIndex) -> void:
	for key in _handovers:
		var trial := index.node_at(key)
		if trial:
			_handovers[key].give_all_settings(trial, index)


## Gives a level that is ready whatever it can take by now. It may be called again for nodes that
## come later.
func give(index: NodeIndex, stage: Wiring.Stage) -> void:
	var heirs: Array[String] = []
	for key in _handovers:
		var trial := index.node_at(key)
		if trial and not _handovers[key].has_given_to(trial):
			heirs.append(key)
			if not is_by_game:
				_handovers[key].give_chosen_settings(trial, index)
			_handovers[key].give_records(trial)
	outsiders.repoint(index)
	wiring.restore(index, stage)
	for key in heirs:
		if index.node_at(key):
			_handovers[key].announce(index.node_at(key))


## Arms the successors of the trials that asked for the reload, as soon as they have a racer.
func arm_heirs(index: NodeIndex) -> void:
	for key in _handovers:
		var trial := index.node_at(key)
		if _handovers[key].wants_arming and trial and trial.racer:
			_handovers[key].wants_arming = false
			if not trial.auto_arm and trial.get_state_id() == TimeTrialProgress.STATE_IDLE:
				trial.arm()


func _take_from_trials(tree: SceneTree, index: NodeIndex) -> void:
	index.update()
	outsiders = Outsiders.new(tree, index)
	for trial in trials_in(index):
		handover_at(index.key_of(trial)).take(trial, index)
