extends Node
## Gives a trial each default part that is switched on and that it has no child of its own for.

const Keys := preload("keys.gd")

var _made: Dictionary[String, Node] = {}


func _ready() -> void:
	get_parent().course_changed.connect(_provide)
	_provide()


func _provide() -> void:
	var trial := get_parent()
	var markers: Script = TimeTrialMarkers3D if trial is Node3D else TimeTrialMarkers2D
	var scripts: Dictionary[String, Script] = {
		"show_markers": markers,
		"show_hud": TimeTrialHud,
		"show_ghosts": TimeTrialGhosts,
		"play_sounds": TimeTrialSounds,
		"use_keys": Keys,
	}
	# A trial may have thousands of gates, and only a child with a script can be a part.
	var scripted: Array[Node] = []
	for child in trial.get_children():
		if child.get_script():
			scripted.append(child)
	for switch in scripts:
		var is_own := func(child: Node) -> bool: return is_instance_of(child, scripts[switch])
		var is_wanted: bool = trial.get(switch) and not scripted.any(is_own)
		if is_wanted and not _made.has(switch):
			_made[switch] = scripts[switch].new()
			_made[switch].trial = trial
			add_child(_made[switch])
		elif not is_wanted and _made.has(switch):
			_made[switch].queue_free()
			_made.erase(switch)
