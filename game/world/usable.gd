class_name Usable
extends Node3D
## Something that the player can walk up to and use.

signal used

const GROUP := &"usable"
## It also holds what can only be seen or found.
const SIGHTS := &"sights"

## What using it does, for the prompt.
@export var verb := "Use"
@export var reach := 3.2


func _enter_tree() -> void:
	add_to_group(GROUP)
	add_to_group(SIGHTS)


## The nearest one that is showing and within its reach of a place, or null.
static func nearest(tree: SceneTree, place: Vector3) -> Usable:
	var found: Usable = null
	var least := INF
	for usable: Usable in tree.get_nodes_in_group(GROUP):
		var distance := usable.global_position.distance_to(place)
		if distance < minf(usable.reach, least) and usable.is_visible_in_tree():
			found = usable
			least = distance
	return found
