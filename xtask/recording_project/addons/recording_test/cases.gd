@tool
extends RefCounted
## What is expected of each example, and how its author ends the recording.

enum Ending { BY_ITSELF, KEY, WINDOW, EDITOR_STOP }

## The game leaves this file when its author is at the goal and wants the editor's Stop.
const AT_GOAL := "user://at_goal"
const BY_EXAMPLE: Dictionary[String, Dictionary] = {
	"ballcar": {"racer": "Vehicle", "nose": Vector3.BACK, "ending": Ending.BY_ITSELF},
	"hopper": {"racer": "Player", "nose": Vector3.FORWARD, "ending": Ending.KEY},
	"plane": {"racer": "Plane", "nose": Vector3.FORWARD, "ending": Ending.WINDOW},
	"platformer": {"racer": "Runner", "nose": Vector2.RIGHT, "ending": Ending.EDITOR_STOP},
}


static func current() -> Dictionary:
	return BY_EXAMPLE[OS.get_environment("GATELAP_EXAMPLE")]
