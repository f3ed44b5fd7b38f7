@tool
extends RefCounted
## Casts single rays in a trial's world, in the trial's own dimension.

const Scenery := preload("scenery.gd")


## The first collider between two global points, as the hit of a ray. The racer and loose bodies are
## left out. There is no hit while physics cannot be asked.
static func cast(trial: Node, from: Variant, to: Variant) -> Dictionary:
	if not Scenery.can_be_asked(trial):
		return {}
	var scenery := Scenery.new(trial, Scenery.bodies_of_rig(trial.get_rig()))
	var hit := scenery.surface_between(Scenery.lift(from), Scenery.lift(to))
	if hit:
		hit.position = scenery.lower(hit.position)
		hit.normal = scenery.lower(hit.normal)
	return hit
