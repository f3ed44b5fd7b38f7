@tool
extends RefCounted
## Samples a gate's stated motion, to draw it and to check it. The motion itself comes from Rust.

## The centre's track is made of this many straight steps for each period.
const TRACK_STEPS := 48
## The gate itself is drawn at this many moments of a period.
const DRAWN_POSES := 8


static func has_stated_motion(gate: TimeTrialGateInfo) -> bool:
	return gate.motion not in [TimeTrialGateInfo.MOTION_NONE, TimeTrialGateInfo.MOTION_FREE]


## The gate's transforms in the course's space at even steps through one period, with both ends.
static func poses(trial: Node, gate: TimeTrialGateInfo, steps := DRAWN_POSES) -> Array:
	var found := []
	for step in steps + 1:
		# It begins where the gate rests, so that the ends of a slide or a swing are among the steps.
		var seconds := gate.motion_period * (float(step) / steps - gate.motion_phase)
		found.append(trial.get_gate_transform_at(gate.index, gate.via, seconds))
	return found


## The line that the gate's centre runs along, in the course's space.
static func track(trial: Node, gate: TimeTrialGateInfo) -> Array:
	var centres := []
	for pose: Variant in poses(trial, gate, TRACK_STEPS):
		centres.append(pose.origin)
	return centres
