extends RefCounted
## Makes the figures of one trial's ghosts, and keeps copies of the racer for use again.

const _FIGURE := preload("figure.gd")
const _LOOK_3D := preload("../parts/ghost_3d.gd")
const _LOOK_2D := preload("../parts/ghost_2d.gd")

var _trial: Node
## Their nodes are outside the tree.
var _spares: Array[_FIGURE] = []


func _init(trial: Node) -> void:
	_trial = trial


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for spare in _spares:
			spare.node.free()


## A figure of that run, whose node the caller adds to the tree. Without a scene it is a copy of
## the racer.
func take(ghost: TimeTrialGhost, title: String, scene: PackedScene) -> _FIGURE:
	var figure: _FIGURE
	if scene:
		figure = _FIGURE.new(scene.instantiate())
	else:
		_drop_misfits()
		figure = _spares.pop_back() if _spares else _copy_of_racer()
		figure.node.player.is_animated = _trial.animate_ghosts
	figure.ghost = ghost
	figure.is_best_lap = false
	figure.began_at = 0.0
	figure.set_title(title)
	return figure


## Takes a figure out of the tree. A game's own look is freed, since its script expects one life.
func put_back(figure: _FIGURE) -> void:
	if not is_instance_valid(figure.node):
		return
	figure.node.visible = false
	if not figure.is_default_look:
		figure.node.queue_free()
		return
	# A node cannot be removed while its parent is leaving the tree, as when the level is freed.
	if figure.node.is_inside_tree() and _trial.is_inside_tree():
		figure.node.get_parent().remove_child(figure.node)
		_spares.append(figure)
	else:
		figure.node.queue_free()


## Makes one more copy of the racer if there are fewer than that many. Returns whether it did.
func stock_one(wanted: int) -> bool:
	_drop_misfits()
	if _spares.size() >= wanted:
		return false
	var figure := _copy_of_racer()
	_spares.append(figure)
	return figure.node.player.fits(_trial)


func _drop_misfits() -> void:
	var fitting: Array[_FIGURE] = []
	for spare in _spares:
		if spare.node.player.fits(_trial):
			fitting.append(spare)
		else:
			spare.node.free()
	_spares = fitting


func _copy_of_racer() -> _FIGURE:
	var look: Node = _LOOK_3D.new(_trial) if _trial is Node3D else _LOOK_2D.new(_trial)
	var figure := _FIGURE.new(look)
	figure.is_default_look = true
	var rig: TimeTrialRig = _trial.get_rig()
	if rig and look is Node3D:
		figure.bounds = rig.get_bounds() if rig.get_visuals() else look.player.drawn[0].get_aabb()
	return figure
